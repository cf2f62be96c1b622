"""What only our own exports carry: the paper's id, its lists and its marks."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime

from tui_reader.formats.readers.fields.rows import Fields, Row, record_of
from tui_reader.formats.readers.fields.values import text_of
from tui_reader.paper import BULK, NOTE, OFF, ON, READ, STARRED, TAG, Mark, Record, Slot
from tui_reader.text.controls import one_line, strip_controls

SIGN = "title_derived"  # the key that tells our rows from anyone else's


def own_record(row: Row) -> Record:
    title = "" if _is_true(row[SIGN]) else row.get("source_title") or row.get("title")
    known = {key: value for key, value in row.items() if key not in ("source_title", "id")}
    record = record_of(Fields({**known, "title": title}))
    paper_id = text_of(row.get("id"))
    return record._replace(
        authors=_texts(row["authors"]) if isinstance(row.get("authors"), list) and "marks" in row else record.authors,
        paper_id=paper_id if re.fullmatch("[a-z0-9]{12}", paper_id) else "",
        lists=_texts(row.get("lists")),
        marks=tuple(_timed_marks(marks) if isinstance(marks := row.get("marks"), Mapping) else _untimed_marks(row)),
        slots=tuple(_slots(row.get("slots"))),
    )


def without_formula_guard(cell: str) -> str:
    """Our CSV puts an apostrophe before what a spreadsheet would take for a formula."""
    return cell[1:] if re.match(r"'[=+\-@\t]", cell) else cell


def _is_true(value: object) -> bool:
    return text_of(value).strip().lower() in ("true", "yes", "1")


def _texts(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else text_of(value).split("; ")
    return tuple(text for item in items if (text := one_line(text_of(item))))


def _slots(value: object) -> Iterator[Slot]:
    for slot in value if isinstance(value, list) else ():
        if isinstance(slot, Mapping):
            yield Slot(*(one_line(text_of(slot.get(name))) for name in Slot._fields))


def _untimed_marks(row: Row) -> Iterator[Mark]:
    yield from (Mark(name, ON) for name in (READ, STARRED) if _is_true(row.get(name)))
    yield from (Mark(TAG + tag, ON) for tag in _texts(row.get("tags")))
    if note := strip_controls(text_of(row.get("note"))).strip():
        yield Mark(NOTE, note)


def _timed_marks(marks: Mapping[object, object]) -> Iterator[Mark]:
    for key, mark in marks.items():
        name = one_line(str(key))
        if not isinstance(mark, Mapping):
            continue
        value = strip_controls(text_of(mark.get("value")))
        is_switch = name in (READ, STARRED) or (name.startswith(TAG) and name != TAG)
        if name == NOTE or (is_switch and value in (OFF, ON)) or (name, value) == (READ, BULK):
            yield Mark(name, value, _seconds(text_of(mark.get("changed"))))


def _seconds(time: str) -> float:
    try:
        moment = datetime.fromisoformat(time)
    except ValueError:
        return 0.0
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
