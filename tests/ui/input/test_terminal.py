"""The real program in a real terminal."""

import os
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
        terminal.type(" s/nothing\x15seabrids\rjs")
        terminal.wait_for("3 of 5.*2 starred")
        terminal.type("n\r?")  # by the frame after next, the place has been written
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
    assert min(map(int, re.findall(rb"48;2;(\d+);", terminal.raw))) > 200


def test_piped_papers_open_the_screen(file):
    with Path(file).open() as piped, Terminal([*PROGRAM, "-"], stdin=piped) as terminal:
        terminal.wait_for("5 of 5")
        terminal.type("s")
        terminal.wait_for("1 starred")


def test_a_first_run_opens_the_sample_and_an_import_replaces_it(file, library):
    with Terminal(PROGRAM) as terminal:
        terminal.wait_for("Sample · 55 of 55")
        terminal.type(f"sigulls\r\x1b[27u\x1b[27u\x10import a\r{file}\r")
        terminal.wait_for("birds · 5 of 5 · 0 read · 0 starred")
        terminal.type("q")
        assert terminal.exit_code() == 0
    assert len(papers(library)) == 5
    assert [interest.description for interest in library.interests.all()] == ["gulls"]


def test_anothers_mark_shows_without_a_key(file, library):
    with Terminal([*PROGRAM, file]) as terminal:
        terminal.wait_for("5 of 5")
        mark(library, "puffin", starred=True)
        terminal.wait_for("★   Tracking Puffin")


@pytest.mark.parametrize("name", ["SIGHUP", "SIGQUIT", "SIGINT"])
def test_a_signal_leaves_the_terminal_as_it_was(file, name):
    with Terminal([*PROGRAM, file]) as terminal:
        terminal.wait_for("5 of 5")
        assert not terminal.echoes
        terminal.process.send_signal(getattr(signal, name))
        assert terminal.exit_code() == 0
        assert LEAVES_THE_SCREEN in terminal.raw
        assert terminal.echoes


def test_ctrl_z_gives_the_terminal_back_and_the_note_goes_on_afterwards(file, library):
    with Terminal([*PROGRAM, file]) as terminal:
        terminal.wait_for("5 of 5")
        terminal.type("nso")
        terminal.wait_for("✎ so")
        terminal.type("\x1a")
        assert os.WIFSTOPPED(os.waitpid(terminal.process.pid, os.WUNTRACED)[1])
        assert terminal.echoes
        terminal.draw(terminal.read(1) + b"\x1b[2J")
        terminal.process.send_signal(signal.SIGCONT)
        terminal.wait_for("✎ so")
        terminal.type("lid")
        terminal.wait_for("✎ solid")


def test_it_draws_with_stderr_redirected(file):
    with Terminal(["sh", "-c", 'exec "$@" 2>log', "sh", *PROGRAM, file]) as terminal:
        terminal.wait_for("5 of 5")
    assert "\x1b" not in Path("log").read_text()


def test_the_mouse_stars_the_row_that_it_is_on_and_the_wheel_moves(file, library):
    with Terminal([*PROGRAM, file]) as terminal:
        terminal.wait_for("5 of 5")
        terminal.type("\x1b[<0;2;3M\x1b[<0;2;3m\x1b[<65;9;3M")
        terminal.wait_for("▌    Tracking")
    assert titles(library, "is:starred") == ["Fatigue in Steel Bridges"]
