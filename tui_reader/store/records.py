"""Records as they are stored, and how several of them become the one that is shown."""

import json
from collections.abc import Sequence
from itertools import compress, starmap
from typing import Any

from tui_reader.paper import Name, Record, Slot

_STORED = Record._fields[:-2]  # all but the lists and the marks, which have their own tables
# What is true of the work wherever it appears, and what is true of one appearance at one venue.
_WORK = ("title", "abstract", "authors", "keywords", "url", "pdf", "doi", "arxiv", "openreview")
_APPEARANCE = ("venue", "year", "type", "status", "bibtex")
_NESTED = {"slots": Slot, "names": Name}
_STANDING = {"accepted": 0, "": 1}
_HONOURS = {"oral": 0, "spotlight": 1, "highlight": 1}
_encode = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode
_decode = json.JSONDecoder().raw_decode


def encode(record: Record) -> str:
    return _encode(dict(compress(zip(_STORED, record, strict=False), record)))


def decode(stored: str) -> Record:
    values, _ = _decode(stored)
    for name in values.keys() & ("authors", "keywords", *_NESTED):
        values[name] = tuple(starmap(_NESTED[name], values[name]) if name in _NESTED else values[name])
    return Record(**values)


def combine(records: Sequence[Record]) -> Record:
    """The best of a paper's records, oldest first, with its gaps filled from the others."""
    best, *others = sorted(records, key=_rank) if len(records) > 1 else records
    for other in others:
        same = _same_appearance(best, other)
        filled: dict[str, Any] = {
            name: getattr(best, name) or getattr(other, name) for name in _WORK + _APPEARANCE * same
        }
        if same:
            filled["slots"] = tuple(dict.fromkeys(best.slots + other.slots))
            filled["type"] = min(filled["type"], other.type, key=lambda kind: _HONOURS.get(kind.lower(), 2))
        best = best._replace(**filled)
    return best


def _rank(record: Record) -> tuple[bool, int, bool, bool]:
    """A real title first, then acceptance, then a source over our own export, then a venue over a preprint."""
    preprint = not record.venue or record.venue.lower().startswith(("arxiv", "corr"))
    return not record.title, _STANDING.get(record.status, 2), bool(record.paper_id), preprint


def _same_appearance(one: Record, other: Record) -> bool:
    pairs = ((one.venue.lower(), other.venue.lower()), (one.year, other.year), (one.status, other.status))
    return all(a == b for a, b in pairs if a and b)
