"""Following and updating, with a clock that the tests move."""

import math
import socket
import subprocess
import sys
import threading
import time
from datetime import UTC, datetime, timedelta

import pytest
from filelock import FileLock

from tests.examples import abstract, mark, papers
from tests.servers import API, Arxiv
from tui_reader.errors import PaperTuiError
from tui_reader.library import OpenLibrary

FEED = "https://journal.example.org/rss"
MONDAY = datetime(2026, 3, 2, 6, tzinfo=UTC)


class Calendar(Arxiv):
    now = MONDAY

    def announce(self, number, days_ago, **fields):
        super().announce(number, days_ago, self.now, **fields)

    def wait(self, days):
        self.now += timedelta(days=days)


@pytest.fixture
def arxiv(site, monkeypatch):
    arxiv = Calendar(site)
    monkeypatch.setattr(time, "time", lambda: arxiv.now.timestamp())
    return arxiv


@pytest.fixture
def following(library, arxiv):
    library.following.follow(["arxiv", "cs.LG"])
    return library.following


def listed(library, name):
    return [int(paper.title.split()[-1]) for paper in library.papers(library.lists.members(name))]


def new(library):
    return sorted(int(paper.title.split()[-1]) for paper in library.papers(library.shelf.new()))


def rss(*numbers, title="Journal"):
    items = "".join(
        f"<item><title>Study {n}</title><description>{abstract(n)}</description><author>Ann Alpha</author>"
        f"<link>https://doi.org/10.1000/{n}</link><pubDate>{n} Feb 2026 10:00:00 GMT</pubDate></item>"
        for n in numbers
    )
    return f"<rss version='2.0'><channel><title>{title}</title>{items}</channel></rss>".encode()


def test_following_downloads_nothing(site, following):
    assert [(each.source, each.list_name, each.succeeded) for each in following.all()] == [
        ("arxiv cs.LG", "arXiv cs.LG", None)
    ]
    assert not site.requests


def test_a_late_announcement_comes_and_stands_by_its_date(library, following, arxiv):
    for number, age in ((1, 8), (2, 6), (3, 1)):
        arxiv.announce(number, age)
    assert following.update().new == 2
    arxiv.wait(1)
    arxiv.announce(4, 5)
    arxiv.announce(5, 0.5)
    update = following.update()
    assert (update.new, update.lines[0], update.lines[-1]) == (2, "arXiv cs.LG: 2 new", "2 new papers.")
    assert (listed(library, "arXiv cs.LG"), new(library)) == ([5, 3, 4, 2], [4, 5])


def test_nothing_new_changes_nothing(library, following, arxiv):
    assert "Check its spelling" in following.update().lines[1]
    assert following.update().lines[::2] == ["arXiv cs.LG: nothing new", "Nothing new."]
    arxiv.announce(1, 1)
    following.update()
    revision = library.shelf.revision()
    arxiv.wait(1)
    assert following.update()[::2] == (0, [])
    assert (library.shelf.revision(), new(library), following.age()) == (revision, [1], 0)


@pytest.mark.parametrize("has_updated", [False, True])
def test_a_month_away_leaves_no_gap(library, following, arxiv, has_updated):
    if has_updated:
        following.update()
    arxiv.wait(35)
    for day in range(40):
        arxiv.announce(day, day + 0.5)
    following.update()
    assert listed(library, "arXiv cs.LG") == list(range(40))


def test_a_paper_that_was_held_for_weeks_comes_with_the_next_week(library, following, arxiv):
    arxiv.wait(33)
    following.update()
    arxiv.announce(1, 18)
    arxiv.wait(1)
    assert following.update().new == 0
    arxiv.wait(1)
    assert following.update().new == 1


def test_a_judged_paper_does_not_come_back_with_a_new_version(library, following, arxiv):
    arxiv.announce(1, 1)
    following.update()
    mark(library, "", read=True)
    arxiv.announce(1, 1, version=2, title="Another Title 1", abstract=abstract("other"))
    assert following.update().new == 0
    assert [(paper.title, paper.read) for paper in papers(library)] == [("Another Title 1", True)]


def test_a_paper_from_two_sources_comes_once_and_requests_to_arxiv_keep_their_distance(site, library, following, arxiv):
    following.follow_author("Ann Alpha")
    arxiv.announce(1, 1)
    arxiv.announce(2, 100, category="math.CO")
    assert following.update().new == 2
    assert (listed(library, "arXiv Ann Alpha"), new(library), site.times) == ([1, 2], [1, 2], [0, 3])


def test_a_failure_is_named_costs_the_others_nothing_and_is_made_up_for(site, library, following, arxiv):
    following.follow(["arxiv", "cs.CV"])
    following.follow([FEED])
    site.serve("/rss", rss(11))
    following.update()
    arxiv.broken = {"cs.LG"}
    site.change("/rss", b"<rss><channel><title>Cut")
    arxiv.wait(40)
    arxiv.announce(1, 39)
    arxiv.announce(2, 39, category="cs.CV")
    update = following.update()
    assert [failure.split(" failed: ")[0] for failure in update.failures] == ["arxiv cs.LG", FEED]
    assert (update.lines[-1], new(library)) == ("1 new paper; 2 of 3 sources failed.", [2])
    arxiv.broken = set()
    following.update()
    assert new(library) == [1]


def test_a_short_answer_from_arxiv_is_kept_but_is_no_success(site, library, following, arxiv):
    arxiv.announce(1, 1)
    site.change(API, f"<feed><totalResults>2</totalResults>{arxiv.announced[1].entry}</feed>".encode())
    assert "announces 2 papers but gave 1" in following.update().lines[1]
    assert (new(library), following.age()) == ([1], math.inf)


def test_arxiv_is_not_asked_again_once_it_has_said_to_stay_away(site, following):
    following.follow_author("Ann Alpha")
    following.follow([FEED])
    site.change(API, status=429, headers={"Retry-After": "3600"})
    site.serve("/rss", rss(11))
    update = following.update()
    assert (update.new, site.paths) == (1, [API, "/rss"])
    assert [failure.endswith("Try again in 60 minutes.") for failure in update.failures] == [True, True]


def test_offline_the_retries_are_made_once_for_all_of_arxiv(site, following, monkeypatch):
    following.follow_author("Ann Alpha")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PAPER_TUI_MIRROR", f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert len(following.update().failures) == 2
    assert site.waited == pytest.approx(3 + 3 + 4)


def test_a_feed_keeps_one_list_whatever_it_holds_and_may_be_empty(site, library):
    library.following.follow([FEED])
    library.following.follow(["https://other.example.org/feeds/rss"], list_name="Other")
    site.serve("/feeds/rss", rss(20))
    for feed in (rss(11, 12), rss(), rss(14, 13)):
        site.serve("/rss", feed)
    assert [library.following.update()[::2] for _ in range(3)] == [(3, []), (0, []), (2, [])]
    assert library.lists.names() == ["journal.example.org/rss", "Other"]
    assert listed(library, "journal.example.org/rss") == [14, 13, 12, 11]


def test_a_file_that_was_imported_stays_in_its_list(site, library):
    site.serve("/rss", rss(11))
    site.serve("/rss", rss(12))
    library.add(library.sources.read(FEED))
    library.following.follow([FEED])
    library.following.update()
    assert (library.lists.names(), listed(library, "rss")) == (["rss"], [12, 11])


def test_a_password_is_sent_and_never_shown(site, library, monkeypatch):
    monkeypatch.delenv("PAPER_TUI_MIRROR")
    site.serve("/rss", status=401)
    said = library.following.follow([site.url.replace("//", "//ann:secret@") + "/rss"])
    update = library.following.update()
    assert site.requests[0].headers["Authorization"] == "Basic YW5uOnNlY3JldA=="
    assert "secret" not in f"{said} {update} {library.following.all()[0].source}"


def test_a_conference_can_be_awaited_but_a_past_one_must_exist(site, library, arxiv):
    for year in ("2026", "2025"):
        library.following.follow(["colm", year])
    update = library.following.update()
    assert update.lines[:2] == ["COLM 2026: nothing new", "  Its list is not out yet."]
    assert [failure.split(":")[0] for failure in update.failures] == ["colm 2025 failed"]
    site.serve("/papercopilot/paperlists/main/colm/colm2026.json", [{"title": "Study 1", "author": "Ann Alpha"}])
    assert library.following.update().new == 1


def test_following_again_changes_only_what_is_given(library, following, arxiv):
    arxiv.announce(1, 1)
    arxiv.announce(2, 20)
    following.update()
    assert following.follow(["ARXIV:cs.lg"]) == "You already follow arxiv cs.LG."
    following.follow(["arxiv", "cs.LG"], list_name="Mornings")
    assert (following.age(), following.all()[0].list_name) == (0, "Mornings")
    following.follow(["arxiv", "cs.LG"], days=30)
    assert (following.update().new, len(following.all())) == (1, 1)


@pytest.mark.parametrize("words", ["arxiv cs.LG", "arXiv:CS.lg", "Mornings"])
def test_unfollowing_keeps_the_papers(library, following, arxiv, words):
    following.follow(["arxiv", "cs.LG"], list_name="Mornings")
    arxiv.announce(1, 1)
    following.update()
    following.unfollow(words.split())
    assert (following.all(), following.age(), listed(library, "Mornings")) == ([], None, [1])


def test_unfollowing_what_is_not_followed(following):
    with pytest.raises(PaperTuiError, match=r"don't follow “arxiv cs\.LO”\. Did you mean “arxiv cs\.LG”"):
        following.unfollow(["arxiv", "cs.lo"])


def test_what_is_unfollowed_during_the_download_is_not_stored(folders, library, following, arxiv):
    def unfollow(*_):
        with OpenLibrary(folders) as other:
            if other.following.all():
                other.following.unfollow(["arxiv cs.LG"])

    arxiv.announce(1, 1)
    library.progress = unfollow
    assert (following.update().new, library.lists.names(), following.all()) == (0, [], [])


def test_a_second_update_waits_for_the_first(site, folders, library, following, arxiv):
    is_waiting, updates = threading.Event(), []

    def update_too():
        with OpenLibrary(folders, lambda task, *_: "another update" in task and is_waiting.set()) as other:
            updates.append(other.following.update())

    def start_the_second(*_):
        if not second.ident:
            second.start()
            assert is_waiting.wait(60)
            assert not site.requests

    arxiv.announce(1, 1)
    second, library.progress = threading.Thread(target=update_too), start_the_second
    updates.insert(0, following.update())
    second.join()
    assert [update[::2] for update in updates] == [(1, []), (0, [])]


def test_an_update_that_hangs_is_not_waited_for_without_end(site, folders, following, monkeypatch):
    monkeypatch.setattr("tui_reader.library.updating._PATIENCE", 0.005)
    with FileLock(folders.data / "update.lock"), pytest.raises(PaperTuiError, match="Another update has been running"):
        following.update()
    assert not site.requests


def test_a_cancelled_update_stores_nothing_and_frees_the_next(library, following, arxiv):
    def cancel(*_):
        raise InterruptedError

    arxiv.announce(1, 1)
    library.progress = cancel
    with pytest.raises(InterruptedError):
        following.update()
    library.progress = lambda *_: None
    assert (following.age(), following.update().new) == (math.inf, 1)


def test_following_and_the_age_load_no_network_code():
    code = (
        "import sys; from tui_reader.library import OpenLibrary, Folders; f = OpenLibrary(Folders.find()).following;"
        "f.follow_author('Ann Alpha'); print(f.age(), 'httpx' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "inf False\n"
