"""A plan for the conference: its events by day and session."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby

from tui_reader.formats.writers import events, schedule
from tui_reader.formats.writers.events import Event, Stop
from tui_reader.formats.writers.layout import Item, Section
from tui_reader.paper import Paper


def sections(papers: Sequence[Paper], timezone: str) -> list[Section]:
    """A section a day, and a last one for what has no time, so that every paper is in the plan."""
    in_order = sorted(events.events(papers, timezone), key=_day)
    plan = [
        Section(
            f"{day:%A} {day.day} {day:%B %Y}",
            sections=list(map(_session, _sessions(held))),
            short_heading=f"{day:%a} {day.day}",
        )
        for day, held in groupby(in_order, key=_day)
    ]
    rest = _untimed(papers)
    return [*plan, rest] if rest.items or rest.sections else plan


def is_timed(paper: Paper) -> bool:
    return any(map(schedule.period, paper.record.slots))


def _day(event: Event) -> date:
    return event.period.start.date()


def _sessions(day: Iterable[Event]) -> list[list[Event]]:
    """The talks of one session stand together, unless a poster session starts between them."""
    sessions: list[list[Event]] = []
    talks: dict[str, list[Event]] = {}
    for event in day:
        if not event.is_talk:
            talks.clear()
            sessions.append([event])
        elif event.session in talks:
            talks[event.session].append(event)
        else:
            sessions.append(talks.setdefault(event.session, [event]))
    return sessions


def _session(held: Sequence[Event]) -> Section:
    first, period = held[0], events.span([event.period for event in held])
    rooms = events.rooms(stop for event in held for stop in event.stops)
    time, room = schedule.hours(period) + schedule.zone(period), rooms[0] if len(rooms) == 1 else ""
    if not first.is_talk:
        items = [_item(stop, schedule.board(stop.slot), room) for stop in first.stops]
        return Section(first.name, items, schedule.joined(time, room), first.clash)
    items = [_item(talk.stops[0], schedule.hours(talk.period), room)._replace(clash=talk.clash) for talk in held]
    return Section(first.session or "Talks", items, schedule.joined(time, room))


def _item(stop: Stop, label: str, section_room: str) -> Item:
    """The plan itself says when and where, so the paper stands in it without its slots."""
    paper = replace(stop.paper, record=stop.paper.record._replace(slots=()))
    return Item(paper, label, "" if section_room else stop.slot.room)


def _untimed(papers: Sequence[Paper]) -> Section:
    stops = [stop for stop in events.stops(papers) if _lacks_time(stop)]
    placed = {stop.paper.id for stop in stops}
    rest = [Item(paper) for paper in papers if paper.id not in placed and not is_timed(paper)]
    sessions = list(_untimed_sessions(stops))
    if sessions and rest:
        sessions, rest = [*sessions, Section("No session", rest)], []
    return Section("No time given", rest, sections=sessions, short_heading="No time")


def _lacks_time(stop: Stop) -> bool:
    """Not if another source has given the time of that session."""
    paper, slot = stop
    timed = {other.session for other in paper.record.slots if schedule.period(other)}
    return bool(slot.session or slot.position) and slot.session not in timed and not (timed and not slot.session)


def _untimed_sessions(stops: Iterable[Stop]) -> Iterator[Section]:
    for session, group in groupby(stops, key=lambda stop: stop.slot.session):
        held = events.once_each(list(group))
        # A time that could not be read, such as "Tuesday morning", is shown as it was given.
        items = [
            _item(stop, schedule.board(stop.slot), "")._replace(
                room=schedule.joined(schedule.when(stop.slot), stop.slot.room)
            )
            for stop in held
        ]
        yield Section(session or "Posters", items)
