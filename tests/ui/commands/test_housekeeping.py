from tests.examples import BIRDS_AND_BRIDGES, add, numbered, papers, titles

TITLES = [row["title"] for row in BIRDS_AND_BRIDGES]


async def test_an_edit_shows_at_once_and_is_undone_after_a_later_mark(reader, library):
    async with reader() as screen:
        await screen.run("edit the title")
        await screen.press("enter", "ctrl+u", "'Gull Census", "enter", "s")
        assert screen.current.startswith("▌★   Gull Census")
        await screen.press("u", "u")
        assert screen.current.startswith("▌    Counting Gulls")
        await screen.press("U")
    assert titles(library, "census") == ["Gull Census"]


async def test_a_star_is_undone_after_an_undone_removal(reader, library):
    async with reader() as screen:
        await screen.press("j", "s")
        await screen.run("remove from")
        await screen.press("y")
        assert "4 of 4" in screen.text
        assert "Puffin" in screen.current
        await screen.press("u")
        assert screen.current.startswith("▌★   Fatigue")
        await screen.press("u")
        assert screen.current.startswith("▌    Fatigue")
    assert titles(library) == TITLES


async def test_papers_are_merged_their_sources_read_and_split_again(reader, library):
    async with reader() as screen:
        await screen.press("V", "j")
        await screen.run("merge")
        await screen.press("y")
        assert "2 sources" in screen.text
        await screen.click("2 sources")
        assert "Strain gauges on steel" in screen.text
        await screen.press("escape")
        await screen.run("split")
        assert sorted(titles(library)) == sorted(TITLES)
        await screen.press("u")
        assert "4 of 4" in screen.text


async def test_a_renamed_list_stays_open(reader, library):
    add(library, *numbered(2))
    async with reader() as screen:
        await screen.press("L", "'birds", "enter")
        await screen.run("rename this")
        await screen.press("'!", "enter")
        assert "birds! · 5 of 5" in screen.text
        await screen.press("u")
        assert "birds · 5 of 5" in screen.text


async def test_the_latest_import_is_shown_and_taken_back(reader, library):
    add(library, *numbered(2))
    async with reader() as screen:
        await screen.run("what each import")
        assert "5 new" in screen.text
        await screen.press("escape")
        await screen.run("take back the latest")
        await screen.press("y")
        assert len(papers(library)) == 2
        await screen.press("u")
        assert "7 of 7" in screen.text


async def test_only_the_import_that_was_named_is_taken_back(reader, library):
    async with reader() as screen:
        await screen.run("take back the latest")
        add(library, *numbered(2))
        await screen.press("y")
    assert len(papers(library)) == 7
