"""Puts a source's records in its part of a list, in place of what it said before. The caller holds the transaction."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence, Set

from tui_reader.store import identity, records
from tui_reader.store.arrivals import Arrival
from tui_reader.store.database import Database

Placed = Sequence[tuple[Arrival, int]]  # each record with its paper


def enter(database: Database, part: int, placed: Placed, new: Set[int], revision: int, *, reorder: bool) -> set[int]:
    """Returns the papers whose title and year must be drawn again."""
    wanted: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for position, (arrival, paper) in enumerate(placed):
        wanted[paper].setdefault(arrival.stored, position)
    held: defaultdict[int, dict[str, tuple[int, int]]] = defaultdict(dict)
    for paper, stored, entry, position in database.run(
        "SELECT paper, record, entries.number, position FROM json_each(?) CROSS JOIN entries"
        " INDEXED BY entries_by_paper ON paper = value AND part = ?",
        *(json.dumps(list(wanted.keys() - new)), part),
    ):
        held[paper][stored] = entry, position
    stale, dropped, moved = set(), [], []
    for paper, entries in held.items():
        if outdated := _outdated(entries.keys(), wanted[paper].keys()):
            stale.add(paper)
            dropped += [entries[stored][0] for stored in outdated]
        for stored in entries.keys() & wanted[paper].keys():
            entry, position = entries[stored]
            if (now := wanted[paper].pop(stored)) != position and reorder:
                moved.append((now, entry))
                stale.update([paper] * (len(entries) > 1))  # of equal records, the first is shown
    database.run_many("DELETE FROM entries WHERE number = ?", zip(dropped))
    database.run_many("UPDATE entries SET position = ? WHERE number = ?", moved)
    database.run_many(
        f"INSERT INTO entries (paper, part, record, position, revision) VALUES (?, {part}, ?, ?, {revision})",
        ((paper, *entry) for paper, entries in wanted.items() for entry in entries.items()),
    )
    # A new paper with one record was drawn from it when it was made.
    return stale.union(paper for paper, entries in wanted.items() if len(entries) > (paper in new))


def drop_superseded(database: Database, source: str, placed: Sequence[Placed]) -> set[int]:
    """Drop what this source said of these papers in a list since removed. Returns the papers concerned."""
    held: defaultdict[int, defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for paper, stored, entry in database.run(
        "SELECT paper, record, entries.number FROM parts CROSS JOIN entries ON part = parts.number"
        " WHERE list IS NULL AND source = ? AND source != '-'",
        source,
    ):
        held[paper][stored].append(entry)
    wanted = defaultdict(set)
    for arrival, paper in (pair for members in placed for pair in members) if held else ():
        if paper in held:
            wanted[paper].add(arrival.stored)
    for paper, given in wanted.items():
        dropped = [*_outdated(held[paper].keys(), given), *given]
        database.run_many("DELETE FROM entries WHERE number = ?", ((e,) for each in dropped for e in held[paper][each]))
    return set(wanted)


def _outdated(held: Set[str], wanted: Set[str]) -> Collection[str]:
    """A record gives way to its new version. One that is merely missing stays: it may be another paper, merged in."""
    missing, fresh = held - wanted, wanted - held
    if not missing or (len(held) == 1 and fresh):
        return missing
    names = set(map(_name, wanted))
    renamed = [stored for stored in sorted(missing) if _name(stored) not in names]
    successors = set(map(_name, fresh)).difference(map(_name, held))
    return missing if len(successors) >= len(renamed) == 1 else missing - set(renamed)


def _name(stored: str) -> tuple[bytes, str]:
    record = records.decode(stored)
    return identity.solid(record.title or record.abstract), record.doi
