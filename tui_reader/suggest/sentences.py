"""Turns a sentence into terms, and scores the papers that have them by BM25."""

from itertools import chain, pairwise, product
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from tui_reader.suggest import Concepts, terms
from tui_reader.suggest.stopwords import REQUEST
from tui_reader.suggest.terms import BREAK, WORD_COLUMNS
from tui_reader.suggest.vectors import Floats, Rows
from tui_reader.suggest.weighing import Weighing

# BM25's usual k1 and b.
_SATURATION, _LENGTH = 1.2, 0.75
# A pair's words have counted already.
_PAIR = 0.5

_Name = tuple[int, ...]  # the columns of its words and their pairs


class Matches(NamedTuple):
    scores: Floats  # by row
    shares: Floats  # by row: how much of the sentence's weight the paper has, from 0 to 1
    terms: Rows  # those that some paper has
    weights: Floats  # of each of these


def match(concepts: Concepts, weighing: Weighing) -> Matches:
    """A concept counts once in a paper, by whichever of its names scores best there."""
    sought = _sought(concepts)
    columns = np.array(sorted({column for names in sought for name in names for column in name}), np.intp)
    counts = weighing.occurrences(columns)
    having, lengths = np.diff(counts.indptr), weighing.lengths
    rarity = np.log1p((len(lengths) - having + 0.5) / (having + 0.5)) * np.where(columns < WORD_COLUMNS, 1, _PAIR)
    rarity[having == 0] = 0
    damping = _SATURATION * (1 - _LENGTH + _LENGTH * lengths / max(1, lengths.sum()) * len(lengths))
    saturated = (counts.data / (counts.data + damping[counts.indices])).astype(np.float32)
    cells = csc_array((saturated, counts.indices, counts.indptr), shape=counts.shape)

    scores, found = np.zeros((2, len(lengths)), np.float32)
    weights, whole = np.zeros(len(columns), np.float32), 0.0
    for names, repeats in sought.items():
        places = [at for name in names if rarity[at := np.searchsorted(columns, name)].any()]
        if not places:
            continue
        # An acronym is one term and its long form five, but they say the same.
        worth = np.mean([rarity[at].sum() for at in places]) * repeats**0.5
        best, most = np.zeros((2, len(lengths)), np.float32)
        for at in places:
            each = rarity[at] * worth / rarity[at].sum()
            weights[at] += each / len(places)
            score, present = _sum(cells, at, each)
            best, most = np.maximum(best, score), np.maximum(most, present)
        scores += best
        if any(columns[at[0]] < WORD_COLUMNS for at in places):
            found, whole = found + most, whole + worth
    scores[found == 0] = 0  # a pair without its words is another pair with the same hash
    return Matches(scores, found / (whole or 1), columns[weights > 0], weights[weights > 0])


def _sum(cells: csc_array, columns: Rows, weights: Floats) -> tuple[Floats, Floats]:
    """By row, the weighted sum of these columns' values, and the sum of the weights of those that have a value."""
    values, present = np.zeros((2, cells.shape[0]), np.float32)
    for column, weight in zip(columns, weights, strict=True):
        span = slice(*cells.indptr[column : column + 2])
        values[cells.indices[span]] += weight * cells.data[span]
        present[cells.indices[span]] += weight
    return values, present


def _sought(concepts: Concepts) -> dict[tuple[_Name, ...], int]:
    """The names of each concept and of each two neighbours, and how often the sentence has them."""
    split = [[words for name in names if (words := terms.TOKEN.findall(name))] for names in concepts]
    asking = [names for names in split if all(len(words) == 1 and words[0] in REQUEST for words in names)]
    has_subject = any(_name(words) for names in split if names not in asking for words in names)
    own = (map(_name, names) for names in split if not (has_subject and names in asking))
    joint = ((_pairs([one[-1], other[0]]) for one, other in product(*two)) for two in pairwise(split))
    sought: dict[tuple[_Name, ...], int] = {}
    for names in chain(own, joint):
        if key := tuple(dict.fromkeys(filter(None, names))):
            sought[key] = sought.get(key, 0) + 1
    return sought


def _name(words: list[str]) -> _Name:
    columns = [column for word in words for column in terms.token_columns(word) if column != BREAK]
    return tuple(dict.fromkeys([*columns, *_pairs(words)]))


def _pairs(words: list[str]) -> _Name:
    """With stop words too, since a sentence has lost the hyphens of "in-context" and "k-means"."""
    return tuple(terms.pair_column(*two) for two in pairwise(map(terms.word_column, words)))
