import sqlite3
import sys
from contextlib import closing

import pytest

from tests.examples import add, mark, numbered, papers, titles
from tui_reader.errors import PaperTuiError
from tui_reader.library import OpenLibrary
from tui_reader.paper import ON, STARRED
from tui_reader.store import backups, schema
from tui_reader.store.marks import Change


def run(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def stored(folders):
    """The path of a closed library with one star."""
    with OpenLibrary(folders) as library:
        add(library, *numbered(3))
        mark(library, "title:2", starred=True)
    return folders.database


def stars(folders):
    with OpenLibrary(folders) as library:
        return titles(library, "is:starred")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: run(path, "PRAGMA user_version = 99"), "newer release"),
        (lambda path: run(path, "PRAGMA application_id = 7"), "not a paper-tui library"),
        (lambda path: path.write_bytes(b"rubbish " * 999), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
    ],
)
def test_a_file_that_is_not_ours_to_write_is_named_and_left(folders, stored, spoil, message):
    spoil(stored)
    before = stored.read_bytes()
    with pytest.raises(PaperTuiError, match=rf"library\.sqlite.* {message}"):
        stars(folders)
    assert stored.read_bytes() == before


def test_a_migration_follows_a_backup(folders, stored, monkeypatch):
    version = len(schema.MIGRATIONS)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, lambda db, _: db.execute("CREATE TABLE new (x)")])
    assert stars(folders) == ["Paper 2"]
    [backup] = backups.existing(stored, "upgrade")
    assert [run(path, "PRAGMA user_version") for path in (backup, stored)] == [[(version,)], [(version + 1,)]]


def test_a_failed_migration_changes_nothing(folders, stored, monkeypatch):
    def faulty(connection, _):
        connection.execute("DELETE FROM marks")
        connection.execute("SELECT * FROM nowhere")

    with monkeypatch.context() as patch, pytest.raises(PaperTuiError, match="nowhere"):
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, faulty])
        stars(folders)
    assert stars(folders) == ["Paper 2"]


@pytest.mark.parametrize(("limit", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "readonly")])
def test_a_mark_that_cannot_be_written_does_not_look_saved(library, limit, cause):
    add(library, *numbered(1))
    library.database.run(f"PRAGMA {limit}")
    with pytest.raises(PaperTuiError, match=f"Nothing was saved: .*{cause}"):
        mark(library, "", starred=True, note="long " * 9999)
    assert not library.held(STARRED)
    assert papers(library)[0].marks == ()


def test_a_folder_that_cannot_be_made_is_named(folders, home):
    home.write_text("a file")
    with pytest.raises(PaperTuiError, match=r"library\.sqlite and its folder"):
        OpenLibrary(folders)


def test_backups_rotate_for_each_reason(library):
    add(library, *numbered(1), name="Kept")
    mark(library, "", starred=True)
    for _ in range(5):
        library.back_up_daily()
        add(library, *numbered(2))
        library.remove_list("Main")
    add(library, *numbered(1), marks=True)
    reasons = [path.stem.rpartition("-")[2] for path in backups.existing(library.folders.database)]
    assert reasons == ["marks", "removal", "removal", "removal", "daily"]


def test_a_backup_made_after_the_clock_was_set_back_is_kept_as_the_newest(library, monkeypatch):
    add(library, *numbered(1))
    mark(library, "", starred=True)
    earlier = [library.database.back_up("daily") for _ in range(3)]
    assert not library.backup_is_due
    monkeypatch.setattr("time.time", lambda: 1e9)
    assert library.backup_is_due
    later = [library.database.back_up("daily") for _ in range(2)]
    assert backups.existing(library.folders.database) == [*later[::-1], earlier[-1]]


def test_a_commit_is_flushed_through_the_drives_cache(library):
    assert [library.database.value(f"PRAGMA {name}") for name in ("synchronous", "fullfsync")] == [2, 1]


def test_a_restore_brings_back_a_removed_list_under_an_open_library(library, folders):
    add(library, *numbered(2))
    library.remove_list("Main")
    add(library, *numbered(1, start=7), name="Later")
    kept = backups.restore(backups.existing(folders.database)[0], folders.database)
    assert titles(library, "paper") == ["Paper 1", "Paper 2"]
    backups.restore(kept, folders.database)
    assert titles(library, "paper") == ["Paper 7"]


def test_a_restore_keeps_the_damaged_file(folders, stored):
    with OpenLibrary(folders) as library:
        library.back_up_daily()
    stored.write_bytes(b"rubbish " * 999)
    kept = backups.restore(backups.existing(stored)[0], stored)
    assert kept.read_bytes() == b"rubbish " * 999
    assert stars(folders) == ["Paper 2"]


def test_an_emptied_file_is_not_taken_for_a_new_library(folders, stored):
    with OpenLibrary(folders) as library:
        library.back_up_daily()
    stored.write_bytes(b"")
    with pytest.raises(PaperTuiError, match="it is empty"):
        OpenLibrary(folders)


def test_a_damaged_backup_is_refused(folders, stored, tmp_path):
    (bad := tmp_path / "bad.sqlite").write_bytes(b"rubbish " * 999)
    with pytest.raises(PaperTuiError, match=r"bad\.sqlite"):
        backups.restore(bad, stored)
    assert stars(folders) == ["Paper 2"]


def test_a_library_in_a_read_only_folder_can_be_read(folders, stored, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)  # the tests may run as root, whom no permission stops
    with OpenLibrary(folders) as library:
        assert titles(library, "is:starred") == ["Paper 2"]
        library.back_up_daily()
        assert list(stored.parent.iterdir()) == [stored]
        with pytest.raises(PaperTuiError, match="Nothing was saved"):
            mark(library, "", starred=True)


def test_a_sort_just_after_a_restore_leaves_out_the_papers_that_went(library):
    add(library, *numbered(1))
    library.back_up("daily")
    add(library, *numbered(2))
    assert list(library.queries.scope().numbers) == [1, 2]
    backups.restore(backups.existing(library.folders.database)[0], library.folders.database)
    assert [paper.title for paper in library.papers(library.queries.scope("", "title").numbers)] == ["Paper 1"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not move an open file")
def test_no_mark_goes_to_a_file_that_has_been_set_aside(folders, stored):
    with OpenLibrary(folders) as library:
        library.back_up("daily")
        for path in folders.data.glob("library.sqlite*"):
            path.rename(f"{path}.old")
        for _ in ("while it is missing", "and once it is replaced"):
            with pytest.raises(PaperTuiError, match=r"Nothing was saved.*replaced"):
                library.mark([Change(1, STARRED, ON)])
            backups.restore(backups.existing(stored, "daily")[0], stored)
        mark(library, "title:3", starred=True)
    assert stars(folders) == ["Paper 2", "Paper 3"]


def test_marks_are_taken_once_the_folder_can_be_written(folders, stored, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)
    with OpenLibrary(folders) as library:
        with pytest.raises(PaperTuiError, match="Nothing was saved"):
            mark(library, "title:3", starred=True)
        monkeypatch.setattr("os.access", lambda *_: True)
        mark(library, "title:3", starred=True)
    assert stars(folders) == ["Paper 2", "Paper 3"]


def test_trying_one_backup_after_another_never_drops_the_newest_marks(folders, stored):
    with OpenLibrary(folders) as library:
        library.back_up("daily")
        mark(library, "title:1", note="Weeks of work", read=True)
    [daily] = backups.existing(stored)
    first, *_ = (backups.restore(daily, stored) for _ in range(5))
    assert backups.contents(first) == "3 papers, 1 read, 1 starred, 1 note"
    assert backups.contents(daily) == "3 papers, 0 read, 1 starred, 0 notes"
    daily.write_text("rubbish")
    assert backups.contents(daily) == "can't be read"
