"""Keys, pastes and clicks act in the order given, and never on what the user could not have meant."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from textual import events

from tests.examples import mark, papers, titles
from tui_reader.search.parser import LIMIT


async def test_alt_keys_stay_within_a_note(reader, library):
    async with reader() as screen:
        await screen.press("n", "alt+f", "'a bad idea", "alt+b", "alt+d", "alt+z", "'result looks solid", "enter")
    assert [(paper.note, len(paper.marks)) for paper in papers(library) if paper.marks] == [
        ("a bad result looks solid", 1)
    ]


async def test_outside_a_text_field_alt_is_esc_and_a_key_unless_that_would_mark(reader, library):
    async with reader() as screen:
        await screen.press("?", "alt+j")
        assert "Fatigue" in screen.current
        await screen.press("alt+s", "alt+space", "alt+l")
        assert "Alt+L does nothing" in screen.text
    assert [paper.marks for paper in papers(library)] == [()] * 5


async def test_a_click_waits_behind_a_key_and_keeps_its_paper(reader, library, folders):
    async with reader() as screen:
        with closing(sqlite3.connect(folders.database, isolation_level=None)) as writer:
            writer.execute("BEGIN IMMEDIATE")
            await screen.press("s", "S")  # the sort gives every paper another row
            await screen.click("Cable Sway")
        await screen.shows("▌    Cable Sway")
    assert titles(library, "is:starred") == ["Counting Gulls from Drones"]


async def test_a_mark_from_the_palette_waits_for_a_lock_too(reader, library, folders):
    async with reader() as screen:
        with closing(sqlite3.connect(folders.database, isolation_level=None)) as writer:
            writer.execute("BEGIN IMMEDIATE")
            await screen.run("star or")
            assert "Your keys wait" in screen.text
        await screen.shows("1 starred")


async def test_a_click_behind_a_dialog_marks_nothing(reader, library):
    async with reader() as screen:
        await screen.press("n")
        await screen.click("birds ·")
        await screen.press("'solid", "enter")
    assert [(paper.note, paper.starred) for paper in papers(library) if paper.marks] == [("solid", False)]


async def test_keys_wait_for_the_first_ranking(reader, library):
    async with reader() as screen:
        mark(library, "gulls", starred=True, read=True)
        await screen.press("f", "space")
        await screen.shows("2 read")
    assert titles(library, "is:read -is:starred")[0] in ("Tracking Puffin Colonies", "Albatross Nests by Satellite")


async def test_a_paste_past_the_limit_is_refused_and_leaves_the_filter(reader):
    async with reader() as screen:
        await screen.press("/", "'gull")
        await screen.paste(" word" * LIMIT)
        assert f"{LIMIT:,} characters" in screen.text
        await screen.press("s")
        assert "/ gulls " in screen.text


@pytest.mark.parametrize("spelling", ["{folder}/my\\ list\\ \\(2\\).csv ", "'{folder}/my list (2).csv' "])
async def test_a_dropped_file_is_imported(reader, tmp_path, spelling):
    Path("my list (2).csv").write_text("title,year\nGannets at Sea,2020\n")
    async with reader() as screen:
        await screen.paste(spelling.format(folder=tmp_path.as_posix()))
        await screen.press("enter")
        await screen.shows("my list (2).csv: 1 new")


async def test_keys_that_waited_for_a_ranking_go_when_it_fails(reader, library, monkeypatch):
    library.interests.add("birds", "seabirds")
    async with reader() as screen:
        monkeypatch.setattr("sys.executable", shutil.which("false") or "no-such-python")
        for key in ("f", "space", "s"):
            screen.app.post_message(events.Key(key, None))
        await screen.shows("Suggestions failed")
        await screen.press("j")
    assert [paper.marks for paper in papers(library)] == [()] * 5
