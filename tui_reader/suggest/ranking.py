"""Learning from marks: ridge regression on the papers' terms and themes."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from tui_reader.suggest.vectors import Floats, Rows, evenly

# These were chosen by simulated triage, and the result changes little around them.
# The weight of shared themes beside shared terms. It is small because the cosines of themes are far larger.
_THEME_WEIGHT = 0.08
# How loosely the model may fit a mark. A paper may be passed over for many reasons, so that mark is looser.
_STAR_SLACK, _PASS_SLACK = 3.0, 10.0
# At 0 each star has a vote, and at 1 each interest; but there one stray star can take a third of the first page.
_FAIRNESS = 0.75
# These two bound the time that a ranking takes.
_LATEST_PASSED = 2000
_CROWD_SAMPLE = 300


class Weights(NamedTuple):
    """What each term and each theme adds to a paper's score."""

    terms: Floats
    themes: Floats


class _Block(NamedTuple):
    matrix: csr_array
    points: Floats
    spread: Floats


class Ranker:
    """Scores papers, which it knows by their rows. Latecomers' rows are kept apart, so adding them copies nothing."""

    def __init__(self, matrix: csr_array, points: Floats) -> None:
        self._average: Floats = matrix.sum(axis=0) / max(len(points), 1)
        self._scatter = points.T @ points
        spread = self._spread(points)
        self._usual_spread = spread[spread > 0].mean() if spread.any() else np.float32(1)
        self._blocks = self._block(matrix, points, spread), self._block(matrix[:0], points[:0], spread[:0])

    def set_latecomers(self, matrix: csr_array, points: Floats) -> None:
        """Their matrix may have further columns, which are zero for all the other papers."""
        (early, early_points, spread), width = self._blocks[0], matrix.shape[1]
        early = csr_array((early.data, early.indices, early.indptr), shape=(early.shape[0], width))
        self._average = np.pad(self._average[:width], (0, max(0, width - len(self._average))))
        self._blocks = _Block(early, early_points, spread), self._block(matrix, points, self._spread(points))

    def take(self, rows: Rows) -> tuple[csr_array, Floats]:
        """The terms and the points of these rows."""
        early, late = self._blocks
        is_late = rows >= len(early.points)
        first, second = rows[~is_late], rows[is_late] - len(early.points)
        order = np.argsort(np.argsort(is_late, kind="stable"))
        matrix = vstack([early.matrix[first], late.matrix[second]], format="csr")
        return matrix[order], np.concatenate([early.points[first], late.points[second]])[order]

    def learn(self, starred: Rows, passed: Rows) -> Weights:
        """Weights that score the stars high and the passed papers like the library's average paper."""
        passed = passed[-_LATEST_PASSED:]
        matrix, points = self.take(np.concatenate([starred, passed]))
        targets = np.pad(_crowding(points[: len(starred)]) ** -_FAIRNESS, (0, len(passed)))
        slack = np.repeat(np.array([_STAR_SLACK, _PASS_SLACK], np.float32), [len(starred), len(passed)])

        # The dual form has an unknown for each marked paper, rather than for each term.
        def weights(shares: Floats) -> Weights:
            return Weights(matrix.T @ shares - shares.sum() * self._average, _THEME_WEIGHT * (shares @ points))

        def fit(shares: Floats) -> Floats:
            terms, themes = weights(shares)
            fitted: Floats = matrix @ terms - self._average @ terms + points @ themes + slack * shares
            return fitted

        shares = _solve(fit, targets)
        # Fitting would pull a passed paper that scores below the average up to it, and those like it too.
        shares[len(starred) :] = shares[len(starred) :].clip(max=0)
        return weights(shares)

    def scores(self, weights: Weights) -> Floats:
        usual = self._average @ weights.terms
        return np.concatenate(
            [
                (matrix @ weights.terms - usual + points @ weights.themes) / spread
                for matrix, points, spread in self._blocks
            ]
        )

    def likeness(self, row: int) -> Floats:
        """How like this paper each paper is; minus infinity for those that share no term with it."""
        matrix, [point] = self.take(np.array([row]))
        [terms] = matrix.toarray()
        wording = self.by_terms(terms)
        return np.where(wording > 0, wording + _THEME_WEIGHT * self.by_themes(point), -np.inf)

    def by_terms(self, weights: Floats) -> Floats:
        return np.concatenate([block.matrix @ weights for block in self._blocks])

    def by_themes(self, point: Floats) -> Floats:
        return np.concatenate([block.points @ point for block in self._blocks])

    @property
    def size(self) -> int:
        return sum(len(block.points) for block in self._blocks)

    @property
    def width(self) -> int:
        return len(self._average)

    def _spread(self, points: Floats) -> Floats:
        """How widely each paper's likeness to the others varies.

        A paper in a crowded field is close to many stars by chance, so it needs a higher score to stand out.
        """
        spread: Floats = np.sqrt(((points @ self._scatter) * points).sum(axis=1))
        return spread

    def _block(self, matrix: csr_array, points: Floats, spread: Floats) -> _Block:
        return _Block(matrix, points, np.where(spread > 0, spread / self._usual_spread, 1))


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

    A star in a crowd counts for less. Otherwise the interest with most stars takes the whole top of the list, gains
    more stars, and the others are never seen again.
    """
    sample = stars[evenly(len(stars), _CROWD_SAMPLE)]
    crowding: Floats = (stars @ sample.T).clip(min=0).sum(axis=1) * (len(stars) / len(sample))
    return crowding.clip(min=1)
