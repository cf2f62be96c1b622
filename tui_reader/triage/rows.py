"""Which papers are shown, in which order, and which of them is under the cursor."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from tui_reader.library import OpenLibrary
from tui_reader.library.sorts import SORTS
from tui_reader.paper import LATER, READ, Paper
from tui_reader.search.finder import Found, Scope
from tui_reader.search.query import Query, Term, parse
from tui_reader.triage.saved_state import VIEWS, Place, SavedState

_CACHED = 2000  # papers; a screen shows fewer than a hundred
_BATCH = 8  # papers loaded at a time
_UNDECIDED = ((Term("is", "unread"),), (Term("is", "later", negated=True),))


class Detour(NamedTuple):
    """A narrower run of the list: a topic, or the papers like one."""

    label: str
    numbers: Sequence[int] | None  # None while they are being found
    filter: str  # that it began with
    back: Place


class Rows:
    """Marks never move a row. The rows are worked out again only when the user asks for other ones."""

    def __init__(self, library: OpenLibrary, saved: SavedState) -> None:
        self.library, self.saved = library, saved
        self.list_name = ""  # empty for the whole library
        self.filter, self.view, self.sort = "", "all", "relevance"
        self.cursor = 0
        self.numbers: Sequence[int] = ()
        self.found = Found(())
        self.detours: list[Detour] = []
        self.settled = 0  # rows from the top that the user has reached, which a new ranking leaves alone
        self._ranking: Sequence[int] = ()
        self._papers: dict[int, Paper] = {}
        self._chosen: int | None = None  # the paper to stay on when the filter has been deleted

    @property
    def current(self) -> int | None:
        return self.numbers[self.cursor] if self.numbers else None

    @property
    def paper(self) -> Paper | None:
        return self.paper_at(self.cursor)

    @property
    def whole(self) -> Scope:
        """The list before any narrowing."""
        return self.library.queries.scope(self.list_name)

    @property
    def for_you(self) -> bool:
        return self.sort == "suggested"

    @property
    def is_ranked(self) -> bool:
        return bool(self._ranking)

    @property
    def order(self) -> str:
        """The sort that is in effect."""
        return "list" if self.sort == "relevance" and not parse(self.filter).has_words else self.sort

    @property
    def place(self) -> Place:
        return Place(self.filter, self.view, self.sort, paper.id if (paper := self.paper) else "")

    def paper_at(self, row: int) -> Paper | None:
        """None if there is no such row, or another process has just removed its paper."""
        numbers = self.numbers[row : row + _BATCH]
        if numbers and numbers[0] not in self._papers:
            if len(self._papers) > _CACHED:
                self._papers.clear()
            missing = [number for number in numbers if number not in self._papers]
            self._papers |= {paper.number: paper for paper in self.library.papers(missing)}
        return self._papers.get(numbers[0]) if numbers else None

    def forget(self, numbers: Sequence[int]) -> None:
        """These papers' marks have changed."""
        for number in numbers:
            self._papers.pop(number, None)

    def remember(self) -> None:
        self.saved.keep_place(self.list_name, self.place)

    def open(self, name: str) -> None:
        """Go to where the user last was in this list."""
        self.list_name, self.detours, self._ranking = name, [], ()
        self._go(self.saved.place(name))

    def move_to(self, row: int) -> None:
        self.cursor = max(0, min(row, len(self.numbers) - 1))
        self._chosen = self.current
        self.settled = max(self.cursor + 1, self.settled)

    def advance(self) -> bool:
        """Go to the next paper that is neither read nor left for later, if there is one."""
        read, later = self.library.held(READ), self.library.held(LATER)
        for row in range(self.cursor + 1, len(self.numbers)):
            if (number := self.numbers[row]) not in read and number not in later:
                self.move_to(row)
                return True
        return False

    def set_filter(self, text: str) -> None:
        """A new filter puts the cursor on its best match. Deleting one, even letter by letter, keeps the paper."""
        before, chosen = self.filter, self._chosen
        self.filter = text
        if (query := parse(text)) != parse(before):
            self._select(None if query.groups else chosen)
        if before.startswith(text) or not self.numbers:
            self._chosen = chosen

    def next_view(self) -> None:
        self.view = VIEWS[(VIEWS.index(self.view) + 1) % len(VIEWS)]
        self._select(self._chosen)

    def next_sort(self) -> None:
        names = [name for name in SORTS if name != "suggested"]
        self.set_sort(dict(pairwise(names)).get(self.order, "relevance"))

    def set_sort(self, sort: str) -> None:
        self.sort, self._ranking = sort, ()
        self._reorder()
        self._select(None if self.for_you else self.current)

    def set_ranking(self, ranking: Sequence[int]) -> None:
        """Reorder the rows ahead. The current row and those behind it stay put."""
        kept, cursor, chosen = list(self.numbers[: self.settled]), self.cursor, self._chosen
        self._ranking = ranking
        self._reorder()
        self._select(None)
        if kept:
            behind = set(kept)
            self.numbers = kept + [number for number in self.numbers if number not in behind]
            self.cursor, self.settled, self._chosen = cursor, len(kept), chosen

    def take_detour(self, label: str, numbers: Sequence[int] | None, *, afresh: bool) -> None:
        """`afresh` sets the filter, view and sort aside until the way back."""
        back = self.place
        self.detours.append(Detour(label, numbers, "" if afresh else self.filter, back))
        self._go(Place() if afresh else back._replace(paper=""))

    def fill_detour(self, numbers: Sequence[int]) -> None:
        self.detours[-1] = self.detours[-1]._replace(numbers=numbers)
        self._go(self.place)

    def back(self) -> None:
        """Undo the latest narrowing."""
        if self.detours and self.filter in (self.detours[-1].filter, ""):
            self._go(self.detours.pop().back, insist=True)
        elif self.filter:
            self.set_filter("")
        elif self.for_you:
            self.set_sort("relevance")
        elif self.view != "all":
            self.view = "all"
            self._select(self._chosen)

    def reveal(self, number: int, list_name: str) -> None:
        """Go to a paper, widening the rows only as far as that takes."""
        if self.for_you and number in self._scope.members and number not in self.numbers[: self.settled]:
            self.numbers = [other for other in self.numbers if other != number]  # its rank may be far down
            self.numbers.insert(self.cursor, number)
        if not self._seek(number):
            self._select(number)
        if self.current != number:
            self.detours.clear()
            if number not in self.whole.members:
                self.list_name = list_name if number in self.library.queries.scope(list_name).members else ""
            self.filter, self.view, self.sort = "", "all", "relevance" if self.for_you else self.sort
            self._reorder()
            self._select(number)

    def catch_up(self, *, papers_changed: bool) -> None:
        """Show what another process has written. The cursor stays on its paper, and no row already reached leaves."""
        self._papers.clear()
        if self.list_name not in self.library.lists.names():
            self.list_name = ""
        if papers_changed or any(term.is_mark for term in self._query().terms):
            current = self.current and self.library.shelf.current(self.current)
            reached = self.numbers[: self.settled]
            self._reorder()
            self._select(current, insist=True)
            self._retain([number for number in reached if number in self._scope.members])

    def _go(self, place: Place, *, insist: bool = False) -> None:
        self.filter, self.view, self.sort, paper = place
        self._reorder()
        self._select(self.library.shelf.with_id(paper), insist=insist or self.view != "all" or self.for_you)

    def _select(self, keep: int | None, *, insist: bool = False) -> None:
        """Work out the rows. With `insist`, the paper to keep gets a row even if a mark has taken it out."""
        self.found = self.library.queries.find(self._query(), self._scope, ranked=self.sort == "relevance")
        self.numbers, self.cursor, self.settled = self.found.numbers, 0, 0
        self._chosen = self.current or keep
        if not keep or keep not in self._scope.members:
            return
        if self.for_you and insist:  # the ranking begins anew from here
            self.numbers = [keep, *(number for number in self.numbers if number != keep)]
        if not self._seek(keep) and insist:
            position = self._scope.positions
            row = sum(position.get(number, 0) < position[keep] for number in self.numbers)
            self.numbers = [*self.numbers[:row], keep, *self.numbers[row:]]
            self.move_to(row)

    def _retain(self, reached: list[int]) -> None:
        current = self.current
        if set(reached) <= set(self.numbers[: 2 * len(reached)]) and not self.for_you:
            return  # which spares a ranked search from fetching all its hits
        self.numbers = list(dict.fromkeys((*reached, *self.numbers)))
        if self.order not in ("relevance", "suggested"):
            self.numbers.sort(key=self._scope.positions.__getitem__)
        self.settled = len(reached)
        if current:
            self._seek(current)

    def _seek(self, number: int) -> bool:
        with suppress(ValueError):
            self.move_to(self.numbers.index(number))
            return True
        return False

    def _query(self) -> Query:
        groups = parse(self.filter).groups
        if self.for_you and self.view in ("all", "unread"):
            return Query(groups + _UNDECIDED)
        return Query(groups if self.view == "all" else (*groups, (Term("is", self.view),)))

    def _reorder(self) -> None:
        vars(self).pop("_scope", None)

    @cached_property
    def _scope(self) -> Scope:
        scope = self.library.queries.scope(self.list_name, self.sort)
        order = scope.numbers
        if self.for_you and self._ranking:
            order = [number for number in dict.fromkeys((*self._ranking, *order)) if number in scope.members]
        if self.detours:
            narrowed = [number for number in self.detours[-1].numbers or () if number in scope.members]
            within = set(narrowed)
            order = narrowed if self.sort in ("relevance", "list") else [n for n in order if n in within]
            return Scope(order, lambda: self.library.queries.scope().members - within)
        return scope if order is scope.numbers else Scope(order, lambda: scope.outside)
