"""How often each paper has each term."""

from collections.abc import Sequence, Set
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


NO_COUNTS = Counts(np.zeros(0, np.int64), csr_array((0, terms.COLUMNS), dtype=np.uint8))


def count(shelf: Shelf, wanted: Sequence[int], progress: Progress) -> Counts:
    """The counts of those of the wanted papers that are still there."""
    numbers: list[int] = []
    blocks = [NO_COUNTS.matrix]
    for found, block in in_batches(partial(_count_batch, shelf), sorted(set(wanted)), PREPARING, progress):
        numbers += found
        blocks.append(block)
    return Counts(np.array(numbers, np.int64), vstack(blocks, format="csr"))


def replaced(old: Counts, outdated: Set[int], new: Counts) -> Counts:
    """`old` without the outdated papers, followed by `new`."""
    if not outdated and not len(new.numbers):
        return old
    kept = ~np.isin(old.numbers, list(outdated))
    matrix = old.matrix if kept.all() else old.matrix[kept]
    return Counts(np.concatenate([old.numbers[kept], new.numbers]), vstack([matrix, new.matrix], format="csr"))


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
