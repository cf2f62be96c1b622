import json
from pathlib import Path

import pytest

from tests.examples import BIRDS_AND_BRIDGES, add, mark, numbered, papers, titles
from tui_reader.library import OpenLibrary
from tui_reader.paper import Listing
from tui_reader.search import index
from tui_reader.ui import desktop
from tui_reader.ui.commands import sharing
from tui_reader.ui.input.actions import ACTIONS


async def test_moving_marks_nothing_and_shows_the_typeset_abstract(reader, library):
    async with reader() as screen:
        await screen.press("G", "g", "j")
        assert "Fatigue" in screen.current
        assert "α²" in screen.text
    assert [paper.marks for paper in papers(library)] == [()] * 5


async def test_marks_show_as_signs_and_counts(reader):
    async with reader() as screen:
        await screen.press("s", "space", "l", "n", "'Hm", "escape")
        rows = screen.text.splitlines()[1:4]
        assert [row[:4] for row in rows] == [" ★ ✓", "   ◷", "▌   "]
        assert "✎" in rows[2].partition("│")[0]
        assert "1 read · 1 starred" in screen.text


async def test_a_mistyped_filter_shows_its_correction_and_the_passage(reader):
    async with reader() as screen:
        await screen.press("/", "'gaugs")
        assert "2 of 5 · gaugs → gauges" in screen.text
        assert "long bridges, as strain gauges show." in "".join(line[:58] for line in screen.text.splitlines())
        await screen.press("'zzzz")
        await screen.shows("No paper matches “gaugszzzz”")


async def test_a_match_in_the_hidden_end_of_a_title_is_shown(reader):
    async with reader([{"title": "Very " * 20 + "Long Gannets"}]) as screen:
        await screen.press("/", "'gannet")
        assert "Long Gannets" in screen.text.splitlines()[2][:58]


@pytest.mark.parametrize("size", [(80, 24), (200, 60), (20, 6)])
async def test_every_dialog_draws_at_any_size(reader, size):
    async with reader(size=(120, 30)) as screen:
        await screen.pilot.resize_terminal(*size)
        for key, title in {"?": "Help", "L": "Lists", "e": "Export", "t": "Tags", "R": "Mark all"}.items():
            await screen.press(key)
            assert f"╭─ {title}" in screen.text
            await screen.press("escape")
        assert {strip.cell_length for strip in screen.strips} == {size[0]}
        assert "╭" not in screen.text


async def test_a_long_abstract_scrolls_on_a_small_screen(reader):
    async with reader([{"title": "长标题" * 40, "abstract": "Word " * 250 + "Finis."}], size=(80, 24)) as screen:
        assert "Finis" not in screen.text
        await screen.press(*"JJJJ")
        assert "Finis" in screen.text
        assert {strip.cell_length for strip in screen.strips} == {80}


async def test_outside_text_stays_text(reader):
    text = "[/bold] [CLS] [@click=app.quit]x[/]"
    async with reader([{"title": text, "abstract": "\x1b[2J\x9b\u202e end"}]) as screen:
        await screen.press("/", "'[/b]")
        assert text in screen.current
        assert not {"\x1b", "\x9b", "\u202e"} & set(screen.text)


async def test_mark_all_asks_first_and_is_undone(reader, library):
    async with reader() as screen:
        await screen.press("/", "'seabirds", "enter", "R", "n")
        assert titles(library, "is:read") == []
        await screen.press("R", "y")
        assert len(titles(library, "is:read")) == 3
        await screen.press("u")
        assert "Undid marking 3 papers as read." in screen.text
        assert titles(library, "is:read") == []


async def test_tags_are_edited_as_text(reader, library):
    async with reader() as screen:
        await screen.press("t", '\'a, "b c" d', "enter", "t", "ctrl+w", "enter")
    assert papers(library)[0].tags == ("a", "b c")


async def test_export_ignores_the_filter_and_asks_before_replacing(reader):
    (file := Path("starred.md")).write_text("mine")
    async with reader() as screen:
        await screen.press("s", "/", "'steel", "enter", "e", "enter", "n")
        assert file.read_text() == "mine"
        await screen.press("enter", "y")
        assert "Exported 1 paper" in screen.text
    assert "Counting Gulls" in file.read_text()


async def test_a_long_export_runs_beside_the_screen(reader, monkeypatch):
    monkeypatch.setattr(sharing, "_EXPORTED_AT_ONCE", 2)
    async with reader(settings="[export]\nformat = 'json'") as screen:
        await screen.press("e", "down", "enter")
        await screen.shows("Exported 5 papers")
    assert len(json.loads(Path("starred.json").read_text())) == 5


async def test_a_mark_that_fails_is_said_and_not_shown(reader, library):
    async with reader() as screen:
        library.database.run("PRAGMA query_only = 1")
        await screen.press("s", "space")
        assert "Nothing was saved" in screen.text
        assert screen.current.startswith("▌    Counting Gulls")


async def test_the_screen_picks_up_anothers_marks_and_imports(reader, folders):
    async with reader() as screen:
        with OpenLibrary(folders) as other:
            mark(other, "puffin", starred=True)
            await screen.shows("★   Tracking Puffin")
            add(other, *numbered(2), list_name="birds")
            await screen.shows("7 of 7")


async def test_suggestions_similar_papers_and_topics(reader):
    async with reader() as screen:
        await screen.press("f")
        assert "What do you work on?" in screen.text
        await screen.press("escape", "s", "space", "f")
        await screen.shows("Near  ★ Counting Gulls")
        assert "Puffin" in screen.current or "Albatross" in screen.current
        await screen.press("escape", "g", "j", "m")
        await screen.shows("▌    Cable Sway")
        await screen.press("escape")
        assert "Fatigue" in screen.current
        await screen.press("T")
        await screen.shows("░")
        await screen.press("enter")
        assert "list order" not in screen.text


async def test_failed_suggestions_leave_the_screen_working(reader, monkeypatch):
    async with reader() as screen:
        monkeypatch.setattr("sys.executable", "no-such-python")
        await screen.press("T")
        await screen.shows("Suggestions failed")
        assert "Grouping" not in screen.text
        await screen.press("escape", "s")
        assert "1 starred" in screen.text


async def test_the_mouse_chooses_a_row_and_presses_a_hint(reader, library):
    async with reader() as screen:
        await screen.click("Cable Sway")
        await screen.click("s star")
    assert titles(library, "is:starred") == ["Cable Sway under Wind"]


async def test_open_takes_the_link_or_searches_and_copy_says_what_it_did(reader, monkeypatch):
    opened = []
    monkeypatch.setattr(desktop, "_open", opened.append)
    monkeypatch.setenv("SSH_TTY", "remote")
    async with reader([BIRDS_AND_BRIDGES[0], {"title": "Terns & Auks", "url": "file:///etc/passwd"}]) as screen:
        await screen.press("o", "j", "o", "y")
        assert "asked the terminal to copy" in screen.text
        assert "Terns & Auks" in screen.app.clipboard
    assert opened == ["https://example.org/gulls", "https://www.google.com/search?q=Terns+%26+Auks"]


async def test_settings_change_keys_hints_and_highlights(reader):
    async with reader(settings="watch = ['colony']\n[keys]\nstar = 'x'") as screen:
        await screen.press("s", "j", "x")
        assert screen.current.startswith("▌★")
        assert "1 starred" in screen.text
        assert "x star" in screen.text
        assert [part.text for strip in screen.strips for part in strip if part.style.underline] == ["Colonies"]


async def test_the_chosen_theme_is_remembered_until_the_setting_changes(reader):
    async with reader() as screen:
        await screen.press("ctrl+p", "'theme", "enter", "'paper-li", "enter")
    for settings, theme in (("", "paper-light"), ("theme = 'nord'", "nord")):
        async with reader(settings=settings) as screen:
            assert screen.app.theme_name == theme


async def test_a_path_in_the_import_dialog_may_start_at_home(reader, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    Path("more.csv").write_text("title,year\nGannets at Sea,2020\n")
    async with reader() as screen:
        await screen.press("ctrl+p", "'import", "enter", "'~/more.csv", "enter")
        await screen.shows("more.csv: 1 new")


async def test_tab_completes_the_path_to_import(reader):
    Path("lists").mkdir()
    for name in ("gannets.csv", "gulls [2].csv", ".hidden"):
        Path("lists", name).write_text("title,year\nGannets at Sea,2020\n")
    async with reader() as screen:
        await screen.press("ctrl+p", "'import", "enter", "'nothing/x", "tab")
        assert "No name starts so." in screen.text
        await screen.press("ctrl+u", "'li", "tab", "tab")
        assert "lists/g " in screen.text
        assert "gannets.csv   gulls [2].csv" in screen.text
        await screen.press("u", "tab", "enter")
        await screen.shows("gulls [2].csv: 1 new")


@pytest.mark.parametrize(("key", "opens"), [("f2", True), ("ctrl+p", False), (":", False)])
async def test_the_palette_opens_from_the_filter_by_its_own_key_unless_that_types(reader, key, opens):
    async with reader(settings="[keys]\npalette = ['f2', ':']") as screen:
        await screen.press("/", key)
        assert ("type to narrow" in screen.text) == opens


async def test_the_panes_follow_each_resize(reader):
    async with reader(size=(160, 45)) as screen:
        for size, stacked in (((80, 24), True), ((160, 45), False)):
            await screen.pilot.resize_terminal(*size)
            await screen.pilot.pause()
            assert ("\n─ unread" in screen.text) == stacked


@pytest.mark.parametrize("key", ["f1", "backspace", "escape"])
async def test_help_closes_by_the_users_keys_too(reader, key):
    async with reader(settings="[keys]\nhelp = 'f1'\nback = 'ctrl+h'") as screen:
        await screen.press("f1")
        assert "Back one level" in screen.text
        await screen.press(key)
        assert "Back one level" not in screen.text


async def test_every_action_runs_with_no_rows(reader):
    async with reader() as screen:
        await screen.press("/", "'zzzz", "enter")
        for name in ACTIONS.keys() - {"quit", "back", "suspend"}:
            screen.app.state.run(name)
            screen.app.state.enter(screen.app.state.browsing)
        await screen.press("j")
        assert "0 of 5" in screen.text


async def test_a_large_import_that_nobody_indexed_is_indexed_apart_from_the_screen(reader, folders, monkeypatch):
    monkeypatch.setattr(index, "_FEW", 1)
    async with reader() as screen:
        monkeypatch.delattr(index.Index, "_fill")
        with OpenLibrary(folders) as other:
            other.add([Listing(source="more", name="birds", headed=True, records=tuple(numbered(2)))])
        await screen.shows("7 of 7")


async def test_without_colour_the_caret_shows_in_the_reversed_bar(reader, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with reader() as screen:
        await screen.press("/", "'gull", "left")
        assert [part.text for part in screen.strips[0] if not part.style.reverse] == ["l"]
        assert not any(part.style.color or part.style.bgcolor for strip in screen.strips for part in strip)


async def test_the_export_dialog_groups_and_shortens(reader):
    async with reader([{"title": "Nests", "abstract": "Boats are slow. We propose to count by drone."}]) as screen:
        await screen.press("s", "t", "'lab", "enter", "e", "ctrl+g", "ctrl+g", "ctrl+t", "enter")
    text = Path("starred.md").read_text()
    assert ("## lab" in text, "by drone" in text, "Boats" in text) == (True, True, False)
