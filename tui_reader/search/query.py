"""A parsed query, and what can be told of it without searching."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tui_reader.text.folding import fold

# Past this many words a query is pasted text, or written by a program, and no typo in it is worth a search.
MANY_WORDS = 50
_IDENTIFIER = re.compile(
    r"(?i:https?://|www\.|doi:|arxiv:|(?:\w+\.)+[a-z]{2,}/)\S+|10\.\d{4,9}/\S+"
    r"|(?:\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?|(?P<id>[0-9a-zA-Z]{12})"
)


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
    def terms(self) -> list["Term"]:
        return [self]

    @property
    def is_plain(self) -> bool:
        return not (self.field or self.quoted or self.negated)

    @property
    def is_judgement(self) -> bool:
        """Whether it chooses papers by what the user made of them."""
        if self.field in ("is", "has"):
            return self.value == "note" if self.field == "has" else self.value != "new"
        return self.field in ("tag", "note", "starred")

    @property
    def is_mark(self) -> bool:
        """Whether its papers can change while the library's stay the same."""
        return self.is_judgement or self.field in ("is", "list", "interest")

    @property
    def may_name_a_paper(self) -> bool:
        """Whether it has the shape of an id, a DOI, an arXiv id or an address."""
        return not self.field and bool(_IDENTIFIER.fullmatch(self.value))

    @property
    def is_reference(self) -> bool:
        """Whether it can be nothing else, as twelve letters can."""
        return not self.field and bool((match := _IDENTIFIER.fullmatch(self.value)) and not match["id"])


class Query(NamedTuple):
    """A paper matches when it matches a member of every group. A query among them stood in parentheses."""

    groups: tuple[tuple["Term | Query", ...], ...]
    negated: bool = False

    @property
    def terms(self) -> list[Term]:
        """At any depth, each negated if it counts against a paper."""
        terms = [term for group in self.groups for member in group for term in member.terms]
        return [term._replace(negated=not term.negated) for term in terms] if self.negated else terms

    @property
    def required(self) -> list[Term]:
        """The terms that every match must satisfy."""
        return [term for term, *others in self.groups if isinstance(term, Term) and not others]

    @property
    def has_words(self) -> bool:
        """Whether there is anything to rank by."""
        return any(term.field in ("", "title", "author", "about") and not term.negated for term in self.terms)

    @property
    def depends_on_marks(self) -> bool:
        return any(term.is_mark for term in self.terms)

    @property
    def is_long(self) -> bool:
        return (
            sum(len(term.words) for term in self.terms if term.field in ("", "title", "author", "venue")) > MANY_WORDS
        )

    def plus(self, *terms: Term) -> "Query":
        """Narrowed by each of these terms."""
        return Query((*self.groups, *((term,) for term in terms)))


def closest(query: Query) -> Query | None:
    """The same query with its plain words as one `about:` term, or None if it has none."""
    if any(term.is_reference for term in query.terms) and not query.is_long:
        return None
    pasted = query.is_long  # then quotes, dashes and parentheses are its author's, and no operators

    def is_prose(group: Iterable[Term | Query]) -> bool:
        return all(term.is_plain or (pasted and not term.field) for member in group for term in member.terms)

    prose = Query(tuple(filter(is_prose, query.groups)))
    if not prose.groups:
        return None
    about = Term("about", " ".join(term.value for term in prose.terms), quoted=True)
    return Query(tuple(group for group in query.groups if not is_prose(group))).plus(about)


def subject(query: Query) -> str:
    """What the query is about, as a sentence to keep as an interest: its words, without operators."""
    return " ".join(term.value for term in query.terms if term.field in ("", "title", "about") and not term.negated)
