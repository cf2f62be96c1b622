"""What only separate processes show."""

import subprocess
import sys

import pytest

from tests.examples import add, numbered, titles
from tests.terminal import PROGRAM, Terminal

HEAVY = {"numpy", "scipy", "sklearn", "httpx", "rapidfuzz", "bibtexparser", "python_calamine", "pylatexenc", "filelock"}
WATCHED = """
import atexit, pathlib, sys
atexit.register(lambda: pathlib.Path("loaded").write_text(" ".join(sys.modules)))
from tui_reader.cli import main
main()
"""


def loaded(tmp_path):
    return {name.partition(".")[0] for name in (tmp_path / "loaded").read_text().split()}


@pytest.mark.parametrize("arguments", ["--version", "list seabirds", "mark --query seabirds --star", "export", "lists"])
def test_commands_load_nothing_heavy(ids, tmp_path, arguments):
    subprocess.run([sys.executable, "-c", WATCHED, *arguments.split()], check=True)
    assert loaded(tmp_path) & (HEAVY - {"rapidfuzz"} | {"textual", "rich"}) == set()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_the_screen_starts_with_nothing_heavy(ids, tmp_path):
    with Terminal([sys.executable, "-c", WATCHED]) as terminal:
        terminal.wait_for("5 of 5")
        terminal.type("q")
        assert terminal.exit_code() == 0
    assert loaded(tmp_path) & (HEAVY | {"textual", "click"}) == {"textual"}


def test_a_reader_that_stops_early_is_no_failure(library):
    add(library, *numbered(500))
    with subprocess.Popen([*PROGRAM, "list", "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_parallel_writers_all_land(ids, library):
    writers = [subprocess.Popen([*PROGRAM, "mark", paper, "--star"]) for paper in ids]
    assert [writer.wait() for writer in writers] == [0] * 5
    assert len(titles(library, "is:starred")) == 5


@pytest.mark.parametrize(("moment", "count"), [("Saving papers", 5), ("Indexing", 6)])
def test_a_killed_import_is_all_or_nothing(ids, library, moment, count):
    script = f"""
import os
from tui_reader.folders import Folders
from tui_reader.library import OpenLibrary
library = OpenLibrary(Folders.find(), lambda task, *_: task == {moment!r} and os._exit(9))
library.add(library.sources.read("-"))
library.refresh()
"""
    assert subprocess.run([sys.executable, "-c", script], input=b'{"title": "Gannets at Sea"}').returncode == 9
    assert (len(titles(library)), len(titles(library, "gannets"))) == (count, count - 5)
