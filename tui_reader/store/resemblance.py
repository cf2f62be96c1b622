"""Narrows down the titled papers of which an untitled one may be a revision, by their abstracts' anchors.

The anchors are scanned, not indexed. An index would slow every import by a tenth, while the scan is needed only where
there are both titled and untitled papers, and takes about two microseconds a paper.
"""

import struct
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from tui_reader.store.arrivals import Arrival
from tui_reader.store.database import Database
from tui_reader.store.papers import Papers

_STOCK_PHRASE = 50  # an anchor in this many abstracts says nothing about any of them
_SHARED = 2

_Row = tuple[int, tuple[int, ...]]  # a paper, and the anchors of one of its records


def store_anchors(database: Database, placed: Iterable[tuple[Arrival, int]]) -> None:
    rows = ((bool(a.record.title), paper, struct.pack(f"<{len(a.anchors)}I", *a.anchors)) for a, paper in placed)
    database.run_many("INSERT OR IGNORE INTO anchors VALUES (?, ?, ?)", rows)


class Resemblance:
    """Serves all the files of one import from one scan, as a list may come in hundreds of them."""

    def __init__(self, database: Database, expected: Sequence[Arrival]) -> None:
        self._database, self._expected = database, expected
        self._wanted: set[int] | None = None  # the anchors of the untitled records that matter, once scanned for
        self._untitled: defaultdict[int, set[_Row]] = defaultdict(set)  # by anchor
        self._titled: defaultdict[int, set[int]] = defaultdict(set)

    def note(self, placed: Sequence[tuple[Arrival, int]]) -> None:
        store_anchors(self._database, placed)
        if self._wanted is not None:
            self._keep_untitled((paper, tuple(a.anchors)) for a, paper in placed if not a.record.title)
            self._keep_titled(((paper, tuple(a.anchors)) for a, paper in placed if a.record.title), self._wanted)

    def candidates(self, placed: Sequence[tuple[Arrival, int]]) -> Iterator[tuple[int, list[int]]]:
        """Each paper with an untitled record that one of these arrivals resembles or is, and titled ones near it."""
        if not placed or not self._scanned():
            return
        arrived = {anchor for arrival, _ in placed for anchor in arrival.anchors}
        met = Counter(row for anchor in arrived for row in self._untitled.get(anchor, ()))
        rows = [row for row, count in met.items() if count >= _SHARED]
        stored = {anchor: self._titled.get(anchor, set()) for _, anchors in rows for anchor in anchors}
        now = Papers(self._database).currents({paper for paper, _ in rows}.union(*stored.values()))
        holders = {anchor: {now[paper] for paper in papers if paper in now} for anchor, papers in stored.items()}
        untitled: defaultdict[int, set[int]] = defaultdict(set)
        for paper, anchors in rows:
            if paper in now:
                untitled[now[paper]].update(anchor for anchor in anchors if len(holders[anchor]) < _STOCK_PHRASE)
        for paper, telling in sorted(untitled.items()):
            shared = Counter(holder for anchor in telling for holder in holders[anchor])
            yield paper, [holder for holder, count in shared.items() if count >= _SHARED]

    def _scanned(self) -> bool:
        """Scans, once there is something to compare."""
        statement = "SELECT 1 FROM anchors WHERE titled = ? LIMIT 1"
        if self._wanted is None and all(self._database.value(statement, titled) for titled in (False, True)):
            expected = {anchor for arrival in self._expected for anchor in arrival.anchors}
            self._keep_untitled(
                row for row in self._scan(titled=False) if len(expected.intersection(row[1])) >= _SHARED
            )
            self._wanted = set(self._untitled).union(*(a.anchors for a in self._expected if not a.record.title))
            self._keep_titled(self._scan(titled=True) if self._wanted else (), self._wanted)
        return self._wanted is not None

    def _scan(self, *, titled: bool) -> list[_Row]:
        rows = self._database.run("SELECT paper, hashes FROM anchors WHERE titled = ?", titled)
        return [(paper, struct.unpack(f"<{len(hashes) // 4}I", hashes)) for paper, hashes in rows]

    def _keep_untitled(self, rows: Iterable[_Row]) -> None:
        for row in rows:
            for anchor in row[1]:
                self._untitled[anchor].add(row)

    def _keep_titled(self, rows: Iterable[_Row], wanted: set[int]) -> None:
        for paper, anchors in rows:
            for anchor in wanted.intersection(anchors):
                self._titled[anchor].add(paper)
