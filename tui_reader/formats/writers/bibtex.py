"""BibTeX that compiles with pdfLaTeX and no packages."""

import logging
import re
import unicodedata
from collections.abc import Iterable

from bibtexparser.entrypoint import parse_string

from tui_reader.formats.writers import family_names, glyphs, latex, people
from tui_reader.formats.writers.capitals import protect
from tui_reader.formats.writers.layout import Layout
from tui_reader.formats.writers.publication import DERIVED, Kind, accepted, address, appearance, kind, link
from tui_reader.paper import Paper

Fields = dict[str, str]

# The entry type, and the field that names the venue.
_TYPES: dict[Kind, tuple[str, str]] = {
    "conference": ("inproceedings", "booktitle"),
    "journal": ("article", "journal"),
    "chapter": ("incollection", "booktitle"),
    "book": ("book", "publisher"),
    "thesis": ("phdthesis", "school"),
    "report": ("techreport", "institution"),
    "other": ("misc", "howpublished"),
}
_ADDRESSES = {"url", "pdf", "doi", "eprint", "biburl"}  # styles take these verbatim
_PEOPLE = {"author", "editor"}
_UNPRINTED = {"abstract", "annote", "keywords"}  # only programs read these, so their Unicode can stay
# What refers to other entries or to someone else's disk, and what an earlier export of ours added.
_LEFT_OUT = {"crossref", "file", "papertui", "titlederived"}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEAK_WORDS = {"a", "an", "the", "on", "of", "in", "to", "for", "is", "are", "do", "does", "can", "towards", "toward"}
_ID_IN_KEY = 6  # characters: enough that papers with the same author, year and word still differ

# A source's entry that cannot be parsed is replaced by one of ours, so the parser's complaints are of no use.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


def write(papers: Iterable[Paper], layout: Layout) -> Iterable[str]:
    entries: dict[str, str] = {}
    definitions: set[str] = set()
    for paper in papers:
        entry_type, fields = _describe(paper)
        for name in fields.keys() - _UNPRINTED - _ADDRESSES:
            fields[name] = glyphs.spell(fields[name], formulas=name not in _PEOPLE)
            definitions |= glyphs.stand_ins(fields[name])
        key = _key(paper, fields["year"])
        if key in entries:
            key += paper.id[_ID_IN_KEY:]
        lines = "".join(f"  {name} = {_value(name, value)},\n" for name, value in fields.items() if value)
        entries[key] = f"@{entry_type}{{{key},\n{lines}}}\n"
    return ("\n" * bool(n) + block for n, block in enumerate([*_preamble(definitions), *entries.values()]))


def _preamble(definitions: set[str]) -> list[str]:
    if not definitions:
        return []
    lines = "".join(f"  {definition}\n" for definition in sorted(definitions))
    return [f"% Stand-ins for signs that your document's packages and fonts may lack.\n@preamble{{{{\n{lines}}}}}\n"]


def _value(name: str, value: str) -> str:
    return value if name == "month" and value in _MONTHS else f"{{{value}}}"


def _key(paper: Paper, year: str) -> str:
    """As in "alpha2026rescue-3f9a1c". The id keeps it unique without regard to the other entries."""
    record = paper.record
    author = "".join(_words(family_names.split(record.authors[0]).family)) if record.authors else ""
    word = next((word for word in _words(paper.title) if word not in _WEAK_WORDS), "")
    return f"{author[:20]}{''.join(_words(year))}{word[:20]}-{paper.id[:_ID_IN_KEY]}".removeprefix("-")


def _words(text: str) -> list[str]:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.findall("[a-z0-9]+", unaccented)


def _describe(paper: Paper) -> tuple[str, Fields]:
    """The source's entry or else one of ours, with its gaps filled and the user's marks added."""
    record = paper.record
    entry_type, fields = _source_entry(record.bibtex) or _own_entry(paper)
    title = fields.pop("title", "") or (latex.from_markup(record.title) or latex.from_text(paper.title))
    author = fields.pop("author", "") or ("" if fields.get("editor") else people.from_names(record.authors))
    fields = {"title": protect(title, paper.text), "author": author, **fields}
    known = {"year": str(record.year or ""), "doi": address(record.doi), "url": link(record)}
    fields |= {name: value for name, value in known.items() if not fields.get(name)}
    fields["abstract"] = fields.get("abstract") or latex.from_markup(record.abstract)
    _add(fields, "keywords", map(latex.from_text, record.keywords + paper.tags), ", ")
    _add(fields, "annote", [latex.from_text(paper.note)], " ")
    if paper.title_derived:
        _add(fields, "note", [DERIVED], ". ")
        fields["titlederived"] = "true"
    return entry_type, fields | {"papertui": paper.id}


def _add(fields: Fields, name: str, values: Iterable[str], separator: str) -> None:
    present = fields.get(name, "")
    listed = {item.strip() for item in re.split("[,;]", present)} | {present}
    new = [value for value in dict.fromkeys(values) if value not in listed]
    fields[name] = separator.join(filter(None, [present, *new]))


def _own_entry(paper: Paper) -> tuple[str, Fields]:
    record = paper.record
    entry_type, venue_field = _TYPES[kind(record)]
    fields = {venue_field: latex.from_text(record.venue if accepted(record) else appearance(record))}
    if record.arxiv:
        fields |= {"eprint": address(record.arxiv), "archiveprefix": "arXiv"}
    return entry_type, fields


def _source_entry(text: str) -> tuple[str, Fields] | None:
    entries = parse_string(text).entries if text else []
    if not entries or not re.fullmatch("[a-z]+", entry_type := entries[0].entry_type.lower()):
        return None
    given = {field.key.lower(): str(field.value) for field in entries[0].fields}
    if "titlederived" in given:  # it says nothing that the record lacks, and its title may have been replaced since
        return None
    left_out = _LEFT_OUT | {"annote", "keywords"} if "papertui" in given else _LEFT_OUT  # marks as they once were
    return entry_type, {
        name: _source_value(name, value)
        for name, value in given.items()
        if name not in left_out and re.fullmatch(r"[a-z][a-z0-9_:.+-]*", name)
    }


def _source_value(name: str, value: str) -> str:
    if name in _ADDRESSES:
        return address(re.sub(r"\\url\b|\\(?=[_%&#~])|[{}]", "", value).strip())
    return people.from_bibtex(value) if name in _PEOPLE else latex.from_bibtex(value)
