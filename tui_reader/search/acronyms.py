"""Learns acronyms from the papers that define them, as in "reinforcement learning (RL)".

Each definition is indexed with its paper, so the index's own counts say which senses are common, and stay up to date.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from tantivy import Searcher

from tui_reader.text.folding import fold, forms

_DEFINED = re.compile(r"\((?=[^A-Z)]{0,3}[A-Z][a-z\d]{0,4}[A-Z])([A-Za-z\d]{2,10})[),;]")
_LETTERS_EACH = 25  # of the text before an acronym, for each of its own
_MINOR = 5  # a sense is common unless another is defined this many times as often
# An acronym is defined in a good share of the papers that use it, while "map" and "safe" are mostly plain words.
_USES_IF_TYPED, _USES_IF_IMPLIED = 25, 10


def definitions(text: str) -> Iterator[tuple[str, str]]:
    """Each acronym that the text defines, as tokens for the fields `acronym` and `spelt_out`."""
    for match in _DEFINED.finditer(text):
        short, end = match[1].removesuffix("s").lower(), match.start()
        if words := _spelt_out(short, fold(text[max(0, end - _LETTERS_EACH * len(short)) : end]).split()):
            yield f"{short}={' '.join(words)}", f"{key(words)}={short}"


def _spelt_out(short: str, words: list[str]) -> list[str]:
    """The last words, if they hold its letters in order (Schwartz and Hearst, 2003), and initials if they can."""
    letters = short[0] + short[1:-1].replace("2", "t") + short[-1]  # T2I
    if "".join([word[0] for word in words[-len(letters) :]]) == letters:
        return words[-len(letters) :]
    text = " " + " ".join(words[-min(len(letters) + 5, 2 * len(letters)) :])
    if text.rfind(letters[-1]) < text.rfind(" "):
        return []
    at = len(text)
    for letter in (*letters[:0:-1], " " + letters[0]):
        if (at := text.rfind(letter, 0, at)) < 0:
            return []
    words = text[at:].split()
    return words if short not in words and len(text) - at > len(short) + 4 else []


def key(words: Sequence[str]) -> str:
    """The same for a term's singular and plural, and with or without its hyphens."""
    return _stem("".join(words))


def _stem(text: str) -> str:
    return text[:3] + text[3:].rstrip("eisy")


class Acronyms:
    def __init__(self, searcher: Searcher) -> None:
        self._searcher = searcher

    def spelt_out(self, word: str, *, in_capitals: bool) -> list[str]:
        """The common senses of a word that is an acronym here."""
        for short in dict.fromkeys((word, word.removesuffix("s"))):
            if senses := self._senses(short):
                is_meant = in_capitals or self._is_acronym(short, senses.total(), _USES_IF_TYPED)
                return _common(senses) if is_meant else []
        return []

    def shortened(self, words: Sequence[str]) -> list[str]:
        """The acronyms that seldom stand for anything but this term."""
        found = []
        for token, count in self._searcher.terms_with_prefix("spelt_out", key(words) + "=", limit=3):
            short = token.partition("=")[2]
            if 3 * count >= 2 * self._senses(short).total() and self._is_acronym(short, count, _USES_IF_IMPLIED):
                found.append((short.upper(), count))
        return [short for short, count in found if count * _MINOR >= found[0][1]]

    def continues(self, words: Sequence[str]) -> bool:
        """Whether a term that has an acronym may begin with these words."""
        return bool(self._searcher.terms_with_prefix("spelt_out", key(words), limit=1))

    def _senses(self, short: str) -> Counter[str]:
        """How many papers define each, under its shortest spelling."""
        found = self._searcher.terms_with_prefix("acronym", short + "=")
        senses, spellings = Counter[str](), dict[str, str]()
        for token, count in sorted(found, key=lambda each: (len(each[0]), each)):
            name = token.partition("=")[2]
            senses[spellings.setdefault(_stem(name), name)] += count
        return senses

    def _is_acronym(self, short: str, defined: int, uses_each: int) -> bool:
        """A few definitions are weak evidence, so each vouches for fewer uses."""
        uses = max(self._searcher.doc_freq("all", form) for form in forms(short))
        return uses <= defined * uses_each * min(1, defined / 4)


def _common(senses: Counter[str]) -> list[str]:
    """Of several senses that are each defined once, none is."""
    ranked = senses.most_common(3)
    return [name for name, count in ranked if count * _MINOR >= ranked[0][1] and (count > 1 or len(ranked) == 1)]
