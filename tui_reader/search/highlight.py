"""Finds in displayed text the words that a search matched."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import merge
from typing import NamedTuple

from tui_reader.text.folding import STARS, fold, forms, is_unspaced, signed_words, starts_inner_word

_OTHER = re.compile("[^\x00-\x7f]")


class Sought(NamedTuple):
    """One term of a query, as the phrases that match it. A phrase has a pattern for each word."""

    phrases: tuple[tuple[str, ...], ...]
    field: str = ""

    @classmethod
    def watched(cls, *names: str) -> "Sought":
        """Whole words or phrases, in the singular or plural."""
        signed = [(re.escape(word),) for name in names for word in signed_words(name)]
        folded = filter(None, (fold(name).split() for name in names if not signed_words(name)))
        return cls((*signed, *((*before, pattern(last, longer=False)) for *before, last in folded)))

    def spans(self, text: str) -> Iterable[tuple[int, int]]:
        return merge(*(_occurrences(phrase, text) for phrase in self.phrases))

    def first(self, text: str) -> tuple[int, int] | None:
        return next(iter(self.spans(text)), None)


def pattern(word: str, *, longer: bool) -> str:
    """A folded word's forms, and perhaps the longer words that it begins: `|` between choices, `.*` for any ending."""
    if not longer or is_unspaced(word):
        return "|".join(sorted(forms(word)))
    return "|".join([word + ".*", *sorted(form for form in forms(word) if not form.startswith(word))])


def spans(sought: Iterable[Sought], text: str, field: str = "") -> list[tuple[int, int]]:
    """Where the terms are found in the text of this field."""
    return sorted({span for term in sought if term.field in ("", field) for span in term.spans(text)})


def _occurrences(patterns: tuple[str, ...], text: str) -> Iterator[tuple[int, int]]:
    aligned, compiled, at = _aligned(text), _compile(patterns), 0
    while match := compiled.search(aligned, at):
        start, end = match.span()
        found = _is_edge(text, start) and _is_edge(text, end)
        if found:
            yield start, end
        at = end if found else start + 1


@lru_cache(maxsize=500)
def _compile(patterns: tuple[str, ...]) -> re.Pattern[str]:
    def longest_first(choices: str) -> str:
        return "|".join(sorted(choices.split("|"), key=lambda choice: (".*" not in choice, -len(choice))))

    phrase = r"[\W_]*".join(f"(?:{longest_first(each)})" for each in patterns)
    return re.compile(phrase.replace(".*", r"[^\W_]*"))


@lru_cache(maxsize=400)
def _aligned(text: str) -> str:
    """The text folded one character for one, so that a place in it is the same place in the original."""
    if not text.isascii():
        text = _OTHER.sub(lambda match: (fold(match[0]).strip() or ("*" if match[0] in STARS else " "))[0], text)
    return text.lower()


def _is_edge(text: str, at: int) -> bool:
    pair = text[at - 1 : at + 1] if at else ""
    if len(pair) < 2 or not pair.isalnum():
        return True
    return len(fold(pair).split()) > 1 or starts_inner_word(text, at)
