"""How close each paper is to a sentence: by its words, by their themes, and by likeness to the closest few papers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_reader.suggest import Concepts
from tui_reader.suggest.sentences import match
from tui_reader.suggest.vectors import Floats, Rows, standard, unit
from tui_reader.suggest.weighing import Weighing

# These were chosen on labelled papers, and the result changes little around them.
# The closest papers are taken to be on the subject, and lend it their words and themes, the first ones most.
_EXAMPLES, _DOUBT = 16, 0.4
_THEMES, _LENT_WORDS, _LENT_THEMES = 1.25, 1.5, 0.7
# This much of an example's likeness to itself is taken off, or one that is off the subject would keep its place.
_OWN = 0.7
# Closeness has faded where it is under this many standard deviations, or under this share of the examples'.
_FAINTEST, _FADED = 1.0, 0.15
# A paper is surely close from this many on. So is one with this much of the sentence, even if the whole library is.
_SURE, _MOSTLY = 2.0, 0.8


class Closeness(NamedTuple):
    scores: Floats  # by row, in standard deviations
    is_close: NDArray[np.bool_]  # by row
    is_sure: NDArray[np.bool_]  # by row: so close that it is on the subject with little doubt
    terms: Rows  # the sentence's own
    lifts: Floats  # about what each of the vectors' columns adds to a score


def closeness(concepts: Concepts, weighing: Weighing) -> Closeness:
    """Nothing is close to a sentence if no paper has any of its words."""
    matches, space = match(concepts, weighing), weighing.space
    wording, point = weighing.embed(matches.terms, matches.weights)
    if not len(having := np.flatnonzero(matches.scores)):
        return Closeness(
            matches.scores, matches.scores > 0, matches.scores > 0, matches.terms[:0], np.zeros_like(wording)
        )
    scores = standard(matches.scores) + _THEMES * standard(space.by_themes(point))
    examples = having[np.argsort(-scores[having], kind="stable")[:_EXAMPLES]]
    matrix, points = space.take(examples)
    trust = matches.scores[examples] / (1 + _DOUBT * np.arange(len(examples), dtype=np.float32))
    alike = space.by_terms(lent := trust @ matrix)
    alike[examples] -= _OWN * trust * (matrix**2).sum(axis=1)
    scores = standard(scores + _LENT_WORDS * standard(alike) + _LENT_THEMES * standard(space.by_themes(trust @ points)))
    is_sure = (scores > _SURE) | (matches.shares >= _MOSTLY)
    is_sure[examples[0]] = True
    is_close = (scores > max(_FAINTEST, _FADED * scores[examples].mean())) | is_sure
    return Closeness(scores, is_close, is_sure, matches.terms, unit(unit(wording) + unit(lent)))
