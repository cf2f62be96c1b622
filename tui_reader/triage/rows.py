"""Which papers are shown, and in which order."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from tui_reader.flags import ASIDE
from tui_reader.library import OpenLibrary
from tui_reader.library.sorts import SORTS
from tui_reader.paper import READ, STARRED, Paper
from tui_reader.search.finder import Found
from tui_reader.search.hits import Scope
from tui_reader.search.parser import parse
from tui_reader.search.query import Query, Term
from tui_reader.suggest import Answer
from tui_reader.triage.cursor import Cursor
from tui_reader.triage.loaded import Loaded
from tui_reader.triage.matches import Matches, Question
from tui_reader.triage.saved_state import VIEWS, Detour, Place, SavedState

_UNDECIDED = (Term("is", "unread"), *(Term("is", name, negated=True) for name in ASIDE))


class Rows(Cursor):
    """Marks never move a row. The rows begin anew only when the user asks for other ones.

    Others read its attributes, and change them only through its methods.
    """

    def __init__(self, library: OpenLibrary, saved: SavedState) -> None:
        super().__init__()
        self.library, self.saved = library, saved
        self.loaded, self.matches = Loaded(library), Matches(library)
        self.list_name = ""  # empty for the whole library
        self.filter, self.view, self.sort = "", "all", "relevance"
        self.detours: list[Detour] = []
        self.offered: Mapping[int, str] = {}  # in "for you", the interest under which each of the next papers comes
        self._lists = library.lists.names()
        self._ranking: Sequence[int] | None = None
        self._chosen: int | None = None  # the paper to stay on when the filter has been deleted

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
        is_unfilled = any(detour.numbers is None for detour in self.detours[-1:])
        return is_unranked or is_unfilled or any(field == "interest" for field, _ in self.found.pending)

    @property
    def ready(self) -> int:
        """How many rows from the top can be shown."""
        return min(self.reached, len(self.numbers)) if self.are_awaited else len(self.numbers)

    @property
    def order(self) -> str:
        """The sort that is in effect."""
        return "list" if self.sort == "relevance" and not parse(self.filter).has_words else self.sort

    @property
    def place(self) -> Place:
        return Place(self.filter, self.view, self.sort, paper.id if self.ready and (paper := self.paper) else "")

    def to_group(self) -> Sequence[int]:
        """The papers shown, as they were before a topic was chosen. Reading some of them does not change the answer."""
        detours = self.detours[:]
        place = detours.pop().back if detours and detours[-1].is_topic else self.place
        query = parse(place.filter).plus(*[Term("is", place.view)] * (place.view not in ("all", "unread")))
        found = self.library.queries.find(query, self.whole, answers={})
        if found.pending or self.matches.are_closest:
            return self.numbers
        return list(set(found.numbers).intersection(*(detour.numbers or () for detour in detours[-1:])))

    def remember(self) -> None:
        if all(detour.numbers is not None for detour in self.detours):
            self.saved.keep_place(self.list_name, self.place)
            self.saved.keep_detours(self.list_name, self.detours, self.library.revision or "")

    def open(self, name: str, *, afresh: bool = False) -> None:
        """Go to where the user last was in this list, or to its top. For one that has gone, open the whole library."""
        name = name if name in self.library.lists.names() else ""
        detours, revision = self.saved.detours(name)
        are_kept = not afresh and detours and self.library.shelf.changed_since(revision) is not None
        self.list_name, self.detours, self._ranking = name, detours if are_kept else [], None
        self._go(Place() if afresh else self.saved.place(name))

    def move_to(self, row: int) -> None:
        super().move_to(row)
        self._chosen = self.current

    def advance(self) -> bool:
        """Go to the next paper that is neither read nor set aside, if there is one."""
        read, aside = self.library.held(READ), self.library.set_aside()
        for row in range(self.cursor + 1, len(self.numbers)):
            if (number := self.numbers[row]) not in read and number not in aside:
                self.move_to(row)
                return True
        return False

    def set_filter(self, text: str) -> None:
        """A new filter puts the cursor on its best match. Deleting one, even letter by letter, keeps the paper."""
        query, before, chosen = parse(text), self.filter, self._chosen
        self.filter = text
        if query != parse(before):
            self._work_out(None if query.groups else chosen)
        if before.startswith(text) or not self.numbers:
            self._chosen = chosen

    def next_view(self) -> None:
        views = [view for view in VIEWS if view == self.view or not (self.for_you and view == "unread")]
        self.view = dict(pairwise(views)).get(self.view, "all")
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
        """The rows up to the cursor, and up to the last that was judged, stay put."""
        judged = self.library.held(READ), self.library.held(STARRED), self.library.set_aside()
        while self.reached > self.cursor + 1 and not any(self.numbers[self.reached - 1] in each for each in judged):
            self.reached -= 1
        as_before = {n: self.offered[n] for n in self.numbers[: self.reached] if n in self.offered}
        self._ranking, self.offered = ranking, {**(offered or {}), **as_before}
        self._reorder()
        self._work_out_ahead()

    def set_answers(self, answers: Mapping[Question, Answer]) -> None:
        self.matches.learn(answers)
        self._work_out_ahead()

    def ask_again(self) -> None:
        """An interest has changed, and with it the papers of a filter that names one."""
        if any(term.field == "interest" for term in parse(self.filter).terms):
            self.matches.forget()
            self._work_out(None)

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
        if self.for_you and number in self._scope.members and number not in self.numbers[: self.reached]:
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
        self.list_name = _name_now(self.list_name, self._lists, lists := self.library.lists.names())
        self._lists = lists
        if papers_changed:
            self.matches.forget()
        if restored:  # numbers may now mean other papers
            self.detours, self._ranking = [], None
            self._reorder()
            self._work_out(self.current, insist=True)
        elif papers_changed or self._query().depends_on_marks:
            self._reorder()
            members, current = self._scope.members, self.library.shelf.current
            self._work_out_ahead(lambda n: n if n in members else now if (now := current(n)) in members else None)

    def _go(self, place: Place, *, insist: bool = False) -> None:
        self.filter, self.view, self.sort, paper = place
        self._reorder()
        self._work_out(self.library.shelf.with_id(paper), insist=insist or self.view != "all" or self.for_you)

    def _work_out(self, keep: int | None, *, insist: bool = False) -> None:
        """With `insist`, the paper to keep gets a row even if a mark has taken it out."""
        self._begin(self._find())
        self._chosen = self.current or keep
        if not keep or keep not in self._scope.members:
            return
        if (self.for_you and insist) or (self.found.pending and (insist or keep in self.numbers)):
            self.numbers = [keep, *(number for number in self.numbers if number != keep)]  # the order is yet to come
        elif self.are_awaited:
            return
        if not self.go_to(keep) and insist:
            position = self._scope.positions
            row = sum(position.get(number, 0) < position[keep] for number in self.numbers)
            self.numbers = [*self.numbers[:row], keep, *self.numbers[row:]]
            self.move_to(row)

    def _work_out_ahead(self, now: Callable[[int], int | None] = lambda number: number) -> None:
        chosen, has_places = self._chosen, self.reached and self.order not in ("relevance", "suggested")
        self._replace(self._find(), now, self._scope.positions if has_places else None)
        self._chosen = self.current if self.reached else chosen

    def _find(self) -> Sequence[int]:
        self.matches.find(self._query(), self._scope, self.sort)
        return self.found.numbers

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
