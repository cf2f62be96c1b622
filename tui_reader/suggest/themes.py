"""Latent semantic analysis: words that keep the same company point the same way, and so do the papers that use them.

This links papers on one subject that happen to use different words.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tui_reader.suggest.vectors import Floats, Vectors, evenly, unit_rows

# Anything from 32 to 100 ranks about as well.
_THEMES = 64
# With as many themes as papers, each theme is one paper and nothing is generalised.
_PAPERS_PER_THEME = 8
# Enough papers to meet all but the rarest words.
_SAMPLE = 20_000
# Spare axes and passes over the papers make the weaker themes more exact.
_SPARE, _PASSES = 10, 5


class Themes(NamedTuple):
    words: NDArray[np.intp]  # hashed, rising
    directions: Floats  # words × themes


def learn_themes(vectors: Vectors) -> Themes:
    sample = vectors.matrix[evenly(vectors.matrix.shape[0], _SAMPLE)][:, : vectors.words]
    columns = np.unique(sample.indices)
    words = vectors.terms[columns]
    themes = min(_THEMES, sample.shape[0] // _PAPERS_PER_THEME, len(words))
    if themes < 2:
        return Themes(words[:0], np.zeros((0, 0), np.float32))
    # The first axis only says how common a word is. Unit length lets a rare, telling word count in full.
    return Themes(words, unit_rows(_main_axes(sample[:, columns], themes)[:, 1:]))


def _main_axes(matrix: csr_array, count: int) -> Floats:
    """The first right singular vectors, as columns, each times its value. Randomised SVD, with a fixed seed.

    Unlike scipy's `svds`, it takes a fixed number of steps, so it can't fail to converge.
    """
    axes = np.random.default_rng(0).standard_normal((matrix.shape[1], count + _SPARE), np.float32)
    for _ in range(_PASSES):
        axes = matrix.T @ np.linalg.qr(matrix @ axes).Q
    turns: Floats = np.linalg.eigh(axes.T @ axes).eigenvectors[:, ::-1]
    return axes @ turns[:, :count]


class Places:
    """For each paper, the direction among the themes in which it differs from the average one; zeros if unknown."""

    def __init__(self, vectors: Vectors, themes: Themes) -> None:
        words = vectors.terms[: vectors.words]
        _, self._columns, known = np.intersect1d(words, themes.words, assume_unique=True, return_indices=True)
        self._directions = themes.directions[known]
        points = self._uncentred(vectors.matrix)
        self._centre = points.sum(axis=0) / max(1, int(points.any(axis=1).sum()))
        self.points = self._centred(points)

    def of(self, matrix: csr_array) -> Floats:
        """The points of further papers."""
        return self._centred(self._uncentred(matrix))

    def direction(self, weights: Floats) -> Floats:
        """Where words with these weights point."""
        return weights[self._columns] @ self._directions

    def _uncentred(self, matrix: csr_array) -> Floats:
        return unit_rows(matrix[:, self._columns] @ self._directions)

    def _centred(self, points: Floats) -> Floats:
        points[points.any(axis=1)] -= self._centre
        return unit_rows(points)
