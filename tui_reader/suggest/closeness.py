"""How close each paper is to a sentence: by its words, by their themes, and by likeness to the closest few papers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_reader.suggest import Concepts
from tui_reader.suggest.sentences import match
from tui_reader.suggest.vectors import Floats, Rows, standard, unit
from tui_reader.suggest.weighing import Weighing

# These were chosen on labelled papers, and the result changes little around them.
# The closest papers are taken to be on the subject, and lend it their words and themes.
_EXAMPLES = 8
_THEMES, _LENT_WORDS, _LENT_THEMES = 1.0, 1.5, 0.5
# Closeness has faded where it is under this many standard deviations, or under this share of the examples'.
_FAINTEST, _FADED = 1.0, 0.15
# A paper with this much of the sentence is close even if the whole library is.
_MOSTLY = 0.8


class Closeness(NamedTuple):
    scores: Floats  # by row, in standard deviations
    is_close: NDArray[np.bool_]  # by row
    terms: Rows  # the sentence's own
    lifts: Floats  # about what each of the vectors' columns adds to a score


def closeness(concepts: Concepts, weighing: Weighing) -> Closeness:
    """Nothing is close to a sentence if no paper has any of its words."""
    matches, space = match(concepts, weighing), weighing.space
    wording, point = weighing.embed(matches.terms, matches.weights)
    if not len(having := np.flatnonzero(matches.scores)):
        return Closeness(matches.scores, matches.scores > 0, matches.terms[:0], np.zeros_like(wording))
    scores = standard(matches.scores) + _THEMES * standard(space.by_themes(point))
    examples = having[np.argsort(-scores[having], kind="stable")[:_EXAMPLES]]
    matrix, points = space.take(examples)
    trust = matches.scores[examples]
    scores += _LENT_WORDS * standard(space.by_terms(lent := trust @ matrix))
    scores = standard(scores + _LENT_THEMES * standard(space.by_themes(trust @ points)))
    is_close = (scores > max(_FAINTEST, _FADED * scores[examples].mean())) | (matches.shares >= _MOSTLY)
    is_close[examples[0]] = True
    return Closeness(scores, is_close, matches.terms, unit(wording) + unit(lent))
