from tests.examples import papers, titles

BIRDS, BRIDGES = "nesting seabirds", "steel bridges"


def described(library):
    return [interest.description for interest in library.interests.all()]


async def test_f_asks_for_interests_which_then_take_turns_and_keep_their_stars(reader, library):
    async with reader() as screen:
        await screen.press("f", f"'{BIRDS}", "enter", f"'{BRIDGES}", "enter", "enter")
        birds, bridges = (interest.name for interest in library.interests.all())
        await screen.shows(f"For   {birds}")
        await screen.press("s", "space")
        await screen.shows(f"For   {bridges}")
        await screen.press("s", "i")
        await screen.shows("last star just now")
    stars = {paper.record.venue: paper.mark("interest") for paper in papers(library, "is:starred")}
    assert stars == {"BirdConf": birds, "BridgeConf": bridges}


async def test_a_filter_is_kept_as_an_interest_and_undo_takes_each_change_back(reader, library):
    async with reader() as screen:
        await screen.press("/", f"'{BIRDS} year:2026", "enter", "I", "I")
        assert described(library) == [BIRDS]
        await screen.press("i", "e", "' and puffins", "enter", "r", "ctrl+u", "'birds", "enter")
        assert library.interests.all()[0][:2] == ("birds", f"{BIRDS} and puffins")
        await screen.press("d")
        assert described(library) == []
        await screen.press("u", "u", "u")
        assert described(library) == [BIRDS]
        await screen.press("u")
        assert described(library) == []
        await screen.press("U")
        assert described(library) == [BIRDS]


async def test_one_interest_alone_and_a_star_moved_to_another(reader, library):
    library.interests.add("birds", BIRDS)
    library.interests.add("my bridges", BRIDGES)
    async with reader() as screen:
        await screen.press("i", "j", "enter", "s")
        await screen.shows("1 starred")
        assert "2 of 5" in screen.text
        await screen.run("another interest")
        await screen.press("enter")
    assert [(p.record.venue, p.mark("interest")) for p in papers(library, "is:starred")] == [("BridgeConf", "birds")]


async def test_a_sentence_shows_the_closest_papers_and_says_so(reader, library):
    async with reader() as screen:
        await screen.press("/", "'how a storm shakes the cables, and which dampers help", "enter")
        assert "closest" in screen.text
        assert "Cable Sway" in screen.current
        assert "cables" in screen.styled("bold")
        await screen.press("s", "escape")
        assert "closest" not in screen.text
    assert titles(library, "is:starred") == ["Cable Sway under Wind"]


async def test_the_status_line_says_how_the_filter_was_read(reader):
    async with reader(settings="[synonyms]\nuav = 'drone'", size=(80, 24)) as screen:
        await screen.press("/", "'uav")
        assert "1 of 5 · uav = drone" in screen.text
        await screen.press("ctrl+u", "'intitle:gull")
        assert "Use title:" in screen.text


async def test_pasted_lines_are_an_interest_each(reader, library):
    async with reader() as screen:
        await screen.press("f")
        await screen.paste(f"{BIRDS}\r\n{BRIDGES}\r\n")
    assert described(library) == [BIRDS, BRIDGES]


async def test_the_rows_follow_a_change_of_their_interest_and_undo_passes_over_anothers(reader, library):
    library.interests.add("mine", BIRDS)
    async with reader() as screen:
        await screen.press("i", "enter")
        await screen.shows("For   mine")
        await screen.press("i", "e", "ctrl+u", f"'{BRIDGES}", "enter", "r", "'2", "enter", "escape")
        await screen.shows("For   mine2")
        assert "2 of 5" in screen.text
        library.interests.remove("mine2")
        await screen.press("u")
        assert "Passed over renaming" in screen.text
