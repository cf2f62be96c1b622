"""The papers that an operator stands for: by marks, lists, dates and slots."""

import json
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo
from functools import cached_property, lru_cache
from math import inf

from tantivy import Query, Searcher

from tui_reader.flags import FLAGS
from tui_reader.paper import NOTE, STARRED, TAG, Slot, tags_among
from tui_reader.search import clauses, periods
from tui_reader.text.folding import fold

Selection = Set[int] | Query  # what the database knows, or what the index does


@dataclass(frozen=True)
class Facts:
    """What the library tells a search. Each fact is fetched only if a term asks for it."""

    searcher: Searcher
    everything: Callable[[], Set[int]]
    holders: Mapping[str, Set[int]]  # by the mark's name
    notes: Callable[[], Mapping[int, str]]
    changed: Callable[[str], Mapping[int, float]]  # when each paper got a mark
    arrivals: Callable[[], Mapping[int, float]]
    new: Callable[[], Set[int]]
    list_names: Callable[[], Iterable[str]]
    members: Callable[[str], Set[int]]
    resolve: Callable[[str], int | None]
    timezone: Callable[[], str]

    def in_state(self, value: str) -> Selection:
        if value == "new":
            return self.new()
        held = self.holders.get(FLAGS[value.removeprefix("un")].mark, frozenset())
        return self.everything() - held if value.startswith("un") else held

    def tagged(self, value: str) -> Selection:
        tags = tags_among(name for name, held in self.holders.items() if held)
        return frozenset().union(*(self.holders[TAG + tag] for tag in named(value, tags)))

    def noted(self, value: str) -> Selection:
        return {paper for paper, note in self.notes().items() if _holds(note, value)}

    def listed(self, value: str) -> Selection:
        return frozenset().union(*map(self.members, named(value, self.list_names())))

    def having(self, value: str) -> Selection:
        return self.holders.get(NOTE, frozenset()) if value == "note" else clauses.one_of("has", [value])

    def added(self, value: str) -> Selection:
        return self._within(value, self.arrivals())

    def starred(self, value: str) -> Selection:
        return self._within(value, self.changed(STARRED)) & self.holders.get(STARRED, frozenset())

    def of_years(self, value: str) -> Selection:
        return clauses.between("year", *periods.years(value) or (0, 0))

    def published(self, value: str) -> Selection:
        """A paper that gives only its year belongs to a period that covers that year."""
        first, last = self._days(value)
        dated = clauses.between("published", *(day.year * 10_000 + day.month * 100 + day.day for day in (first, last)))
        whole = first.year + ((first.month, first.day) != (1, 1)), last.year - ((last.month, last.day) != (12, 31))
        return clauses.any_of([dated, clauses.between("published", *whole)]) if whole[0] <= whole[1] else dated

    def presented(self, fits: Callable[[Slot], bool]) -> Query:
        """The papers with such a slot. The index holds each slot once, however many papers share it."""
        slots = self.searcher.terms_with_prefix("slot", "")
        return clauses.one_of("slot", [token for token, _ in slots if fits(_slot(token))])

    def is_in_session(self, value: str, slot: Slot) -> bool:
        """A number is whole: session 1 is not session 12."""
        return any(_holds(text, value, whole=value[-1].isdigit()) for text in (slot.session, slot.room))

    def is_on_day(self, value: str, slot: Slot) -> bool:
        from tui_reader.formats.writers.schedule import day

        if (held := day(slot, self.timezone())) is None:
            return False
        if value in periods.WEEKDAYS:
            return periods.WEEKDAYS[held.weekday()] == value
        first, last = self._days(value)
        return first <= held <= last

    def _within(self, value: str, times: Mapping[int, float]) -> set[int]:
        """A time of 0 is an unknown one."""
        first, last = self._days(value)
        start, end = max(1, self._seconds(first, time.min)), self._seconds(last, time.max)
        return {paper for paper, seconds in times.items() if start <= seconds <= end}

    def _seconds(self, day: date, at: time) -> float:
        if not 1970 < day.year < 3000:  # beyond these, some systems have no local time
            return -inf if day.year <= 1970 else inf
        return datetime.combine(day, at, self._zone).timestamp()

    def _days(self, value: str) -> tuple[date, date]:
        return periods.days(value, datetime.now(self._zone).date()) or (date.max, date.min)

    @cached_property
    def _zone(self) -> tzinfo | None:
        from zoneinfo import ZoneInfo

        return ZoneInfo(name) if (name := self.timezone()) else None


def slot_token(slot: Slot) -> str:
    """What a slot is indexed under."""
    return json.dumps([slot.session, slot.room, slot.start], ensure_ascii=False)


@lru_cache(maxsize=10_000)
def _slot(token: str) -> Slot:
    session, room, start = json.loads(token)
    return Slot(session=session, room=room, start=start)


def named(value: str, names: Iterable[str]) -> list[str]:
    """The name itself if there is one such, and otherwise all that it may be a part of."""
    names = list(names)
    exact = [name for name in names if name.casefold() == value.casefold()]
    return exact or [name for name in names if _holds(name, value)]


def _holds(text: str, sought: str, *, whole: bool = False) -> bool:
    if words := fold(sought).split():
        return f" {' '.join(words)}{' ' * whole}" in f" {' '.join(fold(text).split())} "
    return sought in text  # only signs, such as "?" or an emoji
