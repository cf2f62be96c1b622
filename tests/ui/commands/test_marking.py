from tests.examples import mark, papers, titles
from tui_reader.triage import saving


async def test_a_range_is_starred_and_tagged_each_as_one_step(reader, library):
    async with reader() as screen:
        await screen.press("j", "V", "j", "j")
        assert "3 selected" in screen.text
        await screen.press("s", "V", "k", "t", "'lab", "enter")
        assert [(paper.starred, paper.tags) for paper in papers(library)] == [
            *((False, ()), (True, ()), (True, ("lab",)), (True, ("lab",)), (False, ()))
        ]
        await screen.press("u", "u")
        assert "Undid starring 3 papers." in screen.text
    assert titles(library, "is:starred OR tag:lab") == []


async def test_very_many_marks_are_saved_apart_and_the_next_keys_wait(reader, library, monkeypatch):
    monkeypatch.setattr(saving, "_AT_ONCE", 2)
    async with reader() as screen:
        await screen.press("v", "A", "r", "s")
        await screen.shows("5 of 5 · unread only · 5 read · 1 starred")
        assert library.suggestions.taste().passed == ()
        await screen.press("u", "u")
        await screen.shows("0 read · 0 starred")
        await screen.press("U")
        await screen.shows("5 read · 0 starred")


async def test_tab_completes_a_tag(reader, library):
    async with reader() as screen:
        mark(library, "puffin", tag=["reading group", "review", "cite"])
        await screen.press("t", "'C", "tab", "'r", "tab")
        assert "reading group   review" in screen.text
        await screen.press("a", "tab", "enter")
    assert papers(library)[0].tags == ("cite", "reading group")


async def test_a_click_on_a_sign_is_about_its_row_alone(reader, library):
    async with reader() as screen:
        await screen.press("A")
        await screen.click("    Cable Sway")
    assert titles(library, "is:starred") == ["Cable Sway under Wind"]


async def test_mark_all_keeps_to_a_selection_and_otherwise_passes_over_later(reader, library):
    async with reader() as screen:
        await screen.press("l", "V", "j", "R", "y")
        assert [paper.read for paper in papers(library)] == [False, True, True, False, False]
        await screen.press("R", "y")
    assert titles(library, "is:unread") == ["Counting Gulls from Drones"]
