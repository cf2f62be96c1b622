"""Every paper's terms and themes, and their products with weights."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from tui_reader.suggest.vectors import Floats, Rows

# The weight of shared themes beside shared terms. It is small because the cosines of themes are far larger.
THEME_WEIGHT = 0.06


class Block(NamedTuple):
    """Some papers, a row each."""

    matrix: csr_array  # their terms
    points: Floats  # their places among the themes


class Space:
    """Knows papers by their rows. Latecomers' rows are kept apart, so adding them copies nothing."""

    def __init__(self, matrix: csr_array, points: Floats) -> None:
        self.average: Floats = matrix.sum(axis=0) / max(len(points), 1)
        self._scatter = points.T @ points
        spread = self._spread(points)
        self._usual_spread = spread[spread > 0].mean() if spread.any() else np.float32(1)
        self._blocks = Block(matrix, points), Block(matrix[:0], points[:0])
        # How widely each paper's likeness to the others varies, where 1 is usual.
        self.spread = self._relative(spread)

    def __len__(self) -> int:
        return len(self.spread)

    def set_latecomers(self, matrix: csr_array, points: Floats) -> None:
        """Their matrix may have further columns, which are zero for all the other papers."""
        (early, early_points), width = self._blocks[0], matrix.shape[1]
        early = csr_array((early.data, early.indices, early.indptr), shape=(early.shape[0], width))
        self.average = np.pad(self.average[:width], (0, max(0, width - len(self.average))))
        self.spread = np.append(self.spread[: len(early_points)], self._relative(self._spread(points)))
        self._blocks = Block(early, early_points), Block(matrix, points)

    def take(self, rows: Rows) -> Block:
        early, late = self._blocks
        if not (is_late := rows >= len(early.points)).any():
            return Block(early.matrix[rows], early.points[rows])
        first, second = rows[~is_late], rows[is_late] - len(early.points)
        order = np.argsort(np.argsort(is_late, kind="stable"))
        matrix = vstack([early.matrix[first], late.matrix[second]], format="csr")
        return Block(matrix[order], np.concatenate([early.points[first], late.points[second]])[order])

    def by_terms(self, weights: Floats) -> Floats:
        return np.concatenate([block.matrix @ weights for block in self._blocks])

    def by_themes(self, weights: Floats) -> Floats:
        return np.concatenate([block.points @ weights for block in self._blocks])

    def likeness(self, row: int) -> Floats:
        """How like this paper each paper is; minus infinity for those that share no term with it."""
        matrix, [point] = self.take(np.array([row]))
        wording = self.by_terms(matrix.toarray()[0])
        return np.where(wording > 0, wording + THEME_WEIGHT * self.by_themes(point), -np.inf)

    def _spread(self, points: Floats) -> Floats:
        spread: Floats = np.sqrt(((points @ self._scatter) * points).sum(axis=1).clip(min=0))
        return spread

    def _relative(self, spread: Floats) -> Floats:
        return np.where(spread > 0, spread / self._usual_spread, 1)
