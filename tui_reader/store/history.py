"""The imports that have been made, and the journal by which the latest ones can be taken back.

What an import added bears its number, and costs the journal nothing. That holds only what it replaced.
"""

import json
import time
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from tui_reader.errors import PaperTuiError
from tui_reader.store.database import GIVEN, Database
from tui_reader.store.recording import EVERYTHING, Patch

JOURNALS = 30  # the latest imports that can be taken back
# What an import must be recorded for.
EVENTS = {
    "papers": ["UPDATE"],
    "entries": ["UPDATE", "DELETE"],
    "parts": ["INSERT"],
    "marks": EVERYTHING,
    "interests": EVERYTHING,
}


class Import(NamedTuple):
    number: int
    time: float
    command: str
    new: int
    merged: int
    report: str
    undone: bool


class Journal(NamedTuple):
    parts: list[int]  # that it made
    merged: list[Any]  # each paper that it merged away, what that was before, and the one that took it in
    moved: list[Any]  # entries as they were, with a checksum for the record
    replaced: list[Any]  # entries as they were
    marks_gone: list[Any]
    marks_come: list[Any]
    dormant: list[Any]  # the marks that the papers which it revived already had
    interests_gone: list[Any]
    interests_come: list[Any]
    follows: list[Any]  # each that has one of its lists, and when that had last been brought up to date


def checksum(stored: str) -> int:
    return zlib.crc32(stored.encode())


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def imports(self) -> list[Import]:
        """Newest first."""
        return self._select("ORDER BY number DESC")

    def latest(self) -> Import | None:
        """That has not been taken back."""
        return next(iter(self._select("WHERE NOT undone ORDER BY number DESC LIMIT 1")), None)

    def journal(self, number: int) -> Journal:
        if not (packed := self._database.value("SELECT journal FROM journals WHERE number = ?", number)):
            raise PaperTuiError(f"Only the latest {JOURNALS} imports can be taken back, and those have been.")
        return Journal(**json.loads(zlib.decompress(packed)))

    def add(self, number: int, command: str, counts: Sequence[int], report: str, journal: Journal) -> None:
        """Within the import's transaction."""
        run = self._database.run
        run("INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?, 0)", number, time.time(), command, *counts, report)
        run("INSERT INTO journals VALUES (?, ?)", number, zlib.compress(json.dumps(journal._asdict()).encode(), 1))
        run(
            "DELETE FROM journals WHERE number < (SELECT number FROM imports WHERE NOT undone"
            " ORDER BY number DESC LIMIT 1 OFFSET ?)",
            JOURNALS - 1,
        )

    def journal_of(self, number: int, patch: Patch, lists: Iterable[str]) -> Journal:
        """Of the import that has just been recorded."""
        before, after = ({row[0]: row[1] for row in rows} for rows in (patch.gone("papers"), patch.come("papers")))
        remaining = {row[1:2] + row[3:] for row in patch.come("entries")}
        earlier = [row for row in patch.gone("entries") if row[3] != number]
        revived = [paper for paper, current in before.items() if not current]
        held = self._database.run(f"SELECT * FROM marks WHERE paper IN {GIVEN}", json.dumps(revived))
        return Journal(
            parts=[row[0] for row in patch.come("parts")],
            merged=[(paper, before[paper], current) for paper, current in after.items() if current != paper],
            moved=[(*row[:3], checksum(row[4])) for row in earlier if row[1:2] + row[3:] in remaining],
            replaced=[row for row in earlier if row[1:2] + row[3:] not in remaining],
            marks_gone=patch.gone("marks"),
            marks_come=patch.come("marks"),
            dormant=list(set(held).difference(patch.come("marks"))),
            interests_gone=patch.gone("interests"),
            interests_come=patch.come("interests"),
            follows=self._database.run(
                f"SELECT source, succeeded FROM follows WHERE list_name IN {GIVEN}",
                json.dumps([*lists, ""]),  # one that has no list yet may have brought this one
            ),
        )

    def _select(self, clauses: str) -> list[Import]:
        rows = self._database.run(f"SELECT * FROM imports {clauses}")
        return [Import(*row)._replace(undone=bool(row[-1])) for row in rows]
