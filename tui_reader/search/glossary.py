"""The English for Chinese terms, from the glossary that comes with the program."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any


def english(words: Sequence[str]) -> list[str] | None:
    """The names of a term, given as folded words. Filler such as 关于 has none, and what is unknown gives None."""
    names = _entries().get("".join(map(_simplified, words)))
    return None if names is None else names.split("|") if names else []


def begins(words: Sequence[str]) -> bool:
    """Whether a longer term begins with these words."""
    return "".join(map(_simplified, words)) in _beginnings()


@cache
def _beginnings() -> set[str]:
    return {term[:end] for term in _entries() for end in range(2, len(term))}


@cache
def _entries() -> dict[str, str]:
    package = Path(__file__).parent.parent
    data = package / "data" if (package / "data").is_dir() else package.parent / "data"
    rows = (line.partition("\t") for line in (data / "glossary.tsv").read_text(encoding="utf-8").splitlines())
    return {term: names for terms, _, names in rows if terms[:1] != "#" for term in terms.lower().split("|")}


@lru_cache(maxsize=5000)
def _simplified(word: str) -> str:
    """GB 2312 has the simplified characters in common use, so those need no converter."""
    return word if word.encode("gb2312", "ignore") else str(_converter().convert(word))


@cache
def _converter() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")
