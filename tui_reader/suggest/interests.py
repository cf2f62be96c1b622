"""Divides the stars among the interests, and scores every paper for each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tui_reader.suggest.closeness import Closeness
from tui_reader.suggest.learning import Learner
from tui_reader.suggest.space import Space
from tui_reader.suggest.vectors import Floats, Rows, standard

NONE = -1
# With this many stars, they and the description have an equal say.
_EVEN = 2.0
# In standard deviations: how close a paper must be to belong to an interest.
_NEAR = 1.0


class Division(NamedTuple):
    """The interests are numbered from 0. One more follows them, for the stars that are near none."""

    owners: Rows  # by row: the interest that the paper belongs to, or NONE
    scores: Floats  # by row: for its interest, or else for the nearest
    lifts: list[Floats]  # by interest: about what each of the vectors' columns adds to a score


def divide(space: Space, described: Sequence[Closeness], starred: Rows, passed: Rows, chosen: Rows) -> Division:
    """`chosen` gives by row the interest that a paper is known to belong to, or NONE."""
    learner = Learner(space, passed)
    if not described:
        score, lift = _score(space, learner, None, starred)
        return Division(np.zeros_like(chosen), score, [lift])
    stars = _sort_stars(described, starred, chosen[starred])
    scores, lifts = [], []
    for at in range(len(described) + 1):
        score, lift = _score(space, learner, described[at] if at < len(described) else None, starred[stars == at])
        scores.append(score)
        lifts.append(lift)
    table = np.array(scores)
    is_near = table > _NEAR
    is_near[:-1] |= np.array([each.is_close for each in described])
    owners = np.where(is_near.any(axis=0), np.where(is_near, table, -np.inf).argmax(axis=0), NONE)
    owners = np.where(chosen == NONE, owners, chosen)
    owners[starred] = stars
    return Division(owners, np.where(owners == NONE, table.max(axis=0), table[owners, np.arange(len(owners))]), lifts)


def _sort_stars(described: Sequence[Closeness], starred: Rows, chosen: Rows) -> Rows:
    table = np.array([np.where(each.is_close[starred], each.scores[starred], -np.inf) for each in described])
    nearest = np.where(np.isfinite(table).any(axis=0), table.argmax(axis=0), len(described))
    return np.where(chosen == NONE, nearest, chosen)


def _score(space: Space, learner: Learner, described: Closeness | None, starred: Rows) -> tuple[Floats, Floats]:
    if not len(starred):
        if described and described.is_close.any():
            return described.scores, described.lifts
        return np.full(len(space), -np.inf, np.float32), np.zeros(len(space.average), np.float32)
    scores, lifts = learner.learn(starred)
    if not described:
        return scores, lifts
    say = _EVEN / len(starred)
    return standard(scores + say * described.scores), lifts + say * described.lifts
