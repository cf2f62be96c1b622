from datetime import date

import pytest

from tui_reader.formats.writers.schedule import day, describe, order
from tui_reader.paper import Record, Slot


def test_whole_slot():
    slot = Slot("Poster", "Session 3", "2026-12-10T11:00:00-08:00", "2026-12-10T14:00:00-08:00", "Hall C", "1204")
    assert describe(slot) == "Poster · Session 3 · Thu 10 Dec, 11:00–14:00 (UTC−8) · Hall C · #1204"


def test_missing_and_repeated_parts_are_left_out():
    assert describe(Slot()) == ""
    assert describe(Slot(kind="Oral", session="Oral", position="#7")) == "Oral · #7"


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [
        ("2026-12-10T11:00Z", "", "Thu 10 Dec, 11:00 (UTC)"),
        ("2026-12-10T11:00+05:30", "2026-12-10T06:30Z", "Thu 10 Dec, 11:00–12:00 (UTC+5:30)"),
        ("2026-12-10T23:00", "2026-12-11T01:00-08:00", "Thu 10 Dec, 23:00–01:00"),
        ("2026-12-10T09:00", "2026-12-12T17:00", "Thu 10 Dec, 09:00 – Sat 12 Dec, 17:00"),
        ("2026-12-10T11:00", "2026-12-10T10:00", "Thu 10 Dec, 11:00"),
        ("2026-12-10T11:00", "later", "Thu 10 Dec, 11:00"),
        ("2026-12-10", "", "Thu 10 Dec"),
        ("9999-12-31T20:00+10:00", "9999-12-31T23:00-10:00", "9999-12-31T20:00+10:00–9999-12-31T23:00-10:00"),
        ("9 am", "10 am", "9 am–10 am"),
        ("", "2026-12-10T11:00", ""),
    ],
)
def test_times(start, end, expected):
    assert describe(Slot(start=start, end=end)) == expected


def test_the_timezone_moves_the_time_and_the_day():
    slot = Slot(start="2026-12-11T04:00+11:00", end="2026-12-11T07:00+11:00")
    assert describe(slot, "Europe/Paris") == "Thu 10 Dec, 18:00–21:00 (UTC+1)"
    assert (day(slot), day(slot, "Europe/Paris")) == (date(2026, 12, 11), date(2026, 12, 10))


@pytest.mark.parametrize("start", ["2026-12-10T23:30", "2026-12-10"])
def test_a_time_with_no_offset_is_not_moved(start):
    assert describe(Slot(start=start), "Asia/Tokyo") == describe(Slot(start=start))


def test_order_is_by_time_then_session_then_as_one_walks():
    noon = "2026-12-10T12:00Z"
    expected = [
        (Slot(start="2026-12-11T09:00Z"), Slot(start="2026-12-10T20:00+11:00")),
        *((Slot("", "S 2", noon, position=board),) for board in ("#99", "300", "#1204", "A7", "A-10", "B2", "")),
        (Slot("", "S 10", noon, position="1"),),
        (Slot(session="S 1"),),
        (),
    ]
    assert sorted(expected[1::2] + expected[::2], key=lambda slots: order(Record(slots=slots))) == expected
