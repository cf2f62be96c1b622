"""A paper's terms: its stemmed words and pairs of neighbouring words, each hashed to a column."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from tui_reader.paper import Paper
from tui_reader.suggest.stopwords import STOPWORDS
from tui_reader.text.scripts import UNSPACED

# Raise this with any change to the terms that a paper gets, or to the themes: a cache of another version is rebuilt.
VERSION = 4

# Words take the first columns and pairs the rest, with enough room that two common terms seldom meet.
WORD_COLUMNS = 1 << 20
COLUMNS = 1 << 22
# The column of punctuation and stop words. It is never counted, and no pair reaches across it.
BREAK = 0

# Chinese and Japanese have no spaces, so there each character is a word, and the pairs stand in for real words.
_WORD = rf"[^\W_{UNSPACED}]+"
HYPHEN = re.compile("[-‐‑–]")
# A word, a hyphenated compound, or any other single character.
TOKEN = re.compile(rf"({_WORD}(?:{HYPHEN.pattern}{_WORD})*|\S)")
# "(Extended Abstract)" and "(Student Abstract)" name a track, which would otherwise pass for a subject.
_KIND = re.compile(r"\(\w+ abstract\)|\(abstract reprint\)|: extended abstract$", re.IGNORECASE)

_STEMMER = TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.ascii_fold()).filter(Filter.stemmer("english")).build()

Columns = NDArray[np.int64]
_Column = TypeVar("_Column", int, Columns)


def parts(paper: Paper) -> list[tuple[str, int]]:
    """What the paper says of its subject, and how many times each part counts. A derived title adds nothing."""
    title = "" if paper.title_derived else _KIND.sub("", paper.title)
    weighted = (title, 2), (" | ".join([*paper.record.keywords, paper.text]), 1)
    return [(unicodedata.normalize("NFC", " ".join(text.split())), weight) for text, weight in weighted]


def wording(paper: Paper) -> str:
    """The parts as often as they count, with a break after each."""
    return "".join(f"{text} | " * weight for text, weight in parts(paper))


def is_unspaced(character: str) -> bool:
    return character >= UNSPACED[0]


@lru_cache(maxsize=1 << 17)
def token_columns(token: str) -> tuple[int, ...]:
    """A column for each word of the token. All of a compound's words count: "in-context", "k-means", "GPT-4"."""
    token = token.casefold()
    if token in STOPWORDS or not any(map(str.isalpha, token)) or (len(token) == 1 and not is_unspaced(token)):
        return (BREAK,)
    return tuple(map(word_column, HYPHEN.split(token)))


def stem(word: str) -> str:
    return "".join(_STEMMER.analyze(word.casefold()))


def word_column(word: str) -> int:
    return 1 + crc32(stem(word).encode()) % (WORD_COLUMNS - 1)


def word_columns(tokens: Iterable[str]) -> Columns:
    return np.fromiter(chain.from_iterable(map(token_columns, tokens)), np.int64)


def pair_columns(words: Columns) -> Columns:
    """The column of each word together with the next."""
    first, second = words[:-1], words[1:]
    return np.where((first == BREAK) | (second == BREAK), BREAK, pair_column(first, second))


def pair_column(first: _Column, second: _Column) -> _Column:
    return WORD_COLUMNS + (first * 1_000_003 + second) % (COLUMNS - WORD_COLUMNS)
