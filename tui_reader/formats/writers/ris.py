"""RIS, for Zotero, EndNote and Mendeley."""

from collections.abc import Iterable

from tui_reader.formats.writers import family_names
from tui_reader.formats.writers.layout import Layout
from tui_reader.formats.writers.publication import DERIVED, Kind, accepted, appearance, kind, link, links
from tui_reader.paper import Paper
from tui_reader.text.controls import one_line

_TYPES: dict[Kind, str] = {
    "conference": "CPAPER",
    "journal": "JOUR",
    "chapter": "CHAP",
    "book": "BOOK",
    "thesis": "THES",
    "report": "RPRT",
    "other": "GEN",
}


def write(papers: Iterable[Paper], layout: Layout) -> Iterable[str]:
    return map(_reference, papers)


def _reference(paper: Paper) -> str:
    record = paper.record
    tagged = [
        ("TY", _TYPES[kind(record)]),
        ("ID", f"paper-tui:{paper.id}"),
        ("TI", paper.title),
        *(("AU", ", ".join(filter(None, family_names.split(author)))) for author in record.authors),
        ("T2", record.venue) if accepted(record) else ("N1", appearance(record)),
        ("PY", str(record.year or "")),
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
