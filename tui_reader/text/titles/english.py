"""Chooses among an abstract's phrases the one that best covers the words that the abstract keeps coming back to."""

import re
from collections import Counter
from functools import lru_cache
from math import fsum

from tui_reader.text.titles import words
from tui_reader.text.titles.cutting import PHRASE, WHOLE, Cut, is_balanced, shorten
from tui_reader.text.titles.descriptions import descriptions
from tui_reader.text.titles.method_names import Name, find_name
from tui_reader.text.titles.phrases import Phrase, statements
from tui_reader.text.titles.subjects import recurring_terms, subject, without_lead_in
from tui_reader.text.titles.trimming import trim

_WORD = re.compile(r"[a-z]{3,}")
_DULL = words.SMALL_WORDS | words.STOCK_WORDS
_OPENERS = words.word_set("a an the one two three several many most some how why what when whether using")
_NOT_ONLY_VERB = re.compile(r"design|approximate|support|use|increase|estimate|measure|transform|bridge|analyses|.*ed$")
_QUOTES = ("(", "“", '"', "‘")
_HAS_COMPLEMENT = re.compile(r" (?:for|in|to|on|that|which|by|using|via|under|as)\b|^\S+ing ")
_THIN = 2  # telling words; a title with more gains only noise from a term added to it
_CONTENDERS = 4  # phrases that are cut and weighed; those of less merit hardly ever win


def title(text: str, addresses: list[str], room: int) -> str:
    """A title of at most `room` characters, or "" if no phrase will do."""
    sentences = words.sentences(text)
    judge = _Judge(sentences)
    stated = list(statements(sentences))
    topic = Phrase(judge.topic, 1)
    if name := find_name(sentences, addresses):
        best = judge.best([*_about(name, sentences, stated), topic], room - len(name.text) - 2, name.text)
        if best:
            return judge.filled(f"{name.text}: {_lowered(best, text)}", text, room)
    opening, *following = (Phrase(without_lead_in(sentence), -3) for sentence in sentences[:4])
    best = judge.best([*(phrase for _, phrase in stated), topic, opening], room) or judge.best(following, room)
    best = best and judge.filled(best, text, room)
    return best[0].upper() + best[1:] if best.partition(" ")[0].islower() and best[0].isascii() else best


def _about(name: Name, sentences: list[str], stated: list[tuple[int, Phrase]]) -> list[Phrase]:
    """A statement that leads up to the name may be about it; one that follows is about something else."""
    leading = [phrase for number, phrase in stated if number <= name.sentence] or [phrase for _, phrase in stated[:1]]
    others = [Phrase(phrase.text, phrase.merit - 1) for phrase in leading]
    return [*descriptions(name, sentences), *others] if name.start >= 0 else others


class _Judge:
    """Weighs phrases against one abstract."""

    def __init__(self, sentences: list[str]) -> None:
        counts = Counter(map(_stem, _WORD.findall(" ".join(sentences).lower())))
        opening = _stems(sentences[0])
        self.weights = {stem: 0.25 * min(count, 5) + 0.3 * (stem in opening) - 0.1 for stem, count in counts.items()}
        self.topic = subject(sentences[0])

    def best(self, phrases: list[Phrase], room: int, name: str = "") -> str:
        scored = []
        for phrase in sorted(phrases, key=lambda phrase: -phrase.merit):
            trimmed, whole = trim(phrase.text)
            if name and name in trimmed:
                trimmed, whole = trimmed.partition(name)[0], False
            cut = _can_start(trimmed) and shorten(trimmed, room, whole=whole)
            if cut:
                text = cut.text if name and name in self.topic else self._with_topic(cut, room)
                scored.append((phrase.merit + 2 * cut.finish / WHOLE + self._content(text, name), text))
            if len(scored) == _CONTENDERS:
                break
        return max(scored)[1] if scored else ""

    def filled(self, title: str, text: str, room: int) -> str:
        """A title that says little, followed by a term that the abstract repeats and the title lacks."""
        said = _stems(title)
        if len(said) > _THIN or title.endswith((")", "…")):
            return title
        for term in recurring_terms(text):
            if len(_stems(term) - said) >= 2 and len(title) + len(term) + 3 <= room:
                return f"{title} ({term})"
        return title

    def _content(self, text: str, name: str) -> float:
        """The weight of the words that a phrase covers. With fewer than three it hardly tells papers apart."""
        covered = _stems(text) - _stems(name)
        return self._weight(covered) - 2 * max(0, 3 - len(covered))

    def _weight(self, stems: set[str]) -> float:
        """An exact sum, since a set's order differs from run to run and rounding would then decide ties."""
        return fsum(self.weights.get(stem, 0) for stem in stems)

    def _with_topic(self, cut: Cut, room: int) -> str:
        """The phrase, followed by the abstract's field if the phrase does not give that away."""
        stems = _stems(self.topic)
        news = stems - _stems(cut.text)
        if cut.finish < PHRASE or cut.text.endswith("?") or len(news) < 2 or len(news) * 2 <= len(stems):
            return cut.text
        recurs = self._weight(news) >= 0.8 * len(news)
        parts = self.topic.split()
        is_field = (parts[0].endswith("ing") or not parts[-1].endswith("s")) and words.SMALL_WORDS.isdisjoint(parts)
        topic = _lowered(self.topic, "")
        if _HAS_COMPLEMENT.search(cut.text):
            text = f"{cut.text} ({topic})" if recurs else cut.text
        else:
            text = f"{cut.text} for {topic}" if recurs or is_field else cut.text
        return text if len(text) <= room and is_balanced(text) else cut.text


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    return "" if word in _DULL or word[:-1] in _DULL else word[:6].rstrip("s")


def _stems(text: str) -> set[str]:
    return set(map(_stem, _WORD.findall(text.lower()))) - {""}


def _can_start(phrase: str) -> bool:
    first, second, *_ = [*phrase.lower().split(maxsplit=2), "", ""]
    if first.rstrip(",") in words.SMALL_WORDS and first not in _OPENERS:
        return phrase.endswith("?") and first in words.AUXILIARIES
    is_verb = words.is_verb(first) or words.is_offering(first)
    stray_verb = is_verb and (second in words.DETERMINERS or not _NOT_ONLY_VERB.match(first))
    return (not stray_verb or first.endswith("ing")) and (first[:1].isalnum() or first.startswith(_QUOTES))


def _lowered(phrase: str, text: str) -> str:
    """The phrase without a capital that it had only for opening a sentence."""
    first, _, rest = phrase.partition(" ")
    proper = first in words.COMMON_ACRONYMS or text.count(f" {first}") > text.count(f". {first}")
    ordinary = first in ("A", "An") or (
        first[1:].islower() and not any(map(str.istitle, rest.split()[:2])) and not proper
    )
    return phrase[0].lower() + phrase[1:] if ordinary else phrase
