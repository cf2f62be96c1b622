"""RIS and its kin: EndNote, MEDLINE, RefWorks, Web of Science, NoteExpress and CNKI."""

from collections.abc import Iterator

from tui_reader.formats.readers.collector import Collector
from tui_reader.formats.readers.dialects import DIALECTS, MEDLINE, TYPES, Dialect
from tui_reader.formats.readers.fields import authors, links, names
from tui_reader.formats.readers.fields.rows import Row
from tui_reader.formats.readers.limits import UnreadableError
from tui_reader.formats.readers.own import exports
from tui_reader.formats.readers.pubmed import bare_title

Lines = list[tuple[str, str]]  # a record's tags and values, in order

_PLAIN = ("title", "journal", "venue", "year", "pmid", "volume", "issue", "pages", "firstpage", "lastpage")


def find(text: str) -> tuple[int, Dialect] | None:
    """The dialect whose lines come first, with the index of the first."""
    lines = [(index, line) for index, line in enumerate(_lines(text[:100_000])) if line.strip()]
    found = []
    for dialect in DIALECTS:
        if not any(dialect.line.match(line) for _, line in lines[:15]):  # a README may quote a record further down
            continue
        tags = {tag[1].upper(): index for index, line in reversed(lines) if (tag := dialect.line.match(line))}
        has_text = not tags.keys().isdisjoint(dialect.fields["title"] + dialect.fields["abstract"])
        if has_text and (opened := [tags[tag] for tag in dialect.openers if tag in tags]):
            found.append((min(opened), dialect))
    return min(found, key=lambda each: each[0], default=None)


def read(text: str, collector: Collector) -> None:
    if not (found := find(text)):
        raise UnreadableError("it has no RIS records with a title. Leave out --format to have its format recognised.")
    collector.trusting, dialect = True, found[1]
    for number, lines in _records(text, dialect):
        # Databases put tagged lines of their own between records.
        if any(tag in (*dialect.openers, *dialect.fields["title"][:2], "AB") for tag, _ in lines):
            collector.add(f"line {number}", _row(lines, dialect))


def _lines(text: str) -> list[str]:
    """Files joined end to end have byte-order marks within, and text from a web page has no-break spaces."""
    return text.replace("\ufeff", "").replace("\xa0", " ").split("\n")


def _records(text: str, dialect: Dialect) -> Iterator[tuple[int, Lines]]:
    """A record ends at ER or where the next begins, so a missing ER or TY loses nothing."""
    record: list[tuple[str, list[str]]] = []
    start, opener, seen = 0, dialect.openers[0], set[str]()
    for number, line in enumerate([*_lines(text), None], 1):
        found = line is not None and dialect.line.match(line)
        if line is not None and not found:
            if record and record[-1][0] in dialect.lists and line.strip():
                record.append((record[-1][0], [line.strip()]))
            elif record and line.strip():
                record[-1][1].append(line.strip())
            continue
        tag = found[1].upper() if found else "ER"
        if not start and tag in dialect.openers and tag != "ER":
            opener = tag
        if tag in ("ER", opener) or (tag == dialect.fields["title"][0] and tag in seen and opener not in seen):
            yield start, [(name, " ".join(parts).strip()) for name, parts in record]
            record, seen = [], set()
        if found and tag != "ER":
            start = start if record else number
            record.append((tag, [found.string[found.end() :].strip()]))
            seen.add(tag)


def _row(lines: Lines, dialect: Dialect) -> Row:
    tags: dict[str, list[str]] = {}
    for tag, value in lines:
        if value:
            tags.setdefault(tag, []).append(value)
    given = {field: [tags[tag] for tag in names if tag in tags] for field, names in dialect.fields.items()}
    best = {field: values[0] for field, values in given.items() if values}
    kind, keywords = best.get("type", [""])[0], best.get("keywords", [])
    row: dict[str, object] = {field: best[field][0] for field in _PLAIN if field in best}
    row |= links.link_fields(links.links_in(" ".join(best.get("url", []) + best.get("pdf", []))))
    row |= zip(("published", "date"), (date for date, *_ in given["date"] if len(date) > 4), strict=False)
    row |= {
        "abstract": best.get("abstract"),
        "authors": _authors(lines, dialect),
        "keywords": keywords[0] if len(keywords) == 1 else keywords,
        "type": TYPES.get(kind.upper(), kind),
    }
    if doi := links.doi_in(value for values in given["doi"] for value in values):
        row["doi"] = doi
    if dialect is MEDLINE:
        row |= {
            "title": bare_title(str(row.get("title", ""))),
            "keywords": [word.replace("*", "") for word in keywords],
        }
    own = "".join(tags.get("ID", [])[:1])
    if own.startswith("paper-tui:"):
        is_derived = "Title derived from the abstract" in tags.get("N1", ())
        row |= {"id": own.removeprefix("paper-tui:"), exports.SIGN: is_derived} | exports.appearance(tags.get("N1", ()))
    return row


def _authors(lines: Lines, dialect: Dialect) -> list[names.Author]:
    """People under any of their tags and groups under theirs, in the order of their lines."""
    full, groups = dialect.fields.get("full", ()), dialect.fields.get("groups", ())
    people = full if any(tag in full for tag, _ in lines) else dialect.fields["authors"]
    found: list[names.Author] = []
    run: list[str] = []
    first_tags: dict[str, str] = {}
    for tag, value in lines:
        if tag in people and value and first_tags.setdefault(value, tag) == tag:  # some repeat AU as A1
            run.append(value)
        elif tag in groups:
            found += [*authors.from_lines(run), names.organisation(value)]
            run = []
    return found + authors.from_lines(run)
