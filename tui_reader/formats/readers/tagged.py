"""RIS and its kin (EndNote, MEDLINE, RefWorks, Web of Science): a tag and a value on each line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tui_reader.formats.readers.collector import Collector
from tui_reader.formats.readers.fields import links
from tui_reader.formats.readers.fields.rows import Row
from tui_reader.formats.readers.limits import UnreadableError
from tui_reader.formats.readers.own import exports

Tags = dict[str, list[str]]


class Dialect(NamedTuple):
    line: re.Pattern[str]
    first: str  # the tag that starts a record
    fields: dict[str, str]  # each field's tags, the most trusted first


_RIS_FIELDS = {
    "title": "TI T1 CT ST BT", "abstract": "AB N2", "authors": "FAU AF AU A1", "keywords": "KW K1 DE OT",
    "venue": "JF T2 JT JO BT SO JA J2", "year": "PY Y1 YR DP DA", "type": "TY RT DT", "doi": "DO DI LID AID",
    "url": "UR LK UL L2", "pdf": "L1",
}  # fmt: skip
_ENDNOTE_FIELDS = {
    "title": "T", "abstract": "X", "authors": "A", "keywords": "K", "venue": "J B", "year": "D 8", "type": "0",
    "doi": "R", "url": "U",
}  # fmt: skip
_DIALECTS = (
    Dialect(re.compile(r"\s{0,8}([A-Za-z][A-Za-z0-9])\s{1,3}[-–](?:\s+|$)"), "TY", _RIS_FIELDS),
    Dialect(re.compile(r"(?=.{4}- )([A-Z]{2,4}) *- "), "PMID", _RIS_FIELDS | {"title": "TI BTI"}),
    Dialect(re.compile(r"%([0-9A-Z@!+#$&(*<>=?^~\[])(?: |$)"), "0", _ENDNOTE_FIELDS),
    Dialect(re.compile(r"([A-Z][A-Z0-9])(?: |$)"), "PT", _RIS_FIELDS | {"title": "TI", "venue": "SO CT"}),
    Dialect(re.compile(r"([A-Z][A-Z0-9])(?: |$)"), "RT", _RIS_FIELDS),
)
_TYPES = {"JOUR": "article", "CPAPER": "inproceedings", "CONF": "inproceedings", "CHAP": "incollection", "BOOK": "book",
    "THES": "thesis", "RPRT": "report", "GEN": ""}  # fmt: skip
_LISTS = ("AU", "AF", "KW", "UR")  # a line that runs on under these is another item


def dialect_of(text: str) -> Dialect | None:
    lines = [line for line in text[:100_000].split("\n") if line.strip()][:300]
    for dialect in _DIALECTS:
        tags = {found[1].upper() for found in map(dialect.line.match, lines) if found}
        has_text = not tags.isdisjoint(f"{dialect.fields['title']} {dialect.fields['abstract']}".split())
        is_early = any(map(dialect.line.match, lines[:15]))  # a README may quote a record further down
        if has_text and is_early and (dialect.first in tags or (dialect.first == "TY" and "ER" in tags)):
            return dialect
    return None


def read(text: str, collector: Collector) -> None:
    dialect = dialect_of(text)
    if not dialect:
        raise UnreadableError("it has no RIS records with a title. Leave out --format to have its format recognised.")
    collector.trusting = True
    for line, tags in _records(text, dialect):
        collector.add(f"line {line}", _row(tags, dialect))


def _records(text: str, dialect: Dialect) -> Iterator[tuple[int, Tags]]:
    """A record ends at ER or where the next begins, so a missing ER or TY loses nothing."""
    tags: Tags = {}
    start, tag = 0, ""
    for number, line in enumerate(text.replace("\ufeff", "").split("\n"), 1):
        found = dialect.line.match(line)
        if not found:
            if tag in _LISTS and dialect.first != "PMID" and line.strip():
                tags[tag].append(line.strip())
            elif tag in tags:
                tags[tag][-1] += f" {line.strip()}"
            continue
        tag = found[1].upper()
        if tag in ("ER", dialect.first) or (tag == "TI" and tag in tags and dialect.first not in tags):
            if _is_record(tags, dialect):
                yield start, tags
            tags = {}
        if tag != "ER":
            start = start if tags else number
            tags.setdefault(tag, []).append(line[found.end() :].strip())
    if _is_record(tags, dialect):
        yield start, tags


def _is_record(tags: Tags, dialect: Dialect) -> bool:
    """Databases put tagged lines of their own between records."""
    return not tags.keys().isdisjoint((dialect.first, "TI", "T1", "AB"))


def _row(tags: Tags, dialect: Dialect) -> Row:
    found = {
        field: next((tags[tag] for tag in names.split() if any(tags.get(tag, ()))), [])
        for field, names in dialect.fields.items()
    }
    row: dict[str, object] = dict(found)
    kind = "".join(found["type"][:1]).strip()
    row["type"] = _TYPES.get(kind.upper(), kind)
    row["doi"] = links.doi_in(value for tag in dialect.fields["doi"].split() for value in tags.get(tag, ()))
    if len(found["keywords"]) == 1:
        row["keywords"] = found["keywords"][0]
    row |= links.link_fields(links.links_in(" ".join(found["url"] + found.get("pdf", []))))
    own = "".join(tags.get("ID", [])[:1]).strip()
    if own.startswith("paper-tui:"):
        is_derived = "Title derived from the abstract" in map(str.strip, tags.get("N1", ()))
        row |= {"id": own.removeprefix("paper-tui:"), exports.SIGN: is_derived}
    return row
