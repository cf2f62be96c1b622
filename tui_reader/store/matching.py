"""Finds the paper that each arriving record is, makes it if there is none, and merges papers that prove to be one."""

import itertools
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set

from tui_reader.paper import Progress, watched
from tui_reader.store import identity
from tui_reader.store.arrivals import Arrival
from tui_reader.store.database import Database
from tui_reader.store.identity import Traits
from tui_reader.store.marks import Marks
from tui_reader.store.papers import Papers
from tui_reader.store.resemblance import Resemblance


class Matcher:
    """Lives within one import's transaction."""

    def __init__(self, database: Database, revision: int, source: str) -> None:
        self._database, self._papers = database, Papers(database)
        self._revision, self._source = revision, source
        self._holders: defaultdict[int, list[int]] = defaultdict(list)  # of each key
        self._arrived: defaultdict[int, list[Arrival]] = defaultdict(list)  # for each paper
        self._traits: dict[int, Traits] = {}
        self._merged: dict[int, int] = {}
        self._numbers = itertools.count(database.value("SELECT coalesce(max(number), 0) + 1 FROM papers"))
        self._is_blank = not database.value("SELECT 1 FROM papers LIMIT 1")  # so there is nothing to look up
        self._unwritten: dict[str, tuple[object, ...]] = {}  # the rows of new papers, by id
        self.new: set[int] = set()
        self.joined: set[int] = set()  # the papers that took in another

    def match(self, arrivals: Sequence[Arrival], resemblance: Resemblance, progress: Progress) -> list[int]:
        """Each arrival's paper."""
        for key, holder in self._lookup(key for a in arrivals for key in (a.fingerprint, *a.keys.values())):
            self._holders[key].append(holder)
        # Records that we know go first, so that a look-alike can't pass for their revision.
        known = [self._recognise(arrival) for arrival in arrivals]
        found, unknown = [], []
        for arrival, paper in zip(watched(arrivals, "Matching papers", progress), known, strict=True):
            if not paper:
                paper = self._note(self._find(arrival) or self._create(arrival), arrival)
                unknown.append((arrival, paper))
            found.append(paper)
        self._write_papers()
        self._store_keys(unknown)
        resemblance.note(unknown)
        for paper, candidates in resemblance.candidates(unknown):
            self._join_revised(self._now(paper), set(map(self._now, candidates)))
        return [self._now(paper) for paper in found]

    def _recognise(self, arrival: Arrival) -> int | None:
        holders = self._holders.get(arrival.fingerprint)
        paper = holders[0] if holders else self._papers.with_id(arrival.record.paper_id)
        return paper and self._note(paper, arrival)

    def _find(self, arrival: Arrival) -> int | None:
        if holders := self._holders.get(arrival.fingerprint):
            return self._now(holders[0])
        if self._holders.keys().isdisjoint(arrival.keys.values()):
            return None
        candidates = sorted({self._now(paper) for key in arrival.keys.values() for paper in self._holders.get(key, ())})
        # What has matched so far must agree with the next candidate too, or a bare title would join two namesakes.
        joined, same = Traits((arrival.record,)), []
        for by_title in (False, True):
            for paper in candidates:
                if paper not in same and self._is(joined, paper, by_title=by_title):
                    joined |= self._traits_of(paper)
                    same.append(paper)
        return self._merge(same) if same else None

    def _is(self, traits: Traits, paper: int, *, by_title: bool) -> bool:
        other = self._traits_of(paper)
        if identity.excluded(traits, other):
            return False
        if not by_title:
            return identity.certainly_same(traits, other)
        return identity.same_by_title(traits, other, revised=paper not in self._arrived and self._came_from_here(paper))

    def _came_from_here(self, paper: int) -> bool:
        if self._source == "-":  # standard input is another source each time
            return False
        statement = "SELECT 1 FROM entries JOIN parts ON parts.number = part WHERE paper = ? AND source = ?"
        return bool(self._database.run(statement, paper, self._source))

    def _create(self, arrival: Arrival) -> int:
        """A new paper, or the removed one that had this id."""
        record = arrival.record
        wanted = record.paper_id or identity.paper_id(arrival.fingerprint)
        while wanted in self._unwritten or ((holder := self._row_with(wanted)) and holder[0][1]):
            wanted = identity.paper_id(identity.key("id", wanted.encode()))  # another paper has it
        number: int = holder[0][0] if holder else next(self._numbers)
        if holder:  # its row is written anew; REPLACE would do this too, but slows every insert
            self._database.run("DELETE FROM papers WHERE number = ?", number)
        self._unwritten[wanted] = (
            *(number, wanted, number, self._revision),
            *(arrival.title, not record.title, record.year, record.published or None, self._revision),
        )
        self.new.add(number)
        return number

    def _row_with(self, paper_id: str) -> list[tuple[int, int | None]]:
        statement = "SELECT number, current FROM papers WHERE id = ?"
        return [] if self._is_blank else self._database.run(statement, paper_id)

    def _write_papers(self) -> None:
        self._database.run_many("INSERT INTO papers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", self._unwritten.values())
        self._unwritten, self._is_blank = {}, False

    def _note(self, paper: int, arrival: Arrival) -> int:
        self._arrived[paper].append(arrival)
        self._traits.pop(paper, None)
        for key in (arrival.fingerprint, *arrival.keys.values()):
            if paper not in (holders := self._holders[key]):
                holders.append(paper)
        return paper

    def _traits_of(self, paper: int) -> Traits:
        if paper not in self._traits:
            arrived = (arrival.record for arrival in self._arrived.get(paper, ()))
            self._traits[paper] = Traits((*self._papers.records(paper), *arrived))
        return self._traits[paper]

    def _now(self, paper: int) -> int:
        while paper in self._merged:
            paper = self._merged[paper]
        return paper

    def _merge(self, papers: Iterable[int]) -> int:
        """The paper that the user has had longest takes in the others."""
        paper, *others = sorted(papers, key=lambda number: (number in self.new, number))
        for other in others:
            self._write_papers()
            self._database.run("UPDATE entries SET paper = ? WHERE paper = ?", paper, other)
            self._database.run(
                "UPDATE papers SET current = ?, revision = ? WHERE current = ?", paper, self._revision, other
            )
            Marks(self._database).unite(paper, other)
            self._arrived[paper] += self._arrived.pop(other, [])
            self._traits.pop(paper, None)
            self._merged[other] = paper
            self.new.discard(other)
            self.joined.discard(other)
            self.joined.add(paper)
        return paper

    def _lookup(self, keys: Iterable[int]) -> list[tuple[int, int]]:
        if self._is_blank:
            return []
        return self._database.run(
            "SELECT keys.key, current FROM json_each(?) CROSS JOIN keys ON keys.key = value"
            " CROSS JOIN papers ON number = paper WHERE current",
            json.dumps(sorted(set(keys))),
        )

    def _store_keys(self, placed: Iterable[tuple[Arrival, int]]) -> None:
        keys: defaultdict[int, list[int]] = defaultdict(list)
        for arrival, paper in placed:
            keys[paper] += (arrival.fingerprint, *arrival.keys.values())
        self._database.run(
            "INSERT OR IGNORE INTO keys SELECT one.value, paper.key"
            " FROM json_each(?) AS paper, json_each(paper.value) AS one ORDER BY 1",
            json.dumps(keys),
        )

    def _join_revised(self, paper: int, candidates: Set[int]) -> None:
        """Give an untitled paper to the one titled paper whose abstract is nearly its own."""
        if not candidates or (traits := self._traits_of(paper)).titles:
            return
        others = {other: self._traits_of(other) for other in candidates - {paper}}
        near = [
            n
            for n, other in others.items()
            if not identity.excluded(traits, other) and identity.nearly_same(traits, other)
        ]
        if len(near) == 1:
            self._merge([paper, *near])
