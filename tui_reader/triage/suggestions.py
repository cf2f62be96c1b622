"""Rankings, their reasons, the closest papers and topics, asked of the background and shown when they come."""

from collections.abc import Callable, Sequence
from typing import Any

from tui_reader.paper import Paper
from tui_reader.suggest import Answer, Standing, Topic
from tui_reader.suggest.yields import Yield
from tui_reader.triage.jobs import Jobs
from tui_reader.triage.matches import Question
from tui_reader.triage.rows import Rows


class Suggestions:
    """An answer is dropped if the user has gone elsewhere by the time that it comes."""

    def __init__(self, rows: Rows, jobs: Jobs) -> None:
        self._rows, self.jobs = rows, jobs
        self.reason: tuple[int, list[str], str, str] = (0, [], "", "")  # a paper, phrases, nearest star and interest
        self.standings: dict[str, Standing] = {}  # by the interest's name, as of the last ranking
        self._taste = 0  # counts the changes of marks and interests
        self._asked: dict[str, object] = {}  # by job, what its latest request was for
        self._topics: dict[object, list[Topic]] = {}

    def taste_changed(self) -> None:
        self._taste += 1
        if self._rows.are_awaited:  # an answer that is on its way may be for an interest as it was
            self._asked.pop("answer", None)

    def prepare(self) -> None:
        """Have the features loaded, so that a first ranking does not wait. Its failure would be the next job's too."""
        if self._is_new("prepare", True):
            self.jobs.ask("prepare", failed=lambda _: None)

    def follow(self) -> None:
        """Ask for whatever the rows now lack."""
        rows, name = self._rows, self._rows.list_name
        if questions := list(rows.found.pending):
            self._answer(questions)
        if not rows.for_you:
            self._asked.pop("rank", None)
            if self._taste and "prepare" not in self._asked and rows.library.suggestions.has_taste():
                self.prepare()
            return
        if self._is_new("rank", (name, self._taste)) or (rows.are_awaited and not self.jobs.busy):
            self._ask("rank", name, done=lambda ranked: self._rank(name, *ranked), instead=lambda: self._give_up(name))
        if rows.ready and (number := rows.current) and self._is_new("explain", (number, self._taste)):
            self._ask("explain", number, done=lambda reason: setattr(self, "reason", (number, *reason)))

    def take_stock(self) -> None:
        self._ask("standings", done=self._keep_standings)

    def similar(self, paper: Paper) -> None:
        rows = self._rows
        rows.take_detour(f"like {paper.title.partition(': ')[0]}", None)
        detour = rows.detours[-1]

        def done(numbers: list[int]) -> None:
            if rows.detours and rows.detours[-1] is detour:
                rows.fill_detour(numbers)

        self._ask("similar", paper.number, rows.list_name, done=done, instead=lambda: done([]))

    def topics(self, done: Callable[[list[Topic]], None]) -> None:
        rows = self._rows
        numbers = sorted(rows.to_group())
        key = rows.library.revision, hash(tuple(numbers))

        def keep(found: list[Any]) -> None:
            self._topics = {key: [Topic(name, tuple(numbers)) for name, numbers in found]}
            done(self._topics[key])

        chosen = rows.detours[-1] if rows.detours else None
        offered = next(iter(self._topics.values()), [])
        if key in self._topics or (chosen and Topic(chosen.label, tuple(chosen.numbers or ())) in offered):
            done(offered)
        else:
            self._ask("topics", numbers, done=keep, instead=lambda: done([]))

    def _is_new(self, job: str, purpose: object) -> bool:
        if is_new := self._asked.get(job) != purpose:
            self._asked[job] = purpose
        return is_new

    def _ask(
        self, job: str, *arguments: object, done: Callable[[Any], None], instead: Callable[[], None] = lambda: None
    ) -> None:
        def failed(why: str) -> str:
            instead()
            return f"Suggestions failed, but your marks are safe. {why}"

        self.jobs.ask(job, *arguments, done=done, failed=failed)

    def _answer(self, questions: list[Question]) -> None:
        def done(answers: Sequence[Any]) -> None:
            if self._asked.get("answer") is not questions:
                return
            del self._asked["answer"]
            if list(self._rows.found.pending) == questions:
                self._rows.set_answers({key: Answer(*each) for key, each in zip(questions, answers, strict=True)})

        def instead() -> None:
            if self._rows.are_awaited:  # else the index's own answer stays
                done([([], [])] * len(questions))

        if self._is_new("answer", questions):
            self._ask("answer", questions, done=done, instead=instead)

    def _rank(self, list_name: str, ranking: list[int], interests: list[str], standings: list[Any]) -> None:
        self._keep_standings(standings)
        if self._rows.for_you and self._rows.list_name == list_name:
            self._rows.set_ranking(ranking, dict(zip(ranking, interests, strict=False)))

    def _give_up(self, list_name: str) -> None:
        if self._rows.for_you and self._rows.list_name == list_name and self._rows.are_awaited:
            self._rows.set_sort("relevance")

    def _keep_standings(self, standings: list[Any]) -> None:
        found = (Standing(*each) for each in standings)
        self.standings = {each.name: each._replace(recent=Yield._make(each.recent)) for each in found}
