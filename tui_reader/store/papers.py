"""Reads papers, and tells the caches which of them changed."""

import json
import os
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from tui_reader.errors import PaperTuiError
from tui_reader.paper import Mark, Paper, Record
from tui_reader.store import records
from tui_reader.store.database import GIVEN, Database

IN_ORDER = "part, position, entries.revision"  # of a paper's entries; two versions of a file may give one position


class Source(NamedTuple):
    """One of the records that a paper combines."""

    record: Record
    lists: tuple[str, ...]
    origins: tuple[str, ...]  # the files and addresses that gave it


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
        """The papers that have been removed or in a merge since then, or None if there was no such revision.

        Taking in a paper that the same import had only just made is no such merge, as it brings no marks.
        """
        if (changed := self.changed_since(revision)) is None:
            return None
        is_older = "(revision IS NOT brought_by OR current IS NULL)"
        statement = f"SELECT number FROM papers WHERE number IN {GIVEN} AND {is_older}"
        now = self.currents(changed := self._database.numbers(statement, json.dumps(changed)))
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

    def resolve(self, name: str) -> int:
        """The paper with this id, DOI, arXiv id or address, or with the only id that starts so."""
        text = name.strip().encode(errors="replace").decode()
        if text and not text.isalnum():
            from tui_reader.store.lookup import papers_named

            found = papers_named(self._database, text)
            if len(found) > 1:
                raise PaperTuiError(f"{len(found):,} papers have “{name}”. Give an id from `paper-tui list`.")
        else:
            found = self._database.numbers(
                "SELECT DISTINCT current AS number FROM papers WHERE id >= ?1 AND id < ?1 || '~' AND current",
                text.lower(),
            )
        if not found or not text:
            raise PaperTuiError(f"No paper has the id “{name}”. `paper-tui list` shows the ids.")
        if len(found) > 1:
            raise PaperTuiError(f"{len(found):,} ids start with “{name}”. Give more of the id.")
        return found[0]

    def remove(self, papers: Set[int], revision: int) -> None:
        """Within the caller's transaction. Each keeps its id and its marks, for the day that it is imported again."""
        given = json.dumps(list(papers))
        self._database.run(f"DELETE FROM entries WHERE paper IN {GIVEN}", given)
        self._database.run(f"UPDATE papers SET current = NULL, revision = ? WHERE current IN {GIVEN}", revision, given)

    def dismiss(self, papers: Set[int]) -> None:
        """Remove them so that no update brings them back."""
        statement = f"INSERT OR IGNORE INTO dismissed SELECT number FROM papers WHERE current IN {GIVEN}"
        self._database.run(statement, json.dumps(list(papers)))
        self.remove(papers, self.next_revision())

    def sources(self, number: int) -> list[Source]:
        """The paper's different records, first the one that is shown."""
        places = defaultdict(list)
        for stored, *place in self._database.run(
            "SELECT record, name, source FROM entries JOIN parts ON parts.number = part"
            f" LEFT JOIN lists ON lists.number = list WHERE paper = ? ORDER BY {IN_ORDER}",
            number,
        ):
            places[stored].append(place)
        found = [
            Source(
                records.decode(stored), *(tuple(dict.fromkeys(filter(None, each))) for each in zip(*where, strict=True))
            )
            for stored, where in places.items()
        ]
        return sorted(found, key=lambda source: records.rank(source.record))

    def shown_among(self, numbers: Sequence[int]) -> int:
        """The paper whose record would be shown if these were one."""
        statement = f"SELECT paper, record FROM entries WHERE paper IN {GIVEN} ORDER BY {IN_ORDER}"
        rows = self._database.run(statement, json.dumps(numbers))
        return int(min(rows, key=lambda row: records.rank(records.decode(row[1])))[0])

    def records(self, number: int) -> list[Record]:
        rows = self._database.run(f"SELECT record FROM entries WHERE paper = ? ORDER BY {IN_ORDER}", number)
        return [records.decode(stored) for (stored,) in rows]

    def papers(self, numbers: Iterable[int]) -> Iterator[Paper]:
        remaining = iter(numbers)
        while batch := list(islice(remaining, 500)):
            yield from self._load(batch)

    def _load(self, numbers: list[int]) -> Iterator[Paper]:
        wanted = json.dumps(numbers)
        entries, marks = defaultdict(list), defaultdict(list)
        for entry in self._database.run(
            "SELECT paper, id, title, derived, record, name, time FROM entries JOIN papers ON papers.number = paper"
            " LEFT JOIN imports ON imports.number = brought_by"
            " JOIN parts ON parts.number = part LEFT JOIN lists ON lists.number = list"
            f" WHERE paper IN (SELECT value FROM json_each(?)) ORDER BY paper, {IN_ORDER}",
            wanted,
        ):
            entries[entry[0]].append(entry)
        for number, *mark in self._database.run(
            "SELECT paper, name, value, changed FROM marks WHERE paper IN (SELECT value FROM json_each(?))", wanted
        ):
            marks[number].append(Mark(*mark))
        for number in filter(entries.__contains__, numbers):
            _, ids, titles, derived, stored, lists, times = zip(*entries[number], strict=True)
            different = list(map(records.decode, dict.fromkeys(stored)))
            record = records.combine(different)
            yield Paper(
                number=number,
                id=ids[0],
                title=titles[0],
                title_derived=bool(derived[0]),
                record=records.edited(record, marks[number]) if number in marks else record,
                lists=tuple(dict.fromkeys(filter(None, lists))),
                marks=tuple(marks.get(number, ())),
                added=_day(times[0]) if times[0] else "",
                sources=len(different),
            )


@cache
def _day(seconds: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(seconds))
