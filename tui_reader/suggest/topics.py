"""Grouping papers by theme."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from scipy.sparse import csr_array

from tui_reader.paper import Paper, Progress
from tui_reader.suggest.clusters import distances, find_centres
from tui_reader.suggest.naming import Namer
from tui_reader.suggest.themes import Places, learn_themes
from tui_reader.suggest.vectors import Floats, Rows, evenly, weigh

_TASK = "Finding topics"
_FEWEST, _MOST = 10, 60
_SMALLEST_AVERAGE = 5
# k-means finds its centres on this many papers, and the others join the nearest.
_SAMPLE = 12_000


def find_topics(
    counts: csr_array, read: Callable[[Rows], Iterable[Paper]], progress: Progress
) -> Iterator[tuple[str, Rows]]:
    """Names and rows, the largest topic first. Themes are learnt afresh, so that a narrow list gets fine topics."""
    progress(_TASK, 0, None)
    vectors = weigh(counts, subjects=True)
    groups = _groups(Places(vectors, learn_themes(vectors)).points)
    namer = Namer(counts, read)
    for done, rows in enumerate(groups):
        progress(_TASK, done, len(groups))
        yield namer.name(rows), rows


def _how_many(papers: int) -> int:
    """10 topics up to 300 papers, 30 at 2,500 and 60 from 10,000; but fewer than 10 under 50 papers."""
    return min(_MOST, max(_FEWEST, round(0.6 * papers**0.5)), papers // _SMALLEST_AVERAGE)


def _groups(points: Floats) -> list[Rows]:
    """The rows of each group, the most central first. Papers that can't be placed make a group of their own."""
    placed = points.any(axis=1)
    rows, rest = np.flatnonzero(placed), np.flatnonzero(~placed)
    groups = [rest] if len(rest) else []
    if len(rows):
        sample = points[rows[evenly(len(rows), _SAMPLE)]]
        table = distances(points[rows], find_centres(sample, max(1, _how_many(len(points)) - len(groups))))
        order = np.argsort(table.min(axis=1), kind="stable")
        nearest = table.argmin(axis=1)[order]
        groups += [rows[order[nearest == centre]] for centre in np.unique(nearest)]
    return sorted(groups, key=lambda group: (-len(group), group.min()))
