import time
from datetime import date, datetime, timedelta

import pytest

from tests.examples import add, mark, papers, titles
from tests.search.test_other_names import settings
from tui_reader.library.sorts import SORTS
from tui_reader.paper import ON, STARRED, Mark, Record, Slot
from tui_reader.search.highlight import spans
from tui_reader.search.parser import parse
from tui_reader.search.periods import days
from tui_reader.search.query import closest
from tui_reader.suggest import Answer

THURSDAY = Slot("Poster", "Sydney Poster Session 1", "2026-12-10T23:30:00+00:00", room="Hall A", position="12")
FRIDAY = Slot("Poster", "Paris Poster Session 12", "2026-12-11T10:00:00+00:00", room="Salle Ouest")
RECORDS = [
    Record(
        title="Auk", abstract="Auks dive.", year=2026, published="2026-03-02", slots=(FRIDAY._replace(position="4"),)
    ),
    Record(title="Gull", year=2026, published="2026-11-30", pdf="https://example.org/g", slots=(THURSDAY, FRIDAY)),
    Record(title="Tern", year=2026, code="https://example.org/t", slots=(THURSDAY._replace(position="9"),)),
    Record(title="Wren", abstract="Wrens sing and dive.", doi="10.5555/wren(2).7", arxiv="2401.01234"),
]


@pytest.fixture
def birds(library):
    add(library, *RECORDS)
    return library


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("has:abstract", "Auk Wren"), ("has:pdf OR has:co", "Gull Tern"), ("-has:code", "Auk Gull Wren"),
        ("published:2026-11", "Gull"), ("published:2026-03-02", "Auk"), ("published:2026-03-03..", "Gull"),
        ("published:2026", "Auk Gull Tern"), ("published:..2026-06", "Auk"),
        ("published:2026-13", "Auk Gull Tern Wren"),
        ("session:paris", "Auk Gull"), ('session:"session 1"', "Gull Tern"), ("session:ouest", "Auk Gull"),
        ("-session:paris", "Tern Wren"), ("day:thu", "Gull Tern"), ("day:2026-12-11", "Auk Gull"),
        ("session:paris day:thu", ""), ("session:paris day:Friday", "Auk Gull"), ("day:thu OR day:sat", "Gull Tern"),
        ("added:today", "Auk Gull Tern Wren"), ("added:..yesterday", ""), ("added:1900..9999 auk", "Auk"),
    ],
)  # fmt: skip
def test_an_operator(birds, query, found):
    assert " ".join(titles(birds, query, "list")) == found


def test_days_are_the_users_own(library, folders):
    settings(folders, 'timezone = "Australia/Sydney"')
    add(library, *RECORDS)
    assert (titles(library, "day:thu"), titles(library, "day:fri")) == ([], ["Auk", "Gull", "Tern"])


def test_the_slots_that_a_query_speaks_of(birds):
    for query, kept in [("gull", [THURSDAY, FRIDAY]), ("gull session:paris", [FRIDAY]), ("-day:fri", [THURSDAY])]:
        assert list(filter(birds.queries.slot_filter(parse(query)), [THURSDAY, FRIDAY])) == kept


def test_new_papers_and_notes(birds):
    add(birds, RECORDS[0], Record(title="Puffin"), name="Later")
    mark(birds, "wren", note="Loud")
    assert (titles(birds, "is:new"), titles(birds, "has:note")) == (["Puffin"], ["Wren"])


def test_stars_by_their_time(library):
    old = Mark(STARRED, ON, time.time() - timedelta(days=10).total_seconds())
    add(library, RECORDS[0]._replace(marks=(old,)), *RECORDS[1:], marks=True)
    assert titles(library, "", "starred") == ["Auk", "Gull", "Tern", "Wren"]
    mark(library, "tern", starred=True)
    assert titles(library, "starred:today") == titles(library, "starred:1w") == ["Tern"]
    assert titles(library, f"starred:{datetime.fromtimestamp(old.changed):%Y-%m-%d}") == ["Auk"]
    assert titles(library, "", "starred") == ["Tern", "Auk", "Gull", "Wren"]


def test_sorts_by_date_and_by_slot(birds):
    assert titles(birds, "", "published") == ["Gull", "Auk", "Tern", "Wren"]
    assert titles(birds, "", "time") == ["Tern", "Gull", "Auk", "Wren"]
    assert titles(birds, "session:paris", "time") == ["Auk", "Gull"]


def test_a_sort_is_offered_only_where_it_tells_something(library):
    add(library, RECORDS[3])
    assert [name for name, sort in SORTS.items() if sort.is_offered(library)] == ["relevance", "list", "title", "year"]


@pytest.mark.parametrize(
    ("value", "period"),
    [
        ("7d", "2024-02-23 9999-12-31"), ("2w..7d", "2024-02-16 2024-02-23"), ("yesterday", "2024-02-29 2024-02-29"),
        ("2024-02", "2024-02-01 2024-02-29"), ("2025..2023-12", "2023-12-01 2025-12-31"), ("2023-02-29", ""),
        ("9999-12", "9999-12-01 9999-12-31"), ("..", ""), ("0000", ""),
    ],
)  # fmt: skip
def test_periods(value, period):
    assert " ".join(map(str, days(value, date(2024, 3, 1)) or ())) == period


def test_a_paper_by_what_identifies_it(birds):
    add(birds, Record(title="Reply", abstract="About 2401.01234, with code at https://example.org/x."), name="Other")
    for query in (papers(birds, "wren")[0].id, "10.5555/wren(2).7", "arXiv:2401.01234v2", "arxiv.org/pdf/2401.01234"):
        assert titles(birds, query) == titles(birds, f"({query} OR nothing) is:unread") == ["Wren"], query
    assert titles(birds, "https://example.org/x") == ["Reply"]
    assert closest(parse("https://example.org/y")) is None


def test_about_combines_with_other_terms_and_puts_the_closest_first(birds):
    answers = {("about", "birds"): Answer([4, 2, 1], ["dive"])}

    def find(text, ranked=True):
        return birds.queries.find(parse(text), birds.queries.scope(), ranked=ranked, answers=answers)

    assert [list(find(text).numbers) for text in ("about:birds", "about:birds dive", "-about:birds")] == [
        *([4, 2, 1], [4, 1], [3])
    ]
    assert (find("about:birds", ranked=False).numbers, find("about:birds").pending) == ([1, 2, 4], [])
    assert find("about:birds").sought[0].first("Auks dive.") == (5, 9)


def test_the_stand_in_highlights_only_words_that_tell(birds):
    found = birds.queries.find(parse('about:"how a wren can sing"'), birds.queries.scope(), answers={})
    text = "How a wren sings"
    assert [text[start:end] for start, end in spans(found.sought, text)] == ["wren", "sings"]


def test_a_missing_answer_has_a_stand_in_and_is_pending(birds):
    birds.interests.add("song birds", "birds that sing")
    query = parse('about:"what can sing and dive" OR interest:song OR interest:none')
    found = birds.queries.find(query, birds.queries.scope(), ranked=True, answers={})
    assert found.numbers == [4, 1]
    assert found.pending == [("about", "what can sing and dive"), ("interest", "song birds")]
