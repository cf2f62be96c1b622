import pytest

from tui_reader.ui import desktop

IDEA = "We propose to count nests from the shadows that they cast."
LONG = {"title": "Nests", "abstract": "Colonies of seabirds are hard to count from a boat. " * 28 + f"{IDEA} Finis."}


@pytest.mark.parametrize("colourless", [False, True])
async def test_the_key_sentence_stands_out_and_is_in_view_however_far_down(reader, monkeypatch, colourless):
    if colourless:
        monkeypatch.setenv("NO_COLOR", "1")
    async with reader([LONG], size=(80, 24)) as screen:
        assert IDEA in screen.styled("bold")
        assert "Finis" not in screen.text
        await screen.press("J")
        assert "Finis" in screen.text


async def test_a_setting_turns_the_key_sentence_off(reader):
    async with reader([LONG], size=(160, 45), settings="key_sentence = false") as screen:
        assert "shadows" in screen.text
        assert "shadows" not in screen.styled("bold")


async def test_the_abstract_takes_the_whole_screen_and_the_keys_go_on(reader):
    async with reader(size=(80, 24)) as screen:
        await screen.press("z", "space", "s")
        assert "★ starred" in screen.text
        assert "Strain gauges" in screen.text
        assert "Counting Gulls" not in screen.text
        await screen.press("escape")
        assert screen.current.startswith("▌★   Fatigue")


async def test_time_and_place_stand_above_the_abstract_in_the_users_zone(reader):
    slot = {"session": "Poster Session 1", "starttime": "2026-12-10T11:00:00-08:00", "poster_position": "#12"}
    async with reader([LONG | slot], size=(160, 45), settings="timezone = 'Europe/Paris'") as screen:
        assert "20:00" in screen.text.partition("Colonies of")[0]


async def test_keys_open_the_pdf_and_the_code_or_say_that_there_is_none(reader, monkeypatch):
    monkeypatch.setattr(desktop, "_open", (opened := []).append)
    links = {"pdf": "https://example.org/a.pdf", "code": "https://github.com/example/nests"}
    async with reader([LONG | links, {"title": "Terns", "year": 2020}]) as screen:
        await screen.press("p", "c", "j", "c")
        assert "No code is known" in screen.text
    assert opened == list(links.values())
