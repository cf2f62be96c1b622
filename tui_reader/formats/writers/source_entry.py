"""The BibTeX entry that a paper's source gave, so far as it is still true of the paper."""

import logging
import re
from typing import Any, NamedTuple

from bibtexparser.entrypoint import parse_string

from tui_reader.errors import PaperTuiError
from tui_reader.formats import readers
from tui_reader.formats.writers.publication import is_unpublished
from tui_reader.paper import EDIT, Paper, Record

# What refers to other entries or to someone else's disk, and what an earlier export of ours added.
_LEFT_OUT = {"crossref", "file", "papertui", "titlederived"}
_REPLACED_BY_EDIT = {"title": {"title", "subtitle"}, "authors": {"author"}, "year": {"year", "date"}}
_SUBMITTED = re.compile(r"(?i)^\W*(?:submitted to\W*|under review\W*$)")

# A source's entry that cannot be parsed is replaced by one of ours, so the parser's complaints are of no use.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


class Source(NamedTuple):
    record: Record  # the paper's, with what only the entry knows
    entry_type: str = ""  # empty if there is no entry to cite
    fields: dict[str, str] = {}  # as they were written  # noqa: RUF012 (a tuple's default, never changed)
    venue: str = ""  # as the entry names it, which is often in full


def source(paper: Paper) -> Source:
    record = paper.record
    entries = parse_string(record.bibtex).entries if record.bibtex else []
    if not entries or not re.fullmatch("[a-z]+", entry_type := entries[0].entry_type.lower()):
        return Source(record)
    given = {field.key.lower(): str(field.value) for field in entries[0].fields}
    if "titlederived" in given:  # it says nothing that the record lacks, and its title may have been replaced since
        return Source(record)
    stated = _read(record.bibtex)
    is_submission = any(_SUBMITTED.match(given.get(name, "")) for name in ("booktitle", "journal", "note"))
    if is_submission:
        record = record._replace(status=record.status or "submitted")
    record = _completed(paper, record, stated)
    if is_submission or is_unpublished(record) or paper.mark(EDIT + "venue"):
        return Source(record)
    left_out = _LEFT_OUT.union(*(names for edit, names in _REPLACED_BY_EDIT.items() if paper.mark(EDIT + edit)))
    if "papertui" in given:
        left_out |= {"annote", "keywords"}  # marks as they once were
    if given.get("author", "").strip("{} ").lower() == "anonymous" and record.authors:
        left_out |= {"author"}
    fields = {name: value for name, value in given.items() if name not in left_out}
    return Source(record, entry_type, fields, stated.venue)


def _read(entry: str) -> Record:
    try:
        listing = readers.read(entry.encode(errors="replace"), source="-", name="", encoding="utf-8", format="bibtex")
    except PaperTuiError:
        return Record()
    return next(iter(listing.records), Record())


def _completed(paper: Paper, record: Record, stated: Record) -> Record:
    stated = stated._replace(venue=_SUBMITTED.sub("", stated.venue))
    wanted = ["venue", "year", "doi", "url", "arxiv", "authors"]
    if not paper.mark(EDIT + "venue"):
        wanted += ["type", "volume", "issue", "pages"]
    if stated.authors == (record.authors or stated.authors):
        wanted.append("names")
    filled: dict[str, Any] = {name: getattr(record, name) or getattr(stated, name) for name in wanted}
    return record._replace(**filled)
