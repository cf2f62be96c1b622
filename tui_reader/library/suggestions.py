"""Ranks and groups the library's papers, from its marks and interests."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from tui_reader.paper import INTEREST, READ, STARRED, Paper
from tui_reader.suggest import Answer, Ranking, Reason, Standing, Taste, Topic, turns
from tui_reader.suggest.yields import Yield, recent_yield

if TYPE_CHECKING:
    from tui_reader.library import OpenLibrary
    from tui_reader.suggest.suggester import Suggester

_BATCH = 2000


class Suggestions:
    def __init__(self, library: "OpenLibrary") -> None:
        self._library, self._interests = library, library.interests

    def has_taste(self) -> bool:
        """Whether there is anything to rank by."""
        return bool(self._library.held(STARRED) or self._interests.all())

    def rank(self, numbers: Sequence[int]) -> list[int]:
        return self.ranking(numbers).numbers

    def ranking(self, numbers: Sequence[int]) -> Ranking:
        """Best first, the interests taking turns. Those already starred need no suggesting, so they come last."""
        names, verdicts, taste = self._state()
        if not taste.starred and not names:
            return Ranking(list(numbers), [""] * len(numbers))
        suggester, starred = self.suggester(), set(taste.starred)
        ranked = sorted(suggester.rank(taste, numbers), key=starred.__contains__)
        if not names:
            return Ranking(ranked, [""] * len(ranked))
        owners, decided = dict(zip(ranked, suggester.owners(taste, ranked), strict=True)), self._decided()
        queues: list[list[int]] = [[] for _ in range(len(names) + 1)]
        for number in ranked:
            if owners[number] >= 0 and number not in decided:
                queues[owners[number]].append(number)
        histories = self._histories(verdicts, taste)
        shares = [turns.DRY if _yield(history).is_dry else turns.FULL for history in histories]
        # A stray star is no interest yet.
        shares[-1] = min(shares[-1], max(turns.DRY, sum(star for _, star in histories[-1])))
        ranked = list(dict.fromkeys([*turns.take_turns(queues, shares, len(decided)), *ranked]))
        return Ranking(ranked, [_name(names, owners[number]) for number in ranked])

    def explain(self, number: int) -> Reason:
        names, _, taste = self._state()
        [owner] = (suggester := self.suggester()).owners(taste, [number])
        return Reason(*suggester.explain(taste, number), _name(names, owner))

    def answer(self, field: str, value: str) -> Answer:
        """The papers for `about:` or `interest:`."""
        if field == "about":
            return self.suggester().about(tuple(self._library.queries.concepts(value)))
        interest, (names, _, taste) = self._interests.named(value), self._state()
        ranked = (suggester := self.suggester()).rank(taste, self._library.queries.scope().numbers)
        owners, wanted = suggester.owners(taste, ranked), names.index(interest.name)
        return Answer([number for number, owner in zip(ranked, owners, strict=True) if owner == wanted], [])

    def with_interests(self, papers: Iterable[Paper]) -> Iterator[Paper]:
        """Each with the interest that it belongs to. The features are loaded only for a paper whose mark can't say."""
        if not (marked := {each.name.casefold(): each.name for each in self._interests.all()}):
            yield from papers
            return
        (names, _, taste), papers = self._state(), iter(papers)
        while batch := list(islice(papers, _BATCH)):
            found = {paper.number: marked.get(paper.mark(INTEREST).casefold(), "") for paper in batch}
            if unknown := [number for number, name in found.items() if not name]:
                owners = self.suggester().owners(taste, unknown)
                found.update((number, _name(names, owner)) for number, owner in zip(unknown, owners, strict=True))
            yield from (replace(paper, interest=found[paper.number]) for paper in batch)

    def standings(self) -> list[Standing]:
        if not (interests := self._interests.all()):
            return []
        self._library.refresh()
        _, verdicts, taste = self._state()
        undecided = list(self._library.queries.scope().members - self._decided())
        owners, times = self.suggester().owners(taste, undecided), self._library.marks.changed(STARRED)
        standings = []
        for at, (interest, history) in enumerate(zip(interests, self._histories(verdicts, taste), strict=False)):
            stars = [times.get(number, 0) for number, starred in history if starred]
            figures = len(stars), max(stars, default=0), _yield(history), owners.count(at)
            standings.append(Standing(interest.name, interest.description, *figures))
        return standings

    def topics(self, numbers: Sequence[int]) -> list[Topic]:
        from tui_reader.suggest.last_topics import remembered

        file, revision = self._library.folders.cache / "topics.json", self._library.shelf.revision()
        return remembered(file, revision, numbers, lambda: self.suggester().topics(numbers, self._library.progress))

    def taste(self) -> Taste:
        return self._state()[2]

    def suggester(self) -> "Suggester":
        """Loads numpy and the features, so the screen leaves it to another process."""
        self._suggester.update(self._library.progress)
        return self._suggester

    def _state(self) -> tuple[list[str], list[tuple[int, bool]], Taste]:
        """The interests' names, the verdicts, and the taste that they make."""
        interests, verdicts = self._interests.all(), self._library.marks.verdicts()
        starred, passed = (tuple(paper for paper, star in verdicts if star == wanted) for wanted in (True, False))
        described = tuple(tuple(self._library.queries.concepts(each.description)) for each in interests)
        places = {each.name.casefold(): at for at, each in enumerate(interests)}
        chosen = tuple(
            (n, places[key]) for n, name in self._interests.chosen().items() if (key := name.casefold()) in places
        )
        return [each.name for each in interests], verdicts, Taste(starred, passed, described, chosen)

    def _histories(self, verdicts: list[tuple[int, bool]], taste: Taste) -> list[list[tuple[int, bool]]]:
        """Each interest's verdicts, and then those that go with the stars near none."""
        owners = self.suggester().owners(taste, [number for number, _ in verdicts])
        return [
            [verdict for verdict, owner in zip(verdicts, owners, strict=True) if owner == at]
            for at in range(len(taste.interests) + 1)
        ]

    def _decided(self) -> set[int]:
        return self._library.held(READ) | self._library.held(STARRED) | self._library.set_aside()

    @cached_property
    def _suggester(self) -> "Suggester":
        from tui_reader.suggest.suggester import Suggester

        return Suggester(self._library.folders.cache / "features", self._library.shelf)


def _name(names: Sequence[str], owner: int) -> str:
    return names[owner] if 0 <= owner < len(names) else ""


def _yield(history: Iterable[tuple[int, bool]]) -> Yield:
    return recent_yield([starred for _, starred in history])
