"""Suggestions, their reasons, similar papers and topics, asked of the background and shown when they come."""

from collections.abc import Callable
from typing import Any

from tui_reader.paper import STARRED, Paper
from tui_reader.suggest import Topic
from tui_reader.triage.jobs import Jobs
from tui_reader.triage.rows import Rows


class Suggestions:
    """An answer is dropped if the user has gone elsewhere by the time that it comes."""

    def __init__(self, rows: Rows, wake: Callable[[], None], warn: Callable[[str], None]) -> None:
        self._rows, self._warn = rows, warn
        self.jobs = Jobs(rows.library.folders, wake)
        self.reason: tuple[int, list[str], str] = (0, [], "")  # a paper, its phrases, and the nearest star's title
        self._taste = 0  # counts the changes of marks
        self._ranked: object = None
        self._explained: object = None
        self._topics: dict[object, list[Topic]] = {}

    @property
    def has_stars(self) -> bool:
        library = self._rows.library
        return not library.held(STARRED).isdisjoint(library.queries.scope().members)

    def marks_changed(self) -> None:
        self._taste += 1

    def follow(self) -> None:
        """Ask for whatever the rows now lack."""
        rows = self._rows
        if not rows.for_you:
            self._ranked = None
            if self._taste and not self._explained and self.has_stars:  # so that the first `f` does not wait
                self._explained = True
                self.jobs.ask("prepare", failed=lambda _: None)  # the next job will say the same
            return
        if (wanted := (name := rows.list_name, self._taste)) != self._ranked:
            self._ranked = wanted
            self._ask("rank", name, done=lambda ranking: self._rank(name, ranking))
        if (number := rows.current) and (number, self._taste) != self._explained:
            self._explained = number, self._taste
            self._ask("explain", number, done=lambda reason: self._explain(number, *reason))

    def similar(self, paper: Paper) -> None:
        rows = self._rows
        rows.take_detour(f"like {paper.title.partition(': ')[0]}", None, afresh=True)
        detour = rows.detours[-1]

        def done(numbers: list[int]) -> None:
            if rows.detours and rows.detours[-1] is detour:
                rows.fill_detour(numbers)

        self._ask("similar", paper.number, rows.list_name, done=done, instead=lambda: done([]))

    def topics(self, done: Callable[[list[Topic]], None]) -> None:
        key = self._rows.list_name, self._rows.library.revision

        def keep(found: list[Any]) -> None:
            self._topics = {key: [Topic(name, tuple(numbers)) for name, numbers in found]}
            done(self._topics[key])

        if key in self._topics:
            done(self._topics[key])
        else:
            self._ask("topics", self._rows.list_name, done=keep, instead=lambda: done([]))

    def _ask(
        self, job: str, *arguments: object, done: Callable[[Any], None], instead: Callable[[], None] = lambda: None
    ) -> None:
        def failed(why: str) -> None:
            instead()
            self._warn(f"Suggestions failed, but your marks are safe. {why}")

        self.jobs.ask(job, *arguments, done=done, failed=failed)

    def _rank(self, list_name: str, ranking: list[int]) -> None:
        if self._rows.for_you and self._rows.list_name == list_name:
            self._rows.set_ranking(ranking)

    def _explain(self, number: int, phrases: list[str], nearest: str) -> None:
        self.reason = number, phrases, nearest
