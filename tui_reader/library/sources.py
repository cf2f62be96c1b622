"""Reads files and downloads lists, ready to be added."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tui_reader.errors import PaperTuiError
from tui_reader.paper import Listing, is_url

if TYPE_CHECKING:
    from tui_reader.library import OpenLibrary


class Sources:
    def __init__(self, library: "OpenLibrary") -> None:
        self._library = library

    def read(self, place: str, *, encoding: str | None = None, format: str | None = None) -> list[Listing]:
        """Read a file, a folder, a URL, or "-" for standard input. Nothing is stored."""
        from tui_reader.formats import readers

        if not place:
            raise PaperTuiError("The path to import is empty.")
        if place == "-":
            return [
                readers.read_stream(sys.stdin.buffer, encoding=encoding, format=format, progress=self._library.progress)
            ]
        if is_url(place):
            from tui_reader.sources import download

            return [
                download(
                    place,
                    cache=self._library.folders.cache,
                    encoding=encoding,
                    format=format,
                    progress=self._library.progress,
                )
            ]
        return readers.read_path(Path(place), encoding=encoding, format=format, progress=self._library.progress)

    def fetch(self, words: Sequence[str], *, days: int | None = None, rejected: bool = False) -> Listing:
        """Download a list by name. Nothing is stored."""
        from tui_reader.sources import fetch

        return fetch(
            words, cache=self._library.folders.cache, days=days, rejected=rejected, progress=self._library.progress
        )
