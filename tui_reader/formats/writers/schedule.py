"""When and where a paper is presented: in words, and in order.

A `timezone` is the setting's value. If it is empty, or a time has no offset, the time stands as its source gave it.
"""

import re
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from math import inf
from typing import NamedTuple

from tui_reader.paper import Record, Slot
from tui_reader.text.controls import one_line

_Natural = tuple[tuple[str, int], ...]
Order = tuple[float, bool, _Natural, _Natural, bool, _Natural]


class Period(NamedTuple):
    start: datetime
    end: datetime | None = None  # later than the start, and with an offset if that has one
    all_day: bool = False  # only the date is known


def describe(slot: Slot, timezone: str = "") -> str:
    """One line: "Poster · Poster Session 3 · Thu 10 Dec, 11:00–14:00 (UTC−8) · Hall C · #1204"."""
    return joined(slot.kind, slot.session, when(slot, timezone), slot.room, board(slot))


def joined(*parts: str) -> str:
    """Without the parts that are empty or repeated."""
    return " · ".join(dict.fromkeys(filter(None, map(one_line, parts))))


def board(slot: Slot) -> str:
    return f"#{slot.position}" if slot.position[:1].isdigit() else slot.position


def day(slot: Slot, timezone: str = "") -> date | None:
    return known.start.date() if (known := period(slot, timezone)) else None


def order(record: Record) -> Order:
    """Sorts papers by their first slot. Those with no time follow, and those with no slot come last."""
    return min(map(slot_order, record.slots or [Slot()]))


def slot_order(slot: Slot) -> Order:
    """By time, session and room, and then as one walks along the boards: #99 before #1204, and A7 before B2."""
    start = instant(known.start) if (known := period(slot)) else inf
    session, room, position = map(_natural, (slot.session, slot.room, slot.position.lstrip("# ")))
    return start, not (session or room or position), session, room, not position, position


def instant(time: datetime) -> float:
    """Makes times comparable, whether or not they have an offset."""
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()


def period(slot: Slot, timezone: str = "") -> Period | None:
    return _period(slot.start, slot.end, timezone)


def when(slot: Slot, timezone: str = "", *, day_format: str = "{0:%a} {0.day} {0:%b}") -> str:
    if not (known := period(slot, timezone)):
        # What cannot be read as a time may still make sense to a person.
        return "–".join(filter(None, (slot.start, slot.end))) if slot.start else ""
    return ", ".join(filter(None, (day_format.format(known.start), hours(known) + zone(known))))


def hours(period: Period) -> str:
    """As "11:00–14:00"."""
    start, end, all_day = period
    if all_day or not end:
        return "" if all_day else f"{start:%H:%M}"
    if end - start < timedelta(days=1):
        return f"{start:%H:%M}–{end:%H:%M}"
    return f"{start:%H:%M} – {end:%a} {end.day} {end:%b}, {end:%H:%M}"


def zone(period: Period) -> str:
    """As " (UTC−8)". The offset is always named, because a source need not give times in the venue's own."""
    offset = period.start.utcoffset()
    if offset is None:
        return ""
    if not offset:
        return " (UTC)"
    whole, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    sign = "−" if offset < timedelta(0) else "+"
    return f" (UTC{sign}{whole}:{minutes:02})" if minutes else f" (UTC{sign}{whole})"


@lru_cache(maxsize=4096)  # a session's papers share their times
def _period(start: str, end: str, timezone: str) -> Period | None:
    first, last = _parse(start), _parse(end)
    if first is None:
        return None
    if len(start) <= len("2026-12-10"):
        return Period(first, all_day=True)
    if last and not (first.tzinfo and last.tzinfo):
        last = last.replace(tzinfo=first.tzinfo)
    if last and last <= first:
        last = None
    if not (shown := first.tzinfo):
        return Period(first, last)
    if timezone:
        from zoneinfo import ZoneInfo

        shown = ZoneInfo(timezone)
    return Period(first.astimezone(shown), last and last.astimezone(shown))


def _parse(text: str) -> datetime | None:
    """The calendar's first and last years are placeholders, and leave no room for an offset."""
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return None
    return time if date.min.year < time.year < date.max.year else None


@lru_cache(maxsize=4096)
def _natural(text: str) -> _Natural:
    pieces = re.findall(r"(?=.)(\D*)(\d{0,9})", text.casefold())
    return tuple((letters.strip(" -"), int(digits or -1)) for letters, digits in pieces)
