"""Takes a sentence apart into words and their classes."""

import re
from functools import cached_property
from typing import NamedTuple

from tui_reader.text.titles.words import classify

_ASIDE = re.compile(r"\((?:(?<= \()|(?<=[a-z]{4}\())((?:[^()]|\([^()]*+\))*+)\)(?![\w/^-])|\[(?<= \[)[^\[\]]*+\]")
_SPELLINGS = (
    *((quote, "") for quote in '“”"'),
    *((dash, " — ") for dash in ("—", " – ", " - ")),
    *((f"{mark} ", f" {mark} ") for mark in ",;:"),
    ("‑", "-"),
)


class Phrase(NamedTuple):
    words: list[str]  # a punctuation mark is one
    classes: str
    merit: float = 0  # what its place in the abstract says for it, in words of the real title
    whole: bool = True  # whether it ends where its sentence or clause did
    is_claim: bool = False  # whether it is a clause, which needs its verb

    def part(self, start: int, end: int | None = None, *, merit: float = 0) -> "Phrase":
        whole = self.whole or end is not None
        return Phrase(self.words[start:end], self.classes[start:end], self.merit + merit, whole, self.is_claim)

    def without(self, start: int, end: int) -> "Phrase":
        words, classes = self.words[:start] + self.words[end:], self.classes[:start] + self.classes[end:]
        return self._replace(words=words, classes=classes)


class Sentence:
    def __init__(self, text: str) -> None:
        self.is_question = text.endswith("?")
        for typed, plain in _SPELLINGS:
            text = text.replace(typed, plain)
        first, *rest = _ASIDE.split(text.rstrip(".?!:"))
        self.words = first.split()
        self.asides: dict[int, str] = {}  # what stood in brackets, by the number of words before it
        for aside, piece in zip(rest[::2], rest[1::2], strict=True):
            if aside and aside.strip() and self.words:
                self.asides[len(self.words)] = aside.strip()
            self.words += piece.split()

    @cached_property
    def classes(self) -> str:
        return classify(self.words)

    def phrase(self, merit: float = 0) -> Phrase:
        return Phrase(self.words, self.classes, merit)
