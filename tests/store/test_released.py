"""Libraries and exports as each format first wrote them. Run as a module, this adds those of the present format."""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.examples import add, mark, papers, titles
from tui_reader.errors import PaperTuiError
from tui_reader.folders import Folders
from tui_reader.formats import writers
from tui_reader.library import OpenLibrary
from tui_reader.paper import INTEREST, Name, Record, Slot
from tui_reader.store import backups, schema
from tui_reader.store.importing import Options
from tui_reader.store.marks import Change
from tui_reader.triage.saved_state import Place, SavedState

RELEASED = Path(__file__).parent / "released"
FORMATS = sorted(RELEASED.glob("format-*"))

BARE = (
    "We introduce TideNet, a network that gives every harbour a six-hour view of the water level. It blends buoy "
    "readings with a coarse ocean model, and its error of $O(1/\\sqrt{n})$ shrinks quickly as buoys are added. Over "
    "five winters it gave a better warning of extreme surges than the best available physical forecast."
)
BIRDS = (
    Record(
        title="Counting Gulls from Drones", abstract="A detector counts **nesting** seabirds.",
        authors=("A. Tern", "张三"), keywords=("ecology",),
        venue="BirdConf", year=2026, type="Oral", status="accepted", url="https://example.org/g",
        pdf="https://example.org/g.pdf", doi="10.1/g", openreview="aB3dE5fG7h",
        bibtex="@misc{gulls, title = {Counting Gulls from Drones}}",
        slots=(Slot("Oral", "Birds 1", "2026-12-10T11:00:00-08:00", "2026-12-10T11:20:00-08:00", "Hall C", "12"),),
    ),
    Record(abstract=BARE),
    Record(title="Puffin Burrows", status="rejected"),
    Record(title="Gulls by Drone", arxiv="2601.00001"),
)  # fmt: skip

TWINS = " ".join(f"Wall {n} was searched for small green plants." for n in range(8))
LICHENS = Record(
    title="Likens", authors=("C. Crust",), names=(Name("Crust", "C."),), published="2026-01-02",
    code="https://example.org/c", comment="9 pages", volume="3", issue="1", pages="5-9",
)  # fmt: skip


def keep_house(library):
    """What format 1 could not hold."""
    [ferns], [lichens], [weeds] = (library.queries.search(f"title:{w}").numbers for w in ("ferns", "likens", "weeds"))
    library.housekeeping.split(ferns)
    library.housekeeping.edit(lichens, title="Lichens", year="2025")
    library.housekeeping.remove([weeds])
    library.interests.add("seabirds", "Counting seabirds from the air")
    library.mark([Change(1, INTEREST, "seabirds")])
    library.following.follow(["arxiv", "q-bio.PE"])


def write_release(folder):
    with tempfile.TemporaryDirectory() as home:
        with OpenLibrary(Folders.find(home)) as library:
            add(library, *BIRDS, name="Birds")
            add(library, Record(title="Steel Bridges"), Record(title="Cable Sway"), name="Removed")
            mark(library, "counting", starred=True, tag=["lab", "old"], note="Two\nlines, 看看")
            mark(library, "counting", untag=["old"])
            mark(library, "tidenet", read=True)
            mark(library, "puffin", read=True, bulk=True)
            mark(library, "steel", tag=["later"])
            ids = {paper.id: paper.title for paper in papers(library)}
            add(library, Record(title="Gulls by Drone", doi="10.1/g", arxiv="2601.00001"), name="Preprints")
            library.remove_list("Removed")
            twins = (Record(title=title, abstract=TWINS, authors=("B. Frond",)) for title in ("Ferns", "Mosses"))
            add(library, *twins, LICHENS, Record(title="Weeds"), name="Birds", source="/plants.json", headed=True)
            keep_house(library)
            folder.mkdir(parents=True)
            (folder / "export.json").write_bytes(writers.write(papers(library), "json", title=""))
            (folder / "ids.json").write_text(json.dumps({title: paper_id for paper_id, title in ids.items()}))
            SavedState(folder / "screen.json").keep_place("Birds", Place("gulls", "starred", "year", next(iter(ids))))
        shutil.copy(library.folders.database, folder)


def assert_holds(library, release):
    """How text is displayed may improve, and fields may be added."""
    now = json.loads(writers.write(papers(library), "json", title=""))
    then = json.loads((release / "export.json").read_bytes())
    for paper, expected in zip(now, then, strict=True):
        names = expected.keys() - {"title", "text"}
        assert {name: paper[name] for name in names} == {name: expected[name] for name in names}


@pytest.fixture(params=FORMATS, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def opened(release, folders):
    shutil.copytree(release, folders.data)
    with OpenLibrary(folders) as library:
        yield library


def test_the_present_format_has_its_library():
    assert RELEASED / f"format-{len(schema.MIGRATIONS)}" in FORMATS


def test_it_opens_whole(opened, release):
    assert_holds(opened, release)
    ids = json.loads((release / "ids.json").read_bytes())
    assert opened.shelf.resolve(ids["Gulls by Drone"]) == opened.shelf.resolve(ids["Counting Gulls from Drones"])
    taste = opened.suggestions.taste()
    assert (opened.lists.names(), taste.starred, taste.passed) == (["Birds", "Preprints"], (1,), (2,))
    assert SavedState(opened.folders.data / "screen.json").place("Birds")[:3] == ("gulls", "starred", "year")


def test_it_knows_its_own_papers_and_their_revisions(opened):
    assert add(opened, *BIRDS, name="Birds").new == 0
    add(opened, Record(title="TideNet", abstract=BARE.replace("five winters", "six seasons")), name="Site")
    assert titles(opened, "buoys is:read") == ["TideNet"]


@pytest.fixture
def first_format(folders):
    shutil.copytree(FORMATS[0], folders.data)
    return folders.database


def test_an_upgrade_follows_a_backup_shows_progress_and_finds_papers_by_address(folders, first_format):
    tasks = []
    with OpenLibrary(folders, lambda task, *_: tasks.append(task)) as library:
        assert library.shelf.resolve("https://example.org/g") == 1
        assert (library.shelf.new(), library.shelf.added(), library.housekeeping.history()) == (set(), {}, [])
    assert list(dict.fromkeys(tasks))[:2] == ["Backing up", "Upgrading the library"]
    [backup] = backups.existing(first_format, "upgrade")
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("PRAGMA user_version").fetchall() == [(1,)]


def test_an_earlier_format_in_a_read_only_folder_is_read_and_left_as_it_is(folders, first_format, monkeypatch):
    before = first_format.read_bytes()
    monkeypatch.setattr("os.access", lambda *_: False)
    with OpenLibrary(folders) as library:
        assert_holds(library, FORMATS[0])
        with pytest.raises(PaperTuiError, match="Nothing was saved"):
            mark(library, "puffin", starred=True)
        assert (first_format.read_bytes(), backups.existing(first_format)) == (before, [])
        monkeypatch.setattr("os.access", lambda *_: True)
        mark(library, "puffin", starred=True)
    with OpenLibrary(folders) as library:
        assert titles(library, "puffin is:starred") == ["Puffin Burrows"]


def test_it_is_restored_under_an_open_library(library, release, tmp_path):
    add(library, Record(title="Ferns"))
    backups.restore(Path(shutil.copy(release / "library.sqlite", tmp_path)), library.folders.database)
    assert_holds(library, release)


def test_papers_that_it_merged_are_split_with_their_own_ids(opened, release):
    ids = json.loads((release / "ids.json").read_bytes())
    done = opened.housekeeping.split(opened.shelf.resolve(ids["Gulls by Drone"]))
    assert [(paper.id, paper.starred) for paper in opened.papers(done.papers)] == [
        (ids["Counting Gulls from Drones"], True),
        (ids["Gulls by Drone"], False),
    ]


@pytest.mark.parametrize("release", FORMATS[1:], ids=lambda path: path.name)
def test_its_interests_follows_edits_splits_and_history_hold(opened):
    assert [interest.name for interest in opened.interests.all()] == ["seabirds"]
    assert [follow.source for follow in opened.following.all()] == ["arxiv q-bio.PE"]
    assert titles(opened, "is:new", "list") == ["Ferns", "Lichens", "Mosses"]
    again = Record(title="Mosses", abstract=TWINS, authors=("B. Frond",), year=2026), Record(title="Weeds")
    assert add(opened, *again, name="Again", revive=False).new == 0
    assert titles(opened, "list:again") == ["Mosses"]
    for _ in range(2):
        done = opened.housekeeping.undo_import()
    assert [paper.title for paper in opened.papers(done.papers)] == ["Lichens"]


def test_its_export_restores_it(library, release):
    library.add(library.sources.read(str(release / "export.json")), Options(marks=True))
    assert [paper.tags for paper in papers(library)][:4] == [("lab",), (), (), ("later",)]
    assert [paper.note for paper in papers(library, "is:starred list:preprints")] == ["Two\nlines, 看看"]


if __name__ == "__main__":
    write_release(RELEASED / f"format-{len(schema.MIGRATIONS)}")
