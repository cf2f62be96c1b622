"""RIS, for Zotero, EndNote and Mendeley."""

import re
from collections.abc import Iterable

from tui_reader.formats.writers import family_names
from tui_reader.formats.writers.layout import Layout
from tui_reader.formats.writers.publication import DERIVED, Kind, appearance, is_unpublished, kind, link, links
from tui_reader.formats.writers.source_entry import source
from tui_reader.paper import Name, Paper
from tui_reader.text.controls import one_line

_TYPES: dict[Kind, str] = {
    "conference": "CPAPER",
    "journal": "JOUR",
    "chapter": "CHAP",
    "book": "BOOK",
    "thesis": "THES",
    "report": "RPRT",
    "other": "UNPD",  # Zotero takes GEN, and UNPB too, for a journal article
}


def write(papers: Iterable[Paper], layout: Layout) -> Iterable[str]:
    return map(_reference, papers)


def _reference(paper: Paper) -> str:
    record = source(paper).record
    first_page, last_page = [*re.split(r" ?[-–]+ ?", record.pages, maxsplit=1), ""][:2]
    tagged = [
        ("TY", _TYPES[kind(record)]),
        ("ID", f"paper-tui:{paper.id}"),
        ("TI", paper.title),
        *(("AU", _author(name)) for name in family_names.of(record)),
        ("N1", appearance(record)) if is_unpublished(record) else ("T2", record.venue),
        ("PY", str(record.year or "")),
        ("DA", record.published.replace("-", "/") if record.published.startswith(f"{record.year}-") else ""),
        ("VL", record.volume),
        ("IS", record.issue),
        ("SP", first_page),
        ("EP", last_page),
        ("AB", record.abstract),
        ("DO", record.doi),
        ("UR", link(record)),
        ("L1", links(record).get("PDF", "")),
        *(("KW", word) for word in dict.fromkeys(record.keywords + paper.tags)),
        ("N1", DERIVED if paper.title_derived else ""),
        ("N1", paper.note),
    ]
    # RIS has no escapes: only a value kept on one line cannot pass for a tag.
    lines = [f"{tag}  - {text}\r\n" for tag, value in tagged if (text := one_line(value))]
    return "".join(lines) + "ER  - \r\n\r\n"


def _author(name: Name) -> str:
    """A name is cut at its first comma, or without one at a space. So an organisation's only comma is at its end."""
    if name.is_organisation:
        return f"{name.family.replace(',', ' ').strip()},"
    return ", ".join(filter(None, (name.family, name.given, name.suffix)))
