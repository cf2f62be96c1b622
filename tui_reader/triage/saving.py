"""Writes the screen's marks: a few at once, and very many in another process, so that the screen is not held."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence

from tui_reader.library import OpenLibrary
from tui_reader.store.marks import Change
from tui_reader.triage.jobs import Jobs
from tui_reader.triage.undo import Finish, Turn

_AT_ONCE = 10_000  # papers, which take about as long as starting that process


class Saving:
    """Each method calls `finish` once the marks are on disk, with the way back from them if any changed.

    `changed` hears which marks those were, or None if they were too many to tell.
    """

    def __init__(
        self, library: OpenLibrary, changed: Callable[[Sequence[Change] | None], None], jobs: Jobs | None
    ) -> None:
        self._library, self._changed, self._jobs = library, changed, jobs

    @property
    def busy(self) -> bool:
        return bool(self._jobs and self._jobs.busy)

    def set(self, papers: Sequence[int], values: Mapping[str, str], finish: Finish) -> str:
        """Give these marks to each of the papers."""
        if self._jobs and len(papers) > _AT_ONCE:
            return self._apart("mark_all", list(papers), values, self._library.shelf.revision(), finish=finish)
        return finish(self.way_back(self.write(_for_each(papers, values))))

    def write(self, changes: list[Change]) -> list[Change]:
        back = self._library.mark(changes)
        self._changed(changes)
        return back

    def way_back(self, back: list[Change]) -> Turn | None:
        revision = self._library.shelf.revision()

        def turn(finish: Finish) -> str:
            return finish(self.way_back(self.write(_unaffected(self._library, back, revision))))

        return turn if back else None

    def _apart(self, job: str, *arguments: object, finish: Finish) -> str:
        def done(result: tuple[str, str]) -> str:
            self._changed(None)
            return finish((lambda finish: self._apart("mark_back", *result, finish=finish)) if result[0] else None)

        assert self._jobs
        self._jobs.ask(job, *arguments, done=done)
        return ""


def mark_all(library: OpenLibrary, papers: list[int], values: dict[str, str], revision: str) -> tuple[str, str]:
    return _packed(library, _for_each(papers, values), revision)


def mark_back(library: OpenLibrary, packed: str, revision: str) -> tuple[str, str]:
    return _packed(library, [Change(*change) for change in json.loads(packed)], revision)


def _packed(library: OpenLibrary, changes: list[Change], revision: str) -> tuple[str, str]:
    """The way back as one text, which the screen keeps without reading it."""
    back = library.mark(_unaffected(library, changes, revision))
    return json.dumps(back) if back else "", library.shelf.revision()


def _for_each(papers: Iterable[int], values: Mapping[str, str]) -> list[Change]:
    return [Change(paper, name, value) for paper in papers for name, value in values.items()]


def _unaffected(library: OpenLibrary, changes: list[Change], revision: str) -> list[Change]:
    """Without those whose paper has been removed, merged or restored over since that revision."""
    unsettled = library.shelf.unsettled_since(revision)
    return [change for change in changes if unsettled is not None and change.paper not in unsettled]
