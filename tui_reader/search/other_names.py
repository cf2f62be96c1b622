"""A term's other names: the user's synonyms, Greek letters, the library's acronyms and the English for Chinese."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from tantivy import Searcher

from tui_reader.search import glossary
from tui_reader.search.acronyms import Acronyms
from tui_reader.text.folding import GREEK, fold, forms, is_unspaced, signed_words

_MOST = 8  # names for one term
_JOINERS = "的了和与與及或在"  # filler that is hardly ever part of a longer word


class Concept(NamedTuple):
    """A run of a text's words, from `start` up to `end`."""

    start: int
    end: int
    words: tuple[str, ...]  # folded
    names: tuple[str, ...] = ()  # its other ones, as they are shown
    is_filler: bool = False

    @property
    def is_unknown(self) -> bool:
        return not (self.names or self.is_filler) and is_unspaced(self.words[0])

    @property
    def text(self) -> str:
        return ("" if any(map(is_unspaced, self.words)) else " ").join(self.words)


class Names:
    """For one state of the index. Chinese needs no path of its own, as each of its characters is a folded word."""

    def __init__(self, searcher: Searcher, synonyms: Mapping[str, Sequence[str]]) -> None:
        self._acronyms = Acronyms(searcher)
        self._listed: dict[tuple[str, ...], list[str]] = {}
        for group in (*((term, *others) for term, others in synonyms.items()), *GREEK.items()):
            for name in group:
                if words := [name.lower()] if signed_words(name) else fold(name).split():
                    for last in forms(words[-1]):
                        self._listed.setdefault((*words[:-1], last), []).extend(group)
        self._beginnings = {words[:end] for words in self._listed for end in range(1, len(words))}
        self._names = lru_cache(maxsize=2000)(self._look_up)

    def runs(self, text: str) -> Iterator[Concept]:
        """Every run of the text's words that has other names or is filler, by its start. They may overlap."""
        words = tuple(fold(text).split())
        capitals = {word.lower() for word in re.findall(r"[A-Za-z\d]+", text) if sum(map(str.isupper, word)) > 1}
        for start in range(len(words)):
            for end in range(start + 1, len(words) + 1):
                run = words[start:end]
                if (names := self._names(run, len(run) == 1 and run[0] in capitals)) is not None:
                    yield Concept(start, end, run, names, is_filler=not names)
                if len(run) > 1 and not self._continues(run):
                    break

    def concepts(self, text: str) -> list[Concept]:
        """The text in order, split so as to leave the fewest words unknown, in the fewest pieces, with least filler."""
        words = tuple(fold(text).split())
        ending: list[list[Concept]] = [[Concept(at, at + 1, (word,))] for at, word in enumerate(words)]
        for run in self.runs(text):
            ending[run.end - 1].append(run)
        costs, chosen = [(0, 0, 0)], []

        def cost(run: Concept) -> tuple[int, int, int]:
            unknown, pieces, filler = costs[run.start]
            return unknown + (not (run.names or run.is_filler)), pieces + 1, filler + run.is_filler * len(run.words)

        for runs in ending:
            chosen.append(best := min(runs, key=cost))
            costs.append(cost(best))
        split, end = [], len(words)
        while end:
            split.append(chosen[end - 1])
            end = split[-1].start
        return _with_unknown_words_whole(reversed(split))

    def of(self, text: str) -> list[str]:
        """The other names of a term, or else those that it has by one of its parts: TGF-β for TGF-beta."""
        words = fold(text).split()
        if words and is_unspaced(max(words)):
            parts = (concept.names or [concept.text] for concept in self.concepts(text) if not concept.is_filler)
            return [name for name in map(" ".join, islice(product(*parts), _MOST)) if name]
        runs = list(self.runs(text))
        runs = [run for run in runs if len(run.words) == len(words)] or runs
        names = (" ".join((*words[: run.start], name, *words[run.end :])) for run in runs for name in run.names)
        return list(islice(names, _MOST))

    def listed(self, *words: str) -> list[str]:
        """All the names that the settings, or the Greek alphabet, give a term."""
        return self._listed.get(words, [])

    def _continues(self, run: tuple[str, ...]) -> bool:
        if run in self._beginnings:
            return True
        return glossary.begins(run) if is_unspaced(max(run)) else self._acronyms.continues(run)

    def _look_up(self, run: tuple[str, ...], in_capitals: bool) -> tuple[str, ...] | None:
        """None if it has no other name. A name from a list brings its own acronym, or what that stands for."""
        is_chinese = is_unspaced(max(run))
        english = glossary.english(run) if is_chinese else None
        listed = [*self.listed(*run), *(english or ())]
        learnt = [] if is_chinese else self._learnt(run, in_capitals)
        chained = [other for name in listed for other in self._learnt(fold(name).split(), in_capitals=False)]
        names: dict[str, str] = {}
        for name in (*listed, *learnt, *chained):
            names.setdefault(" ".join(fold(name).split()), name)
        own = {" ".join((*run[:-1], last)) for last in forms(run[-1])}
        others = tuple(name for folded, name in names.items() if folded and folded not in own)
        return others[:_MOST] if others or english is not None else None

    def _learnt(self, words: Sequence[str], in_capitals: bool) -> list[str]:
        if not words:
            return []
        spelt_out = self._acronyms.spelt_out(words[0], in_capitals=in_capitals) if len(words) == 1 else []
        return spelt_out or self._acronyms.shortened(words)


def _with_unknown_words_whole(concepts: Iterable[Concept]) -> list[Concept]:
    """Joins unknown characters. One that stands alone is more likely half a word whose other half looks like filler."""
    joined: list[Concept] = []
    for concept in concepts:
        if joined and _belong_together(joined[-1], concept):
            last = joined.pop()
            concept = Concept(last.start, concept.end, last.words + concept.words)
        joined.append(concept)
    return joined


def _belong_together(*pair: Concept) -> bool:
    if all(concept.is_unknown for concept in pair):
        return True
    halves = (one.is_unknown or (one.is_filler and one.words[0] not in _JOINERS) for one in pair if len(one.words) == 1)
    return sum(halves) == 2 and any(concept.is_unknown for concept in pair)
