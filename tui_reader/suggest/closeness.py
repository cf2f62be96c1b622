"""How close each paper is to a sentence: by its words, by their themes, and by likeness to the closest few papers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_reader.suggest import Concepts
from tui_reader.suggest.bm25 import match
from tui_reader.suggest.scores import standard, threshold
from tui_reader.suggest.space import Space
from tui_reader.suggest.vectors import Floats, Rows, unit
from tui_reader.suggest.weighing import Weighing

# These were chosen on labelled papers, and the result changes little around them.
_THEMES = 1.25
# Among fewer papers than this, themes and likeness are partly chance, and the words count for more.
_ENOUGH = 300
# What a paper's words count for if its themes are quite others, as when it names a field as one of its uses.
_IN_PASSING = 0.5
# What a paper gains by having the whole sentence, as a share of the best scores. Without it, "privacy in federated
# learning" brings all of federated learning, whose papers are far more alike than those on privacy.
_WHOLE, _BEST = 1.2, 5
# The closest papers are taken to be on the subject, and lend it their words and themes, the first ones most.
_EXAMPLES, _DOUBT = 16, 0.4
_LENT_WORDS, _LENT_THEMES = 1.5, 0.7
# An example counts as this like itself, as a very close paper would. With more, one that is off the subject would keep
# its place; with less, the only paper that has the sentence's words would fall behind those that it lends to.
_OWN = 0.25
# A paper is close from this many standard deviations on, or with this much of the sentence: a whole library may be.
_SURE, _MOSTLY = 2.0, 0.8
# While there are few of those, fainter ones follow, down to this many deviations and this share of the best scores.
_FEW, _FAINTEST, _FADED = 120, 1.0, 0.1


class Closeness(NamedTuple):
    scores: Floats  # by row, in standard deviations
    is_sure: NDArray[np.bool_]  # by row: on the subject, with little doubt
    terms: Rows  # the sentence's own
    lifts: Floats  # about what each of the vectors' columns adds to a score

    def closest(self) -> Rows:
        """Closest first, up to where closeness has faded."""
        is_close = self.is_sure.copy()
        order = np.argsort(-self.scores, kind="stable")
        if is_close.any():
            is_close[order[:_FEW]] |= self.scores[order[:_FEW]] > max(_FAINTEST, _FADED * _best(self.scores))
        return order[is_close[order]]


def closeness(concepts: Concepts, weighing: Weighing) -> Closeness:
    """Nothing is close to a sentence if no paper has any of its words."""
    matches, space = match(concepts, weighing), weighing.space
    wording, point = weighing.embed(matches.terms, matches.weights)
    if not len(having := np.flatnonzero(matches.scores)):
        return Closeness(matches.scores, matches.scores > 0, matches.terms[:0], np.zeros_like(wording))
    by_themes, reliance = space.by_themes(point), min(1, len(space) / _ENOUGH) ** 0.5
    by_words = matches.scores * (_IN_PASSING + reliance * by_themes.clip(min=0) / max(by_themes.max(), 1e-6))
    scores = standard(by_words) + reliance * _THEMES * standard(by_themes)
    scores += _WHOLE * _best(scores) * matches.wholeness
    examples = having[np.argsort(-scores[having], kind="stable")[:_EXAMPLES]]
    by_examples, lent = _likeness(space, examples, by_words[examples])
    scores = standard(scores + reliance * by_examples)
    is_sure = (scores > threshold(scores, _SURE)) | (matches.shares >= _MOSTLY)
    is_sure[examples[0]] = True
    return Closeness(scores, is_sure, matches.terms, unit(unit(wording) + unit(lent)))


def _likeness(space: Space, examples: Rows, trust: Floats) -> tuple[Floats, Floats]:
    """How like the examples each paper is, and the weights of their terms."""
    matrix, points = space.take(examples)
    trust = (trust / (1 + _DOUBT * np.arange(len(examples)))).astype(np.float32)
    by_words = space.by_terms(lent := trust @ matrix)
    by_words[examples] += trust * (_OWN - (matrix**2).sum(axis=1))
    return _LENT_WORDS * standard(by_words) + _LENT_THEMES * standard(space.by_themes(trust @ points)), lent


def _best(scores: Floats) -> float:
    return max(0, float(np.sort(scores)[-_BEST:].mean()))
