"""Finds what an abstract's acronyms stand for, and spells out those that a reader would not know."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tui_reader.text.learnt import table
from tui_reader.text.titles.parsing import Phrase, Sentence
from tui_reader.text.titles.words import fit_article, is_coined, singular, stems

_LONGEST = 10  # words


class Definition(NamedTuple):
    """An acronym and its meaning. One of them is the sentence's words[start:end], and the other is in brackets."""

    short: str
    meaning: list[str]
    start: int
    end: int


def definitions(sentence: Sentence) -> Iterator[Definition]:
    for end, aside in sentence.asides.items():
        before, words = sentence.words[max(0, end - _LONGEST) : end], aside.split()
        if is_coined(words[0]) and len(words) <= 2 and (meaning := _meaning(aside, before)):
            yield Definition(aside, meaning, end - len(meaning), end)
        elif not before[-1].islower() and " " in aside and _meaning(before[-1], words[:_LONGEST]) == words:
            yield Definition(before[-1], words, end - 1, end)


def _meaning(short: str, words: list[str]) -> list[str]:
    """The last words that hold the acronym's letters in order; of several such, as many as it has capitals."""
    letters = [letter for letter in short.removesuffix("s").lower() if letter.isalpha()]
    found = []
    for start in reversed(range(len(words))):
        if not words[start][0].isalnum():
            break
        rest = iter(" ".join(words[start:]).lower())
        if [words[start][0].lower()] == letters[:1] and stems(words[start]) and all(each in rest for each in letters):
            found.append(words[start:])
    capitals = sum(map(str.isupper, short))
    return min(found, key=lambda meaning: abs(sum(len(stems(word)) for word in meaning) - capitals), default=[])


def signature(meaning: list[str]) -> str:
    """The same for the spellings of one meaning."""
    return " ".join(stem[:4] for word in meaning for stem in stems(word))


def is_common_term(words: list[str]) -> bool:
    """Whether so many papers say this that it has a usual acronym."""
    return signature(words) in table("acronyms").values()


def spelt_out(phrase: Phrase, meanings: dict[str, list[str]]) -> Phrase:
    """An acronym stays only if other papers use it, and in the same sense."""
    words, classes = list(phrase.words), phrase.classes
    for at, word in reversed([*enumerate(words)]):
        short, hyphen, rest = word.partition("-") if word.partition("-")[2].islower() else (word, "", "")  # "FOO-based"
        if (meaning := meanings.get(short)) and table("acronyms").get(short.removesuffix("s")) != signature(meaning):
            words[at : at + 1] = [*meaning[:-1], meaning[-1] + hyphen + rest]
            classes = classes[:at] + "A" * (len(meaning) - 1) + classes[at:]
            fit_article(words, at)
    return phrase._replace(words=words, classes=classes)


def spellings(defined: list[Definition]) -> dict[str, list[str]]:
    """The words for each acronym, in the singular and the plural."""
    found = {}
    for short, meaning, _, _ in reversed(defined):
        *first, last = meaning
        plural = re.sub("(?<=[^aeou])y$", "ie", re.sub("(?<=[sx])$|(?<=[cs]h)$", "e", singular(last))) + "s"
        found[short.removesuffix("s")] = [*first, singular(last)] if short.endswith("s") else meaning
        found[short.removesuffix("s") + "s"] = meaning if short.endswith("s") else [*first, plural]
    return found
