import pytest

from tui_reader.formats.writers.schedule import describe
from tui_reader.paper import Slot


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
