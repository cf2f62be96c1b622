"""Term counts, weighted so that the product of two papers' rows says how alike their wording is."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tui_reader.suggest.terms import WORD_COLUMNS

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]

# BM25's k1: a term that comes this often has half the weight that repeating it can ever give.
_SATURATION = 2.5
# A row is divided by its length to this power. At 1, a bare title that shares one word would outscore an abstract.
_EVENNESS = 0.7
# Leaves a term that no paper repeats about a third of the weight of one that all do.
_UNREPEATED = 0.15


class Vectors(NamedTuple):
    matrix: csr_array  # papers × terms; a usual row would have length 1, with the terms that no other paper has
    terms: NDArray[np.intp]  # the hashed term of each column, rising, so words come before pairs
    worth: Floats  # of each column
    usual: float  # the average row's length before it was divided

    @property
    def words(self) -> int:
        """How many of the columns are single words."""
        return int(np.searchsorted(self.terms, WORD_COLUMNS))


def weigh(counts: csr_array, *, subjects: bool = False) -> Vectors:
    """TF-IDF. The IDF comes from the library as it is now, which is why the cache holds plain counts.

    `subjects` favours the terms that papers repeat. In a short list, IDF alone can't tell them from passing words.
    """
    papers = np.bincount(counts.indices, minlength=counts.shape[1])
    terms = np.flatnonzero(papers > 1)  # the others, which are most of the pairs, link no two papers
    matrix = counts[:, terms]
    worth = _rarity(papers[terms], counts.shape[0])
    if subjects:
        repeating = np.bincount(matrix.indices, matrix.data > 1, len(terms))
        worth *= topicality(repeating, papers[terms])
    lengths = _apply(matrix, worth, _lone_weight(counts, matrix, counts.shape[0]))
    usual = float(lengths.sum() / max(1, len(lengths))) or 1
    return Vectors(_divided(matrix, lengths, usual), terms, worth, usual)


def topicality(repeating: NDArray[np.number], having: NDArray[np.intp]) -> Floats:
    """For each term, from how many papers repeat it and have it. They repeat their subject, but not a passing word."""
    weights: Floats = np.sqrt(_UNREPEATED + repeating / (having + 1)).astype(np.float32)
    return weights


def unweighed(counts: csr_array, vectors: Vectors) -> NDArray[np.intp]:
    """The terms of these papers that have no column among the vectors, once for each paper that has them."""
    terms = counts.indices.astype(np.intp)
    before, after = np.searchsorted(vectors.terms, terms), np.searchsorted(vectors.terms, terms, side="right")
    return np.extract(before == after, terms)


def weigh_like(counts: csr_array, others: Vectors) -> Vectors:
    """Further papers, by the others' weights. Terms that only these papers share get further columns, at the end."""
    fresh, papers = np.unique(unweighed(counts, others), return_counts=True)
    fresh, worth = fresh[papers > 1], _rarity(papers[papers > 1], others.matrix.shape[0] + counts.shape[0])
    terms, worth = np.concatenate([others.terms, fresh]), np.concatenate([others.worth, worth])
    matrix = counts[:, terms]
    lengths = _apply(matrix, worth, _lone_weight(counts, matrix, others.matrix.shape[0]))
    return Vectors(_divided(matrix, lengths, others.usual), terms, worth, others.usual)


def _rarity(papers: NDArray[np.intp], total: int) -> Floats:
    return (1 + np.log(total / papers)).astype(np.float32)


def _saturated(counts: NDArray[np.uint8]) -> Floats:
    weights = counts.astype(np.float32)
    weights /= weights + _SATURATION
    return weights


def _lone_weight(counts: csr_array, kept: csr_array, total: int) -> Floats:
    """For each paper, the squared weights of the terms that it has alone. So much of it is like no other paper."""
    whole, shared = (_row_sums(each, _saturated(each.data) ** 2) for each in (counts, kept))
    weight: Floats = (whole - shared).clip(min=0) * _rarity(np.ones(1, np.intp), max(1, total)) ** 2
    return weight


def _apply(matrix: csr_array, worth: Floats, lone: Floats) -> Floats:
    """Turns counts into weights, in place. Returns the rows' lengths."""
    matrix.data = _saturated(matrix.data)
    matrix.data *= worth[matrix.indices]
    lengths: Floats = np.sqrt(_row_sums(matrix, matrix.data**2) + lone)
    return lengths


def _divided(matrix: csr_array, lengths: Floats, usual: float) -> csr_array:
    """Works in place."""
    matrix.data /= np.repeat(usual * (lengths / usual) ** _EVENNESS, np.diff(matrix.indptr))
    return matrix


def _row_sums(matrix: csr_array, values: Floats) -> Floats:
    sums: Floats = csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape).sum(axis=1)
    return sums


def unit_rows(points: Floats) -> Floats:
    """Each row scaled to length 1. A row of zeros, or of rounding errors, becomes zeros."""
    lengths = np.linalg.norm(points, axis=1, keepdims=True)
    units: Floats = np.divide(points, lengths, out=np.zeros_like(points), where=lengths > 1e-5)
    return units


def unit(vector: Floats) -> Floats:
    return unit_rows(vector[None]).ravel()


def evenly(count: int, limit: int) -> Rows:
    """At most `limit` of the first `count` rows, evenly spaced."""
    size = min(count, limit)
    return np.arange(size) * count // max(size, 1)
