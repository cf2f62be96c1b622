"""Gives each star to one interest."""

from collections.abc import Sequence

import numpy as np

from tui_reader.suggest.closeness import Closeness
from tui_reader.suggest.scores import threshold
from tui_reader.suggest.space import THEME_WEIGHT, Space
from tui_reader.suggest.vectors import Floats, evenly

NONE = -1

# With this many stars, they and the description have an equal say.
_EVEN = 3
# In standard deviations: how near a star must be to an interest that has stars. It is less than a paper needs to be
# offered, as the measure here is rougher.
_NEAR = 1.1
# Likeness is compared with that of this many papers from all over the library.
_SAMPLE = 1000

Star = tuple[int, int]  # its row, and the interest that it is known to belong to or NONE


def blend(by_stars: Floats, by_description: Floats, stars: int) -> Floats:
    """The stars take over from the description as they come."""
    say = stars / (stars + _EVEN)
    return say * by_stars + (1 - say) * by_description


class StarSorter:
    """Goes through the stars in the order that they came, and asks which interest would then have offered each.

    So a star keeps its place as more come. And those that are near no interest draw their like to themselves, where
    one stray among an interest's stars would draw a whole foreign subject after it.
    """

    def __init__(self, space: Space, described: Sequence[Closeness]) -> None:
        self._space, self.described, self._sample = space, described, evenly(len(space), _SAMPLE)
        self._forget()

    def sort(self, stars: list[Star]) -> list[int]:
        """The interest of each. The number after the last interest's stands for none."""
        unknown = [at for at, (_, known) in enumerate(stars) if known == NONE]
        needed = stars[: unknown[-1] + 1 if unknown else 0]
        if needed[: len(self._stars)] != self._stars[: len(needed)]:
            self._forget()
        if new := needed[len(self._stars) :]:
            self._take_in(new)
        return self._owners[: len(needed)] + [known for _, known in stars[len(needed) :]]

    def _forget(self) -> None:
        self._stars: list[Star] = []
        self._owners: list[int] = []
        groups, (_, points) = len(self.described) + 1, self._space.take(self._sample[:0])
        # By interest: how many stars it has, and the sums of their terms, themes and likeness to the sample.
        self._sizes = [0] * groups
        self._terms = np.zeros((groups, len(self._space.average)), np.float32)
        self._themes = np.zeros((groups, points.shape[1]), np.float32)
        self._usual = np.zeros((groups, len(self._sample)), np.float32)

    def _take_in(self, stars: list[Star]) -> None:
        rows = np.array([row for row, _ in stars])
        (matrix, points), sample = self._space.take(rows), self._space.take(self._sample)
        alike = (matrix @ sample.matrix.T).toarray() + THEME_WEIGHT * (points @ sample.points.T)
        alike[rows[:, None] == self._sample] = 0
        for at, (row, owner) in enumerate(stars):
            span = slice(*matrix.indptr[at : at + 2])
            columns, weights = matrix.indices[span], matrix.data[span]
            if owner == NONE:
                owner = self._nearest(row, self._terms[:, columns] @ weights + self._themes @ points[at])
            self._sizes[owner] += 1
            self._terms[owner, columns] += weights
            self._themes[owner] += THEME_WEIGHT * points[at]
            self._usual[owner] += alike[at]
            self._owners.append(owner)
        self._stars += stars

    def _nearest(self, row: int, likeness: Floats) -> int:
        usual = self._usual - (mean := self._usual.mean(axis=1))[:, None]
        deviation = np.sqrt((usual**2).mean(axis=1)).clip(min=1e-6)
        by_stars = (likeness - mean) / deviation
        near = {}
        for at, (description, size) in enumerate(zip(self.described, self._sizes, strict=False)):
            score, is_near = description.scores[row], description.is_sure[row]
            if size:
                others = blend(usual[at] / deviation[at], description.scores[self._sample], size)
                score = blend(by_stars[at], score, size) / (scale := max(others.std(), 1e-6))
                is_near = is_near or (score > max(0, by_stars[-1]) and score > threshold(others / scale, _NEAR))
            if is_near:
                near[at] = score
        return max(near, key=near.__getitem__, default=len(self.described))
