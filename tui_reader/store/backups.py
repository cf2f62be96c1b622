"""Rotating copies of the database, and the way back from one."""

import os
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tui_reader.errors import PaperTuiError
from tui_reader.paper import NOTE, READ, STARRED, Progress, no_progress
from tui_reader.store import schema
from tui_reader.text.wording import count

_KEPT = 3  # for each reason, so that daily copies never push out the one made before a removal
_MARKS = "SELECT name, count(*) FROM marks JOIN papers ON number = paper WHERE current AND value != '' GROUP BY name"
_PAGES = 1000  # copied between two reports of progress
_STAMP = "%Y%m%dT%H%M%S.%fZ"
_DAY = 24 * 60 * 60


def folder(database: Path) -> Path:
    return database.parent / "backups"


def existing(database: Path, reason: str = "*") -> list[Path]:
    """The backups, newest first."""
    return sorted(folder(database).glob(f"*-{reason}.sqlite"), reverse=True)


def is_due(database: Path) -> bool:
    is_recent = any(abs(time.time() - path.stat().st_mtime) < _DAY for path in existing(database, "daily"))
    return not is_recent and os.access(database.parent, os.W_OK)


def make(connection: sqlite3.Connection, database: Path, reason: str, progress: Progress = no_progress) -> Path:
    folder(database).mkdir(exist_ok=True)
    path = folder(database) / f"{_next_stamp(database)}-{reason}.sqlite"
    partial = path.with_suffix(f".partial-{os.getpid()}")
    try:
        with closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            connection.backup(
                copy, pages=_PAGES, progress=lambda _, left, total: progress("Backing up", total - left, total)
            )
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, which can be copied as it is
            if (verdict := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise PaperTuiError(f"{database} is damaged ({verdict}). `paper-tui restore` lists the backups.")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    abandoned = [old for old in folder(database).glob("*.partial*") if time.time() - old.stat().st_mtime > _DAY]
    # What a restore sets aside may be the only copy of the newest marks.
    surplus = [] if reason == "restore" else [old for old in existing(database, reason) if old != path][_KEPT - 1 :]
    for old in surplus + abandoned:
        old.unlink(missing_ok=True)
    return path


def restore(backup: Path, database: Path, progress: Progress = no_progress) -> Path | None:
    """Put the backup in the database's place. Returns where the file that was there has been kept."""
    try:
        with _reading(backup) as source:
            _check(source, backup)
            database.parent.mkdir(parents=True, exist_ok=True)
            # An open screen reads what is put there at once, so that must be in the present format.
            with closing(schema.upgraded_copy(source, progress)) as copy:
                kept = _set_aside(database) if database.exists() else None
                with closing(sqlite3.connect(database, timeout=60)) as target:
                    target.execute("PRAGMA fullfsync = ON")
                    copy.backup(target)  # through SQLite, so that the screen sees it as any other write
            return kept
    except (sqlite3.Error, OSError) as error:
        raise PaperTuiError(f"{backup} could not be restored: {error}.") from error


def contents(backup: Path) -> str:
    """What helps to choose among backups."""
    try:
        with _reading(backup) as source:
            [[papers]] = source.execute("SELECT count(*) FROM papers WHERE current = number")
            marks = Counter(dict(source.execute(_MARKS)))
    except sqlite3.Error:
        return "can't be read"
    return f"{count(papers, 'paper')}, {marks[READ]:,} read, {marks[STARRED]:,} starred, {count(marks[NOTE], 'note')}"


def _reading(backup: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{backup.absolute().as_uri()}?mode=ro", uri=True))


def _check(source: sqlite3.Connection, backup: Path) -> None:
    def pragma(name: str) -> object:
        return source.execute(f"PRAGMA {name}").fetchone()[0]

    if pragma("application_id") != schema.APPLICATION_ID or pragma("quick_check") != "ok":
        raise PaperTuiError(f"{backup} is damaged or not a paper-tui library. Nothing was changed.")
    if pragma("user_version") not in range(len(schema.MIGRATIONS) + 1):
        raise PaperTuiError(f"{backup} was written by a newer release of paper-tui. Upgrade to restore it.")


def _set_aside(database: Path) -> Path:
    """Copy a sound database. Move a damaged one, with its log, to where no rotation removes it."""
    try:
        with closing(sqlite3.connect(database, timeout=60)) as connection:
            return make(connection, database, "restore")
    except (sqlite3.DatabaseError, PaperTuiError) as error:
        if isinstance(error, sqlite3.OperationalError):  # a full disk or a lock, not damage
            raise
    kept = database.with_name(f"{database.name}.damaged-{datetime.now(UTC):{_STAMP}}")
    for ending in ("-wal", "-shm", ""):
        if os.path.lexists(f"{database}{ending}"):
            Path(f"{database}{ending}").rename(f"{kept}{ending}")
    return kept


def _next_stamp(database: Path) -> str:
    """The time, or just after the newest backup's if the clock has been set back, so that names keep their order."""
    times = [datetime.fromtimestamp(time.time(), UTC)]
    for path in existing(database):
        with suppress(ValueError, OverflowError):
            made = datetime.strptime(path.name.partition("-")[0], _STAMP).replace(tzinfo=UTC)
            times.append(made + timedelta(microseconds=1))
    return max(times).strftime(_STAMP)
