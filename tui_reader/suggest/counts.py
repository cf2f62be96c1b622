"""How often each paper has each term."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from tui_reader.paper import Paper, Progress, Shelf
from tui_reader.parallel import in_batches
from tui_reader.suggest import terms

PREPARING = "Preparing suggestions"


class Counts(NamedTuple):
    numbers: NDArray[np.int64]  # the paper of each row
    matrix: csr_array  # papers × hashed terms

    def without(self, numbers: Collection[int]) -> "Counts":
        kept = ~np.isin(self.numbers, list(numbers))
        return self if kept.all() else Counts(self.numbers[kept], self.matrix[kept])

    def having(self, wanted: NDArray[np.intp]) -> "Counts":
        """The papers that have any of these terms."""
        rows = np.unique(self.cells(wanted)[0])
        return Counts(self.numbers[rows], self.matrix[rows])

    def cells(self, wanted: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.uint8]]:
        """The row, the term and the count of each use of these terms. scipy takes far longer over so many columns."""
        is_wanted = np.zeros(terms.COLUMNS, bool)
        is_wanted[wanted] = True
        cells = np.flatnonzero(is_wanted.take(self.matrix.indices))
        rows = np.searchsorted(self.matrix.indptr, cells, side="right") - 1
        return rows, self.matrix.indices[cells], self.matrix.data[cells]


NO_COUNTS = Counts(np.zeros(0, np.int64), csr_array((0, terms.COLUMNS), dtype=np.uint8))


def count(shelf: Shelf, wanted: Sequence[int], progress: Progress) -> Counts:
    """The counts of those of the wanted papers that are still there."""
    numbers: list[int] = []
    blocks = [NO_COUNTS.matrix]
    for found, block in in_batches(partial(_count_batch, shelf), sorted(set(wanted)), PREPARING, progress):
        numbers += found
        blocks.append(block)
    return Counts(np.array(numbers, np.int64), vstack(blocks, format="csr"))


def joined(one: Counts, other: Counts) -> Counts:
    if not len(other.numbers):
        return one
    return Counts(np.concatenate([one.numbers, other.numbers]), vstack([one.matrix, other.matrix], format="csr"))


def _count_batch(shelf: Shelf, numbers: Sequence[int]) -> list[tuple[list[int], csr_array]]:
    papers = list(shelf.papers(numbers))
    return [([paper.number for paper in papers], _matrix(papers))] if papers else []


def _matrix(papers: Sequence[Paper]) -> csr_array:
    # Every wording ends in a break, so no pair spans two papers.
    each = [terms.word_columns(terms.TOKEN.findall(terms.wording(paper))) for paper in papers]
    words, rows = np.concatenate(each), np.repeat(np.arange(len(each)), list(map(len, each)))
    columns, rows = np.concatenate([words, terms.pair_columns(words)]), np.concatenate([rows, rows[:-1]])
    cells, counts = np.unique((rows * terms.COLUMNS + columns)[columns != terms.BREAK], return_counts=True)
    places = np.array(np.divmod(cells, terms.COLUMNS), np.int32)
    return csr_array((counts.clip(max=255).astype(np.uint8), places), shape=(len(papers), terms.COLUMNS))
