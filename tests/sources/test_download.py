import gzip
import json
import socket
import time
from email.utils import formatdate

import pytest

from tui_reader.errors import PaperTuiError
from tui_reader.sources import download, web

PAPERS = json.dumps([{"title": "Counting Ferns", "authors": ["Ann Alpha"], "abstract": "We count ferns."}]).encode()
POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 99\n"


@pytest.fixture
def titles(site, cache):
    def get(url=f"{site.url}/a.json", **options):
        return [record.title for record in download(url, cache=cache, **options).records]

    return get


def test_list_is_named_by_its_file_and_keeps_no_password(site, cache):
    site.serve("/my%20list.json", PAPERS)
    listing = download("https://ann:secret@example.org/my%20list.json?v=2#top", cache=cache)
    assert (listing.name, listing.source) == ("my list", "https://example.org/my%20list.json?v=2")
    assert site.requests[0].query == {"v": "2"}
    assert site.requests[0].headers["User-Agent"].startswith("paper-tui/")


def test_encoding_and_format_reach_the_reader(site, titles):
    site.serve("/a.json", '[{"title": "Мох"}]'.encode("koi8-r"))
    assert titles(encoding="koi8-r", format="json") == ["Мох"]


def test_github_page_leads_to_its_file_and_a_pointer_to_its_data(site, titles):
    site.serve("/lab/lists/main/a.json", POINTER)
    site.serve("/media/lab/lists/main/a.json", PAPERS)
    assert titles("https://github.com/lab/lists/blob/main/a.json") == ["Counting Ferns"]


def test_redirects_stay_on_the_mirror(site, titles, monkeypatch):
    monkeypatch.setenv("PAPER_TUI_MIRROR", f"{site.url}/copy/")
    site.serve("/copy/a.json", status=302, headers={"Location": "http://localhost:1/b.json"})
    site.serve("/copy/b.json", status=301, headers={"Location": "c.json"})
    site.serve("/copy/c.json", PAPERS)
    assert titles() == ["Counting Ferns"]


def test_unchanged_file_is_not_sent_again(site, titles):
    site.serve("/a.json", PAPERS, headers={"ETag": '"one"', "Last-Modified": "Thu, 10 Dec 2026 11:00:00 GMT"})
    site.serve("/a.json", status=304)
    assert titles() == titles() == ["Counting Ferns"]
    assert site.requests[1].headers["If-None-Match"] == '"one"'
    assert site.requests[1].headers["If-Modified-Since"] == "Thu, 10 Dec 2026 11:00:00 GMT"


def test_damaged_copy_is_not_trusted(site, cache, titles):
    site.serve("/a.json", PAPERS, headers={"ETag": '"one"'})
    titles()
    (copy,) = (cache / "downloads").iterdir()
    copy.write_bytes(copy.read_bytes().replace(b"Ferns", b"Fangs"))
    assert titles() == ["Counting Ferns"]
    assert "If-None-Match" not in site.requests[1].headers


def test_unreadable_file_is_not_kept(site, cache, titles):
    site.serve("/a.json", b"{}", headers={"ETag": '"one"'})
    with pytest.raises(PaperTuiError, match=r"a\.json"):
        titles()
    assert not cache.exists()


def test_unwritable_cache_does_no_harm(site, home, titles):
    home.write_text("a file, where a folder should be")
    site.serve("/a.json", PAPERS, headers={"ETag": '"one"'})
    assert titles() == ["Counting Ferns"]


def test_retries_are_spaced_and_honour_retry_after(site, titles):
    site.serve("/a.json", status=503)
    site.serve("/a.json", status=429, headers={"Retry-After": "30"})
    site.serve("/a.json", PAPERS, fault="cut")
    site.serve("/a.json", PAPERS)
    assert titles() == ["Counting Ferns"]
    assert site.times == [0, 1, 31, 35]


def test_long_retry_after_is_reported_not_waited_for(site, titles):
    site.serve("/a.json", status=429, headers={"Retry-After": formatdate(time.time() + 7200, usegmt=True)})
    with pytest.raises(PaperTuiError, match=r"Try again in 1[12]\d minutes"):
        titles()
    assert site.times == [0]


@pytest.mark.parametrize(
    ("answer", "message", "requests"),
    [
        ({"status": 403}, r"refused .*HTTP 403.* save the list", 1),
        ({"status": 403, "body": b"No entry", "fault": "cut"}, "refused", 1),
        ({"status": 503, "body": b"<html><title>Just a moment...</title>"}, "challenge", 1),
        ({"status": 202, "headers": {"x-amzn-waf-action": "challenge"}}, "challenge", 1),
        ({"status": 404}, "nothing at .*/a.json", 1),
        ({"status": 206, "body": PAPERS}, "HTTP 206", 1),
        ({"body": b"\n<!DOCTYPE html><p>Oops"}, "a web page, not a list", 1),
        ({"body": POINTER}, "Git LFS pointer", 1),
        ({"status": 302, "headers": {"Location": "/a.json"}}, "redirects without end", 10),
        ({"status": 302, "headers": {"Location": "file:///a.json"}}, "not a web address", 1),
        ({"status": 302, "headers": {"Location": "http://[/"}}, "leads to none", 1),
        ({"status": 500, "headers": {"Retry-After": "soon"}}, "HTTP 500.* try again later", 4),
        ({"body": PAPERS, "fault": "cut"}, "cut off", 4),
        ({"body": PAPERS, "headers": {"Content-Encoding": "gzip"}}, "damaged", 4),
    ],
)
def test_failure_names_its_cause(site, titles, answer, message, requests):
    site.serve("/a.json", **answer)
    with pytest.raises(PaperTuiError, match=message):
        titles()
    assert len(site.requests) == requests


@pytest.mark.parametrize(
    "answer",
    [
        {"body": b" " * 2000, "fault": "cut"},
        {"body": b" " * 2000, "fault": "unannounced"},
        {"body": gzip.compress(b" " * 2000), "headers": {"Content-Encoding": "gzip"}},
    ],
)
def test_size_limit(site, titles, monkeypatch, answer):
    monkeypatch.setattr(web, "MAX_BYTES", 1500)
    site.serve("/a.json", **answer)
    with pytest.raises(PaperTuiError, match="larger than the limit"):
        titles()


def test_silent_server(site, titles, monkeypatch):
    monkeypatch.setattr(web, "_TIMEOUT", 0.01)
    site.serve("/a.json", fault="silence")
    with pytest.raises(PaperTuiError, match="did not answer in time"):
        titles()


def test_offline(titles, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PAPER_TUI_MIRROR", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(PaperTuiError, match=r"Could not download .* Check your connection"):
            titles()


def test_this_machine_is_not_asked_through_a_proxy(site, titles, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{closed.getsockname()[1]}")
        site.serve("/a.json", PAPERS)
        assert titles() == ["Counting Ferns"]


@pytest.mark.parametrize("variable", ["PAPER_TUI_MIRROR", "ALL_PROXY"])
def test_unusable_setting_is_named(titles, monkeypatch, variable):
    monkeypatch.setenv(variable, "gopher://127.0.0.1")
    with pytest.raises(PaperTuiError, match=variable):
        titles()


@pytest.mark.parametrize("url", ["ftp://example.org/a", "https://", "http://[", "http://example.org:port/"])
def test_not_a_web_address(titles, url):
    with pytest.raises(PaperTuiError, match="not a web address"):
        titles(url)


def test_progress_counts_bytes(site, titles):
    site.serve("/a.json", PAPERS)
    reports = []
    titles(progress=lambda *report: reports.append(report))
    assert ("Downloading a.json", len(PAPERS), len(PAPERS)) in reports


def test_a_wait_can_be_cancelled(site, titles):
    def cancel(task, done, total):
        if site.waited:
            raise InterruptedError

    site.serve("/a.json", status=429, headers={"Retry-After": "60"})
    with pytest.raises(InterruptedError):
        titles(progress=cancel)
    assert site.waited == 0.1


def test_the_library_keeps_a_download_where_the_manual_says(site, library):
    site.serve("/a.json", PAPERS, headers={"ETag": '"1"'})
    library.sources.read(f"{site.url}/a.json")
    assert [path.is_file() for path in (library.folders.cache / "downloads").iterdir()] == [True]


PAGE = b"""<!doctype html><h1>Accepted papers</h1><ul>
<li><a href="https://arxiv.org/abs/2601.00001">Breaking a CAPTCHA with Small Vision Models</a></li>
<li><a href="https://arxiv.org/abs/2601.00002">Learning to Count Ferns from Aerial Images</a></li></ul>"""


def test_a_web_page_that_lists_papers_is_read_unless_a_file_was_asked_for(site, titles):
    for path in ("/accepted", "/feed"):
        site.serve(path, PAGE.replace(b"CAPTCHA", b"Lock") if path == "/feed" else PAGE)
    assert titles(f"{site.url}/accepted")[0] == "Breaking a CAPTCHA with Small Vision Models"
    with pytest.raises(PaperTuiError, match="a web page, not a list"):
        titles(f"{site.url}/feed")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"body": b"<html><title>Just a moment...</title>"}, "challenge"),
        ({"body": b"<html><form><input type='password'></form>"}, "asks you to log in"),
        ({"status": 302, "headers": {"Location": "/users/sign_in?next=accepted"}}, "asks you to log in"),
        ({"body": b"<html><p>Back soon"}, "a web page, not a list"),
    ],
)
def test_a_web_page_without_papers_says_what_it_is(site, titles, answer, message):
    site.serve("/accepted", **answer)
    with pytest.raises(PaperTuiError, match=message):
        titles(f"{site.url}/accepted")
    assert site.paths == ["/accepted"]
