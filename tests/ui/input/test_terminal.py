"""The real program in a real terminal."""

import re
import signal
import sys
from pathlib import Path

import pytest

from tests.examples import BIRDS_AND_BRIDGES, jsonl, mark, papers, titles
from tests.terminal import PROGRAM, Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
LEAVES_THE_SCREEN = b"\x1b[?1049l"


@pytest.fixture
def file():
    return jsonl("birds.jsonl", BIRDS_AND_BRIDGES)


def test_keys_typed_ahead_survive_a_kill_and_the_next_run_exports_them(file, library):
    with Terminal([*PROGRAM, file]) as terminal:
        terminal.wait_for("5 of 5")
        terminal.type(" s/nothing\x1b/seabrids\rjs")
        terminal.wait_for("3 of 5.*2 starred")
        terminal.type("n\x1b?")  # by the frame after next, the place has been written
        terminal.wait_for("Help")
    assert titles(library, "is:starred") == ["Fatigue in Steel Bridges", titles(library, "seabrids")[1]]
    with Terminal(PROGRAM) as terminal:
        terminal.wait_for("★ starred")
        assert "/ seabrids" in terminal.text
        terminal.type("e\rq")
        assert terminal.exit_code() == 0
    assert "Fatigue in Steel Bridges" in Path("starred.md").read_text()


@pytest.mark.parametrize("ending", ["ctrl+c", "closed", "terminated"])
def test_a_half_typed_note_survives(file, library, ending):
    with Terminal([*PROGRAM, file]) as terminal:
        terminal.wait_for("5 of 5")
        terminal.type("nHalf a 想法")
        terminal.wait_for("Half a 想法")
        if ending == "closed":
            terminal.hang_up()
            assert terminal.process.wait(60) in (0, -signal.SIGHUP)
        else:
            terminal.type("\x03") if ending == "ctrl+c" else terminal.process.terminate()
            assert terminal.exit_code() == 0
            assert LEAVES_THE_SCREEN in terminal.raw
    assert papers(library)[0].note == "Half a 想法"


def test_no_colour_but_the_themes_is_ever_painted(file, folders):
    folders.config.mkdir(parents=True)
    folders.settings.write_text("theme = 'paper-light'")
    with Terminal(["env", "COLORTERM=truecolor", *PROGRAM, file]) as terminal:
        terminal.wait_for("5 of 5")
        terminal.type("?")
        terminal.wait_for("Help")
    assert min(map(int, re.findall(rb"48;2;(\d+)", terminal.raw))) > 200


def test_piped_papers_open_the_screen(file):
    with Path(file).open() as piped, Terminal([*PROGRAM, "-"], stdin=piped) as terminal:
        terminal.wait_for("5 of 5")
        terminal.type("s")
        terminal.wait_for("1 starred")


def test_a_first_run_opens_the_sample_and_an_import_replaces_it(file, library):
    with Terminal(PROGRAM) as terminal:
        terminal.wait_for("Sample · 55 of 55")
        terminal.type(f"s\x10import\r{file}\r")
        terminal.wait_for("birds · 5 of 5 · 0 read · 0 starred")
        terminal.type("q")
        assert terminal.exit_code() == 0
    assert len(papers(library)) == 5


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("\x1b", ["escape"]),
        ("\x1bf", ["alt+f"]),
        ("\x1b /", ["escape", "space", "slash"]),
        ("\x1b\x1b[Aj", ["escape", "up", "j"]),
        ("\x1b[200~s\x1bq\x1b[201~j", [None, "j"]),
    ],
)
def test_escape_is_neither_late_nor_lost(typed, keys):
    from tui_reader.ui.input.terminal import Keyboard

    assert [getattr(event, "key", None) for event in Keyboard().feed(typed)] == keys


def test_anothers_mark_shows_without_a_key(file, library):
    with Terminal([*PROGRAM, file]) as terminal:
        terminal.wait_for("5 of 5")
        mark(library, "puffin", starred=True)
        terminal.wait_for("★   Tracking Puffin")
