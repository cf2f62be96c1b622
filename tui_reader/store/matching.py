"""Finds the paper that each arriving record is, makes it if there is none, and merges papers that prove to be one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set

from tui_reader.paper import Progress, watched
from tui_reader.store import evidence, merging, records
from tui_reader.store.arrivals import Arrival
from tui_reader.store.calls import Call
from tui_reader.store.creating import NewPapers
from tui_reader.store.database import Database
from tui_reader.store.holders import Holders
from tui_reader.store.papers import Papers
from tui_reader.store.resemblance import Resemblance
from tui_reader.store.signs import Evidence
from tui_reader.store.traits import Traits


class Matcher:
    """Lives within one import's transaction, and serves one of its files."""

    def __init__(self, database: Database, revision: int, source: str, arrivals: Sequence[Arrival]) -> None:
        self._database, self._papers = database, Papers(database)
        self._revision, self._source, self._arrivals = revision, source, arrivals
        self._holders = Holders(database, arrivals, lambda paper: self._traits_of(self.now(paper)))
        self._arrived: defaultdict[int, list[Arrival]] = defaultdict(list)  # for each paper
        self._traits: dict[int, Traits] = {}
        self._merged: dict[int, int] = {}
        self._claimed: set[int] = set()  # first fingerprints
        self._splits = merging.splits(database)
        self.made = NewPapers(database, revision)
        self.new = self.made.numbers
        self.joined: set[int] = set()  # the papers that took in another
        self.calls: list[Call] = []

    def match(self, resemblance: Resemblance, progress: Progress) -> list[int]:
        """Each arrival's paper."""
        # Records that we know go first, so that a look-alike can't pass for their revision.
        known = [self._recognise(arrival) for arrival in self._arrivals]
        found, unknown = [], []
        for arrival, paper in zip(watched(self._arrivals, "Matching papers", progress), known, strict=True):
            if not paper:
                paper = self._note(self._place(arrival), arrival)
                unknown.append((arrival, paper))
            found.append(paper)
        self.made.write()
        self._holders.store(unknown)
        resemblance.note(unknown)
        for paper, candidates in resemblance.candidates(unknown):
            self._join_revised(self.now(paper), set(map(self.now, candidates)))
        return [self.now(paper) for paper in found] if self._merged else found

    def now(self, paper: int) -> int:
        while paper in self._merged:
            paper = self._merged[paper]
        return paper

    def _recognise(self, arrival: Arrival) -> int | None:
        paper = self._holders.first(arrival.fingerprint) or self._papers.with_id(arrival.record.paper_id)
        return paper and self._note(paper, arrival)

    def _place(self, arrival: Arrival) -> int:
        if paper := self._holders.first(arrival.fingerprint):
            return self.now(paper)
        if self._splits and (paper := self._holders.removed(arrival.fingerprint)) and paper in self._splits:
            return self.now(paper) if paper in self.made.revived else self.made.revive(paper)  # still apart
        return self._judge(arrival) if self._holders.knows(arrival) else self._create(arrival)

    def _create(self, arrival: Arrival) -> int:
        """A removed paper comes back by any of the records that it had, not only by the one that gave it its id."""
        paper = None if arrival.record.paper_id else self._holders.removed(arrival.fingerprint)
        return self.made.revive(paper) if paper and paper not in self.made.revived else self.made.create(arrival)

    def _as_first_stored(self, arrival: Arrival) -> int | None:
        """The paper that has this record without its volume and pages, if no other arrival has claimed that."""
        if (key := arrival.first_fingerprint) in self._claimed or not (paper := self._holders.first(key)):
            return None
        self._claimed.add(key)
        paper, first = self.now(paper), records.encode(arrival.record)[1]
        is_held = self._database.run("SELECT 1 FROM entries WHERE paper = ? AND record = ?", paper, first)
        return paper if is_held else None

    def _judge(self, arrival: Arrival) -> int:
        if paper := self._as_first_stored(arrival):
            return paper
        traits = Traits([arrival.record])
        candidates, common = self._candidates(arrival, traits)
        weighed = [
            (evidence.weigh(traits, self._traits_of(paper), common, same_source=self._came_from_here(paper)), paper)
            for paper in sorted(candidates)
            if not self._were_exported_apart([arrival], paper)
        ]
        same: list[int] = []
        apart: list[tuple[Evidence, int]] = []
        for found, paper in sorted(weighed, key=lambda pair: -pair[0].points):
            if found.joins and same:  # it must agree with the best match too, or a bare title would join namesakes
                if not self._may_merge(paper, same):
                    continue
                so_far = traits | self._traits_of(same[0])
                for other in same[1:]:
                    so_far |= self._traits_of(other)
                found = min(found, evidence.weigh(so_far, self._traits_of(paper), common), key=lambda e: e.points)
            if not found.joins:
                apart.append((found, paper))
                continue
            same.append(paper)
            if found.is_thin:
                self._call(paper, paper, traits, found)
        placed = self._merge(same) if same else self._create(arrival)
        for found, paper in apart[:1]:
            if found.is_doubtful and self._may_merge(paper, same):
                self._call(placed, paper, traits, found)
        return placed

    def _candidates(self, arrival: Arrival, traits: Traits) -> tuple[set[int], set[str]]:
        """The papers that share a key with it, and the kinds of key that are too common to mean anything."""
        candidates, common = set[int](), set(arrival.common)
        for kind, key in arrival.keys.items():
            if (holders := self._holders.of(key)) is None:
                common.add(kind)
                papers = set(map(self.now, self._holders.namesakes(key, traits) if kind == "title" else ()))
            else:
                papers = {p for p in map(self.now, holders) if traits.shares(kind, self._traits_of(p))}
                if self._is_common(kind, traits, papers):
                    common.add(kind)
            if kind == "title" or (kind != "address" and kind not in common):
                candidates |= papers
            elif kind == "address":  # by itself it joins nothing, but it finds a row whose title has been mended
                candidates.update(filter(self._came_from_here, papers))
        return candidates, common

    def _is_common(self, kind: str, traits: Traits, papers: Set[int]) -> bool:
        """Whether a key is held by papers that the rule has left apart, or under too many titles."""
        others = [self._traits_of(paper) for paper in papers]
        if len(papers) < 2:
            return any(traits.is_third_title(kind, other) for other in others)
        is_one_split = set.intersection(*(self._splits.get(paper, set()) for paper in papers))
        is_one_of_them = not traits.titles or any(traits.shares("title", other) for other in others)
        return kind == "title" or not (is_one_split and is_one_of_them)

    def _came_from_here(self, paper: int) -> bool:
        """Whether this source gave the paper before, and so far has not this time."""
        if self._source == "-" or paper in self._arrived:  # standard input is another source each time
            return False
        statement = "SELECT 1 FROM entries JOIN parts ON parts.number = part WHERE paper = ? AND source = ?"
        return bool(self._database.run(statement, paper, self._source))

    def _were_exported_apart(self, arrivals: Iterable[Arrival], paper: int) -> bool:
        """Two ids in one of our exports are two papers, however alike: the user may have split them."""
        mine, theirs = ({a.record.paper_id for a in each} - {""} for each in (arrivals, self._arrived.get(paper, ())))
        return bool(mine and theirs) and mine.isdisjoint(theirs)

    def _may_merge(self, paper: int, others: Iterable[int]) -> bool:
        return all(self._splits.get(paper, set()).isdisjoint(self._splits.get(other, ())) for other in others)

    def _call(self, paper: int, other: int, traits: Traits, found: Evidence) -> None:
        sides = [traits] if traits.shares("title", theirs := self._traits_of(other)) else [theirs, traits]
        self.calls.append(Call(paper, other, [next(iter(side.titles.values()), "") for side in sides], found))

    def _note(self, paper: int, arrival: Arrival) -> int:
        self._arrived[paper].append(arrival)
        if paper in self._traits:
            self._traits[paper].add(arrival.record)
        self._holders.add(paper, arrival)
        return paper

    def _traits_of(self, paper: int) -> Traits:
        if paper not in self._traits:
            arrived = (arrival.record for arrival in self._arrived.get(paper, ()))
            self._traits[paper] = Traits((*self._papers.records(paper), *arrived))
        return self._traits[paper]

    def _merge(self, papers: Iterable[int]) -> int:
        """The paper that the user has had longest takes in the others."""
        paper, *others = sorted(papers, key=lambda number: (number in self.new, number))
        for other in others:
            self.made.write()
            self._traits[paper] = self._traits_of(paper) | self._traits_of(other)
            merging.absorb(self._database, paper, other, self._revision)
            self._arrived[paper] += self._arrived.pop(other, [])
            self._merged[other] = paper
            if other in self._splits:
                self._splits.setdefault(paper, set()).update(self._splits[other])
            self.new.discard(other)
            self.joined.discard(other)
            self.joined.add(paper)
        return paper

    def _join_revised(self, paper: int, candidates: Set[int]) -> None:
        """Give an untitled paper to the one titled paper whose abstract is nearly its own."""
        if not candidates or (traits := self._traits_of(paper)).titles:
            return
        near = [
            (found, other)
            for other in sorted(candidates - {paper})
            if not self._were_exported_apart(self._arrived.get(paper, ()), other)
            and evidence.is_light_revision(traits, self._traits_of(other))
            and (found := evidence.weigh(traits, self._traits_of(other))).joins
        ]
        for found, other in near:
            if not self._may_merge(paper, [other]):
                continue
            if len(near) > 1:
                self._call(paper, other, traits, found)
                continue
            if found.is_thin:
                self._call(other, other, traits, found)
            self._merge([paper, other])
