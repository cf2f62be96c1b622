"""Opens the database, upgrades it, and turns SQLite's failures into messages."""

import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from tui_reader.errors import PaperTuiError
from tui_reader.paper import Progress, no_progress
from tui_reader.store import backups, schema

GIVEN = "(SELECT value FROM json_each(?))"  # a set for IN, passed as one JSON array

_PATIENCE = 120  # seconds to wait for another writer; the largest imports hold the lock for a fraction of this
_MOMENT = 100  # milliseconds; several times what another process takes to commit a mark
_RESTORE = "It has been left as it is. `paper-tui restore` lists the backups that can take its place."


class Database:
    def __init__(self, path: Path, progress: Progress = no_progress) -> None:
        self.path, self._progress = path, progress
        self._connect()

    def __reduce__(self) -> tuple[object, ...]:
        """Handed to another process, it becomes that process's connection to the same file."""
        return _connected, (self.path,)

    def close(self) -> None:
        self._connection.close()

    def reconnect(self) -> bool:
        """Follow the path if another file has taken this one's place, or it has become writable. Says if it did."""
        is_replaced = _identity(self.path) not in (self._file, None)
        if is_due := is_replaced or (not self._was_writable and _is_writable(self.path)):
            self.close()
            self._connect()
        return is_due

    def is_locked(self) -> bool:
        """Whether a write would have to wait for more than a moment."""
        self.run(f"PRAGMA busy_timeout = {_MOMENT}")
        try:
            self._connection.execute("BEGIN IMMEDIATE").execute("ROLLBACK")
        except sqlite3.Error as error:
            return _code(error) == sqlite3.SQLITE_BUSY  # the write itself will report any other failure
        finally:
            self.run(f"PRAGMA busy_timeout = {_PATIENCE * 1000}")
        return False

    @property
    def is_writable(self) -> bool:
        return self._was_writable

    def define(self, name: str, function: Callable[..., Any] | None) -> None:
        """Let statements call this function, or no longer."""
        self._connection.create_function(name, -1, function)

    def run(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def insert(self, statement: str, *values: object) -> int:
        """Returns the new row's number. RETURNING would need a newer SQLite than some systems have."""
        self.run(statement, *values)
        return int(self.value("SELECT last_insert_rowid()"))

    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> int:
        """Returns how many rows it changed."""
        with self._explained():
            return self._connection.executemany(statement, rows).rowcount

    def value(self, statement: str, *values: object) -> Any:
        """The first value of the first row, or None."""
        rows = self.run(statement, *values)
        return rows[0][0] if rows else None

    def numbers(self, statement: str, *values: object) -> list[int]:
        """The column named `number`. As one JSON array it crosses into Python several times faster than as rows."""
        found: list[int] = json.loads(self.value(f"SELECT json_group_array(number) FROM ({statement})", *values))
        return found

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the writes within, on disk when the block ends, or none of them."""
        self.run("BEGIN IMMEDIATE")
        try:
            if _identity(self.path) != self._file:  # SQLite would write to a file that nobody opens again
                raise PaperTuiError(f"Nothing was saved: {self.path} has been moved, deleted or replaced.")
            yield
            self.run("COMMIT")
        except BaseException:
            self._connection.rollback()
            raise

    def back_up(self, reason: str) -> Path:
        with self._explained():
            return backups.make(self._connection, self.path, reason, self._progress)

    def _connect(self) -> None:
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(_address(self.path), timeout=_PATIENCE, isolation_level=None, uri=True)
            self._file, self._was_writable = _identity(self.path), _is_writable(self.path)
            try:
                self._prepare()
            except BaseException:
                self.close()
                self._file = (0, 0)  # so that `reconnect` tries again
                raise

    def _prepare(self) -> None:
        version = self._format()
        if 0 < version < len(schema.MIGRATIONS) and not self._was_writable:
            with closing(self._connection) as original:
                self._connection = schema.upgraded_copy(original, self._progress)
            self.run("PRAGMA query_only = ON")
            return
        self.run("PRAGMA page_size = 16384")  # of a new file; records leave much of a usual page empty
        self._use_write_ahead_log()
        self.run("PRAGMA synchronous = FULL")  # a committed mark survives a power cut too
        self.run("PRAGMA fullfsync = ON")  # without which macOS leaves it in the drive's cache
        self.run("PRAGMA temp_store = MEMORY")
        if version == len(schema.MIGRATIONS):
            return
        if version:
            self.back_up("upgrade")
        with self.transaction():
            if self._format() < len(schema.MIGRATIONS):  # another process may have been first
                schema.upgrade(self._connection, self._progress)

    def _format(self) -> int:
        version, application, tables = self.run(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        )[0]
        if application != schema.APPLICATION_ID and (version or tables):
            raise PaperTuiError(f"{self.path} is not a paper-tui library. {_RESTORE}")
        if version > len(schema.MIGRATIONS):
            raise PaperTuiError(f"{self.path} was written by a newer release of paper-tui. Upgrade to open it.")
        if not version and backups.existing(self.path) and not self.path.stat().st_size:
            raise PaperTuiError(f"{self.path} is damaged (it is empty). {_RESTORE}")
        return int(version)

    def _use_write_ahead_log(self) -> None:
        """SQLite does not wait for a lock while it changes the journal mode, so two first runs need this loop."""
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise self._explain(error) from error

    def _explain(self, error: Exception) -> PaperTuiError:
        code = _code(error)
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return PaperTuiError(f"{self.path} is damaged ({error}). {_RESTORE}")
        if code == sqlite3.SQLITE_BUSY:
            return PaperTuiError(f"Nothing was saved: another program keeps {self.path} locked. Try again.")
        if isinstance(error, sqlite3.ProgrammingError):
            return PaperTuiError(f"{self.path} can't be used here: {error}")
        return PaperTuiError(
            f"Nothing was saved: {getattr(error, 'strerror', None) or error}. "
            f"Check that the disk has room and that {self.path} and its folder can be written."
        )


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None


def _is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def _address(path: Path) -> str:
    """In a read-only folder SQLite can't make its log, and so reads only a file that is said never to change."""
    is_frozen = path.exists() and not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    return f"{path.absolute().as_uri()}?immutable=1" if is_frozen else str(path.absolute())


@cache
def _connected(path: Path) -> Database:
    return Database(path)
