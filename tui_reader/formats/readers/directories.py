"""Every list under a folder."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from tui_reader.errors import PaperTuiError
from tui_reader.paper import Listing
from tui_reader.text.controls import one_line


def read_folder(folder: Path, read_file: Callable[[Path], Listing]) -> list[Listing]:
    listings: list[Listing] = []
    refusals: list[str] = []
    for file in sorted(_files(folder, refusals), key=_natural_order):
        try:
            listings.append(read_file(file))
        except PaperTuiError as error:
            refusals.append(str(error))
    if not listings:
        example = f" {refusals[0]}" if refusals else " Name a file or a folder that has one."
        raise PaperTuiError(one_line(f"{folder}: there is no list of papers in this folder.{example}"))
    notices = (*listings[0].notices, *(f"Passed over {refusal}" for refusal in refusals))
    return [listings[0]._replace(notices=notices), *listings[1:]]


def _files(folder: Path, refusals: list[str]) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        refusals.append(one_line(f"{error.filename}: {error.strerror}."))

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files = (Path(parent, name) for name in names if not name.startswith((".", "~$")))  # ~$: Excel's locks
        yield from filter(os.path.isfile, files)


def _natural_order(path: Path) -> list[list[int | str]]:
    """Puts part2 before part10."""
    return [
        [int(piece) if index % 2 else piece for index, piece in enumerate(re.split(r"(\d+)", part.casefold()))]
        for part in path.parts
    ]
