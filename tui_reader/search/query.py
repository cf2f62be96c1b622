"""Parses the query language. Every text is a valid query, since the filter bar runs each half-typed one."""

import re
from typing import NamedTuple

from tui_reader.flags import FLAGS
from tui_reader.text.controls import one_line
from tui_reader.text.folding import fold

TEXT_FIELDS = ("title", "author", "venue", "type", "status")
MARK_FIELDS = ("is", "tag", "note", "list")  # answered from the database, not the index
STATES = (*FLAGS, "unread", "unstarred")
_FIELDS = "|".join((*TEXT_FIELDS, *MARK_FIELDS, "year"))
_TERM = re.compile(rf'(-?)(?:((?i:{_FIELDS}))[:：])?(?:["“]([^"”]*)(["”]?)|([^\s"“]*))', re.ASCII)
_YEARS = re.compile(r"(?=.*\d{4})(\d{4})?(?:\.{0,2}|(\.\.|-)(\d{4}|\d{1,3})?)", re.ASCII)


class Term(NamedTuple):
    field: str  # empty for a plain word or phrase
    value: str
    quoted: bool = False
    negated: bool = False
    unfinished: bool = False  # its closing quote has not been typed yet

    @property
    def words(self) -> list[str]:
        return fold(self.value).split()

    @property
    def is_mark(self) -> bool:
        return self.field in MARK_FIELDS

    @property
    def years(self) -> tuple[int, int] | None:
        """The first and last year that it asks for, if it says so yet."""
        if not (match := _YEARS.fullmatch(self.value)):
            return None
        first, last = int(match[1] or 0), int(match[3]) if len(match[3] or "") == 4 else 9999
        return (first, first) if self.value.isdigit() else (min(first, last), max(first, last))


class Query(NamedTuple):
    """A paper matches when it matches a term of every group."""

    groups: tuple[tuple[Term, ...], ...]

    @property
    def terms(self) -> list[Term]:
        return [term for group in self.groups for term in group]

    @property
    def has_words(self) -> bool:
        """Whether there is anything to rank by."""
        return any(term.field in ("", "title", "author") and not term.negated for term in self.terms)


def parse(text: str) -> Query:
    groups: list[tuple[Term, ...]] = []
    either = False
    for match in _TERM.finditer(one_line(text)):
        if match[0] == "OR":
            either = bool(groups)
        elif term := _term(match):
            groups.append((*groups.pop(), term) if either else (term,))
            either = False
    return Query(tuple(groups))


def slips(text: str) -> list[str]:
    """The parts that are ignored, or that name a field and yet are taken as words. While typing, they do no harm."""
    typed = (match for match in _TERM.finditer(one_line(text)) if match[0])
    return [match[0] for match in typed if not (term := _term(match)) or bool(match[2]) != bool(term.field)]


def _term(match: re.Match[str]) -> Term | None:
    """None for an operator that is not finished, and for bare punctuation."""
    minus, field, phrase, closing, bare = match.groups()
    quoted = phrase is not None
    term = Term((field or "").lower(), (phrase or bare or "").strip(), quoted, bool(minus), quoted and not closing)
    if term.field == "is" and (states := [state for state in STATES if state.startswith(term.value.lower())]):
        return term._replace(value=states[0]) if len(states) == 1 else None
    if term.field == "year" and not term.value.strip("0123456789.-"):
        return term if term.years else None
    if term.field in ("is", "year"):  # no more typing could make it one of these
        return term._replace(field="", value=f"{term.field}:{term.value}")
    return term if (term.value if term.is_mark else term.words) else None
