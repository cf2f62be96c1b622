"""Learning from verdicts, by two ridge regressions on the papers' terms and themes.

The first tells the stars from the library, and finds a subject from very few. The second tells them from the papers
that were passed, which are by then on the same subject. It weighs in as these grow.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from tui_reader.suggest.scores import standard
from tui_reader.suggest.space import THEME_WEIGHT, Block, Space
from tui_reader.suggest.vectors import Floats, Rows, evenly, unit

# These were chosen by simulated triage, and the result changes little around them.
# How loosely the first may fit a verdict. A paper may be passed over for many reasons, so that one is looser.
_STAR_SLACK, _PASS_SLACK = 3.0, 20.0
# At 0 each star has a vote, and at 1 each subject; but there one stray star can take a third of the first page.
_FAIRNESS = 0.75
# The same for the second, for the stars as a whole and the passes as a whole. More verdicts are fitted more tightly.
_STARS_SLACK, _PASSES_SLACK = 2.0, 50.0
# The most that the second can weigh. It has half of that after this many passes, or this share of a small library.
_MOST, _HALF_PASSES, _HALF_SHARE = 0.9, 300, 0.035
# These two bound the time that a ranking takes. Earlier passes still count in the second regression.
_LATEST_PASSED = 300
_CROWD_SAMPLE = 300


class Learnt(NamedTuple):
    scores: Floats  # by row, in standard deviations
    lifts: Floats  # about what each term adds to a score


class Learner:
    """Learns from any stars against the same passes, since a pass is a verdict for every interest."""

    def __init__(self, space: Space, passed: Rows) -> None:
        self._space, self._passes = space, len(passed)
        self._latest = space.take(passed[-_LATEST_PASSED:])
        matrix, points = space.take(passed)
        evenness = np.full((1, len(passed)), 1 / max(1, len(passed)), np.float32)
        self._average_pass = Block(csr_array(evenness @ matrix), evenness @ points)

    def learn(self, starred: Rows) -> Learnt:
        space, stars = self._space, self._space.take(starred)
        terms, themes = self.against_library(stars)
        # A paper in a crowded field is close to many stars by chance, so it needs a higher score to stand out.
        scores = standard((space.by_terms(terms) - space.average @ terms + space.by_themes(themes)) / space.spread)
        if self._passes:
            say = _MOST / (1 + (min(_HALF_PASSES, _HALF_SHARE * len(space)) / self._passes) ** 2)
            fine_terms, fine_themes = self.against_passes(stars)
            fine = standard(space.by_terms(fine_terms) + space.by_themes(fine_themes))
            scores = standard((1 - say) * scores + say * fine)
        return Learnt(scores, unit(terms))

    def against_library(self, stars: Block) -> tuple[Floats, Floats]:
        """Weights of terms and themes that score the stars high, and the passed papers like the average paper."""
        (matrix, points), average = _joined(stars, self._latest), self._space.average
        sizes = [len(stars.points), len(self._latest.points)]
        targets = np.pad(_crowding(stars.points) ** -_FAIRNESS, (0, sizes[1]))
        slack = np.repeat(np.array([_STAR_SLACK, _PASS_SLACK], np.float32), sizes)
        fit, usual, usual_twice = _fitting(matrix, points, slack), matrix @ average, average @ average
        shares = _solve(lambda each: fit(each) - usual @ each + (usual_twice - usual) * each.sum(), targets)
        # Fitting would pull a passed paper that scores below the average up to it, and those like it too.
        shares[sizes[0] :] = shares[sizes[0] :].clip(max=0)
        return shares @ matrix - shares.sum() * average, THEME_WEIGHT * (shares @ points)

    def against_passes(self, stars: Block) -> tuple[Floats, Floats]:
        """Weights that score the stars 1 and the average pass -1.

        Many a pass is hard to tell from a star, so fitting each one would unlearn what the stars have in common.
        """
        (matrix, points), count = _joined(stars, self._average_pass), len(stars.points)
        targets = np.array([1] * count + [-1], np.float32)
        crowding = _crowding(stars.points)
        slack = np.array([*(_STARS_SLACK * crowding * (1 / crowding).sum()), _PASSES_SLACK], np.float32)
        slack /= count + self._passes
        fit = _fitting(matrix, points, slack)
        shares = _solve(lambda each: fit(each) + each.sum(), targets)  # the sum is the intercept
        return shares @ matrix, THEME_WEIGHT * (shares @ points)


def _joined(one: Block, other: Block) -> Block:
    return Block(vstack([one.matrix, other.matrix], format="csr"), np.concatenate([one.points, other.points]))


def _fitting(matrix: csr_array, points: Floats, slack: Floats) -> Callable[[Floats], Floats]:
    """Ridge regression's dual form, which has an unknown for each paper, its share, rather than for each term."""
    columns = matrix.T
    return lambda shares: matrix @ (columns @ shares) + THEME_WEIGHT * (points @ (shares @ points)) + slack * shares


def _solve(apply: Callable[[Floats], Floats], targets: Floats) -> Floats:
    """Conjugate gradients, to within 1%. scipy has this too, but loading it adds a quarter to a command's start."""
    solution, error, direction = np.zeros_like(targets), targets, targets
    for _ in targets:  # it is exact after one step for each unknown, and close enough after about ten
        before, change = error @ error, apply(direction)
        step = float(before / (direction @ change))
        solution, error = solution + step * direction, error - step * change
        if error @ error < 0.01**2 * (targets @ targets):
            break
        direction = error + float(error @ error / before) * direction
    return solution


def _crowding(stars: Floats) -> Floats:
    """About how many stars are on each star's subject.

    A star in a crowd counts for less. Otherwise the subject with most stars takes the whole top of the list, gains
    more stars, and the others are never seen again.
    """
    sample = stars[evenly(len(stars), _CROWD_SAMPLE)]
    crowding: Floats = (stars @ sample.T).clip(min=0).sum(axis=1) * (len(stars) / len(sample))
    return crowding.clip(min=1)
