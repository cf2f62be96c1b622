"""Which papers are shown, in which order, and which of them are under the cursor or selected."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise

from tui_reader.flags import ASIDE
from tui_reader.library import OpenLibrary
from tui_reader.library.sorts import SORTS
from tui_reader.paper import READ, Paper
from tui_reader.search.finder import Found, Scope
from tui_reader.search.parser import parse
from tui_reader.search.query import Query, Term
from tui_reader.suggest import Answer
from tui_reader.triage.loaded import Loaded
from tui_reader.triage.matches import Matches, Question
from tui_reader.triage.saved_state import VIEWS, Detour, Place, SavedState

_UNDECIDED = (Term("is", "unread"), *(Term("is", name, negated=True) for name in ASIDE))


class Rows:
    """Marks never move a row. The rows are worked out again only when the user asks for other ones.

    Others read its attributes, and change them only through its methods.
    """

    def __init__(self, library: OpenLibrary, saved: SavedState) -> None:
        self.library, self.saved = library, saved
        self.loaded, self.matches = Loaded(library), Matches(library)
        self.list_name = ""  # empty for the whole library
        self.filter, self.view, self.sort = "", "all", "relevance"
        self.cursor = 0
        self.numbers: Sequence[int] = ()
        self.detours: list[Detour] = []
        self.settled = 0  # rows from the top that the user has reached, which a late answer leaves alone
        self.offered: Mapping[int, str] = {}  # in "for you", the interest under which each of the next papers comes
        self._lists = library.lists.names()
        self._ranking: Sequence[int] | None = None
        self._chosen: int | None = None  # the paper to stay on when the filter has been deleted
        self._anchor: int | range | None = None  # the selection, or the row from which it runs to the cursor

    @property
    def current(self) -> int | None:
        return self.numbers[self.cursor] if self.numbers else None

    @property
    def paper(self) -> Paper | None:
        return self.loaded.at(self.numbers, self.cursor)

    @property
    def found(self) -> Found:
        return self.matches.found

    @property
    def whole(self) -> Scope:
        """The list before any narrowing."""
        return self.library.queries.scope(self.list_name)

    @property
    def for_you(self) -> bool:
        return self.sort == "suggested"

    @property
    def are_awaited(self) -> bool:
        """Whether the rows, or their order, are still to come from the background."""
        is_unranked = self.for_you and self._ranking is None
        return is_unranked or any(field == "interest" for field, _ in self.found.pending)

    @property
    def ready(self) -> int:
        """How many rows from the top can be shown."""
        return min(self.settled, len(self.numbers)) if self.are_awaited else len(self.numbers)

    @property
    def order(self) -> str:
        """The sort that is in effect."""
        return "list" if self.sort == "relevance" and not parse(self.filter).has_words else self.sort

    @property
    def place(self) -> Place:
        return Place(self.filter, self.view, self.sort, paper.id if (paper := self.paper) else "")

    @property
    def selection(self) -> range:
        if isinstance(self._anchor, int):
            return range(min(self._anchor, self.cursor), max(self._anchor, self.cursor) + 1)
        return self._anchor or range(0)

    @property
    def selected(self) -> Sequence[int]:
        return self.numbers[self.selection.start : self.selection.stop]

    def to_group(self) -> Sequence[int]:
        """The papers shown, as they were before a topic was chosen. Reading some of them does not change the answer."""
        if self.detours and not self.detours[-1].is_topic:
            return self.numbers
        place = self.detours[-1].back if self.detours else self.place
        if self.matches.are_closest or any(term.field in ("about", "interest") for term in parse(place.filter).terms):
            return self.numbers
        query = parse(place.filter).plus(*[Term("is", place.view)] * (place.view not in ("all", "unread")))
        return self.library.queries.find(query, self.whole, answers={}).numbers

    def remember(self) -> None:
        self.saved.keep_place(self.list_name, self.place)
        topic = self.detours[-1] if self.detours and self.detours[-1].is_topic else None
        self.saved.keep_topic(self.list_name, topic, self.library.revision or "")

    def open(self, name: str, place: Place | None = None) -> None:
        """Go to this place in the list, or else to where the user last was in it."""
        topic, revision = self.saved.topic(name)
        is_kept = not place and self.library.shelf.changed_since(revision) is not None
        self.list_name, self.detours, self._ranking = name, [topic] if topic and is_kept else [], None
        self._go(place or self.saved.place(name))

    def move_to(self, row: int) -> None:
        self.cursor = max(0, min(row, len(self.numbers) - 1))
        self._chosen = self.current
        self.settled = max(self.cursor + 1, self.settled)

    def go_to(self, number: int) -> bool:
        """If the paper has a row. That is sought near the cursor first, which spares fetching all of the hits."""
        start = max(0, self.cursor - 100)
        with suppress(ValueError):
            near = self.numbers[start : start + 200]
            self.move_to(start + near.index(number) if number in near else self.numbers.index(number))
            return True
        return False

    def advance(self) -> bool:
        """Go to the next paper that is neither read nor set aside, if there is one."""
        read, aside = self.library.held(READ), self.library.set_aside()
        for row in range(self.cursor + 1, len(self.numbers)):
            if (number := self.numbers[row]) not in read and number not in aside:
                self.move_to(row)
                return True
        return False

    def select(self, *, everything: bool) -> None:
        if self.numbers:
            self._anchor = range(len(self.numbers)) if everything else self.cursor

    def deselect(self) -> None:
        self._anchor = None

    def set_filter(self, text: str) -> None:
        """A new filter puts the cursor on its best match. Deleting one, even letter by letter, keeps the paper."""
        query, before, chosen = parse(text), self.filter, self._chosen
        self.filter = text
        if query != parse(before):
            self._work_out(None if query.groups else chosen)
        if before.startswith(text) or not self.numbers:
            self._chosen = chosen

    def accept_filter(self) -> None:
        """The user has stopped typing, and may act on the first row: a late answer must not take it away."""
        self.saved.keep_query(self.filter)
        if self.found.pending and self.numbers and not self.are_awaited:
            self.move_to(self.cursor)

    def next_view(self) -> None:
        self.view = VIEWS[(VIEWS.index(self.view) + 1) % len(VIEWS)]
        self._work_out(self._chosen)

    def next_sort(self) -> None:
        names = [name for name, sort in SORTS.items() if sort.is_offered(self.library)]
        self.set_sort(dict(pairwise(names)).get(self.order, "relevance"))

    def set_sort(self, sort: str) -> None:
        self.sort, self._ranking = sort, None
        self.view = "all" if self.for_you else self.view
        self._reorder()
        self._work_out(None if self.for_you else self.current)

    def set_ranking(self, ranking: Sequence[int], offered: Mapping[int, str] | None = None) -> None:
        reached = self.numbers[: self.settled] if self.offered else ()
        self.offered = {**(offered or {}), **{n: self.offered[n] for n in reached if n in self.offered}}
        self._ranking = ranking
        self._reorder()
        self._work_out_ahead()

    def set_answers(self, answers: Mapping[Question, Answer]) -> None:
        self.matches.learn(answers)
        if self.are_awaited and not (self.settled or self.for_you):
            self._work_out(self._chosen)
        else:
            self._work_out_ahead()

    def take_detour(self, label: str, numbers: Sequence[int] | None) -> None:
        """Sets the filter, view and sort aside until the way back."""
        self.detours.append(Detour(label, numbers, "", self.place))
        self._go(Place())

    def fill_detour(self, numbers: Sequence[int]) -> None:
        self.detours[-1] = self.detours[-1]._replace(numbers=numbers)
        self._go(self.place)

    def narrow_to_topic(self, name: str, numbers: Sequence[int]) -> None:
        """In the place of the topic that was chosen before."""
        back = self.detours.pop().back if self.detours and self.detours[-1].is_topic else self.place
        self.detours.append(Detour(name, numbers, back.filter, back, is_topic=True))
        self._go(back._replace(paper=""))

    def back(self) -> None:
        """Undo the latest narrowing."""
        if self.selection:
            self.deselect()
        elif self.detours and self.filter in (self.detours[-1].filter, ""):
            self._go(self.detours.pop().back, insist=True)
        elif self.filter:
            self.set_filter("")
        elif self.for_you:
            self.set_sort("relevance")
        elif self.view != "all":
            self.view = "all"
            self._work_out(self._chosen)

    def reveal(self, number: int, list_name: str) -> None:
        """Go to a paper, widening the rows only as far as that takes."""
        self.deselect()
        if self.for_you and number in self._scope.members and number not in self.numbers[: self.settled]:
            self.numbers = [other for other in self.numbers if other != number]  # its rank may be far down
            self.numbers.insert(self.cursor, number)
        if not self.go_to(number):
            self._work_out(number)
        if self.current != number:
            self.detours.clear()
            if number not in self.whole.members:
                self.list_name = list_name if number in self.library.queries.scope(list_name).members else ""
            self.filter, self.view, self.sort = "", "all", "relevance" if self.for_you else self.sort
            self._reorder()
            self._work_out(number)

    def catch_up(self, *, papers_changed: bool, restored: bool = False) -> None:
        """Show what another process has written. The cursor stays on its paper, and no row already reached leaves."""
        self.loaded.forget()
        if restored:  # numbers now mean other papers
            self.detours, self.settled = [], 0
        self.list_name = _name_now(self.list_name, self._lists, lists := self.library.lists.names())
        self._lists = lists
        if papers_changed:
            self.matches.forget()
        if papers_changed or self._query().depends_on_marks:
            current = self.current and self.library.shelf.current(self.current)
            reached, row = self.numbers[: self.settled], self.cursor
            self._reorder()
            self._work_out(current if self.ready else None, insist=True)
            self._retain([number for number in reached if number in self._scope.members])
            if not current and row:  # its paper has gone, and the next one takes its place
                self.move_to(sum(number in self._scope.members for number in reached[:row]))

    def _go(self, place: Place, *, insist: bool = False) -> None:
        self.filter, self.view, self.sort, paper = place
        self._reorder()
        self._work_out(self.library.shelf.with_id(paper), insist=insist or self.view != "all" or self.for_you)

    def _work_out(self, keep: int | None, *, insist: bool = False) -> None:
        """With `insist`, the paper to keep gets a row even if a mark has taken it out."""
        self.matches.find(self._query(), self._scope, ranked=self.sort == "relevance")
        self.numbers, self.cursor, self.settled, self._anchor = self.found.numbers, 0, 0, None
        self._chosen = keep if self.are_awaited else self.current or keep
        if not keep or keep not in self._scope.members or (self.are_awaited and not insist):
            return
        if (self.for_you and insist) or (self.found.pending and (insist or keep in self.numbers)):
            # The order that is to come begins from here.
            self.numbers = [keep, *(number for number in self.numbers if number != keep)]
        if not self.go_to(keep) and insist:
            position = self._scope.positions
            row = sum(position.get(number, 0) < position[keep] for number in self.numbers)
            self.numbers = [*self.numbers[:row], keep, *self.numbers[row:]]
            self.move_to(row)

    def _work_out_ahead(self) -> None:
        """The current row, those behind it and those selected stay put."""
        kept = list(self.numbers[: max(self.settled, self.selection.stop)])
        as_it_was = self.cursor, self.settled, self._chosen, self._anchor
        self._work_out(None)
        if kept:
            behind = set(kept)
            self.numbers = kept + [number for number in self.numbers if number not in behind]
            self.cursor, self.settled, self._chosen, self._anchor = as_it_was

    def _retain(self, reached: list[int]) -> None:
        current = self.current
        if set(reached) <= set(self.numbers[: 2 * len(reached)]) and not self.for_you:
            return  # which spares a ranked search from fetching all its hits
        self.numbers = list(dict.fromkeys((*reached, *self.numbers)))
        if self.order not in ("relevance", "suggested"):
            self.numbers.sort(key=self._scope.positions.__getitem__)
        self.settled = len(reached)
        if current:
            self.go_to(current)

    def _query(self) -> Query:
        query = parse(self.filter)
        if self.for_you and self.view in ("all", "unread"):
            return query.plus(*_UNDECIDED)
        return query if self.view == "all" else query.plus(Term("is", self.view))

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


def _name_now(name: str, before: list[str], now: list[str]) -> str:
    """A renamed list keeps its place among the others. For one that has gone, the whole library is shown."""
    changed = [(old, new) for old, new in zip(before, now, strict=False) if old != new]
    is_renamed = len(before) == len(now) and [old for old, _ in changed] == [name]
    return name if name in now else changed[0][1] if is_renamed else ""
