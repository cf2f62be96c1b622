"""The English for Chinese terms, from the glossary that comes with the program."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from tui_reader.folders import shipped_data


def english(words: Sequence[str]) -> list[str] | None:
    """The names of a term, given as folded words. Filler such as 关于 has none, and what is unknown gives None."""
    names = _entries().get(_key(words))
    return None if names is None else names.split("|") if names else []


def begins(words: Sequence[str]) -> bool:
    """Whether a longer term begins with these words."""
    return _key(words) in _beginnings()


def _key(words: Sequence[str]) -> str:
    return "".join(map(_simplified, words))


@cache
def _beginnings() -> set[str]:
    return {term[:end] for term in _entries() for end in range(2, len(term))}


@cache
def _entries() -> dict[str, str]:
    lines = (shipped_data() / "glossary.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.partition("\t") for line in lines if not line.startswith("#"))
    return {term: names for terms, _, names in rows for term in terms.lower().split("|")}


@lru_cache(maxsize=10_000)
def _simplified(word: str) -> str:
    return word if word.isascii() else _converter()(word)


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert
