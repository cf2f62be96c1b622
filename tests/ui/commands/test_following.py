import itertools
import json
import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.examples import titles


@pytest.fixture
def feed(tmp_path, monkeypatch):
    """The address of a list on this machine, and a function that gives it these titles."""
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, daemon=True).start()

    seconds = itertools.count(10**9)

    def publish(*names):
        Path("feed.json").write_text(json.dumps([{"title": name, "abstract": f"{name}, again."} for name in names]))
        os.utime("feed.json", (0, next(seconds)))  # or the server would say that it has not changed

    yield f"http://127.0.0.1:{server.server_port}/feed.json", publish
    server.shutdown()
    server.server_close()


async def test_a_morning_is_one_key_and_the_best_new_paper_comes_first(reader, library, feed):
    url, publish = feed
    publish("Rust on Steel Girders", "Nesting Seabirds of the North")
    library.interests.add("birds", "nesting seabirds")
    library.following.follow([url])
    async with reader() as screen:
        assert "not updated yet (N)" in screen.text
        await screen.press("N", "s")
        await screen.shows("▌    Nesting Seabirds")
        assert "2 of 7" in screen.text
        assert "not updated" not in screen.text
        await screen.press("s", "space", "space", "N")
        await screen.shows("Nothing new.")
    assert titles(library, "is:starred") == ["Nesting Seabirds of the North"]


async def test_an_update_takes_no_row_from_a_user_who_has_gone_on(reader, feed):
    url, publish = feed
    publish("Gannets at Sea")
    async with reader() as screen:
        await screen.press("N")
        await screen.paste(url)
        await screen.press("enter", "j")
        await screen.shows("1 new paper. N shows them.")
        assert "Fatigue" in screen.current
        await screen.press("N")
        assert "Gannets" in screen.current


async def test_a_source_that_fails_is_named(reader, library, feed):
    library.following.follow([feed[0]])
    async with reader() as screen:
        await screen.press("N")
        await screen.shows("feed.json")


async def test_an_author_is_followed_and_dropped_from_the_palette(reader, library):
    async with reader() as screen:
        await screen.run("follow an author")
        await screen.press("enter")
        assert [follow.source for follow in library.following.all()] == ["arxiv author A. Tern"]
        await screen.run("stop following")
        await screen.press("enter")
    assert library.following.all() == []


async def test_new_is_all_that_came_since_the_last_showing(reader, library, feed):
    url, publish = feed
    library.following.follow([url])
    for name in ("Gannets at Sea", "Terns in Winter"):
        publish(name)
        library.following.update()
    async with reader() as screen:
        await screen.press("N")
        await screen.shows("new · 2 of 7")
        publish("Auks on Ledges")
        library.following.update()
        await screen.press("N")
        await screen.shows("new · 1 of 8")
