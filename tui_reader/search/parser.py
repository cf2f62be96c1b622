"""Parses the query language. Within the limits every text is valid, since the filter bar runs each half-typed one."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tui_reader.errors import PaperTuiError
from tui_reader.search.fields import FIELDS
from tui_reader.search.query import Query, Term
from tui_reader.text.controls import one_line

LIMIT = 10_000  # characters: about six abstracts
_DEEPEST = 20  # tantivy descends by recursion
_MOST_FIELDS = 100  # terms in fields other than words, each of which may go through the whole library

_HEAD = re.compile(rf"(-?)(?:((?i:{'|'.join(filter(None, FIELDS))}))[:：])?", re.ASCII)
_KEYWORD = re.compile(r'(?:OR|AND|NOT)(?![^\s"“()（）])')
# The parentheses of "(un)supervised" and "tag:(old)" are part of the word, as are those of "SE(3)".
_OPEN = re.compile(r"[(（](?![^\s()（）]*[)）](?!OR|AND|NOT)[\w-])")
_FIELD_OPEN = re.compile(r"[(（](?![^\s()（）]*[)）])")
_QUOTED = re.compile(r'["“]([^"”]*)(["”]?)')
_SENTENCE = re.compile(r'"([^"]*)(")')  # a pasted one may have curly quotes of its own
_BARE = re.compile(r'[^\s"“]*')
_BARE_WITHIN = re.compile(r'(?:[(（][^\s"“()（）]*[)）]|[^\s"“)）])*')


class Token(NamedTuple):
    kind: str  # "term", "(", ")", "OR", "AND" or "NOT"
    text: str  # as typed
    term: Term  # as typed too; for "(", the field and the minus before it


def tokens(text: str) -> Iterator[Token]:
    if len(text) > LIMIT:
        raise PaperTuiError(f"A query has at most {LIMIT:,} characters, and this one has {len(text):,}.")
    text, at, fields = one_line(text), 0, [""]
    while at < len(text):
        token = _token(text, at, fields[-1], is_within=len(fields) > 1)
        at += len(token.text) or 1
        if token.kind == "(":
            fields.append(token.term.field)
        elif token.kind == ")":
            fields.pop()
        if token.text:
            yield token


def _token(text: str, at: int, outer_field: str, *, is_within: bool) -> Token:
    if is_within and text[at] in ")）":
        return Token(")", text[at], Term("", ""))
    if keyword := _KEYWORD.match(text, at):
        return Token(keyword[0], keyword[0], Term("", ""))
    head = _HEAD.match(text, at)
    assert head
    term, start = Term((head[2] or outer_field).lower(), "", negated=bool(head[1])), head.end()
    if (_FIELD_OPEN if head[2] else _OPEN).match(text, start) and term.field != "about":
        return Token("(", text[at : start + 1], term)
    if match := (term.field == "about" and _SENTENCE.match(text, start)) or _QUOTED.match(text, start):
        term = term._replace(value=match[1].strip(), quoted=True, unfinished=not match[2])
    else:
        match = (_BARE_WITHIN if is_within else _BARE).match(text, start)
        assert match
        term = term._replace(value=match[0])
    return Token("term", text[at : match.end()], term)


def settled(term: Term) -> Term | None:
    """The term as it is searched for. None for an operator that is not finished, and for bare punctuation."""
    value = FIELDS[term.field].read(term.value)
    if value is None:
        return term._replace(field="", value=f"{term.field}:{term.value}")
    return term._replace(value=value) if value else None


class _Level:
    """What has been read within one pair of parentheses."""

    def __init__(self, negated: bool = False) -> None:
        self.groups: list[tuple[Term | Query, ...]] = []
        self.negated, self.depth = negated, 0
        self.after_or = self.after_not = False

    def add(self, member: Term | Query) -> None:
        member = member._replace(negated=member.negated != self.after_not)
        if self.after_or:
            self.groups[-1] += (member,)
        else:
            self.groups.append((member,))
        self.after_or = self.after_not = False

    def close(self, inner: "_Level") -> None:
        if not (groups := inner.settled_groups()):
            self.after_not = False
            return
        member = groups[0][0] if len(groups) == len(groups[0]) == 1 else Query(groups)
        self.depth = max(self.depth, inner.depth + (member is not groups[0][0]))
        if self.depth > _DEEPEST:
            raise PaperTuiError(f"A query's parentheses go at most {_DEEPEST} deep.")
        self.add(member._replace(negated=member.negated != inner.negated))

    def settled_groups(self) -> tuple[tuple[Term | Query, ...], ...]:
        """Without the parentheses that change nothing."""
        groups: list[tuple[Term | Query, ...]] = []
        for first, *others in self.groups:
            groups += first.groups if isinstance(first, Query) and not (first.negated or others) else [(first, *others)]
        return tuple(groups)


@lru_cache(maxsize=8)
def parse(text: str) -> Query:
    """Raises a PaperTuiError past a limit."""
    levels = [_Level()]
    for kind, _, typed in tokens(text):
        level = levels[-1]
        if kind == "(":
            levels.append(_Level(typed.negated))
        elif kind == ")":
            levels[-2].close(levels.pop())
        elif kind == "OR":
            level.after_or = bool(level.groups)
        elif kind == "NOT":
            level.after_not = not level.after_not
        elif kind == "term" and (term := settled(typed)):
            level.add(term)
        elif typed.field:  # an unfinished operator takes its NOT with it
            level.after_not = False
    while len(levels) > 1:
        levels[-2].close(levels.pop())
    query = Query(levels[0].settled_groups())
    if sum(not FIELDS[term.field].holds_words for term in query.terms) > _MOST_FIELDS:
        raise PaperTuiError(f"A query has at most {_MOST_FIELDS} operators such as is:, tag: and about:.")
    return query
