"""Finds the name that a paper gives its contribution, by weighing the clues around each capitalised phrase."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tui_reader.text.titles.clues import COINED, OFFER, WEIGHTS, context, shape
from tui_reader.text.titles.words import COMMON_ACRONYMS, SMALL_WORDS

ENOUGH = 1.2  # the weight of clues below which a title does better without a name

_LONGEST = 36
_WORD = r"(?:[^\W_A-Z]*+[-_]?[A-ZΑ-Ω][^\W_]*+)(?:[-_&./+][^\W_]++)*+[+*]*"
_PHRASE = re.compile(
    rf"(?<![\w-])(?:{_WORD}(?:(?: of| and| as| in the)? {_WORD}){{0,7}}(?: \d(?:\.\d)?(?=,))?|[a-z][\w-]++(?=, an? ))"
)
_TOKEN = re.compile(r"[\w&+*-]+")
_ADJECTIVE = re.compile(r"-(?:based|like|style|driven|free|guided|aware|level|specific|generated)$|^\d+-?D(?:o[Ff])?$")

_REPOSITORY = re.compile(
    r"(?:github\.com/[\w.-]+|\.github\.io|4open\.science/r)/"
    r"([A-Za-z0-9]{2,16}(?:-[A-Za-z0-9]{2,8})??)(?:-[0-9A-F]{4})?(?:\.git)?/?$"
)
_OURS = re.compile(r"\b(?:[Ww]e|[Oo]ur|[Tt]his (?:paper|work|study|article)|proposed|presented)\b")
_NAMING = frozenset({"offered", "called"})
_INTRODUCING = frozenset({"offered", "called", "described", "possessed", "set off", "bracketed"})
_TELLING_AT_ANY_MENTION = frozenset({"offered", "called", "described", "possessed", "acts"})


class Name(NamedTuple):
    """A name, and where the abstract introduces it."""

    text: str
    sentence: int
    start: int  # -1 if only an address has it


@dataclass(slots=True)
class _Candidate:
    name: Name
    clues: set[str]

    def weight(self) -> float:
        return sum(WEIGHTS.get(clue, 0) for clue in self.clues)


def find_name(sentences: list[str], addresses: list[str]) -> Name | None:
    """The best-supported name if it has enough support, or else the name of the paper's repository."""
    best = max(_candidates(sentences, _letters("".join(addresses))), key=_Candidate.weight, default=None)
    if best and best.weight() >= ENOUGH:
        return best.name
    names = (match[1] for address in addresses if (match := _REPOSITORY.search(address)))
    return next((Name(name, len(sentences), -1) for name in names if _is_coined(name) and _could_be_name(name)), None)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _is_coined(repository: str) -> bool:
    """Whether a repository is named after the work, not described in words or named after a venue and year."""
    return (
        sum(map(str.isupper, repository)) > 1 and bool(COINED.search(repository)) and not re.search(r"\d\d", repository)
    )


def _candidates(sentences: list[str], addresses: str) -> list[_Candidate]:
    text = " ".join(sentences)
    counts = Counter(_TOKEN.findall(text))
    ours = next((at for at, sentence in enumerate(sentences) if _OURS.search(sentence)), 0)
    offer = next((at for at in range(ours, len(sentences)) if OFFER.search(sentences[at])), ours + 1)
    found: dict[str, _Candidate] = {}
    for name in _mentions(sentences):
        sentence = sentences[name.sentence]
        after = sentence[name.start + len(name.text) :]
        clues = context(sentence[: name.start], after)
        if known := found.get(name.text):
            if clues & _NAMING and not known.clues & _NAMING:
                known.name = name
            # A term from the background gets "our" and verbs too, once the paper has taken it up.
            known.clues |= clues & (_NAMING if "early" in known.clues else _TELLING_AT_ANY_MENTION)
        elif clues & _INTRODUCING or COINED.search(name.text):
            place = "early" if name.sentence < ours else "late" if name.sentence > offer else "in the offer"
            mentions = counts[name.text] or text.count(name.text)
            clues |= {place, *shape(name.text, after), "once" if mentions == 1 else "recurring"}
            if not name.start and {"once", "ordinary"} <= clues:  # as in "Secondly, a"
                continue
            if {"early", "bracketed"} <= clues:  # a field's name, with its usual acronym
                clues.discard("acts")
            if addresses and len(name.text) > 2 and _letters(name.text) in addresses:
                clues.add("in an address")
            found[name.text] = _Candidate(name, clues)
    return list(found.values())


def _mentions(sentences: list[str]) -> Iterator[Name]:
    """Each run of capitalised words, and each coined word within a run."""
    for number, sentence in enumerate(sentences):
        for phrase in _PHRASE.finditer(sentence):
            text, start = phrase[0], phrase.start()
            first, _, rest = text.partition(" ")
            if not start and first.lower() in SMALL_WORDS:
                text, start = rest, len(first) + 1
            if _could_be_name(text):
                yield Name(text, number, start)
            has_parts = " " in text and not sentence.startswith(" (", phrase.end())
            for word in re.finditer(r"\S+", text) if has_parts else ():
                if COINED.search(word[0]) and _could_be_name(word[0]):
                    yield Name(word[0], number, start + word.start())


def _could_be_name(text: str) -> bool:
    common = text in COMMON_ACRONYMS or text.removesuffix("s") in COMMON_ACRONYMS
    common = common or (text.count(" ") > 1 and "".join(word[0] for word in text.split()) in COMMON_ACRONYMS)
    small = text.partition(" ")[0] in SMALL_WORDS or text == "This"
    return 1 < len(text) <= _LONGEST and not common and not small and not _ADJECTIVE.search(text)
