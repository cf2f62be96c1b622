"""Keeps the papers' counts, weights and themes up to date with the shelf, at a cost that follows what has changed."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from tui_reader.paper import Progress, Shelf
from tui_reader.suggest import cache
from tui_reader.suggest.counts import NO_COUNTS, Counts, count, replaced
from tui_reader.suggest.ranking import Ranker
from tui_reader.suggest.themes import Places, Themes, learn_themes
from tui_reader.suggest.threads import one_thread
from tui_reader.suggest.vectors import Rows, Vectors, weigh, weigh_like

# Until this many papers have changed, and this share of the library, the cache stays as it is: counting them again
# at each start is cheaper than rewriting it, and so few can't move the themes.
_STALE_PAPERS, _STALE_SHARE = 300, 0.1
# Until this share has changed, a running process weighs only the latecomers, by the word frequencies that it has.
_LATE_SHARE = 0.005


class Features:
    """A latecomer gets a row after all the others. If it had one before, that stays, and belongs to no paper."""

    vectors: Vectors
    ranker: Ranker
    _places: Places

    def __init__(self, folder: Path, shelf: Shelf) -> None:
        self._folder, self._shelf = folder, shelf
        self._revision: str | None = None
        self._weighed: cache.Snapshot | None = None
        self._late = NO_COUNTS
        self._changed: set[int] = set()  # since all were weighed
        self._unsaved = 0  # papers that changed since the themes were learnt and saved
        self.row_of: dict[int, int] = {}

    def update(self, progress: Progress) -> bool:
        """Returns whether there was anything to do."""
        # Read first: a paper that arrives meanwhile is then counted twice, rather than never.
        if (revision := self._shelf.revision()) == self._revision:
            return False
        with one_thread():
            self._catch_up(revision, progress)
        self._revision = revision
        return True

    def rows(self, numbers: Iterable[int]) -> Rows:
        return np.array([self.row_of[number] for number in numbers if number in self.row_of], np.intp)

    def numbers(self, rows: Rows) -> list[int]:
        assert self._weighed
        numbers: list[int] = np.concatenate([self._weighed.counts.numbers, self._late.numbers])[rows].tolist()
        return numbers

    def counts(self, numbers: Iterable[int]) -> csr_array:
        assert self._weighed
        return replaced(self._weighed.counts, set(), self._late).matrix[self.rows(numbers)]

    def _catch_up(self, revision: str, progress: Progress) -> None:
        known = self._weighed or cache.load(self._folder)
        changed = self._shelf.changed_since(self._revision or known.revision) if known else None
        if known is None or changed is None:
            self._weigh_all(revision, count(self._shelf, self._shelf.numbers(), progress), None)
            return
        late = replaced(self._late, set(changed), count(self._shelf, changed, progress))
        self._changed.update(changed)
        self._unsaved += len(changed)
        size = len(known.counts.numbers)
        is_stale = self._unsaved > min(_STALE_PAPERS, _STALE_SHARE * size)
        if is_stale or not self._weighed or len(self._changed) > _LATE_SHARE * size:
            self._weigh_all(revision, replaced(known.counts, self._changed, late), None if is_stale else known.themes)
        else:
            self._weigh_late(late, size)

    def _weigh_all(self, revision: str, counts: Counts, themes: Themes | None) -> None:
        vectors = weigh(counts.matrix)
        if themes is None:
            themes, self._unsaved = learn_themes(vectors), 0
            cache.save(self._folder, cache.Snapshot(revision, counts, themes))
        self.vectors, self._places = vectors, Places(vectors, themes)
        self.ranker = Ranker(vectors.matrix, self._places.points)
        self.row_of = {number: row for row, number in enumerate(counts.numbers.tolist())}
        self._weighed, self._late, self._changed = cache.Snapshot(revision, counts, themes), NO_COUNTS, set()

    def _weigh_late(self, late: Counts, first_row: int) -> None:
        matrix = weigh_like(late.matrix, self.vectors)
        self.ranker.set_latecomers(matrix, self._places.of(matrix))
        for number in self._changed:
            self.row_of.pop(number, None)
        self.row_of.update((number, row) for row, number in enumerate(late.numbers.tolist(), first_row))
        self._late = late
