"""The papers that a tantivy query finds within a scope, best first or in the scope's order."""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import cached_property
from typing import Any, overload

import tantivy

from tui_reader.search.clauses import among

_FIRST_PAGE = 200


class Scope:
    """Papers in an order: the whole library, or a list, perhaps sorted."""

    def __init__(self, numbers: Sequence[int], outside: Callable[[], Set[int]] = frozenset, sort: str = "") -> None:
        self.numbers, self.sort = numbers, sort
        self._outside = outside

    @cached_property
    def members(self) -> frozenset[int]:
        return frozenset(self.numbers)

    @cached_property
    def outside(self) -> Set[int]:
        """The library's other papers."""
        return self._outside()

    @cached_property
    def positions(self) -> dict[int, int]:
        return dict(zip(self.numbers, range(len(self.numbers)), strict=True))


def every_hit(searcher: tantivy.Searcher, query: tantivy.Query) -> set[int]:
    return {number for number, _ in searcher.search(query, searcher.num_docs + 1, order_by_field="number").hits}


def limited(query: tantivy.Query, kept: Set[int], scope: Scope) -> tantivy.Query:
    """Tantivy pays for each number that it is given, so give it the papers to keep or to drop, whichever are fewer."""
    dropped = len(scope.members) - len(kept) + len(scope.outside)
    if not dropped:
        return query
    if len(kept) <= dropped:
        return query.and_must_match(among(kept))
    return query.and_must_not_match(among([*scope.members - kept, *scope.outside]))


class Ranked(Sequence[int]):
    """Every hit, best first. The count is true at once; the hits are fetched as far as they are looked at."""

    def __init__(self, searcher: tantivy.Searcher, query: tantivy.Query, scope: Scope) -> None:
        self._searcher, self._query, self._scope = searcher, query, scope
        self._fetched = self._count = 0
        self._numbers: list[int] = []
        self._fetch(_FIRST_PAGE)

    def _fetch(self, limit: int) -> None:
        result: Any = self._searcher.search(self._query, limit)
        hits, self._count, self._fetched = result.hits, result.count, limit
        if len(hits) < self._count:  # hits that tie with the last may have been left out, and may come before it
            hits = [hit for hit in hits if hit[0] > hits[-1][0]]
        numbers: Any = self._searcher.fast_field_values("number", [address for _, address in hits])
        position = self._scope.positions.get
        order = sorted((-score, position(number, 0), number) for (score, _), number in zip(hits, numbers, strict=True))
        self._numbers = [number for *_, number in order]

    def _reach(self, count: int) -> list[int]:
        while len(self._numbers) < min(count, self._count):
            self._fetch(max(count, 8 * self._fetched))
        return self._numbers

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[int]:
        return iter(self._reach(self._count))

    @overload
    def __getitem__(self, at: int) -> int: ...
    @overload
    def __getitem__(self, at: slice) -> list[int]: ...
    def __getitem__(self, at: int | slice) -> int | list[int]:
        places = range(self._count)[at]
        if isinstance(places, int):
            return self._reach(places + 1)[places]
        numbers = self._reach(max(places, default=-1) + 1)
        return [numbers[place] for place in places]
