"""k-means, with a fixed seed."""

import numpy as np
from scipy.sparse import csr_array

from tui_reader.suggest.vectors import Floats

# The result depends on where the centres start, so the best of a few starts is kept.
_STARTS, _STEPS = 4, 100
# Of this many candidates for each starting centre, the one that brings the points nearest is taken.
_CANDIDATES = 6


def find_centres(points: Floats, count: int) -> Floats:
    """Fewer than `count` if there are not so many different points."""
    chance = np.random.default_rng(0)
    tries = (_settle(points, _spread_out(points, count, chance)) for _ in range(_STARTS))
    return min(tries, key=lambda centres: distances(points, centres).min(axis=1).sum())


def distances(points: Floats, centres: Floats) -> Floats:
    """Squared, from each point to each centre."""
    table: Floats = (points**2).sum(axis=1, keepdims=True) - 2 * (points @ centres.T) + (centres**2).sum(axis=1)
    return table.clip(min=0)


def _spread_out(points: Floats, count: int, chance: np.random.Generator) -> Floats:
    """Greedy k-means++: a point is a likelier candidate the farther it is from the centres so far."""
    chosen = [chance.integers(len(points))]
    nearest = distances(points, points[chosen]).ravel()
    while len(chosen) < count and nearest.max() > 1e-5:
        candidates = chance.choice(len(points), _CANDIDATES, p=nearest / nearest.sum())
        after = np.minimum(nearest, distances(points, points[candidates]).T)
        best = after.sum(axis=1).argmin()
        chosen, nearest = [*chosen, candidates[best]], after[best]
    return points[chosen]


def _settle(points: Floats, centres: Floats) -> Floats:
    rows, before = np.arange(len(points)), None
    for _ in range(_STEPS):
        nearest = (points @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=1)
        if before is not None and (nearest == before).all():
            break
        members = csr_array((np.ones(len(points), np.float32), (nearest, rows)))
        sizes = members.sum(axis=1)
        centres, before = (members @ points)[sizes > 0] / sizes[sizes > 0, None], nearest
    return centres
