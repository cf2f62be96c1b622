"""Reads papers, and tells the caches which of them changed."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from tui_reader.errors import PaperTuiError
from tui_reader.paper import Mark, Paper, Record
from tui_reader.store import records
from tui_reader.store.database import Database


class Papers:
    """The library's `Shelf`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def revision(self) -> str:
        """Empty until something has been imported."""
        return self._database.value("SELECT token FROM revisions ORDER BY number DESC LIMIT 1") or ""

    def next_revision(self) -> int:
        """Begin a revision, within the caller's transaction."""
        return self._database.insert("INSERT INTO revisions (token) VALUES (?)", os.urandom(8).hex())

    def changed_since(self, revision: str) -> Sequence[int] | None:
        number = self._database.value("SELECT number FROM revisions WHERE token = ?", revision)
        if number is None:
            return None
        return self._database.numbers("SELECT number FROM papers WHERE revision > ?", number)

    def unsettled_since(self, revision: str) -> set[int] | None:
        """The papers that have been removed or in a merge since then, or None if there was no such revision."""
        if (changed := self.changed_since(revision)) is None:
            return None
        now = self.currents(changed)
        return {each for number in changed if now.get(number) != number for each in (number, now.get(number)) if each}

    def any(self) -> bool:
        return bool(self._database.value("SELECT 1 FROM papers WHERE current = number LIMIT 1"))

    def count(self) -> int:
        return int(self._database.value("SELECT count(*) FROM papers WHERE current = number"))

    def numbers(self) -> list[int]:
        return sorted(self._database.numbers("SELECT number FROM papers WHERE current = number"))

    def new(self) -> set[int]:
        """The papers first brought by the latest import that brought any."""
        return set(
            self._database.numbers(
                "SELECT number FROM papers WHERE current = number"
                " AND brought_by = (SELECT max(number) FROM imports WHERE new AND NOT undone)"
            )
        )

    def added(self) -> dict[int, float]:
        """When each paper came, in seconds since the epoch. Those from before format 2 are left out."""
        statement = "SELECT current, time FROM papers CROSS JOIN imports ON imports.number = brought_by"
        return dict(self._database.run(f"{statement} WHERE current = papers.number"))

    def ids(self) -> dict[int, str]:
        return dict(self._database.run("SELECT number, id FROM papers"))

    def column(self, name: str) -> list[tuple[int, Any]]:
        """Each paper's number and its value in this column, whose name is never outside text."""
        return self._database.run(f"SELECT number, {name} FROM papers")

    def current(self, number: int) -> int | None:
        """The paper that this one is now, after any merges, or None if it was removed."""
        return self.currents([number]).get(number)

    def currents(self, numbers: Iterable[int]) -> dict[int, int]:
        """The same for many papers. Those that were removed are left out."""
        statement = "SELECT number, current FROM json_each(?) CROSS JOIN papers ON number = value WHERE current"
        return dict(self._database.run(statement, json.dumps(sorted(numbers))))

    def with_id(self, paper_id: str) -> int | None:
        return self._database.value("SELECT current FROM papers WHERE id = ?", paper_id) if paper_id else None

    def resolve(self, prefix: str) -> int:
        """The paper with this id, or with the only id that starts so."""
        start = prefix.strip().lower().encode(errors="replace").decode()
        found = self._database.numbers(
            "SELECT DISTINCT current AS number FROM papers WHERE id >= ?1 AND id < ?1 || '~' AND current", start
        )
        if not found or not start:
            raise PaperTuiError(f"No paper has the id “{prefix}”. `paper-tui list` shows the ids.")
        if len(found) > 1:
            raise PaperTuiError(f"{len(found):,} ids start with “{prefix}”. Give more of the id.")
        return found[0]

    def records(self, number: int) -> list[Record]:
        rows = self._database.run("SELECT record FROM entries WHERE paper = ? ORDER BY part, position", number)
        return [records.decode(stored) for (stored,) in rows]

    def papers(self, numbers: Iterable[int]) -> Iterator[Paper]:
        remaining = iter(numbers)
        while batch := list(islice(remaining, 500)):
            yield from self._load(batch)

    def _load(self, numbers: list[int]) -> Iterator[Paper]:
        wanted = json.dumps(numbers)
        entries, marks = defaultdict(list), defaultdict(list)
        for entry in self._database.run(
            "SELECT paper, id, title, derived, record, name FROM entries JOIN papers ON papers.number = paper"
            " JOIN parts ON parts.number = part LEFT JOIN lists ON lists.number = list"
            " WHERE paper IN (SELECT value FROM json_each(?)) ORDER BY paper, part, position",
            wanted,
        ):
            entries[entry[0]].append(entry)
        for number, *mark in self._database.run(
            "SELECT paper, name, value, changed FROM marks WHERE paper IN (SELECT value FROM json_each(?))", wanted
        ):
            marks[number].append(Mark(*mark))
        for number in filter(entries.__contains__, numbers):
            _, ids, titles, derived, stored, lists = zip(*entries[number], strict=True)
            record = records.combine(list(map(records.decode, stored)))
            yield Paper(
                number=number,
                id=ids[0],
                title=titles[0],
                title_derived=bool(derived[0]),
                record=record,
                lists=tuple(dict.fromkeys(filter(None, lists))),
                marks=tuple(marks.get(number, ())),
            )
