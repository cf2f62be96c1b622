"""Puts the scores of all papers on one scale, and says which stand out."""

import numpy as np

from tui_reader.suggest.vectors import Floats

# A score also stands out at this many times as many deviations of the lower half alone, and this share of the highest.
_BACKGROUND, _OF_HIGHEST = 3, 0.1


def standard(scores: Floats) -> Floats:
    """In standard deviations from their mean, so that scores of different kinds can be added."""
    if not len(scores) or scores.std() < 1e-7:
        return np.zeros_like(scores)
    standardised: Floats = (scores - scores.mean()) / scores.std()
    return standardised


def threshold(scores: Floats, deviations: float) -> float:
    """The standard score above which a paper stands out: so many deviations, or fewer if the subject is large.

    A subject that fills a fifth of the library widens the deviation so much that most of its own papers fall within.
    """
    if not scores.any():
        return deviations
    ordered = np.sort(scores)
    low, middle = ordered[len(scores) // 6], ordered[len(scores) // 2]  # about a deviation apart, in a bell curve
    return float(min(deviations, max(middle + _BACKGROUND * deviations * (middle - low), _OF_HIGHEST * ordered[-1])))
