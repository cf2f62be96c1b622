"""A calendar, with an event for each poster session and each talk."""

import re
import uuid
from collections.abc import Iterable
from datetime import UTC, date, datetime

import icalendar

from tui_reader.formats.writers import schedule
from tui_reader.formats.writers.events import Event, Stop, events
from tui_reader.formats.writers.layout import Layout
from tui_reader.formats.writers.publication import DERIVED, link
from tui_reader.paper import Paper
from tui_reader.text.controls import one_line, strip_controls
from tui_reader.text.wording import count

_NAMESPACE = uuid.UUID("6f1d0c52-83b4-4b57-9a0e-5c7d2e41f9a3")  # never change it: calendars hold UIDs made from it
_EPOCH = datetime(2026, 1, 1, tzinfo=UTC)
_TEXTS = ("x-wr-calname", "summary", "location", "description")


class _Text(icalendar.vText):
    """The library would turn a backslash and an N, as in a note's `C:\\Notes`, into a line break."""

    def to_ical(self) -> bytes:
        return rb"\\".join(icalendar.vText(piece).to_ical() for piece in self.split("\\"))


def write(papers: Iterable[Paper], layout: Layout) -> Iterable[str]:
    calendar, now = icalendar.Calendar(), datetime.now(UTC).replace(microsecond=0)
    _add(calendar, {"version": "2.0", "prodid": "-//paper-tui//EN", "x-wr-calname": one_line(layout.title)})
    # A calendar program replaces an event only with a higher revision of it, and the clock always gives one.
    revision = {"dtstamp": now, "sequence": max(int((now - _EPOCH).total_seconds()), 0)}
    taken: set[str] = set()
    for event in events(papers, layout.timezone):
        identity = _identity(event)
        if identity in taken:
            identity += f"\n{schedule.instant(event.period.start)}"
        taken.add(identity)
        component = icalendar.Event()
        _add(component, {"uid": str(uuid.uuid5(_NAMESPACE, identity)), **revision, **_times(event), **_texts(event)})
        calendar.add_component(component)
    yield calendar.to_ical().decode()


def _add(component: icalendar.Component, properties: dict[str, object]) -> None:
    for name, value in properties.items():
        if value:
            component.add(name, _Text(str(value)) if name in _TEXTS else value)


def _identity(event: Event) -> str:
    """What stays the same when stars, notes, rooms or the setting change, or a numbered session moves by an hour."""
    paper, slot = event.stops[0]
    session = event.session.casefold()
    if event.is_talk:
        return f"talk\n{paper.id}\n{session}"
    when = schedule.day(slot) if re.search(r"\d", session) else schedule.instant(event.period.start)
    return f"session\n{session or slot.room}\n{when}"


def _times(event: Event) -> dict[str, object]:
    start, end, all_day = event.period
    return {"dtstart": start.date()} if all_day else {"dtstart": _universal(start), "dtend": end and _universal(end)}


def _universal(time: datetime) -> date:
    """A time with no offset stays "floating": it is that time wherever the calendar is."""
    return time.astimezone(UTC) if time.tzinfo else time


def _texts(event: Event) -> dict[str, object]:
    paper, slot = event.stops[0]
    blocks = [
        schedule.joined(slot.kind, slot.session) if event.is_talk else "",
        f"Clashes with {event.clash}" if event.clashes else "",
        *(_described(stop, with_room=len(event.rooms) > 1) for stop in event.stops),
    ]
    return {
        "summary": one_line(event.name if event.is_talk else f"{event.name} ({count(len(event.stops), 'paper')})"),
        "location": one_line(", ".join(event.rooms)),
        "description": strip_controls("\n\n".join(filter(None, blocks))),
        "url": link(paper.record) if event.is_talk else "",
    }


def _described(stop: Stop, *, with_room: bool) -> str:
    paper, slot = stop
    authors = paper.record.authors
    lines = [
        schedule.joined(slot.room if with_room else "", schedule.board(slot), paper.title),
        DERIVED if paper.title_derived else "",
        f"{authors[0]} et al." if len(authors) > 3 else ", ".join(authors),
        paper.tags and f"Tags: {', '.join(paper.tags)}",
        paper.note and f"Note: {paper.note}",
        link(paper.record),
    ]
    return "\n".join(line for line in lines if line)
