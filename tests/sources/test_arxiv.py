import re
from datetime import datetime, timedelta

import pytest

from tests.servers import API, Arxiv
from tui_reader.errors import PaperTuiError
from tui_reader.sources import fetch

ERROR = b"<feed><entry><id>https://arxiv.org/api/errors#x</id><summary>bad date</summary></entry></feed>"


def feed(total, *numbers):
    entries = "".join(
        f"<entry><id>http://arxiv.org/abs/2612.0000{number}v1</id><title>Ferns, Part {number}</title>"
        "<summary>We count.</summary><published>2026-12-10T11:00:00Z</published>"
        "<author><name>Ann Alpha</name></author></entry>"
        for number in numbers
    )
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">'
        f"<opensearch:totalResults>{total}</opensearch:totalResults>{entries}</feed>"
    ).encode()


@pytest.fixture
def arxiv(cache):
    return lambda request="cs.LG", **options: fetch(["arXiv", *request.split()], cache=cache, **options).listings[0]


def test_pages_come_three_seconds_apart_and_an_empty_one_is_asked_for_again(site, arxiv):
    for page in (feed(3, 1, 2), feed(0), feed(3, 3)):
        site.serve(API, page)
    listing = arxiv()
    assert [(request.query["start"], request.time) for request in site.requests] == [("0", 0), ("2", 3), ("2", 6)]
    assert [(each.arxiv, each.venue, each.year) for each in listing.records] == [
        (f"2612.0000{number}", "arXiv", 2026) for number in (3, 2, 1)
    ]
    assert (listing.name, listing.headed) == ("arXiv cs.LG", True)
    assert listing.notices[1].startswith("Thank you to arXiv")
    assert "application/atom+xml" in site.requests[0].headers["Accept"]


@pytest.mark.parametrize(
    ("request_", "subjects"),
    [
        ("CS.lg", "cat:cs.LG"),
        ("physics.OPTICS", "cat:physics.optics"),
        ("hep-th", "cat:hep-th"),
        ("stat", "cat:stat.*"),
        ("stat.ml cs.lg", "(cat:cs.LG OR cat:stat.ML)"),
    ],
)
def test_query(site, arxiv, request_, subjects):
    site.serve(API, feed(1, 1))
    arxiv(request_, days=3)
    query = re.fullmatch(r"(.*) AND submittedDate:\[(\d{12}) TO (\d{12})\]", site.requests[0].query["search_query"])
    since, until = (datetime.strptime(time, "%Y%m%d%H%M") for time in query.groups()[1:])
    assert (query[1], until - since) == (subjects, timedelta(days=3))


def test_source_is_the_same_whatever_the_days(site, arxiv):
    site.serve(API, feed(1, 1))
    assert arxiv(days=1).source == arxiv().source == "https://export.arxiv.org/api/query?search_query=cat%3Acs.LG"


def test_repeated_entries_are_reported_as_a_gap(site, arxiv):
    site.serve(API, feed(3, 1, 2))
    site.serve(API, feed(3, 2))
    assert arxiv().notices[-1].startswith("arXiv announces 3 papers but gave 2.")


@pytest.mark.parametrize(
    ("pages", "status", "message"),
    [
        ([feed(0)], 200, "no papers from the last 7 days"),
        ([feed(200_001, 1)], 200, "limit is 200,000 at once. Ask for fewer --days"),
        ([feed(20_000, 1)], 200, "however short the period"),
        ([feed(3, 1), feed(3)], 200, "empty page before the end"),
        ([feed(2, 1, 2)[:-30]], 200, "cut off"),
        ([ERROR], 200, "an error: bad date"),
        ([ERROR], 400, "an error: bad date"),
        ([b""], 403, "refused"),
    ],
)
def test_failure_gives_no_part_of_the_list(site, arxiv, pages, status, message):
    for page in pages:
        site.serve(API, page, status)
    with pytest.raises(PaperTuiError, match=message):
        arxiv()


@pytest.mark.parametrize(
    ("request_", "days", "message"),
    [
        ("", None, "Name a category"),
        ("maths.ST", None, "Did you mean “math”?"),
        ("cs.LG)", None, "not a category"),
        ("cs.LG", 0, "--days must be"),
        ("author", None, "Name one author"),
        ("author Ann Alpha, Bo Beta, Cy Gamma", None, "Name one author"),
    ],
)
def test_wrong_request_asks_nothing(site, arxiv, request_, days, message):
    with pytest.raises(PaperTuiError, match=message):
        arxiv(request_, days=days)
    assert not site.requests


@pytest.fixture
def small_limit(site, monkeypatch):
    monkeypatch.setattr("tui_reader.sources.arxiv._MOST_RESULTS", 10)
    monkeypatch.setattr("tui_reader.sources.arxiv._PAGE_SIZE", 4)
    return Arxiv(site, limit=10)


@pytest.mark.parametrize(
    "ages",
    [
        [n / 2 for n in range(10)],
        [n / 2 for n in range(11)],
        [n / 9 for n in range(60)],
        [6.5, *(3 + n / 1440 for n in range(40))],
    ],
    ids=["at the limit", "just past it", "even", "a paper a minute before a deadline"],
)
def test_a_period_with_more_than_one_query_gives_comes_whole_and_in_order(site, small_limit, arxiv, ages):
    for number, age in enumerate(sorted(ages)):
        small_limit.announce(number, age)
    listing = arxiv()
    assert [record.title for record in listing.records] == [f"Study {n}" for n in range(len(ages))]
    assert len(listing.notices) == 2
    assert site.times == [3 * n for n in range(len(site.times))]


def test_failure_in_a_later_piece_gives_nothing(site, small_limit, arxiv):
    for number in range(30):
        small_limit.announce(number, number / 5)
    site.answers[API] *= 4
    site.serve(API, status=403)
    with pytest.raises(PaperTuiError, match="refused"):
        arxiv()


@pytest.mark.parametrize(
    ("typed", "asked", "kept"),
    [
        ("Ann Alpha", "Ann Alpha", [0, 1, 2]),
        ("Alpha, Ann", "Ann Alpha", [0, 1, 2]),
        ("A. Alpha", "A. Alpha", [0, 1, 2, 3]),
        ("Alpha", "Alpha", [0, 1, 2, 3, 4]),
        ("Jörg O’Møll Jr.", "Jorg O'Moll", [5]),
        ("Xiao-Yu Li", "Xiao-Yu Li", [6]),
        ('Ann "Alpha")', "Ann Alpha", [0, 1, 2]),
    ],
)
def test_an_author_is_asked_for_by_name_and_namesakes_are_left_out(site, arxiv, typed, asked, kept):
    service = Arxiv(site)
    teams = ["Ann Alpha", "Ann B. Alpha", "A. Alpha", "Abe Alpha", "Ann Beta;Bo Alpha", "Jörg O'Møll", "Xiaoyu Li"]
    for number, team in enumerate(teams):
        service.announce(number, 300 + number, authors=team.split(";"))
    assert [record.title for record in arxiv(f"author {typed}").records] == [f"Study {n}" for n in kept]
    assert site.requests[0].query["search_query"].startswith(f'au:"{asked}" AND submittedDate:')
