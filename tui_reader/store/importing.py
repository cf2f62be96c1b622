"""Adds what was read to the library: all of it, or nothing."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tui_reader.paper import EDIT, STARRED, Listing, Progress
from tui_reader.store import drawing, entries, history
from tui_reader.store.arrivals import Arrival, prepare
from tui_reader.store.calls import described
from tui_reader.store.database import GIVEN, Database
from tui_reader.store.entries import Placed
from tui_reader.store.interests import Interests
from tui_reader.store.lists import Lists
from tui_reader.store.marks import Marks, changes_for
from tui_reader.store.matching import Matcher
from tui_reader.store.outcome import KEPT, Outcome
from tui_reader.store.papers import Papers
from tui_reader.store.recording import recorded
from tui_reader.store.resemblance import Resemblance
from tui_reader.text.controls import one_line

__all__ = ["Options", "Outcome", "add"]


@dataclass(frozen=True, kw_only=True)
class Options:
    list_name: str = ""  # in place of the file's own
    star: bool = False
    marks: bool = False  # take the marks, lists and interests of one of our exports
    as_tag: str = ""
    command: str = "import"  # as the history of imports names it
    revive: bool = True  # bring back the papers that the user has removed one by one


def add(database: Database, listings: Sequence[Listing], options: Options, progress: Progress) -> list[Outcome]:
    """An import that changes nothing leaves no trace."""
    prepared = prepare(listings, progress)
    if options.marks and Papers(database).any():
        database.back_up("marks")
    database.run("PRAGMA cache_size = -200000")  # KiB; or a large import writes each page of keys many times
    resemblance = Resemblance(database, [arrival for arrivals in prepared for arrival in arrivals])
    with database.transaction():
        revision = Papers(database).next_revision()
        before = database.value("SELECT total_changes()")
        with recorded(database, history.EVENTS) as patch:
            outcomes = [
                _Import(database, listing, options, revision).run(arrivals, resemblance, progress)
                for listing, arrivals in zip(listings, prepared, strict=True)
            ]
        if database.value("SELECT total_changes()") == before:
            database.run("DELETE FROM revisions WHERE number = ?", revision)
            return outcomes
        imports = history.History(database)
        journal = imports.journal_of(revision, patch, {outcome.list_name for outcome in outcomes})
        counts = sum(outcome.new for outcome in outcomes), sum(outcome.merged for outcome in outcomes)
        report = "\n".join(line for outcome in outcomes for line in outcome.report(KEPT))
        imports.add(revision, _storable(one_line(options.command)), counts, _storable(report), journal)
        return outcomes


class _Import:
    def __init__(self, database: Database, listing: Listing, options: Options, revision: int) -> None:
        self._database, self._listing, self._options, self._revision = database, listing, options, revision
        self._papers, self._lists, self._marks = Papers(database), Lists(database), Marks(database)

    def run(self, arrivals: Sequence[Arrival], resemblance: Resemblance, progress: Progress) -> Outcome:
        database, listing, options = self._database, self._listing, self._options
        if not options.revive:
            arrivals = self._without_dismissed(arrivals)
        matcher = Matcher(database, self._revision, listing.source, arrivals)
        placed = list(zip(arrivals, matcher.match(resemblance, progress), strict=True))
        progress("Saving papers", 0, None)
        homes = self._homes(placed, matcher.new)
        stale = (
            matcher.joined
            | matcher.made.revived
            | entries.drop_superseded(database, listing.source, list(homes.values()))
        )
        for name, members in homes.items():
            given_name = name if options.list_name or options.marks else listing.name
            part = self._lists.part(name, listing.source, given_name, newest_first=listing.newest_first)
            reorder = not listing.newest_first
            stale |= entries.enter(database, part, members, matcher.new, self._revision, reorder=reorder)
        stale |= self._mark(placed)
        untitled = self._untitled(stale - matcher.new)
        drawing.redraw(database, sorted(stale), self._revision, progress)
        return Outcome(
            listing=listing,
            list_name=next(iter(homes), ""),
            new=len(matcher.new),
            merged=len(arrivals) - len(matcher.new),
            marks_left=0 if options.marks or options.as_tag else sum(map(_has_marks, arrivals)),
            titled=len(untitled - self._untitled(untitled)),
            thin=described(database, matcher.calls, matcher.now, merges=True),
            doubtful=described(database, matcher.calls, matcher.now, merges=False),
        )

    def _without_dismissed(self, arrivals: Sequence[Arrival]) -> Sequence[Arrival]:
        if not self._database.value("SELECT 1 FROM dismissed LIMIT 1"):
            return arrivals
        keys = [
            [a.fingerprint, *(key for kind, key in a.keys.items() if kind not in {"title", "abstract", *a.common})]
            for a in arrivals
        ]
        dismissed = self._database.numbers(
            "SELECT key AS number FROM keys JOIN papers ON papers.number = paper"
            f" WHERE key IN {GIVEN} GROUP BY key HAVING max(paper IN dismissed) AND NOT count(current)",
            json.dumps([key for own in keys for key in own]),
        )
        is_wanted = set(dismissed).isdisjoint
        return [arrival for arrival, own in zip(arrivals, keys, strict=True) if is_wanted(own)]

    def _homes(self, placed: Placed, new: set[int]) -> dict[str, Placed]:
        """The lists to enter the records in."""
        if self._options.list_name:
            return {self._options.list_name: placed} if placed else {}
        homes: defaultdict[str, list[tuple[Arrival, int]]] = defaultdict(list)
        if self._options.marks:
            members = {name: set(self._lists.members(name)) for name in self._lists.names()}
            renamed = self._lists.renamed()
            for arrival, paper in placed:
                for name in (renamed.get(name, name) for name in arrival.record.lists):
                    if paper not in members.get(name, ()) or not self._is_echo(arrival, paper, new):
                        homes[name].append((arrival, paper))
            placed = [(arrival, paper) for arrival, paper in placed if not arrival.record.lists]
        if not all(self._is_echo(arrival, paper, new) for arrival, paper in placed):
            homes[self._lists.home_of(self._listing, {paper for _, paper in placed})] += placed
        return dict(homes)

    def _is_echo(self, arrival: Arrival, paper: int, new: set[int]) -> bool:
        """Whether this is our own export of a paper that we have, with no source's title that we lack."""
        if not arrival.record.paper_id or paper in new:
            return False
        is_edited = any(mark.name == EDIT + "title" and mark.value for mark in arrival.record.marks)
        return is_edited or not (arrival.record.title and self._untitled({paper}))

    def _untitled(self, papers: set[int]) -> set[int]:
        statement = f"SELECT number FROM papers WHERE number IN {GIVEN} AND derived"
        return set(self._database.numbers(statement, json.dumps(list(papers))))

    def _mark(self, placed: Placed) -> set[int]:
        """Returns the papers whose edits changed."""
        edited = set()
        if self._options.marks:
            Interests(self._database).restore(self._listing.interests)
            for arrival, paper in placed:
                if any(name.startswith(EDIT) for name in self._marks.restore(paper, arrival.record.marks)):
                    edited.add(paper)
        if self._options.star:
            self._marks.write(changes_for((paper for _, paper in placed), starred=True))
        if self._options.as_tag:
            picks = [paper for a, paper in placed if any(m.name == STARRED and m.value for m in a.record.marks)]
            self._marks.write(changes_for(picks or [paper for _, paper in placed], tag=[self._options.as_tag]))
        return edited


def _has_marks(arrival: Arrival) -> bool:
    return bool(arrival.record.marks) and any(mark.value for mark in arrival.record.marks)


def _storable(text: str) -> str:
    """A file's name need not be valid Unicode."""
    return text.encode(errors="replace").decode()
