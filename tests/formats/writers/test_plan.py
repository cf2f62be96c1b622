"""The plan for the hall, as a page and as a calendar."""

from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icalendar import Calendar

from tui_reader.formats.writers import plan, write
from tui_reader.formats.writers.layout import papers_in
from tui_reader.paper import NOTE, Mark, Slot


def poster(board, session="Poster Session 1", day=10, room="Hall C", start="11:00"):
    return Slot("Poster", session, f"2026-12-{day}T{start}-08:00", f"2026-12-{day}T14:00-08:00", room, board)


def talk(start, end, session="Oral 1", room="Room 1"):
    return Slot("Oral", session, f"2026-12-10T{start}-08:00", f"2026-12-10T{end}-08:00", room)


@pytest.fixture
def papers(paper):
    """Makes papers of titles and their slots."""
    return lambda **slots: [paper(id=title.ljust(12, "0"), title=title, slots=each) for title, each in slots.items()]


def outline(sections):
    return [
        (
            section.heading,
            [f"{item.label} {item.paper.title}".strip() for item in section.items] + outline(section.sections),
        )
        for section in sections
    ]


def calendar(papers, **layout):
    return Calendar.from_ical(write(papers, "ics", **layout)).walk("VEVENT")


def test_a_plan_goes_by_day_session_and_board(papers):
    starred = papers(
        Late=(poster("12", "Poster Session 3", 11),),
        Nowhere=(),
        Far=(poster("#1204"), talk("10:20", "10:30")),
        Undated=(Slot("Poster", "Session 9", position="3"),),
        Near=(poster("99"), talk("10:00", "10:10")),
    )
    assert outline(plan.sections(starred, "")) == [
        (
            "Thursday 10 December 2026",
            [("Oral 1", ["10:00–10:10 Near", "10:20–10:30 Far"]), ("Poster Session 1", ["#99 Near", "#1204 Far"])],
        ),
        ("Friday 11 December 2026", [("Poster Session 3", ["#12 Late"])]),
        ("No time given", [("Session 9", ["#3 Undated"]), ("No session", ["Nowhere"])]),
    ]


def test_the_timezone_decides_the_day(papers):
    [day] = plan.sections(papers(A=(poster("1"),)), "Australia/Sydney")
    assert (day.heading, day.sections[0].description) == ("Friday 11 December 2026", "06:00–09:00 (UTC+11) · Hall C")


def test_a_session_in_two_halls_is_walked_hall_by_hall(papers):
    [day] = plan.sections(papers(A=(poster("1", room="Hall D"),), B=(poster("7"),)), "")
    assert [(item.room, item.label) for item in day.sections[0].items] == [("Hall C", "#7"), ("Hall D", "#1")]


def test_a_slot_that_two_sources_give_stands_once(papers):
    slots = (poster("", room=""), poster("7"), Slot("Poster", "Poster Session 1"))
    assert outline(plan.sections(papers(A=slots), "")) == [
        ("Thursday 10 December 2026", [("Poster Session 1", ["#7 A"])])
    ]


def test_talks_with_no_session_stand_before_and_after_the_posters(papers):
    starred = papers(A=(talk("09:00", "09:10", ""),), B=(poster("1"),), C=(talk("15:00", "15:10", ""),))
    assert [session.heading for session in plan.sections(starred, "")[0].sections] == [
        "Talks",
        "Poster Session 1",
        "Talks",
    ]


@pytest.mark.parametrize(
    ("other", "clash"),
    [
        (talk("10:55", "11:05", "Oral 2", "Room 2"), "“B” (10:55–11:05, Room 2)"),
        (poster("1"), "Poster Session 1 (11:00–14:00, Hall C)"),
        (talk("11:10", "11:20", "Oral 2", "Room 2"), ""),
        (talk("11:00", "11:10"), ""),
        (Slot("Poster", "Posters", "2026-12-10"), ""),
    ],
)
def test_clashes(papers, other, clash):
    [day] = plan.sections(papers(A=(talk("11:00", "11:10"),), B=(other,)), "")
    [first] = (item for session in day.sections for item in session.items if item.paper.title == "A")
    assert first.clash == clash


def test_the_calendar_has_an_event_a_poster_session_and_one_a_talk(papers):
    starred = papers(Far=(poster("1204"), talk("10:00", "10:10")), Near=(poster("99"), talk("10:00", "10:10")), No=())
    events = calendar(starred)
    assert [(event["SUMMARY"], event.start, event["LOCATION"]) for event in events] == [
        ("Far", datetime(2026, 12, 10, 18, tzinfo=UTC), "Room 1"),
        ("Near", datetime(2026, 12, 10, 18, tzinfo=UTC), "Room 1"),
        ("Poster Session 1 (2 papers)", datetime(2026, 12, 10, 19, tzinfo=UTC), "Hall C"),
    ]
    assert events[2]["DESCRIPTION"] == "#99 · Near\n\n#1204 · Far"


@pytest.mark.parametrize(
    ("slot", "summary"),
    [
        (Slot("", "", "2026-12-10T10:30", "2026-12-10T10:40", "201 C"), "A"),
        (Slot("", "Session 3", "2026-12-10T10:30", "2026-12-10T13:30"), "Session 3 (1 paper)"),
        (Slot("Oral", "Poster Session 3", "2026-12-10T10:30"), "Poster Session 3 (1 paper)"),
        (Slot("Spotlight", "", "2026-12-10T10:30", position="4"), "Posters (1 paper)"),
    ],
)
def test_a_talk_is_told_from_a_poster(papers, slot, summary):
    assert calendar(papers(A=(slot,)))[0]["SUMMARY"] == summary


@pytest.mark.parametrize(
    ("start", "expected"), [("2026-12-10T10:30", datetime(2026, 12, 10, 10, 30)), ("2026-12-10", date(2026, 12, 10))]
)
def test_the_calendar_invents_no_offset_and_no_hour(papers, start, expected):
    assert calendar(papers(A=(Slot("Oral", start=start),)), timezone="Asia/Tokyo")[0].start == expected


def test_uids_survive_other_stars_another_timezone_and_a_move(papers):
    before = calendar(papers(A=(talk("10:00", "10:10"), poster("1"))))
    moved = papers(A=(talk("10:30", "10:40", room="Room 9"),), B=(poster("2", room="Hall D", start="12:00"),))
    assert [event["UID"] for event in calendar(moved, timezone="Asia/Tokyo")] == [event["UID"] for event in before]


@pytest.mark.parametrize("session", ["Posters", "Poster Session 1"])
def test_sessions_of_one_name_have_their_own_uids(papers, session):
    slots = (poster("1", session), poster("1", session, start="13:00"), poster("1", session, day=11))
    assert len({event["UID"] for event in calendar(papers(A=slots))}) == 3


def test_text_stays_text_in_the_calendar(paper):
    text = "a; b, C:\\Notes\\n\nEND:VEVENT\nBEGIN:VALARM " + "苔" * 60
    [event] = calendar([paper(title="T", slots=(poster("1"),), marks=(Mark(NOTE, text),))], title=text)
    assert (event["DESCRIPTION"], event.subcomponents) == (f"#1 · T\nNote: {text}", [])


times = st.sampled_from(
    ["", "soon", "2026-12-10", "2026-12-10T00:00", "2026-12-10T11:00Z", "2026-12-10T23:30-08:00", "0001-01-01T00:00Z"]
)
words = st.sampled_from(["", "Oral", "Poster", "1"])


@given(st.lists(st.lists(st.builds(Slot, words, words, times, times, words, words), max_size=3), max_size=4))
def test_no_slots_lose_a_paper_or_share_a_uid(paper, slots):
    papers = [paper(id=f"{n:012}", title=f"Paper {n}", slots=tuple(each)) for n, each in enumerate(slots)]
    assert {shown.id for shown in papers_in(plan.sections(papers, "Asia/Tokyo"))} == {each.id for each in papers}
    events = calendar(papers)
    assert len({event["UID"] for event in events}) == len(events)
    text = "".join(event["DESCRIPTION"] for event in events)
    assert [each.title in text for each in papers] == list(map(plan.is_timed, papers))
