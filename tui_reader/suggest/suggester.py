"""The one door to suggestions. It speaks of paper numbers, and the modules behind it of rows."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tui_reader.paper import Progress, Shelf, no_progress
from tui_reader.suggest import Reason, Taste, Topic
from tui_reader.suggest.features import Features
from tui_reader.suggest.ranking import Weights
from tui_reader.suggest.reasons import lifting_phrases
from tui_reader.suggest.threads import one_thread
from tui_reader.suggest.topics import find_topics
from tui_reader.suggest.vectors import Floats
from tui_reader.suggest.weighing import Weighing

# How many of the nearest papers, and of the nearest stars, are read to learn the phrases of a paper's field.
_CONTEXT, _CONTEXT_STARS = 30, 5


class Suggester:
    """Call `update` before each use. Any number of processes may share the folder."""

    def __init__(self, folder: Path, shelf: Shelf) -> None:
        self._shelf, self._features = shelf, Features(folder, shelf)
        self._learnt: tuple[Taste, Weights] | None = None

    def update(self, progress: Progress = no_progress) -> None:
        """Loads or builds the features, and catches up with the shelf."""
        if self._features.update(progress):
            self._learnt = None

    @one_thread()
    def rank(self, taste: Taste, among: Sequence[int]) -> list[int]:
        """All of `among`, best first. Ties keep their order, and so does everything while there are no stars."""
        weights = self._weights(taste)
        if weights is None:
            return list(among)
        return _best_first(among, self._scores_of(among, self._weighing.ranker.scores(weights)))

    @one_thread()
    def similar(self, number: int, among: Sequence[int]) -> list[int]:
        """The other papers in `among` that share a term with this one, most alike first."""
        return self._closest(self._likeness(number), among) if number in self._weighing.row_of else []

    @one_thread()
    def explain(self, taste: Taste, number: int) -> Reason:
        weights = self._weights(taste)
        papers = list(self._shelf.papers([number]))
        if weights is None or not papers or number not in self._weighing.row_of:
            return Reason((), None)
        likeness = self._likeness(number)
        stars = self._closest(likeness, taste.starred)[:_CONTEXT_STARS]
        near = self._closest(likeness, self._weighing.numbers(np.argsort(-likeness)[:_CONTEXT]))
        papers += self._shelf.papers(dict.fromkeys(stars + near))
        phrases = lifting_phrases(papers, self._weighing.vector(number), weights)
        return Reason(phrases, next(iter(stars), None))

    @one_thread()
    def topics(self, among: Sequence[int], progress: Progress = no_progress) -> list[Topic]:
        """The papers in named groups, largest first. The order of `among` makes no difference."""
        numbers = np.array(sorted(self._weighing.row_of.keys() & among))
        if not len(numbers):
            return []
        counts = self._weighing.counts(numbers.tolist())
        found = find_topics(counts, lambda rows: self._shelf.papers(numbers[rows].tolist()), progress)
        return [Topic(name, tuple(numbers[rows].tolist())) for name, rows in found]

    @property
    def _weighing(self) -> Weighing:
        return self._features.weighing

    def _weights(self, taste: Taste) -> Weights | None:
        """None without stars. The last answer is kept, since each paper that is shown is explained by it."""
        if self._learnt is None or self._learnt[0] != taste:
            starred = self._weighing.rows(taste.starred)
            if not len(starred):
                return None
            self._learnt = taste, self._weighing.ranker.learn(starred, self._weighing.rows(taste.passed))
        return self._learnt[1]

    def _likeness(self, number: int) -> Floats:
        likeness = self._weighing.ranker.likeness(self._weighing.row_of[number])
        likeness[self._weighing.row_of[number]] = -np.inf
        return likeness

    def _closest(self, likeness: Floats, among: Sequence[int]) -> list[int]:
        scores = self._scores_of(among, likeness)
        return _best_first(among, scores)[: np.isfinite(scores).sum()]

    def _scores_of(self, numbers: Sequence[int], by_row: Floats) -> Floats:
        """A paper that has no row scores minus infinity."""
        row_of = self._weighing.row_of
        return np.append(by_row, np.float32(-np.inf))[[row_of.get(number, -1) for number in numbers]]


def _best_first(numbers: Sequence[int], scores: Floats) -> list[int]:
    return [numbers[at] for at in np.argsort(-scores, kind="stable").tolist()]
