"""What only our own exports carry: the paper's id, its lists and its marks."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime

from tui_reader.formats.readers.fields.dates import date_of
from tui_reader.formats.readers.fields.records import record_of
from tui_reader.formats.readers.fields.rows import Fields, Row
from tui_reader.formats.readers.fields.values import text_of
from tui_reader.paper import BULK, EDIT, INTEREST, NOTE, OFF, ON, READ, STARRED, TAG, Interest, Mark, Name, Record, Slot
from tui_reader.text.controls import one_line, strip_controls

SIGN = "title_derived"  # the key that tells our rows from anyone else's
_STATUSES = ("accepted", "submitted", "rejected", "withdrawn")
_UNPUBLISHED = re.compile(r"(?:Submitted to (.+?) )?(?:\d{4} )?\((under review|rejected|withdrawn)\)")
_EDITABLE = ("title", "authors", "venue", "year")

# These are read here, or else are worked out from other fields or worded for people.
_OURS = frozenset(
    {SIGN, "id", "source_title", "text", "lists", "read", "starred", "tags", "note", "session", "time", "room", "board"}
)


def own_record(row: Row) -> Record:
    title = "" if _is_true(row[SIGN]) else row.get("source_title") or row.get("title")
    internal = _internal(row)
    row = {**row, "title": title, **{name: internal[name] for name in ("volume", "issue", "pages") if name in internal}}
    if isinstance(unedited := internal.get("unedited"), Mapping):  # the edits come as marks, and can be taken back
        row |= {name: unedited[name] for name in _EDITABLE if name in unedited}
    record = record_of(Fields(others_cells(row)))
    if isinstance(row.get("authors"), list) and "marks" in row:
        authors, names = _texts(row["authors"]), tuple(map(_name, _objects(internal.get("names"))))
        record = record._replace(authors=authors, names=names if len(names) == len(authors) else ())
        record = record._replace(
            type=_line(row, "type"), status=status if (status := _line(row, "status")) in _STATUSES else ""
        )
        if (date := date_of(row.get("published"))) and date.day_first == date.month_first:
            record = record._replace(published=date.day_first)  # a preprint may be years older than its journal's issue
    paper_id = text_of(row.get("id"))
    return record._replace(
        paper_id=paper_id if re.fullmatch("[a-z0-9]{12}", paper_id) else "",
        lists=_texts(row.get("lists")),
        marks=tuple(_timed_marks(marks) if isinstance(marks := row.get("marks"), Mapping) else _untimed_marks(row)),
        slots=tuple(Slot(*(_line(slot, name) for name in Slot._fields)) for slot in _objects(row.get("slots"))),
    )


def others_cells(row: Row) -> Row:
    """The part of our row that anyone's might have."""
    return {key: value for key, value in row.items() if key not in _OURS}


def appearance(remarks: Iterable[str]) -> dict[str, object]:
    """Our citations of an unpublished paper give its venue and status in words."""
    found = next(filter(None, map(_UNPUBLISHED.fullmatch, remarks)), None)
    return {"venue": found[1], "status": found[2]} if found else {}


def interests(row: Row) -> Iterator[Interest]:
    for interest in _objects(_internal(row).get("interests")):
        if name := _line(interest, "name"):
            description = strip_controls(text_of(interest.get("description"))).strip()
            yield Interest(name, description, _seconds(text_of(interest.get("changed"))))


def without_formula_guard(cell: str) -> str:
    """Our CSV puts an apostrophe before what a spreadsheet would take for a formula."""
    return cell[1:] if re.match(r"'[=+\-@\t]", cell) else cell


def _is_true(value: object) -> bool:
    return text_of(value).strip().lower() in ("true", "yes", "1")


def _texts(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else text_of(value).split("; ")
    return tuple(text for item in items if (text := one_line(text_of(item))))


def _internal(row: Row) -> Row:
    return internal if isinstance(internal := row.get("internal"), Mapping) else {}


def _objects(value: object) -> list[Row]:
    return [item for item in value if isinstance(item, Mapping)] if isinstance(value, list) else []


def _line(item: Row, key: str) -> str:
    return one_line(text_of(item.get(key)))


def _name(name: Row) -> Name:
    return Name(_line(name, "family"), _line(name, "given"), _line(name, "suffix"), name.get("is_organisation") is True)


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
        is_text = name in (NOTE, INTEREST) or name in (EDIT + field for field in _EDITABLE)
        if is_text or (is_switch and value in (OFF, ON)) or (name, value) == (READ, BULK):
            yield Mark(name, value, _seconds(text_of(mark.get("changed"))))


def _seconds(time: str) -> float:
    try:
        moment = datetime.fromisoformat(time)
    except ValueError:
        return 0.0
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
