"""The one door to suggestions. It speaks of paper numbers, and the modules behind it of rows."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

import numpy as np

from tui_reader.paper import Progress, Shelf, no_progress
from tui_reader.suggest import Answer, Concepts, Taste, Topic
from tui_reader.suggest.asking import in_papers_words
from tui_reader.suggest.closeness import closeness
from tui_reader.suggest.features import Features
from tui_reader.suggest.interests import Division, divide
from tui_reader.suggest.reasons import lifting_phrases
from tui_reader.suggest.spellings import Spellings
from tui_reader.suggest.stars import NONE, StarSorter
from tui_reader.suggest.threads import one_thread
from tui_reader.suggest.topics import find_topics
from tui_reader.suggest.vectors import Floats, Rows
from tui_reader.suggest.weighing import Weighing

# How many of the nearest papers, and of the nearest stars, are read to learn the phrases of a paper's field.
_CONTEXT, _CONTEXT_STARS = 30, 5
# How many of the closest papers are read for a sentence's words, and how many of their own are named, if so frequent.
_SPELLERS, _LENT_WORDS, _LENT_USES = 15, 3, 4


class Suggester:
    """Call `update` before each use. Any number of processes may share the folder."""

    def __init__(self, folder: Path, shelf: Shelf) -> None:
        self._shelf, self._features = shelf, Features(folder, shelf)
        # Each paper that is shown is explained by the last division, and each ranking needs every description.
        self._division = lru_cache(1)(self._divide)
        self._sorter = lru_cache(1)(self._new_sorter)

    def update(self, progress: Progress = no_progress) -> None:
        """Loads or builds the features, and catches up with the shelf."""
        if self._features.update(progress):
            self._division.cache_clear()
            self._sorter.cache_clear()

    @one_thread()
    def about(self, concepts: Concepts) -> Answer:
        """The papers that are close to a sentence."""
        found = closeness(concepts := in_papers_words(concepts), self._weighing)
        rows = found.closest()
        numbers = self._weighing.numbers(rows[self._weighing.is_current[rows]])
        spellings = Spellings(self._shelf.papers(numbers[:_SPELLERS]))
        if not (words := spellings.of_concepts(concepts)):
            return Answer([], [])
        lent = spellings.of_columns(self._weighing.heaviest_words(found.lifts, found.terms), _LENT_USES)
        return Answer(numbers, [*words, *islice(lent, _LENT_WORDS)])

    @one_thread()
    def rank(self, taste: Taste, among: Sequence[int]) -> list[int]:
        """All of `among`, best first, for whichever interest. Ties keep their order."""
        return _best_first(among, self._scores_of(among, self._division(taste).scores))

    @one_thread()
    def owners(self, taste: Taste, among: Sequence[int]) -> list[int]:
        """The interest that each paper belongs to, or a negative number."""
        owners: list[int] = np.append(self._division(taste).owners, NONE)[self._rows(among)].tolist()
        return owners

    @one_thread()
    def similar(self, number: int, among: Sequence[int]) -> list[int]:
        """The other papers in `among` that share a term with this one, most alike first."""
        return self._closest(self._likeness(number), among) if number in self._weighing.row_of else []

    @one_thread()
    def explain(self, taste: Taste, number: int) -> tuple[tuple[str, ...], int | None]:
        """The phrases that lifted the paper, and the nearest star, within the interest that it belongs to."""
        papers = list(self._shelf.papers([number]))
        if not papers or number not in self._weighing.row_of:
            return (), None
        owner, *of_stars = self.owners(taste, [number, *taste.starred])
        own_stars = [star for star, of_star in zip(taste.starred, of_stars, strict=True) if owner in (of_star, NONE)]
        likeness = self._likeness(number)
        stars = self._closest(likeness, own_stars)[:_CONTEXT_STARS]
        near = self._closest(likeness, self._weighing.numbers(np.argsort(-likeness)[:_CONTEXT]))
        papers += self._shelf.papers(dict.fromkeys(stars + near))
        phrases = lifting_phrases(papers, self._weighing.vector(number), self._division(taste).lifts[owner])
        return phrases, next(iter(stars), None)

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

    def _divide(self, taste: Taste) -> Division:
        space, rows = self._weighing.space, self._weighing.rows
        known, starred = np.full(len(space) + 1, NONE), rows(taste.starred)
        known[self._rows([number for number, _ in taste.chosen])] = [interest for _, interest in taste.chosen]
        stars = list(zip(starred.tolist(), known[starred].tolist(), strict=True))
        sorter = self._sorter(taste.interests)
        known[starred] = sorter.sort(stars) if taste.interests else 0
        return divide(space, sorter.described, starred, rows(taste.passed), known[:-1])

    def _new_sorter(self, interests: tuple[Concepts, ...]) -> StarSorter:
        described = [closeness(in_papers_words(concepts), self._weighing) for concepts in interests]
        return StarSorter(self._weighing.space, described)

    def _likeness(self, number: int) -> Floats:
        likeness = self._weighing.space.likeness(self._weighing.row_of[number])
        likeness[self._weighing.row_of[number]] = -np.inf
        return likeness

    def _closest(self, likeness: Floats, among: Sequence[int]) -> list[int]:
        scores = self._scores_of(among, likeness)
        return _best_first(among, scores)[: np.isfinite(scores).sum()]

    def _scores_of(self, numbers: Sequence[int], by_row: Floats) -> Floats:
        """A paper that has no row scores minus infinity."""
        return np.append(by_row, np.float32(-np.inf))[self._rows(numbers)]

    def _rows(self, numbers: Sequence[int]) -> Rows:
        """With -1 for a paper that has none."""
        row_of = self._weighing.row_of
        return np.array([row_of.get(number, -1) for number in numbers], np.intp)


def _best_first(numbers: Sequence[int], scores: Floats) -> list[int]:
    return [numbers[at] for at in np.argsort(-scores, kind="stable").tolist()]
