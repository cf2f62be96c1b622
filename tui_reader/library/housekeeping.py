"""Corrects what imports have made. Each method commits, and returns the way back."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tui_reader.errors import PaperTuiError
from tui_reader.paper import EDIT, Paper
from tui_reader.store import merging, recording, undoing
from tui_reader.store.history import History, Import
from tui_reader.store.marks import REMOVED, Change
from tui_reader.store.recording import ChangedSince
from tui_reader.text.controls import one_line
from tui_reader.text.wording import count

if TYPE_CHECKING:
    from tui_reader.library import OpenLibrary

__all__ = ["ChangedSince", "Done", "Housekeeping", "Reversal"]

Reversal = recording.Step | list[Change]

_LONGEST = {"title": 1000, "authors": 100_000, "venue": 300, "year": 4}  # characters


class Done(NamedTuple):
    message: str
    back: Reversal
    papers: tuple[int, ...] = ()  # those that the user may want to look at next


class Housekeeping:
    def __init__(self, library: "OpenLibrary") -> None:
        self._library, self._database, self._shelf = library, library.database, library.shelf

    def history(self) -> list[Import]:
        """Newest first."""
        return History(self._database).imports()

    def latest_import(self) -> Import | None:
        """The one that `undo_import` would take back."""
        return History(self._database).latest()

    def edit(
        self,
        number: int,
        title: str | None = None,
        authors: str | None = None,
        venue: str | None = None,
        year: str | None = None,
    ) -> Done:
        """What is None stays as it is, and what is empty is the source's again."""
        given = {"title": title, "authors": authors, "venue": venue, "year": year}
        changes = [
            Change(number, EDIT + name, _checked(name, text)) for name, text in given.items() if text is not None
        ]
        back = self._library.mark(changes)
        [paper] = self._papers([number])
        return Done(f"Edited {_named(paper)}." if back else "Nothing changed.", back, (paper.number,))

    def remove(self, numbers: Iterable[int]) -> Done:
        """Their marks are kept out of sight, for the day that they are imported again."""

        def work() -> tuple[str, list[int]]:
            papers = self._papers(numbers)
            self._shelf.dismiss({paper.number for paper in papers})
            return f"Removed {_named(papers[0]) if len(papers) == 1 else count(len(papers), 'paper')}.", []

        return self._do(work)

    def split(self, number: int) -> Done:
        def work() -> tuple[str, list[int]]:
            [paper] = self._papers([number])
            if len(papers := merging.split(self._database, paper.number)) == 1:
                raise PaperTuiError(f"{_named(paper)} has only one source, so there is nothing to split.")
            return f"Split {_named(paper)} into {len(papers):,} papers. Its marks stay with the first.", papers

        return self._do(work)

    def merge(self, numbers: Iterable[int]) -> Done:
        def work() -> tuple[str, list[int]]:
            if len(papers := [paper.number for paper in self._papers(numbers)]) < 2:
                raise PaperTuiError("A merge takes two or more different papers.")
            [paper] = self._papers([merging.merge(self._database, papers)])
            return f"Merged {len(papers):,} papers into {_named(paper)}.", [paper.number]

        return self._do(work)

    def rename_list(self, old: str, new: str) -> Done:
        def work() -> tuple[str, list[int]]:
            self._library.lists.rename(old, name := one_line(new))
            return f"Renamed “{old}” to “{name}”.", []

        return self._do(work)

    def undo_import(self) -> Done:
        """Its papers are those that were kept."""

        def work() -> tuple[str, list[int]]:
            if not (latest := self.latest_import()):
                raise PaperTuiError("There is no import to take back.")
            removed, kept = undoing.undo(self._database, latest.number)
            message = f"Took back “{latest.command}”, and removed {count(removed, 'paper')}."
            return message + f" Kept {count(len(kept), 'paper')} that you have marked since." * bool(kept), kept

        return self._do(work)

    def revert(self, back: Reversal) -> Reversal:
        """Take something back. Returns what does it again."""
        if isinstance(back, list):
            if back and not (self._shelf.current(back[0].paper) and (back := self._library.mark(back))):
                raise ChangedSince
            return back
        self._library.expect_changes()
        return recording.revert(self._database, back)

    def _do(self, work: Callable[[], tuple[str, list[int]]]) -> Done:
        self._library.expect_changes()
        with self._database.transaction():
            with recording.recorded(self._database) as patch:
                message, papers = work()
            return Done(message, recording.step_of(self._database, patch), tuple(papers))

    def _papers(self, numbers: Iterable[int]) -> list[Paper]:
        """As they are now, each once."""
        now = self._shelf.currents(numbers := list(numbers))
        if len(now) < len(set(numbers)):
            raise PaperTuiError(REMOVED)
        return list(self._shelf.papers(dict.fromkeys(now[number] for number in numbers)))


def _checked(field: str, text: str) -> str:
    text = one_line(text.replace("\n", ";") if field == "authors" else text)
    if field == "year" and text and not (text.isascii() and text.isdecimal() and 1000 <= int(text[:5]) <= 9999):
        raise PaperTuiError(f"A year has four digits, as 2026 does, and “{text[:20]}” does not.")
    if len(text) > _LONGEST[field]:
        raise PaperTuiError(f"The {field} can have at most {_LONGEST[field]:,} characters.")
    return "; ".join(_authors(text)) if field == "authors" and text else text


def _authors(text: str) -> Sequence[str]:
    """Semicolons are believed. Without any, the text is read as a file's would be, with its commas and “and”."""
    from tui_reader.formats.readers.fields.authors import authors_of

    if ";" not in text and (found := authors_of(text)) and found.shown:
        return found.shown
    return [name for name in map(str.strip, text.split(";")) if name]


def _named(paper: Paper) -> str:
    return f"“{paper.title}”"
