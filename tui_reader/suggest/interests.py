"""Scores every paper for each interest, and gives it to the one that it is nearest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tui_reader.suggest.closeness import Closeness
from tui_reader.suggest.learning import Learner, Learnt
from tui_reader.suggest.scores import standard, threshold
from tui_reader.suggest.space import Space
from tui_reader.suggest.stars import NONE, blend
from tui_reader.suggest.vectors import Floats, Rows

# In standard deviations: how near a paper must be to belong to an interest.
_NEAR = 1.5


class Division(NamedTuple):
    """The interests are numbered from 0. One more follows them, for the stars that are near none."""

    owners: Rows  # by row: the interest that the paper belongs to, or NONE
    scores: Floats  # by row: for its interest, or else for the nearest
    lifts: list[Floats]  # by interest: about what each term adds to a score


def divide(space: Space, described: Sequence[Closeness], starred: Rows, passed: Rows, known: Rows) -> Division:
    """`known` gives by row the interest of each star, and of any other paper whose interest is settled, else NONE."""
    learner = Learner(space, passed)
    learnt = [
        _learn(space, learner, description, starred[known[starred] == at])
        for at, description in enumerate([*described, None])
    ]
    table = np.array([each.scores for each in learnt])
    is_near = np.array([scores > (threshold(scores, _NEAR) if np.isfinite(scores).all() else 0) for scores in table])
    for at, description in enumerate(described):
        is_near[at] |= description.is_sure
    owners = np.where(is_near.any(axis=0), np.where(is_near, table, -np.inf).argmax(axis=0), NONE)
    owners = np.where(known == NONE, owners, known)
    scores = np.where(owners == NONE, table.max(axis=0), table[owners, np.arange(len(space))])
    return Division(owners, scores, [each.lifts for each in learnt])


def _learn(space: Space, learner: Learner, description: Closeness | None, starred: Rows) -> Learnt:
    if description is None or not description.is_sure.any():
        nothing = Learnt(np.full(len(space), -np.inf, np.float32), np.zeros_like(space.average))
        return learner.learn(starred) if len(starred) else nothing
    if not len(starred):
        return Learnt(description.scores, description.lifts)
    scores, lifts = learner.learn(starred)
    scores = standard(blend(scores, description.scores, len(starred)))
    return Learnt(scores, blend(lifts, description.lifts, len(starred)))
