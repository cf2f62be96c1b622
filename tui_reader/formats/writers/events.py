"""Papers' slots as the events that one attends: a poster session with all its boards, or a single talk."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import NamedTuple

from tui_reader.formats.writers import schedule
from tui_reader.formats.writers.schedule import Period, instant
from tui_reader.paper import Paper, Slot
from tui_reader.text.controls import one_line

_POSTER = re.compile(r"poster|海报|墙报", re.I)
_TALK = re.compile(r"\b(?:oral|talk|keynote|lecture)|口头", re.I)
_LONGEST_TALK = timedelta(hours=1)
_MOST_CLASHES = 3  # that are named


class Stop(NamedTuple):
    paper: Paper
    slot: Slot


@dataclass
class Event:
    period: Period
    is_talk: bool
    stops: list[Stop]  # in walking order
    clashes: "list[Event]" = field(default_factory=list, repr=False, compare=False)

    @property
    def session(self) -> str:
        return one_line(self.stops[0].slot.session)

    @property
    def name(self) -> str:
        paper, slot = self.stops[0]
        return paper.title if self.is_talk else self.session or ("Posters" if slot.position else slot.kind or "Session")

    @property
    def rooms(self) -> list[str]:
        return rooms(self.stops)

    @property
    def clash(self) -> str:
        """What else is on at the time, in words."""
        named = [
            f"{f'“{other.name}”' if other.is_talk else other.name} "
            f"({', '.join([schedule.hours(other.period), *other.rooms[:1]])})"
            for other in self.clashes[:_MOST_CLASHES]
        ]
        more = len(self.clashes) - len(named)
        return "; ".join([*named, f"and {more:,} more"] if more else named)


def events(papers: Iterable[Paper], timezone: str) -> list[Event]:
    """In order of time. Slots with no time are in none."""
    found: dict[object, Event] = {}
    for stop in stops(papers):
        paper, slot = stop
        if not (period := schedule.period(slot, timezone)):
            continue
        is_talk = _is_talk(slot, period)
        identity = paper.id if is_talk else (slot.session.casefold(), "" if slot.session else slot.room)
        event = found.setdefault((period.start, identity), Event(period, is_talk, []))
        event.stops.append(stop)
        event.period = span([event.period, period])
    for event in found.values():
        event.stops = once_each(event.stops)
    _find_clashes([event for event in found.values() if not event.period.all_day])
    return list(found.values())


def stops(papers: Iterable[Paper]) -> list[Stop]:
    every = (Stop(paper, slot) for paper in papers for slot in paper.record.slots)
    return sorted(every, key=lambda stop: schedule.slot_order(stop.slot))


def once_each(stops: Sequence[Stop]) -> list[Stop]:
    """Two sources may give a paper's one slot differently. The fuller stays."""
    fullest = sorted(stops, key=lambda stop: (bool(stop.slot.position), bool(stop.slot.room)))
    kept = {stop.paper.id: stop for stop in fullest}
    return [stop for stop in stops if kept[stop.paper.id] is stop]


def rooms(stops: Iterable[Stop]) -> list[str]:
    return list(dict.fromkeys(stop.slot.room for stop in stops if stop.slot.room))


def span(periods: Sequence[Period]) -> Period:
    """From the start of the first to the latest end."""
    first = periods[0]
    last = max((period.end or period.start for period in periods), key=instant)
    is_later = instant(last) > instant(first.start) and bool(last.tzinfo) == bool(first.start.tzinfo)
    return first._replace(end=last.astimezone(first.start.tzinfo) if last.tzinfo else last) if is_later else first


def _is_talk(slot: Slot, period: Period) -> bool:
    """The session's name counts first, because a paper's kind stays "Oral" at its poster."""
    for words in (slot.session, slot.kind):
        if _POSTER.search(words) or _TALK.search(words):
            return not _POSTER.search(words)
    return not slot.position and (period.end or period.start) - period.start < _LONGEST_TALK


def _find_clashes(events: Sequence[Event]) -> None:
    running: list[Event] = []
    for event in events:
        now = instant(event.period.start)
        running = [other for other in running if _is_on(other.period, now)]
        for other in running:
            if not _is_same_seat(event, other):
                event.clashes.append(other)
                other.clashes.append(event)
        running.append(event)


def _is_on(period: Period, now: float) -> bool:
    return now < instant(period.end) if period.end else now == instant(period.start)


def _is_same_seat(one: Event, other: Event) -> bool:
    """Some sources give each talk the time of its whole session."""
    where, other_where = ((event.session, event.rooms) for event in (one, other))
    return one.is_talk and other.is_talk and where == other_where and any(where)
