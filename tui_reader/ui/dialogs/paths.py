"""Completes a path as it is typed, as Tab does in a shell."""

import os
from contextlib import suppress
from itertools import takewhile
from pathlib import Path


def complete(typed: str) -> tuple[str, list[str]]:
    """The text, longer by all that the names which it may begin have in common, and those names."""
    start = os.path.split(typed)[1]
    names = []
    with suppress(OSError, ValueError, RuntimeError), os.scandir(Path(typed.removesuffix(start)).expanduser()) as found:
        names = sorted(
            entry.name + os.sep * entry.is_dir()
            for entry in found
            if entry.name.startswith(start) and entry.name.isprintable() and (start or entry.name[0] != ".")
        )
    shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return typed + "".join(letters[0] for letters in shared).removeprefix(start), names
