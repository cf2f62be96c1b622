"""The database's format, and the steps that lead to it from every earlier one."""

import sqlite3
from collections.abc import Callable

from tui_reader.paper import Progress

UPGRADING = "Upgrading the library"
APPLICATION_ID = 0x50545549  # "PTUI": tells our file from any other SQLite file

_FORMAT_1 = """
-- One row each time papers or lists change. The random token tells a restored or foreign library from this one.
CREATE TABLE revisions (number INTEGER PRIMARY KEY, token TEXT NOT NULL);

-- No row is ever deleted, so ids keep resolving and caches can see what went away.
CREATE TABLE papers (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    current INTEGER,  -- its own number, or the paper that it was merged into, or NULL once it is removed
    revision INTEGER NOT NULL,  -- of its last change
    title TEXT NOT NULL DEFAULT '',  -- as displayed. This and the next two are drawn from its entries
    derived INTEGER NOT NULL DEFAULT 0,
    year INTEGER
);
CREATE INDEX papers_by_current ON papers (current);
CREATE INDEX papers_by_revision ON papers (revision);

CREATE TABLE lists (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    given_name TEXT NOT NULL  -- before a number was added to set it apart from another list
);

-- A file or download as a part of a list. A part without a list holds the papers kept when theirs was removed.
CREATE TABLE parts (number INTEGER PRIMARY KEY, list INTEGER REFERENCES lists, source TEXT NOT NULL);

CREATE TABLE entries (
    number INTEGER PRIMARY KEY,
    paper INTEGER NOT NULL REFERENCES papers,
    part INTEGER NOT NULL REFERENCES parts,
    position INTEGER NOT NULL,
    revision INTEGER NOT NULL,  -- that wrote it
    record TEXT NOT NULL  -- JSON: the fields of a Record that are not empty
);
CREATE INDEX entries_by_paper ON entries (paper, part);
CREATE INDEX entries_in_order ON entries (part, position, paper);

-- Hashes by which a new record finds the papers that it may be.
CREATE TABLE keys (key INTEGER NOT NULL, paper INTEGER NOT NULL, PRIMARY KEY (key, paper)) WITHOUT ROWID;

-- For each record, a sample of its abstract's phrases, as little-endian 32-bit hashes.
CREATE TABLE anchors (
    titled INTEGER NOT NULL,
    paper INTEGER NOT NULL,
    hashes BLOB NOT NULL,
    PRIMARY KEY (titled, paper, hashes)
) WITHOUT ROWID;

CREATE TABLE marks (
    paper INTEGER NOT NULL REFERENCES papers,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    changed REAL NOT NULL,
    PRIMARY KEY (paper, name)
) WITHOUT ROWID;
"""

_FORMAT_2 = """
-- Each import, fetch or update that changed something.
CREATE TABLE imports (
    number INTEGER PRIMARY KEY,  -- the revision that it made, which its entries bear
    time REAL NOT NULL,
    command TEXT NOT NULL,
    new INTEGER NOT NULL,
    merged INTEGER NOT NULL,
    report TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
);

-- What the latest imports replaced, as compressed JSON.
CREATE TABLE journals (number INTEGER PRIMARY KEY REFERENCES imports, journal BLOB NOT NULL);

ALTER TABLE papers ADD COLUMN published TEXT;
ALTER TABLE papers ADD COLUMN brought_by INTEGER REFERENCES imports;
ALTER TABLE lists ADD COLUMN newest_first INTEGER NOT NULL DEFAULT 0;

-- No import joins two papers that came out of one split, which is named by its revision.
CREATE TABLE splits (paper INTEGER NOT NULL, split INTEGER NOT NULL, PRIMARY KEY (paper, split)) WITHOUT ROWID;

-- The papers that the user removed one by one, which no update brings back.
CREATE TABLE dismissed (paper INTEGER PRIMARY KEY);

-- The method by which the stored titles were drawn. It has one row.
CREATE TABLE drawing (method INTEGER NOT NULL);
INSERT INTO drawing VALUES (1);

CREATE TABLE interests (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    description TEXT NOT NULL,  -- empty once it is removed
    changed REAL NOT NULL
);

CREATE TABLE follows (
    number INTEGER PRIMARY KEY,
    source TEXT NOT NULL UNIQUE,
    list_name TEXT NOT NULL,
    options TEXT NOT NULL DEFAULT '{}',  -- JSON
    succeeded REAL  -- when it was last brought up to date
);
"""


def _run(connection: sqlite3.Connection, script: str) -> None:
    for statement in script.split(";\n"):  # executescript would commit the caller's transaction
        connection.execute(statement)


def _create(connection: sqlite3.Connection, progress: Progress) -> None:
    _run(connection, _FORMAT_1)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _keep_history(connection: sqlite3.Connection, progress: Progress) -> None:
    """Also gives each paper keys for its addresses."""
    from tui_reader.store import identity

    _run(connection, _FORMAT_2)
    [[total]] = connection.execute("SELECT count(*) FROM entries")
    keys = []
    for done, (paper, url) in enumerate(connection.execute("SELECT paper, json_extract(record, '$.url') FROM entries")):
        if done % 1000 == 0:
            progress(UPGRADING, done, total)
        if url:
            keys.append((identity.key("address", identity.address(url)), paper))
    connection.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?)", sorted(keys))


# Step n leads from format n to format n + 1. A released step never changes.
MIGRATIONS: list[Callable[[sqlite3.Connection, Progress], None]] = [_create, _keep_history]


def upgrade(connection: sqlite3.Connection, progress: Progress) -> None:
    """Bring a library of any earlier format to the present one, within the caller's transaction."""
    [[version]] = connection.execute("PRAGMA user_version")
    for step in MIGRATIONS[version:]:
        step(connection, progress)
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def upgraded_copy(source: sqlite3.Connection, progress: Progress) -> sqlite3.Connection:
    """For a library that must stay as it is. SQLite deletes the copy when it is closed."""
    copy = sqlite3.connect("", isolation_level=None)
    try:
        source.backup(copy)
        copy.execute("BEGIN")
        upgrade(copy, progress)
        copy.execute("COMMIT")
    except BaseException:
        copy.close()
        raise
    return copy
