"""JSON and JSON Lines: finds the papers inside whatever wraps them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice

from tui_reader.formats.readers.collector import Collector
from tui_reader.formats.readers.fields import links
from tui_reader.formats.readers.fields.aliases import field_of
from tui_reader.formats.readers.fields.headers import describes_paper, has_plainly, plan_for
from tui_reader.formats.readers.fields.rows import Row
from tui_reader.formats.readers.fields.unlabelled import is_abstract, is_research_title, is_title
from tui_reader.formats.readers.fields.values import text_of
from tui_reader.formats.readers.limits import MAX_DEPTH, UnreadableError

# Objects under these keys are parts of the paper itself.
_PARTS = frozenset(
    {"content", "paper", "info", "data", "metadata", "bibjson", "bib", "_source", "attributes", "fields", "row"}
    | {"externalIds", "ids", "links", "urls", "identifiers", "biblio"}
)
# Lists under these keys are the papers, even if the object around them has a title and an author of its own.
_LISTS = frozenset({"papers", "results", "items", "entries", "records", "submissions", "articles", "publications"})
_MAX_DAMAGED = 200  # locating each costs a pass over the text
_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")
_FIRST_ROW = re.compile(r'\[\s*(\{\s*"[^"\n]{1,60}"\s*:)')


def read(text: str, collector: Collector) -> None:
    start = re.search(r"^[ \t]*[\[{]", text, re.M)
    if not start:
        raise UnreadableError("it is not JSON. Leave out --format to have its format recognised.")
    if _is_json_lines(text):
        _read_lines(text, collector)
        return
    try:
        document = _DECODER.decode(text)
    except ValueError as error:
        _salvage(text, start.end() - 1, collector)
        if not collector.records:
            raise UnreadableError(f"its JSON is damaged ({error}). Mend it there, or download it again.") from error
    else:
        _read_document(document, collector)


def read_values(values: Iterable[object], collector: Collector) -> None:
    if isinstance(values, list):
        collector.total = len(values)
    for number, value in enumerate(values, 1):
        _read_value(f"record {number}", value, collector)


def _read_value(where: str, value: object, collector: Collector) -> None:
    if isinstance(value, dict) and _is_flat_paper(value):
        collector.add(where, value)
        return
    for row in _rows(value, 0) or [None]:
        _add(where, row, collector)


def _add(where: str, row: Row | None, collector: Collector) -> None:
    if row is None:
        collector.skip(where, "no title and no abstract")
    else:
        collector.add(where, row)


def _read_document(document: object, collector: Collector) -> None:
    rows = _rows(document, 0)
    collector.total = len(rows)
    if isinstance(document, dict) and not _is_paper(_flattened(document)):
        collector.site = links.site_of(text_of(document.get("next"))) or collector.site
        collector.heading = document["title"] if isinstance(document.get("title"), str) else ""
        count = next((document[key] for key in ("count", "total") if isinstance(document.get(key), int)), 0)
        if count > len(rows):
            collector.notices.append(f"It announces {count:,} records but holds {len(rows):,}; the rest are missing.")
    # OpenReview gives its decision on a paper as a reply to it.
    decisions = {
        text_of(row["replyto"]): row["decision"] for row in rows if row and {"replyto", "decision"} <= row.keys()
    }
    for number, row in enumerate(rows, 1):
        if decisions and row and (decision := decisions.get(text_of(row.get("id")))):
            row = {**row, "decision": decision}
        _add(f"record {number}", row, collector)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not blank, without a second copy of the text."""
    number, start = 1, 0
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        if line := text[start:end].strip(" \t\n,\ufeff"):
            yield number, line
        number, start = number + 1, end


def _is_json_lines(text: str) -> bool:
    if not re.search(r"\}[ \t]*\n\s*\{", text) and not re.search(r"\n\{.*\}\s*$", text[-100_000:]):
        return False
    lines = [line for _, line in islice(_lines(text), 20) if not line.startswith(("#", "//"))]
    return (
        len(lines) > 1
        and lines[0][0] != "["
        and len(lines[0]) > 1
        and not lines[0].endswith("[")
        and sum(line[0] == "{" and line[-1] == "}" for line in lines) >= len(lines) / 2
    )


def _read_lines(text: str, collector: Collector) -> None:
    collector.total = text.count("\n")
    for number, line in _lines(text):
        try:
            value, end = _DECODER.raw_decode(line)
        except (ValueError, RecursionError):
            value, end = None, 0
        if end < len(line):
            collector.skip(f"line {number}", "not valid JSON")
        else:
            _read_value(f"line {number}", value, collector)


def _salvage(text: str, position: int, collector: Collector) -> None:
    """Reads value after value. After a damaged one, it goes on where the next starts as the first row did."""
    opening = re.compile(r'\{\s*"[^"\n]{1,60}"\s*:').search(text, position)
    first_row = _FIRST_ROW.search(text, position)
    starts_again = opening and text[position] == "{" and f"\n{opening[0]}" in text
    row_start = opening[0] if opening and (starts_again or not first_row) else first_row[1] if first_row else "{"
    line, counted, damaged = 1, 0, 0
    while 0 <= position < len(text):
        line, counted = line + text.count("\n", counted, position), position
        where = f"line {line}, record {len(collector.records) + len(collector.skipped) + 1}"
        try:
            value, end = _DECODER.raw_decode(text, position)
        except ValueError:
            if text.startswith(row_start, position):
                collector.skip(where, "damaged or cut-off JSON")
            if (damaged := damaged + 1) > _MAX_DAMAGED:
                raise UnreadableError(
                    f"its JSON is damaged in more than {_MAX_DAMAGED} places. Save it again."
                ) from None
            position = text.find(row_start, position + 1)
        else:
            if isinstance(value, dict | list):
                _read_value(where, value, collector)
            gap = _BETWEEN_VALUES.match(text, end)
            position = gap.end() if gap else end
    if not collector.skipped and damaged:
        collector.notices.append("Its JSON is not well formed, and may be cut off; every whole record was read.")


def _rows(value: object, depth: int) -> list[Row | None]:
    """The papers within a value, with None for each thing that stands among papers and is not one."""
    if depth > MAX_DEPTH:
        raise UnreadableError(f"it is nested more than {MAX_DEPTH} deep, which no list of papers is.")
    if isinstance(value, list):
        return _rows_of_list(value, depth)
    if not isinstance(value, dict):
        return []
    if _is_flat_paper(value):
        return [value]
    row = _flattened(value)
    if table := _columns(value):
        return _rows_of_list(table, depth)
    if _is_paper(row) or row.get("replyto"):
        return [row]
    inner = [found for key, child in value.items() for found in _rows_under(key, child, depth + 1)]
    if not inner:
        return [row] if describes_paper(tuple(row)) else _rows_of_texts(value)
    shared = {
        key: item for key, item in value.items() if field_of(key) in ("venue", "year") and isinstance(item, str | int)
    }
    shared = {key: item for key, item in shared.items() if field_of(key) == "venue" or key.lower() == "year"}
    return [found and {**shared, **found} for found in inner] if shared else inner


def _rows_under(key: str, child: object, depth: int) -> list[Row | None]:
    if isinstance(child, dict) and is_title(key) and " " in key and "title" not in plan_for(tuple(child)):
        titled = {"title": key, **child}
        if len(plan_for(tuple(titled))) > 1:
            return [titled]
    if isinstance(child, list) and child and isinstance(child[0], str) and key not in (*_LISTS, "abstracts", "titles"):
        return []
    return _rows(child, depth)


def _rows_of_list(items: list[object], depth: int) -> list[Row | None]:
    if items and all(isinstance(item, str) for item in items):
        texts = list(map(str, items))
        for field, fits in (("abstract", is_abstract), ("title", is_research_title)):
            if sum(map(fits, texts)) > 0.6 * len(texts):
                return [{field: text} for text in texts]
    header = items[0] if items else None
    if isinstance(header, list) and describes_paper(keys := tuple(map(text_of, header))):
        return [dict(zip(keys, item, strict=False)) if isinstance(item, list) else None for item in items[1:]]
    rows = [row for item in items for row in _rows(item, depth + 1) or [None]]
    return rows if any(rows) else []


def _rows_of_texts(value: Mapping[str, object]) -> list[Row | None]:
    """Abstracts keyed by their titles or by ids."""
    if len(value) < 2 or sum(isinstance(text, str) and is_abstract(text) for text in value.values()) < 0.8 * len(value):
        return []
    return [{"title" if " " in key else "id": key, "abstract": text} for key, text in value.items()]


def _flattened(value: dict[str, object]) -> dict[str, object]:
    if _PARTS.isdisjoint(value):
        return value
    row = dict(value)
    for key, part in value.items():
        if key in _PARTS and isinstance(part, dict):
            del row[key]
            row |= {name: item for name, item in _flattened(part).items() if item or name not in row}
    return row


def _is_flat_paper(value: dict[str, object]) -> bool:
    """Nearly every row is a paper with nothing nested to look into."""
    holders = _keys_that_may_hold_papers(tuple(value))
    return bool(holders and _PARTS.isdisjoint(value) and {str}.issuperset(map(type, map(value.get, holders))))


def _is_paper(row: Row) -> bool:
    """Whether the row is surely one paper, and no wrapper that has a title or an author of its own."""
    holders = _keys_that_may_hold_papers(tuple(row))
    if holders is None:
        return False
    for key in holders:
        value = row[key]
        if isinstance(value, list | dict) and value and (key in _LISTS or _is_list_of_objects(value)):
            return False
    return True


def _is_list_of_objects(value: object) -> bool:
    return isinstance(value, list) and isinstance(value[0], dict)


@lru_cache(maxsize=1024)
def _keys_that_may_hold_papers(keys: tuple[str, ...]) -> tuple[str, ...] | None:
    """None if these are not plainly a paper's keys."""
    plan = plan_for(keys)
    if not describes_paper(keys) or not (has_plainly(plan, "abstract") or "authors" in plan or "doi" in plan):
        return None
    return (*_LISTS.intersection(keys), *plan.get("title", ()), *plan.get("abstract", ()))


def _columns(value: dict[str, object]) -> list[object]:
    """The rows of a table that is stored a column at a time, or as a header and its data, as pandas does."""
    if isinstance(header := value.get("columns"), list) and isinstance(data := value.get("data"), list):
        return [header, *data]
    first = value.get("title") or value.get("abstract") or value.get("Title")
    if isinstance(first, dict) and all(map(str.isdigit, first)) and "title" in plan_for(tuple(value)):
        return [{key: item.get(index) for key, item in value.items() if isinstance(item, dict)} for index in first]
    if isinstance(first, list) and len(first) > 1:
        columns = {key: item for key, item in value.items() if isinstance(item, list) and len(item) == len(first)}
        if len(columns) == len(value) or {"title", "abstract"} <= plan_for(tuple(columns)).keys():
            return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]
    return []
