"""Ranks and groups the library's papers, from its marks."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from tui_reader.suggest import Taste, Topic

if TYPE_CHECKING:
    from tui_reader.library import OpenLibrary
    from tui_reader.suggest.suggester import Suggester


class Suggestions:
    def __init__(self, library: "OpenLibrary") -> None:
        self._library = library

    def rank(self, numbers: Sequence[int]) -> list[int]:
        """Best first. Those already starred need no suggesting, so they come last."""
        if not (taste := self.taste()).starred:
            return list(numbers)
        starred = set(taste.starred)
        ranked = self.suggester().rank(taste, numbers)
        return [number for number in ranked if number not in starred] + [n for n in ranked if n in starred]

    def topics(self, numbers: Sequence[int]) -> list[Topic]:
        from tui_reader.suggest.last_topics import remembered

        file, revision = self._library.folders.cache / "topics.json", self._library.shelf.revision()
        return remembered(file, revision, numbers, lambda: self.suggester().topics(numbers, self._library.progress))

    def taste(self) -> Taste:
        verdicts = self._library.marks.verdicts()
        return Taste(*(tuple(paper for paper, starred in verdicts if starred == wanted) for wanted in (True, False)))

    def suggester(self) -> "Suggester":
        """Loads numpy and the features, so the screen leaves it to another process."""
        self._suggester.update(self._library.progress)
        return self._suggester

    @cached_property
    def _suggester(self) -> "Suggester":
        from tui_reader.suggest.suggester import Suggester

        return Suggester(self._library.folders.cache / "features", self._library.shelf)
