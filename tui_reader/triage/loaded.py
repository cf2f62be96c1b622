"""The papers that have been read from the library, which are only those near the rows in view."""

from collections.abc import Iterable, Sequence

from tui_reader.library import OpenLibrary
from tui_reader.paper import Paper

_KEPT = 2000  # papers; a screen shows fewer than a hundred
_BATCH = 8  # papers loaded at a time


class Loaded:
    def __init__(self, library: OpenLibrary) -> None:
        self._library = library
        self._papers: dict[int, Paper] = {}

    def at(self, numbers: Sequence[int], row: int) -> Paper | None:
        """None if there is no such row, or another process has just removed its paper."""
        numbers = numbers[row : row + _BATCH]
        if numbers and numbers[0] not in self._papers:
            if len(self._papers) > _KEPT:
                self._papers.clear()
            missing = [number for number in numbers if number not in self._papers]
            self._papers |= {paper.number: paper for paper in self._library.papers(missing)}
        return self._papers.get(numbers[0]) if numbers else None

    def forget(self, numbers: Iterable[int] | None = None) -> None:
        """These papers, or all, have changed."""
        for number in list(self._papers) if numbers is None else self._papers.keys() & numbers:
            del self._papers[number]
