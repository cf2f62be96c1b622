"""What titles need to know about English words: their classes, stems and forms.

A word's class is one letter, so that a sentence's classes make a string in which a pattern finds a kind of phrase:

    N noun    S plural noun   A adjective     Q number        R adverb   E determiner   O pronoun
    V verb    Z verb in -s    G verb in -ing  D past or participle       X auxiliary
    P preposition   T "to"    C "and", "or"   W "that", "which", "where"   , comma      : other punctuation
"""

import re
from functools import lru_cache

from tui_reader.text.learnt import table

SMALL = "EOXPTCW,:"  # the classes of words that say nothing by themselves

_VOWEL_SOUND = re.compile(
    r"(?!(?i:uni|us[ae]|uti|eu|one\b))[aeiouAEIO]|[FHLMNRSX](?:[A-Z]{1,2}\b|[^\Wa-zAEIOU]+\b|-)|(?i:hour|honest)"
)
# A stressed last syllable with a short vowel: any verb of one syllable, and these endings of longer ones.
_DOUBLES_LAST_LETTER = re.compile(
    r"(?:^|-|^un|^over)[^aeiou-]+[aeiou][bdgmnprt]$|(?:[^fi]fer|(?<!li)mit|cur|pel|trol|embed|equip|begin|strap)$"
)
_PART = re.compile(r"[^\W_]{2,}")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def classify(words: list[str]) -> str:
    """Each word's class: its usual one, unless its neighbours have been seen to call for another."""
    options = [*map(possible_classes, words)]
    exceptions, classes = table("class_contexts"), ""
    for at, option in enumerate(options):
        classes += option if len(option) == 1 else exceptions.get(context(options, at, classes), option[0])
    return classes


def context(options: list[str], at: int, earlier: str) -> str:
    """The word's possible classes, the class before it, the usual one of the next, and whether a verb is still due."""
    due = earlier.rstrip("NSAQREOGPTC")[-1:] in ("", ",", ":", "W")
    return f"{options[at]} {earlier.rstrip('R')[-1:]} {options[at + 1][0] if options[at + 1 :] else ''} {due:d}"


@lru_cache(maxsize=50_000)
def possible_classes(word: str) -> str:
    """The commonest first, and rare ones in lower case. An unknown word goes by its ending."""
    known = table("classes")
    return next((known[form] for form in forms(word) if form in known), "N")


def forms(word: str) -> list[str]:
    """What a word is looked up under, from the most exact. Capitals make a noun of most words."""
    head, _, tail = word.rpartition("-")
    if tail.lower() != tail:
        return [word, f"*A{tail[-2:] if tail[-2:] == 'ed' else 's' * tail.endswith('s')}"]
    return [word, *([f"*-{tail}"] if head else []), "*0" if tail[-1:].isdigit() else f"*{tail[-3:]}"]


@lru_cache(maxsize=50_000)
def stems(word: str) -> tuple[str, ...]:
    """The first six letters of a word's telling parts: "state" and "art" of "state-of-the-art"."""
    return tuple(singular(part)[:6] for part in _PART.findall(word.lower()) if possible_classes(part)[0] not in SMALL)


def is_coined(word: str) -> bool:
    """Spelt as no ordinary word is: TideNet, GPT, Mud3D, A*."""
    return word != word.lower() and not all(part.isalpha() and part[1:].islower() for part in word.split("-"))


def plainly_spelt(word: str) -> str:
    """Without the capitals that show an acronym's letters, as in "TIde Model"."""
    return "-".join(p if p.isupper() or p in table("capitalised") else p[:1] + p[1:].lower() for p in word.split("-"))


def singular(word: str) -> str:
    """The word without the -s of a plural or of a verb."""
    if not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "shes", "ches", "xes")) else word[:-1]


def gerund(verb: str) -> str:
    """The -ing form of "learn" or "learns"."""
    verb = singular(verb)
    if _DOUBLES_LAST_LETTER.search(verb):
        return verb + verb[-1] + "ing"
    return (verb[:-1] if verb.endswith("e") and not verb.endswith("ee") else verb) + "ing"


def fit_article(words: list[str], at: int) -> None:
    """Makes an "a" or "an" before this word fit its sound."""
    if 0 < at < len(words) and words[at - 1] in ("a", "an"):
        words[at - 1] = "an" if _VOWEL_SOUND.match(words[at]) else "a"
