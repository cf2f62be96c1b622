"""A conference whose own list is short."""

import pytest

from tests.examples import abstract, add, papers
from tui_reader.paper import Record
from tui_reader.sources import web

EVENTS = "/static/virtual/data/neurips-2026-orals-posters.json"
FORM, SENT = "/Downloads/2026", "POST /Downloads/2026"
COPILOT = "/papercopilot/paperlists/main/nips/nips2026.json"
TOKEN = b'<input value="t0ken" type="hidden" name="csrfmiddlewaretoken">'
PAGE = b"<!doctype html><script src=captcha.js></script><form>" + TOKEN + b"<input name=posters></form>"
LOGIN = b"<!doctype html><form>" + TOKEN + b"<input type=password></form>"


def event(number, **more):
    return {
        "id": number,
        "name": f"Study {number}",
        "eventtype": "Poster",
        "authors": [{"fullname": "Ann Alpha"}],
        "poster_position": f"#{number}07",
        "virtualsite_url": f"/virtual/2026/poster/{number}",
        "related_events_ids": [],
        **more,
    }


def row(number, **more):
    return {
        "type": "Poster",
        "name": f"Study {number}",
        "virtualsite_url": f"https://neurips.cc//virtual/2026/poster/{number}",
        "speakers/authors": "Ann Alpha (Moss Institute, Northland)",
        "abstract": abstract(number),
        **more,
    }


def submission(number, status="Poster"):
    return {"title": f"STUDY {number}", "author": "Ann Alpha", "abstract": abstract(number), "status": status}


def list_only(site, *events, count=4):
    site.change(EVENTS, {"count": count, "results": events})


@pytest.fixture(autouse=True)
def short(site):
    list_only(site, event(1), event(2), event(1))
    site.serve(FORM, PAGE, headers={"Set-Cookie": "csrftoken=c00kie; Path=/"})
    site.serve(SENT, [row(n) for n in (1, 2, 3, 4)])


@pytest.fixture
def fetch(library):
    return lambda: library.sources.add(["neurips", "2026"]).lines


def held(library):
    """Each paper's title, whether it has an abstract, and its boards."""
    records = (paper.record for paper in papers(library, sort="title"))
    return [(each.title, bool(each.abstract), *(slot.position for slot in each.slots)) for each in records]


WHOLE = [("Study 1", True, "#107"), ("Study 2", True, "#207"), ("Study 3", True), ("Study 4", True)]


def test_the_form_fills_the_list_which_keeps_its_sessions(site, library, fetch):
    lines = fetch()
    assert held(library) == WHOLE
    assert library.lists.names() == ["NeurIPS 2026"]
    assert (lines[0], lines[-1]) == (
        "NeurIPS 2026: 4 new, 0 merged, 0 skipped, in the list “NeurIPS 2026”",
        "4 of 4 papers came.",
    )
    *_, sent = site.requests
    assert (sent.path, sent.headers["Cookie"], sent.headers["Referer"]) == (SENT, "csrftoken=c00kie", site.url + FORM)
    assert sent.query.items() >= {"csrfmiddlewaretoken": "t0ken", "format": "5", "posters": "on"}.items()


def test_the_last_line_counts_the_abstracts_that_gained_a_title(library, fetch):
    add(library, *(Record(abstract=abstract(n)) for n in (1, 4, 9)))
    assert fetch()[-1] == "4 of 4 papers came, and 2 of your untitled abstracts gained a title."
    assert fetch()[-1] == "4 of 4 papers came, and none of your untitled abstracts gained a title."
    assert len(papers(library)) == 5


def test_a_whole_list_asks_for_nothing_more(site, fetch):
    list_only(site, event(1, abstract="We count."), count=1)
    assert fetch()[-1] == "1 of 1 paper came."
    assert site.paths == [EVENTS]


@pytest.mark.parametrize(
    ("path", "answer", "cause"),
    [
        (FORM, {"status": 403}, "refused"),
        (FORM, {"status": 404}, "it has no list"),
        (FORM, {"status": 302, "headers": {"Location": "/accounts/login/?next=/Downloads/2026"}}, "log in"),
        (FORM, {"body": LOGIN}, "log in"),
        (FORM, {"body": b"<html><title>Just a moment...</title>"}, "challenge"),
        (FORM, {"body": b"<html>Closed"}, "no download form"),
        (SENT, {"status": 403}, "refused"),
        (SENT, {"status": 302, "headers": {"Location": "/accounts/login"}}, "log in"),
        (SENT, {"body": LOGIN}, "log in"),
        (SENT, {"body": PAGE.replace(b"captcha", b"menu")}, "a web page"),
        (SENT, {"status": 503}, "HTTP 503"),
        (SENT, {"status": 429, "headers": {"Retry-After": "1"}}, "HTTP 429"),
        (SENT, {"body": [row(3)], "fault": "cut"}, "cut off"),
        (SENT, {"body": b"type,name\nPoster,Study 3"}, "not JSON"),
        (SENT, {"body": {"error": "no"}}, "form expected"),
        (SENT, {"body": []}, "it has no list"),
    ],
)
def test_the_form_is_asked_once_and_what_is_missing_is_said(site, library, fetch, path, answer, cause):
    site.change(path, **answer)
    lines = fetch()
    assert site.paths[2:] == [FORM, *[SENT] * (path == SENT), COPILOT]
    assert held(library) == [("Study 1", False, "#107"), ("Study 2", False, "#207")]
    assert cause in next(line for line in lines if "its download form" in line)
    assert any("Save the list from https://neurips.cc/Downloads/2026" in line for line in lines)
    assert lines[-1] == "2 of 4 papers came."


def test_a_form_that_never_answers(site, fetch, monkeypatch):
    monkeypatch.setattr(web, "_FORM_TIMEOUT", web.httpx.Timeout(5, read=0.01))
    site.change(SENT, fault="silence")
    assert "did not answer in time" in "".join(fetch())


def test_paper_copilot_fills_in_with_accepted_papers_only(site, library, fetch):
    site.change(SENT, status=403)
    site.serve(COPILOT, [*map(submission, (1, 2, 3)), submission(5, "Reject"), submission(6, "Active")])
    assert fetch()[-1] == "3 of 4 papers came."
    assert held(library) == [*WHOLE[:2], ("STUDY 3", True)]


def test_paper_copilot_adds_to_a_form_that_is_short_too(site, library, fetch):
    site.change(SENT, [row(1), row(2), row(3)])
    site.serve(COPILOT, list(map(submission, (3, 4))))
    assert fetch()[-1] == "4 of 4 papers came."
    assert held(library) == [*WHOLE[:3], ("STUDY 4", True)]


def test_a_talk_is_no_missing_paper_and_no_second_one(site, library, fetch):
    list_only(site, event(1, related_events_ids=[21]), event(21, eventtype="Oral", related_events_ids=[1]), count=13)
    talk = row(22, type="Oral", name="A Talk on Study Two", abstract=abstract(2))
    site.change(SENT, [*map(row, range(1, 12)), talk])
    assert fetch()[-2:] == [
        "  The rows still unseen, 1, are taken to be talks on these papers.",
        "11 of 11 papers came.",
    ]
    assert [paper.title for paper in papers(library, "type:oral", "title")] == ["Study 1", "Study 2"]
    assert COPILOT not in site.paths


def test_a_poster_that_hangs_twice_is_counted_once(site, library, fetch):
    list_only(site, event(1), event(2), event(11, name="Study 1"), count=5)
    assert fetch()[-1] == "4 of 4 papers came."
    assert held(library) == [(*WHOLE[0], "#1107"), *WHOLE[1:]]


def test_a_paper_is_known_by_its_page_and_a_namesake_is_another(site, library, fetch):
    namesake = row(3, name="Study 2", **{"speakers/authors": "Bo Beta"})
    site.change(SENT, [row(1, name="The First Study, Renamed"), row(2), namesake, row(4)])
    fetch()
    assert sorted(title for title, *_ in held(library)) == ["Study 1", "Study 2", "Study 2", "Study 4"]


def test_a_poorer_answer_later_takes_nothing_away_and_a_moved_poster_has_one_board(site, library, fetch):
    fetch()
    list_only(site, event(2, poster_position="#999"))
    fetch()
    assert held(library) == [WHOLE[0], ("Study 2", True, "#999"), *WHOLE[2:]]
    site.change(SENT, status=403)
    fetch()
    assert held(library) == [WHOLE[0], ("Study 2", True, "#999"), *WHOLE[2:]]


@pytest.mark.parametrize("status", [200, 403])
def test_updates_send_the_form_again_only_when_the_count_has_changed(site, library, fetch, status):
    site.change(SENT, [row(n) for n in (1, 2, 3, 4)], status)
    library.following.follow(["neurips", "2026"])
    assert [library.following.update().new for _ in range(2)] == [4 if status == 200 else 2, 0]
    assert site.paths.count(SENT) == 1
    list_only(site, event(1), count=5)
    library.following.update()
    fetch()
    assert site.paths.count(SENT) == 3
