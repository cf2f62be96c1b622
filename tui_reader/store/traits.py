"""What the records of one paper say about which paper it is, folded for comparison."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from tui_reader.paper import Record
from tui_reader.store import identity, preprints

Person = tuple[str, ...]  # the words of a name

_AUTHORS = 20  # of a record; the rest of a collaboration's thousands would tell no more
_SYMBOL = re.compile(r"(?<![\w*])([A-Za-z])(?:\\?[#♯]|\$?\^?\{?\\?\*(?!\*))")  # C# and A*, not a footnote's star
_INITIALS = re.compile(r"^[A-Z]{2,4}(?= \w\w)|(?<=\w\w )[A-Z]{2,4}$")
_UMLAUT = re.compile(r"(?<=[aou])e")
# For each kind of key, the trait that it is made from, where that has another name.
_TRAITS = {"title": "titles", "abstract": "abstracts", "doi": "dois", "address": "addresses"}


class Traits:
    """Each collection is a dictionary, whose order makes its first few values the same in every run."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.titles: dict[bytes, str] = {}  # as written, by their folded form
        self.abstracts: dict[bytes, str] = {}
        self.authors: dict[tuple[str, ...], None] = {}
        self.arxiv: dict[str, None] = {}
        self.openreview: dict[str, None] = {}
        self.dois: dict[str, None] = {}
        self.published_dois: dict[str, None] = {}
        self.preprint_dois: dict[str, None] = {}
        self.addresses: dict[bytes, None] = {}
        self.years: dict[int, None] = {}
        self._first_titles: dict[tuple[str, object], bytes] = {}  # of each DOI and abstract
        self._retitled: dict[tuple[str, object], None] = {}  # those that have come under a second title
        # The rest say where and when it was published, and so are not taken from preprints.
        self.dates: dict[str, None] = {}
        self.venues: dict[str, None] = {}
        self.places: dict[tuple[str, str, str], None] = {}  # volume, issue and first page
        for record in records:
            self.add(record)

    def __or__(self, other: "Traits") -> "Traits":
        both = Traits()
        vars(both).update({name: values | vars(other)[name] for name, values in vars(self).items()})
        return both

    def shares(self, kind: str, other: "Traits") -> bool:
        name = _TRAITS.get(kind, kind)
        return not vars(self)[name].keys().isdisjoint(vars(other)[name].keys())

    def is_third_title(self, kind: str, other: "Traits") -> bool:
        """Whether the other has this one's DOI or abstract under two titles, and this is yet another."""
        is_retitled = any(key[0] == kind and key in other._retitled for key in self._first_titles)
        return is_retitled and not self.shares("title", other)

    def add(self, record: Record) -> None:
        spelled = _SYMBOL.sub(lambda found: found[1] + ("star" if "*" in found[0] else "sharp"), record.title)
        if abstract := identity.solid(record.abstract):
            self.abstracts.setdefault(abstract, record.abstract)
        if title := identity.solid(spelled):
            self.titles.setdefault(title, record.title)
            for key in (("doi", record.doi), ("abstract", abstract)):
                if key[1] and self._first_titles.setdefault(key, title) != title:
                    self._retitled[key] = None
        is_preprint = preprints.is_preprint(record)
        _note(self.authors, people(record.authors) and record.authors)
        _note(self.arxiv, record.arxiv)
        _note(self.openreview, record.openreview)
        _note(self.dois, doi := preprints.without_version(record.doi))
        # arXiv gives a preprint the DOI of its publication.
        is_servers = is_preprint and (not record.arxiv or preprints.is_preprint_doi(doi))
        _note(self.preprint_dois if is_servers else self.published_dois, doi)
        _note(self.addresses, identity.address(record.url))
        _note(self.years, record.year)
        if not is_preprint:
            page = re.split(r"\W", record.pages.lower())[0]
            place = record.volume.lower(), record.issue.lower(), "" if page == "1" else page  # as before it has pages
            _note(self.dates, record.published or str(record.year or ""))
            _note(self.venues, re.sub(r"[\W\d]|\b(?:the|of|and|on|in)\b", "", " ".join(identity.words(record.venue))))
            _note(self.places, any(place) and place)


@lru_cache(maxsize=1000)
def people(authors: tuple[str, ...]) -> list[Person]:
    found = []
    for author in authors[:_AUTHORS]:
        if capitals := _INITIALS.search(author):  # initials in “AB Tern” and “Tern AB”, but a surname in “Wei LI”
            author = f"{capitals[0]} {_INITIALS.sub(' '.join(capitals[0]), author, count=1)}"
        words = identity.words(author)
        # Mueller is Müller, which folds to Muller, but Xue is not Xu.
        name = [
            _UMLAUT.sub("", w) if len(w) > 4 else w for w in words if w not in ("jr", "sr", "ii", "iii", "et", "al")
        ]
        if name and name[0] not in ("anonymous", "others", "unknown"):
            found.append(tuple(name))
    return found


def surname(person: Person) -> str:
    """The last word that is no initial."""
    return next((word for word in reversed(person) if len(word) > 1), "")


def is_same_person(one: Person, other: Person) -> bool:
    """They share a surname, whichever way round they are written, and a given name or its start if both have any."""
    if one == other:
        return True
    for shared in {surname(one), surname(other)}.intersection(one, other):
        mine, theirs = ([word for word in name if word != shared] for name in (one, other))
        if not mine or not theirs or any(a.startswith(b) or b.startswith(a) for a in mine for b in theirs):
            return True
    return False


def _note(values: dict[Any, None], value: object) -> None:
    if value:
        values[value] = None
