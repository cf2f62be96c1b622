from tests.examples import mark


async def test_the_filter_remembers_earlier_queries_between_runs(reader):
    async with reader() as screen:
        for query in ("'gull", "'steel", "'puffin"):
            await screen.press("/", query, "enter", "escape")
    async with reader() as screen:
        await screen.press("/", "up", "up")
        assert "/ steel" in screen.text
        await screen.press("ctrl+u", "'gu", "ctrl+r")
        assert "/ gull" in screen.text


async def test_topics_group_what_is_shown_and_one_stays_chosen_after_a_restart(reader, library):
    async with reader() as screen:
        mark(library, "steel", starred=True)
        await screen.press("v", "v", "T")
        await screen.shows("2 ★")
        await screen.press("enter")
        status = screen.text.splitlines()[-2]
        assert "2 of 5" in status
    async with reader() as screen:
        assert screen.text.splitlines()[-2] == status
        await screen.press("escape")
        assert "birds · 2 of 5 · starred only" in screen.text


async def test_keys_wait_for_similar_papers_and_the_way_back_survives_a_restart(reader, library):
    async with reader() as screen:
        await screen.press("/", "'girders", "enter", "m", "s")
        await screen.shows("▌★   Cable Sway")
    async with reader() as screen:
        assert "like Fatigue" in screen.text
        await screen.press("escape")
        assert "/ girders" in screen.text
