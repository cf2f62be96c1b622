"""A screen beside other processes."""

import sqlite3
import sys
from contextlib import closing

import pytest

from tests.examples import add, numbered, papers, titles
from tests.ui.conftest import Screen
from tui_reader.config import Config
from tui_reader.library import OpenLibrary
from tui_reader.store import backups
from tui_reader.ui.startup import make_reader


@pytest.fixture
def writer(library, folders):
    with closing(sqlite3.connect(folders.database, isolation_level=None)) as connection:
        yield connection


async def test_a_mark_and_the_keys_after_it_wait_in_order_for_a_lock(reader, library, writer):
    async with reader() as screen:
        writer.execute("BEGIN IMMEDIATE")
        await screen.press("j")
        assert "Fatigue" in screen.current
        await screen.press("s", "j", "n", "'ok", "enter")
        assert "Another process is writing" in screen.text
        assert "★" not in screen.current
        assert "Fatigue" in screen.current
        writer.execute("ROLLBACK")
        await screen.shows("✎ ok")
        assert "Another process" not in screen.text
    assert titles(library, "is:starred") == ["Fatigue in Steel Bridges"]
    assert titles(library, "note:ok") == ["Tracking Puffin Colonies"]


async def test_ctrl_c_does_not_wait_for_a_lock(reader, library, writer):
    async with reader() as screen:
        writer.execute("BEGIN IMMEDIATE")
        await screen.press("s", "ctrl+c")
        assert screen.app.return_code == 0
    assert titles(library, "is:starred") == []


@pytest.fixture
def restore(library, folders):
    """Shows the screen one more paper, and returns a function that restores the library to before that."""

    async def restore(screen):
        library.back_up("daily")
        with OpenLibrary(folders) as other:
            add(other, *numbered(1), list_name="birds")
        await screen.shows("6 of 6")
        return lambda: backups.restore(backups.existing(folders.database)[0], folders.database)

    return restore


async def test_a_note_goes_on_through_a_restore(reader, library, restore):
    async with reader() as screen:
        go_back = await restore(screen)
        await screen.press("n", "'wo")
        go_back()
        await screen.shows("has been replaced")
        await screen.press("'rks", "enter")
    paper = papers(library)[0]
    assert (paper.note, paper.read, paper.starred) == ("works", False, False)


async def test_a_question_asked_before_a_restore_is_withdrawn(reader, library, restore):
    async with reader() as screen:
        go_back = await restore(screen)
        await screen.press("R")
        go_back()
        await screen.shows("Restored")
        await screen.press("y", "s")
    assert titles(library, "is:read OR is:starred") == []


async def test_the_sample_offers_the_papers_that_another_process_imports(library, folders):
    with OpenLibrary.sample(folders) as sample:
        reader = make_reader(sample, folders, Config(path=folders.settings))
        async with reader.run_test() as pilot:
            add(library, *numbered(2))
            await Screen(pilot).shows("“Main” has been imported")
            await pilot.press("y")
    assert reader.return_value == ["Main", ""]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not move an open file")
async def test_the_screen_outlives_a_damaged_library_and_goes_on_with_the_restored_one(reader, library, folders):
    async with reader(rows=[{"title": f"Paper {n}", "authors": ["A. Tern"]} for n in range(99)]) as screen:
        library.back_up("daily")
        for path in folders.data.glob("library.sqlite*"):
            path.unlink()
        folders.database.write_bytes(b"rubbish " * 999)
        await screen.shows("is damaged")
        await screen.press("G", "s")
        backups.restore(backups.existing(folders.database)[0], folders.database)
        await screen.shows("Paper 98")
        await screen.press("s")
    with OpenLibrary(folders) as reopened:
        assert titles(reopened, "is:starred") == ["Paper 98"]
