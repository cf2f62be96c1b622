"""Adds what was read to the library: all of it, or nothing."""

import json
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from tui_reader.paper import STARRED, Listing, Progress
from tui_reader.store import records
from tui_reader.store.arrivals import Arrival, display_title, prepare
from tui_reader.store.database import Database
from tui_reader.store.lists import Lists
from tui_reader.store.marks import Marks, changes_for
from tui_reader.store.matching import Matcher
from tui_reader.store.papers import Papers
from tui_reader.store.resemblance import Resemblance
from tui_reader.text.wording import count

Placed = Sequence[tuple[Arrival, int]]  # each record with its paper


@dataclass(frozen=True, kw_only=True)
class Options:
    list_name: str = ""  # in place of the file's own
    star: bool = False
    marks: bool = False  # take the marks and lists of one of our exports
    as_tag: str = ""
    command: str = "import"  # as the history of imports names it
    revive: bool = True  # bring back the papers that the user has removed one by one


@dataclass(frozen=True, kw_only=True)
class Outcome:
    listing: Listing
    list_name: str  # empty if the file brought nothing that needed a list
    new: int
    merged: int
    marks_left: int  # papers whose marks in the file were not taken
    titled: int = 0  # untitled papers that gained a title

    def report(self) -> list[str]:
        """A line of counts, then a line for each thing that the user should know."""
        listing = self.listing
        source = listing.name if "://" in listing.source else PurePath(listing.source).name
        counts = f"{self.new:,} new, {self.merged:,} merged, {len(listing.skipped):,} skipped"
        lines = [f"{'standard input' if source == '-' else source}: {counts}"]
        lines[0] += f", in the list “{self.list_name}”" if self.list_name else ""
        places = defaultdict(list)
        for where, why in listing.skipped:
            places[why].append(where)
        lines += [f"  skipped {', '.join(wheres)}: {why}" for why, wheres in places.items()]
        lines += [f"  {notice}" for notice in listing.notices]
        if self.marks_left:
            lines.append(
                f"  The file has marks on {count(self.marks_left, 'paper')}, and yours are unchanged."
                " --marks takes them as your own; --as-tag NAME takes the stars as a tag."
            )
        return lines


def add(database: Database, listings: Sequence[Listing], options: Options, progress: Progress) -> list[Outcome]:
    prepared = prepare(listings, progress)
    if options.marks and Papers(database).any():
        database.back_up("marks")
    database.run("PRAGMA cache_size = -200000")  # KiB; or a large import writes each page of keys many times
    resemblance = Resemblance(database, [arrival for arrivals in prepared for arrival in arrivals])
    with database.transaction():
        revision = Papers(database).next_revision()
        before = database.value("SELECT total_changes()")
        outcomes = [
            _Import(database, listing, options).run(arrivals, resemblance, revision, progress)
            for listing, arrivals in zip(listings, prepared, strict=True)
        ]
        if database.value("SELECT total_changes()") == before:
            database.run("DELETE FROM revisions WHERE number = ?", revision)
        else:
            database.run(
                "INSERT INTO imports VALUES (?, ?, ?, ?, ?, '', 0)",
                *(
                    revision,
                    time.time(),
                    options.command,
                    sum(o.new for o in outcomes),
                    sum(o.merged for o in outcomes),
                ),
            )
        return outcomes


class _Import:
    def __init__(self, database: Database, listing: Listing, options: Options) -> None:
        self._database, self._listing, self._options = database, listing, options
        self._papers, self._lists, self._marks = Papers(database), Lists(database), Marks(database)

    def run(self, arrivals: Sequence[Arrival], resemblance: Resemblance, revision: int, progress: Progress) -> Outcome:
        matcher = Matcher(self._database, revision, self._listing.source)
        placed = list(zip(arrivals, matcher.match(arrivals, resemblance, progress), strict=True))
        progress("Saving papers", 0, None)
        homes = self._homes(placed, matcher.new)
        stale = set(matcher.joined)
        for name, members in homes.items():
            given_name = name if self._options.list_name or self._options.marks else self._listing.name
            part = self._lists.part(name, self._listing.source, given_name)
            if self._listing.newest_first:
                self._database.run("UPDATE lists SET newest_first = 1 WHERE name = ? AND NOT newest_first", name)
            stale |= self._enter(part, members, matcher.new, revision)
        self._redraw(stale | self._drop_superseded(homes), revision)
        self._mark(placed)
        taken = self._options.marks or self._options.as_tag
        return Outcome(
            listing=self._listing,
            list_name=next(iter(homes), ""),
            new=len(matcher.new),
            merged=len(arrivals) - len(matcher.new),
            marks_left=0 if taken else sum(any(mark.value for mark in a.record.marks) for a in arrivals),
        )

    def _homes(self, placed: Placed, new: set[int]) -> dict[str, Placed]:
        """The lists to enter the records in."""
        if self._options.list_name:
            return {self._options.list_name: placed}
        homes: defaultdict[str, list[tuple[Arrival, int]]] = defaultdict(list)
        if self._options.marks:
            members = {name: set(self._lists.members(name)) for name in self._lists.names()}
            for arrival, paper in placed:
                for name in arrival.record.lists:
                    if paper not in members.get(name, ()) or not self._is_echo(arrival, paper, new):
                        homes[name].append((arrival, paper))
            placed = [(arrival, paper) for arrival, paper in placed if not arrival.record.lists]
        if not all(self._is_echo(arrival, paper, new) for arrival, paper in placed):
            homes[self._lists.home_of(self._listing, {paper for _, paper in placed})] += placed
        return dict(homes)

    def _is_echo(self, arrival: Arrival, paper: int, new: set[int]) -> bool:
        """Whether this is our own export of a paper that we have, with no title that we lack."""
        if not arrival.record.paper_id or paper in new:
            return False
        return not (arrival.record.title and self._database.value("SELECT derived FROM papers WHERE number = ?", paper))

    def _enter(self, part: int, placed: Placed, new: set[int], revision: int) -> set[int]:
        """Replace what this source said of these papers. Returns those whose title and year must be drawn again."""
        wanted: defaultdict[int, dict[str, int]] = defaultdict(dict)
        for position, (arrival, paper) in enumerate(placed):
            wanted[paper].setdefault(arrival.stored, position)
        held: defaultdict[int, dict[str, int]] = defaultdict(dict)
        for paper, stored, position in self._database.run(
            "SELECT paper, record, position FROM json_each(?) CROSS JOIN entries INDEXED BY entries_by_paper"
            " ON paper = value AND part = ?",
            *(json.dumps(list(wanted.keys() - new)), part),
        ):
            held[paper][stored] = position
        differing = [paper for paper in wanted if wanted[paper] != held.get(paper)]
        self._database.run_many(
            "DELETE FROM entries WHERE paper = ? AND part = ?", ((paper, part) for paper in differing if paper in held)
        )
        self._database.run_many(
            "INSERT INTO entries (paper, part, record, position, revision) VALUES (?, ?, ?, ?, ?)",
            ((paper, part, *entry, revision) for paper in differing for entry in wanted[paper].items()),
        )
        # A new paper with one record was drawn from it when it was made.
        reworded = (paper for paper in differing if wanted[paper].keys() != held.get(paper, {}).keys())
        return {paper for paper in reworded if paper not in new or len(wanted[paper]) > 1}

    def _drop_superseded(self, homes: dict[str, Placed]) -> set[int]:
        """Drop what this source said of these papers in a list since removed. Returns the papers concerned."""
        kept = self._database.run(
            "SELECT entries.number, paper FROM parts CROSS JOIN entries ON part = parts.number"
            " WHERE list IS NULL AND source = ? AND source != '-'",
            self._listing.source,
        )
        entered = {paper for members in homes.values() for _, paper in members} if kept else set()
        dropped = {entry: paper for entry, paper in kept if paper in entered}
        self._database.run_many("DELETE FROM entries WHERE number = ?", zip(dropped))
        return set(dropped.values())

    def _redraw(self, papers: set[int], revision: int) -> None:
        for paper in papers:
            record = records.combine(self._papers.records(paper))
            self._database.run(
                "UPDATE papers SET title = ?, derived = ?, year = ?, published = ?, revision = ? WHERE number = ?",
                *(display_title(record.title, record.abstract), not record.title, record.year),
                *(record.published or None, revision, paper),
            )

    def _mark(self, placed: Placed) -> None:
        if self._options.marks:
            for arrival, paper in placed:
                self._marks.restore(paper, arrival.record.marks)
        if self._options.star:
            self._marks.write(changes_for((paper for _, paper in placed), starred=True))
        if self._options.as_tag:
            picks = [paper for a, paper in placed if any(m.name == STARRED and m.value for m in a.record.marks)]
            self._marks.write(changes_for(picks or [paper for _, paper in placed], tag=[self._options.as_tag]))
