"""Paths as they are typed, completed with Tab, or dropped on the terminal."""

import os
import shlex
from contextlib import suppress
from itertools import takewhile
from pathlib import Path


def places(text: str) -> list[str]:
    """The paths or the URL that the text names. Terminals quote or escape a dropped file's path as for a shell."""
    text = text.strip()
    with suppress(ValueError):
        words = shlex.split(text, posix=os.name != "nt") if not os.path.lexists(_expanded(text)) else []
        found = [_expanded(word.strip('"')) for word in words]
        if found and all(map(os.path.lexists, found)):
            return found
    return [place] if (place := _expanded(text.strip("'\""))) not in ("", "-") else []


def is_dropped(text: str) -> bool:
    """A terminal gives a dropped file's whole path, so a pasted word is not taken for the file of that name."""
    found = places(text) if len(text) < 20_000 else []
    return bool(found) and all(Path(place).is_absolute() and os.path.lexists(place) for place in found)


def _expanded(place: str) -> str:
    return os.path.expanduser(place)  # noqa: PTH111 (it may be a URL, and Path's raises on an unknown user)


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
