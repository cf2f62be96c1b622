"""Notices the parts of a query that may not do what was meant."""

import re

from tui_reader.search.fields import FIELDS
from tui_reader.search.parser import Token, parse, settled, tokens

# What other search engines call our fields.
_FIELD_NAMES = {
    **dict.fromkeys(("intitle", "allintitle", "ti"), "title:"),
    **dict.fromkeys(("au", "by", "inauthor"), "author:"),
    **dict.fromkeys(("source", "journal", "conference", "conf", "publication"), "venue:"),
    **dict.fromkeys(("after", "before", "since", "until", "date"), "year:2023.. or published:2026-12-01.."),
    **dict.fromkeys(("topic", "subject", "related", "similar", "like"), 'about:"…"'),
    **dict.fromkeys(("abstract", "abs", "intext", "all", "keyword", "keywords", "kw"), "the word alone"),
    "id": "the id alone",
    "label": "tag:",
    "room": "session:",
}
_SIGNS = (
    (r"\|\|?|or", "Use OR, in capitals."),
    (r"&&|and", "Every word must match anyway."),
    (r"not|ANDNOT|![^\W\d].*|[–—−][^\W\d].*", "Use NOT or a minus to leave papers out."),
    (r"[^\W\d]+\|\|?[^\W\d]\S*", "Use OR between words."),
    (r"\+[^\W\d].*", "Every word must match anyway."),
    (r"~\w.*|\w.*~\d?", 'Typos are forgiven anyway, and about:"…" finds related papers.'),
    (r"(?:AROUND|NEAR|ADJ|W)(?:[(/]\d+\)?)|AROUND|NEAR|XOR", "Use a phrase in quotes, or OR."),
    (r".*\[(?i:ti|tiab|au|mesh|mh|title|author|tw|dp)]", "Put a field before its word, as in title:graph."),
)
_SENTENCE = 5  # terms, from which a lower-case "and" or "not" is only English


def slips(text: str) -> list[str]:
    """The parts that are ignored, or that name a field and yet are taken as words. While typing, they do no harm."""
    typed = list(tokens(text))
    found = [token.text for token in typed if token.kind == "term" and _is_slip(token)]
    return found + [token.text for token in typed[-1:] if token.kind in ("NOT", "AND", "(")]


def _is_slip(token: Token) -> bool:
    return not (term := settled(token.term)) or term.field != token.term.field


def hint(text: str) -> str:
    """A sentence on the first thing that looks like an operator and is none, if there is one."""
    if parse(text).is_long:
        return ""
    typed = list(tokens(text))
    for at, token in enumerate(typed):
        is_between = 0 < at < len(typed) - 1 and len(typed) < _SENTENCE
        if token.kind == "term" and (is_between or token.text not in ("or", "and", "not")):
            if advice := _advice(token):
                return f"“{token.text}” is no operator. {advice}"
            if token.term.field and not token.term.value and not token.term.quoted and at < len(typed) - 1:
                return f"“{token.text}” takes no space after its colon."
    return ""


def _advice(token: Token) -> str:
    term = token.term
    if term.field:
        return f"{term.field}: takes {FIELDS[term.field].takes}." if FIELDS[term.field].read(term.value) is None else ""
    if term.quoted or term.is_reference:
        return ""
    if match := re.match(r"([A-Za-z]{2,})(?:[:：](?=[^:/]|$)|[=<>]+\w)", term.value):
        return _field_advice(match[1].lower(), is_sure=match.end() < len(term.value))
    return next((advice for pattern, advice in _SIGNS if re.fullmatch(pattern, term.value)), "")


def _field_advice(name: str, *, is_sure: bool) -> str:
    """A colon with nothing after it is more often a title's, as in "RipBench: currents"."""
    from difflib import get_close_matches

    known = {field: f"{field}:" for field in FIELDS if field} | _FIELD_NAMES
    if name in ("doi", "arxiv"):
        return ""
    if close := get_close_matches(name, known, n=1, cutoff=0.8 if is_sure else 0.9):
        return f"Use {known[close[0]]}" + "." * (not known[close[0]].endswith((":", ".")))
    return "It is searched for as words." if is_sure else ""
