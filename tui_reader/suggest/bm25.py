"""Turns a sentence into terms, and scores the papers that have them by BM25."""

from collections import Counter
from collections.abc import Set
from functools import partial, reduce
from itertools import chain, pairwise, product
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from tui_reader.suggest import Concepts, terms
from tui_reader.suggest.terms import BREAK, WORD_COLUMNS
from tui_reader.suggest.vectors import Floats, Rows, topicality
from tui_reader.suggest.weighing import Weighing

# BM25's k1 and b.
_SATURATION, _LENGTH = 2.0, 0.75
# A pair's words have counted already.
_PAIR = 0.5
# How steeply a paper falls short of the whole sentence with each concept that it lacks.
_STRICTNESS = 4
# So many papers have most words. If they lack most of a sentence, the few that they have are a coincidence.
_WORDY = 1000

_Name = tuple[int, ...]  # the columns of its words, and then of their pairs


class Matches(NamedTuple):
    scores: Floats  # by row
    shares: Floats  # by row: how much of the sentence's weight the paper has, from 0 to 1
    wholeness: Floats  # by row: near 1 for a paper that dwells on every concept, and near 0 for one that lacks some
    terms: Rows  # those that some paper has, rising
    weights: Floats  # of each of these


def match(concepts: Concepts, weighing: Weighing) -> Matches:
    """A concept counts once in a paper, by whichever of its names scores best there."""
    sought = _sought(concepts)
    columns = np.array(sorted({column for names in sought for name in names for column in name}), np.intp)
    cells, rarity = _weigh(weighing.occurrences(columns), weighing.lengths)
    if _is_nonsense(concepts, set(columns[rarity > 0].tolist()), cells.shape[0]):
        rarity[:] = 0
    is_word = columns < WORD_COLUMNS
    worths = rarity * np.where(is_word, 1, _PAIR)
    of_words, of_pairs, found = np.zeros((3, cells.shape[0]), np.float32)
    weights, whole = np.zeros(len(columns), np.float32), 0.0
    for names, repeats in sought.items():
        if not (places := [at for name in names if rarity[at := np.searchsorted(columns, name)].any()]):
            continue
        # An acronym is one term and its long form five, but they say the same. So a name is worth its rarest term.
        has_words = is_word[places[0][0]]
        worth = fmean((rarity if has_words else worths)[at].max() for at in places) * repeats**0.5
        parts = [worth * worths[at] / worths[at].sum() for at in places]
        scores, present = reduce(np.maximum, map(partial(_sum, cells), places, parts))
        for at, part in zip(places, parts, strict=True):
            weights[at] += part / len(places)
        if has_words:
            of_words, found, whole = of_words + scores, found + present, whole + worth
        else:
            of_pairs += scores
    shares = found / (whole or 1)
    scores = np.where(found > 0, of_words + of_pairs, 0)  # a pair without its words is another with the same hash
    wholeness = shares**_STRICTNESS * of_words / (whole or 1)
    return Matches(scores, shares, wholeness, columns[weights > 0], weights[weights > 0])


def _is_nonsense(concepts: Concepts, known: Set[int], papers: int) -> bool:
    """Chinese that has no English name is left out of the count, as it is the glossary that fails there."""
    spelt = (names for names in concepts if not terms.is_unspaced(names[-1][0]))
    wordings = ({column for name in names for column in _words(terms.TOKEN.findall(name))} for names in spelt)
    are_known = [not known.isdisjoint(columns) for columns in wordings if columns]
    return papers >= _WORDY and sum(are_known) < len(are_known) / 2


def _weigh(counts: csc_array, lengths: Rows) -> tuple[csc_array, Floats]:
    """The counts saturated, from 0 to 1; and how telling each term is, or 0 if no paper has it."""
    having, repeating = np.diff(counts.indptr), (counts > 1).sum(axis=0)
    rarity = np.log1p((len(lengths) - having + 0.5) / (having + 0.5)) * topicality(repeating, having) * (having > 0)
    damping = _SATURATION * (1 - _LENGTH + _LENGTH * lengths / max(1, lengths.sum()) * len(lengths))
    saturated = (counts.data / (counts.data + damping[counts.indices])).astype(np.float32)
    return csc_array((saturated, counts.indices, counts.indptr), shape=counts.shape), rarity


def _sum(cells: csc_array, columns: Rows, weights: Floats) -> Floats:
    """By row, the weighted sum of these columns' values; and then the sum of the weights of those that have one."""
    sums = np.zeros((2, cells.shape[0]), np.float32)
    for column, weight in zip(columns, weights, strict=True):
        span = slice(*cells.indptr[column : column + 2])
        sums[0][rows := cells.indices[span]] += weight * cells.data[span]
        sums[1][rows] += weight
    return sums


def _sought(concepts: Concepts) -> Counter[tuple[_Name, ...]]:
    """The names of each concept and of each two neighbours, and how often the sentence has them."""
    split = [[words for name in names if (words := terms.TOKEN.findall(name))] for names in concepts]
    own = (map(_name, names) for names in split)
    joint = ((_pairs([one[-1], other[0]]) for one, other in product(*two)) for two in pairwise(split))
    return Counter(key for names in chain(own, joint) if (key := tuple(dict.fromkeys(filter(None, names)))))


def _name(words: list[str]) -> _Name:
    return tuple(dict.fromkeys([*columns, *_pairs(words)])) if (columns := _words(words)) else ()


def _words(words: list[str]) -> list[int]:
    return [column for word in words for column in terms.token_columns(word) if column != BREAK]


def _pairs(words: list[str]) -> _Name:
    """With stop words too, since a sentence has lost the hyphens of "in-context" and "k-means"."""
    return tuple(terms.pair_column(*two) for two in pairwise(map(terms.word_column, words)))
