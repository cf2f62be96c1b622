"""Finds the name that a paper gives its contribution, by a learnt score for each capitalised phrase."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tui_reader.text.learnt import chance, table
from tui_reader.text.titles.abstract import Abstract
from tui_reader.text.titles.acronyms import Definition
from tui_reader.text.titles.parsing import Sentence
from tui_reader.text.titles.words import is_coined, possible_classes

# Far below a half, because the score is for leading the real title, and many papers leave their name out of that.
_ENOUGH = 0.16
_ENOUGH_IN_THE_BACKGROUND = 0.4  # where most names are other people's
_LATER = 1.3  # how much likelier a later name must be, which is more often that of a part or a data set
_LONGEST = 36
_EVERYDAY = "4"  # the grade of capitalised words, such as "CNN", that too many abstracts have for them to be a name
_RUN = re.compile(r"C(?:o?C)*9?|x(?=,a)")  # over _letter's letters
_REPOSITORY = re.compile(
    r"(?:github\.com/[\w.-]+|\.github\.io|4open\.science/r)/([\w-]{3,16}?)(?:-[\dA-F]{4}|\.git)?/?$"
)


class Mention(NamedTuple):
    sentence: int
    start: int
    end: int
    meaning: list[str]  # what the name stands for, if it is defined here


class MethodName(NamedTuple):
    text: str
    mentions: list[Mention]  # none if only an address has it


def find_name(abstract: Abstract, addresses: list[str]) -> MethodName | None:
    found, best = None, 0.0
    for name, features in candidates(abstract, addresses):
        sureness, sentence = chance("names", features), name.mentions[0].sentence if name.mentions else abstract.turn
        rival = best * (_LATER if found and found.mentions and found.mentions[0].sentence < sentence else 1)
        is_early = name.mentions and (sentence, name.mentions[0].start) < (abstract.turn, abstract.turn_word)
        if sureness > max(rival, _ENOUGH_IN_THE_BACKGROUND if is_early else _ENOUGH):
            found, best = name, sureness
    return found


def candidates(abstract: Abstract, addresses: list[str]) -> Iterator[tuple[MethodName, set[str]]]:
    """Each with its features."""
    found: dict[str, list[Mention]] = {}
    for number, sentence in enumerate(abstract.sentences):
        for text, meaning, start, end in _mentions(sentence, abstract.definitions[number]):
            found.setdefault(text, []).append(Mention(number, start, end, meaning))
    for repository in filter(None, map(_REPOSITORY.search, addresses)):
        if is_coined(repository[1]):
            found.setdefault(repository[1], [])
    linked, every = letters("".join(addresses)), " ".join(found)
    for text, mentions in found.items():
        is_common = table("capitalised").get(text) == _EVERYDAY or text.endswith(("'s", "’s"))
        if 1 < len(text) <= _LONGEST and not is_common:
            features = {*_spelling(text), *_surroundings(mentions, abstract), f"in another {every.count(text) > 1}"}
            yield (
                MethodName(text, mentions),
                features | {f"in an address {letters(text) in linked}"} if linked else features,
            )


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _mentions(sentence: Sentence, defined: list[Definition]) -> Iterator[Definition]:
    """Defined acronyms, runs of capitalised words, and the coined words in those runs or in brackets after them."""
    yield from defined
    words = sentence.words
    for run in _RUN.finditer("".join(map(_letter, words))):
        start, end = run.span()
        if any(start < definition.end <= end for definition in defined):
            continue
        yield Definition(" ".join(words[start:end]), [], start, end)
        if end - start > 1:
            yield from (Definition(words[at], [], at, at + 1) for at in range(start, end) if is_coined(words[at]))
            if " " not in (aside := sentence.asides.get(end, "")) and is_coined(aside):
                yield Definition(aside, words[start:end], start, end)


@lru_cache(maxsize=50_000)
def _letter(word: str) -> str:
    if word != word.lower():
        return "C"
    return {"of": "o", "a": "a", "an": "a", ",": ","}.get(word, "9" if word[0].isdigit() else "x")


def _spelling(text: str) -> list[str]:
    shape = "".join(["A" if c.isupper() else "a" if c.isalpha() else "9" if c.isdigit() else c for c in text])
    first, *rest = text.replace("-", " ").split() or [text]
    return [
        "shaped " + re.sub(r"(.)(?=\1\1)", "", shape),
        f"{min(len(text), 7)} characters",
        f"{min(text.count(' '), 4)} spaces, coined {is_coined(text)}",
        f"ends {(rest or [first])[-1][-5:]}",
        f"known {table('capitalised').get(text, 0)}",
        f"first word known {table('capitalised').get(first, 0)}, alone {not rest}",
    ]


def _surroundings(mentions: list[Mention], abstract: Abstract) -> list[str]:
    found = [f"{min(len(mentions), 5)} mentions"]
    for count, (number, start, end, meaning) in enumerate(mentions[:3]):
        words = abstract.sentences[number].words
        earlier, before = ["^", "^", *words[:start]][-2:]
        after, later = [*words[end : end + 2], "$", "$"][:2]
        which = "later" if count else "first"
        found += (
            f"{which} after {before}",
            f"{which} after {earlier} {before}",
            f"{which} before {after} {later}",
            f"{which} between {possible_classes(before)[0] if start else '^'} {possible_classes(after)[:2]}",
        )
        if not count:
            found += (abstract.place(number), f"defined {bool(meaning)}, early {number < abstract.turn}")
            found += [
                f"led by {word}" for word in words[max(0, start - 10) : start] if possible_classes(word)[0] not in "NSA"
            ]
    return found
