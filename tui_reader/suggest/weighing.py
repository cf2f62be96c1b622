"""Every paper's row of weights, to which a few papers can be added without weighing the others again."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from tui_reader.suggest.counts import NO_COUNTS, Counts, joined
from tui_reader.suggest.space import Space
from tui_reader.suggest.themes import Places, Themes, learn_themes
from tui_reader.suggest.vectors import Floats, Rows, Vectors, unweighed, weigh, weigh_like

# Until latecomers make up this share, a running process weighs only them: they have hardly moved a word's frequency.
_LATE_SHARE = 0.02
_HEAVIEST = 5


class Weighing:
    """All the papers, as they were weighed at one time, and the latecomers that have been weighed since.

    A latecomer gets a row after all the others. If it had one before, that stays, and belongs to no paper.
    """

    def __init__(self, counts: Counts, themes: Themes | None) -> None:
        self._early, self._late = counts, NO_COUNTS
        self._outdated: set[int] = set()  # papers whose early row no longer counts
        self._early_vectors = self._late_vectors = vectors = weigh(counts.matrix)
        self.themes = learn_themes(vectors) if themes is None else themes
        self._places = Places(vectors, self.themes)
        self.space = Space(vectors.matrix, self._places.points)
        self.row_of = {number: row for row, number in enumerate(counts.numbers.tolist())}

    def has_room_for(self, papers: int) -> bool:
        return len(self._outdated) + papers <= _LATE_SHARE * len(self._early.numbers)

    def take_in(self, changed: Sequence[int], counts: Counts) -> None:
        """`counts` are those of the changed papers that are still there."""
        self._outdated.update(changed)
        # A term that one paper had alone has no column. Now that it links two, that paper is weighed again too.
        linked = self._early.having(unweighed(counts.matrix, self._early_vectors)).without(self._outdated)
        self._outdated.update(linked.numbers.tolist())
        self._late = joined(self._late.without(changed), joined(counts, linked))
        self._late_vectors = weigh_like(self._late.matrix, self._early_vectors)
        self.space.set_latecomers(self._late_vectors.matrix, self._places.of(self._late_vectors.matrix))
        for number in changed:
            self.row_of.pop(number, None)
        self.row_of.update((n, row) for row, n in enumerate(self._late.numbers.tolist(), len(self._early.numbers)))

    def all_counts(self) -> Counts:
        return joined(self._early.without(self._outdated), self._late)

    def counts(self, numbers: Iterable[int]) -> csr_array:
        return joined(self._early, self._late).matrix[self.rows(numbers)]

    def occurrences(self, terms: Rows) -> csc_array:
        """How often each row has each of these terms, which are in rising order."""
        early, late, is_current = self._early.cells(terms), self._late.cells(terms), self.is_current
        rows = np.append(early[0], late[0] + len(self._early.numbers))
        found, counts = np.append(early[1], late[1]), np.append(early[2], late[2])
        kept = is_current[rows]
        places = rows[kept], np.searchsorted(terms, found[kept])
        return csc_array((counts[kept], places), shape=(len(is_current), len(terms)))

    @property
    def lengths(self) -> Rows:
        """How many different terms each row has."""
        return np.concatenate([np.diff(self._early.matrix.indptr), np.diff(self._late.matrix.indptr)])

    @property
    def is_current(self) -> NDArray[np.bool_]:
        """Whether each row belongs to a paper."""
        return np.append(~np.isin(self._early.numbers, list(self._outdated)), np.ones(len(self._late.numbers), bool))

    def embed(self, terms: Rows, weights: Floats) -> tuple[Floats, Floats]:
        """Weighted terms, in rising order, as a row of the vectors and as a direction among the themes."""
        known = self._late_vectors.terms
        columns = np.flatnonzero(np.isin(known, terms, kind="table"))
        row = np.zeros(len(known), np.float32)
        row[columns] = weights[np.searchsorted(terms, known[columns])]
        return row, self._places.direction(row)

    def heaviest_words(self, weights: Floats, but: Rows) -> list[int]:
        """The first few single words by these weights of the vectors' columns."""
        vectors = self._early_vectors
        columns = np.flatnonzero(weights[: vectors.words] > 0)
        words = vectors.terms[columns[np.argsort(-weights[columns], kind="stable")]]
        heaviest: list[int] = words[~np.isin(words, but)][:_HEAVIEST].tolist()
        return heaviest

    def vector(self, number: int) -> Vectors:
        return self._late_vectors._replace(matrix=self.space.take(self.rows([number]))[0])

    def rows(self, numbers: Iterable[int]) -> Rows:
        return np.array([self.row_of[number] for number in numbers if number in self.row_of], np.intp)

    def numbers(self, rows: Rows) -> list[int]:
        numbers: list[int] = np.concatenate([self._early.numbers, self._late.numbers])[rows].tolist()
        return numbers
