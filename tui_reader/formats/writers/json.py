"""JSON, the export that carries everything."""

import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from tui_reader.formats.writers.layout import Layout
from tui_reader.paper import Interest, Paper, Record
from tui_reader.text.key_sentence import key_sentence


def fields(paper: Paper) -> dict[str, Any]:
    """The paper as a JSON object. Marks that were taken back are in it, so that an import can take them back too."""
    record = paper.record
    return {
        "id": paper.id,
        "title": paper.title,
        "title_derived": paper.title_derived,
        "authors": list(record.authors),
        "abstract": record.abstract,
        "text": paper.text,
        "venue": record.venue,
        "year": record.year,
        "url": record.url,
        "lists": list(paper.lists),
        "read": paper.read,
        "starred": paper.starred,
        "tags": list(paper.tags),
        "note": paper.note,
        "source_title": record.title,
        "keywords": list(record.keywords),
        "type": record.type,
        "status": record.status,
        "pdf": record.pdf,
        "doi": record.doi,
        "arxiv": record.arxiv,
        "openreview": record.openreview,
        "bibtex": record.bibtex,
        "slots": [slot._asdict() for slot in record.slots],
        "marks": {mark.name: {"value": mark.value, "changed": _time(mark.changed)} for mark in paper.marks},
        "interest": paper.interest,
        "key_sentence": paper.text[slice(*key_sentence(paper.text))],
        "published": record.published,
        "added": paper.added,
        "code": record.code,
        "comment": record.comment,
    }


def write(papers: Iterable[Paper], layout: Layout) -> Iterable[str]:
    # A paper a line suits grep and diff, and `indent` would switch off json's C encoder.
    before, interests = "[", layout.interests
    for paper in papers:
        internal = _internal(paper.record, layout.unedited.get(paper.number), interests)
        yield f"{before}\n{json.dumps(fields(paper) | {'internal': internal}, ensure_ascii=False)}"
        before, interests = ",", ()  # the array holds only papers, so the first of them carries the interests
    yield "[]\n" if before == "[" else "\n]\n"


def _internal(record: Record, unedited: Record | None, interests: Sequence[Interest]) -> dict[str, Any]:
    """What only an import needs. Its layout is not promised to other programs."""
    carried = {
        "unedited": unedited and {name: getattr(unedited, name) for name in ("title", "authors", "venue", "year")},
        "names": [name._asdict() for name in (unedited or record).names],
        "volume": record.volume,
        "issue": record.issue,
        "pages": record.pages,
        "interests": [interest._asdict() | {"changed": _time(interest.changed)} for interest in interests],
    }
    return {name: value for name, value in carried.items() if value}


def _time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="microseconds")
