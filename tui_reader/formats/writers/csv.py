"""CSV that opens right in Excel."""

import csv
import io
from collections.abc import Iterable

from tui_reader.formats.writers import schedule
from tui_reader.formats.writers.layout import Layout
from tui_reader.paper import Paper

_Value = str | int | tuple[str, ...] | None

# Spreadsheets refer to columns by their place, so a new one goes at the end.
_COLUMNS = (
    "id", "title", "title_derived", "authors", "abstract", "venue", "year", "url", "doi", "arxiv",
    "lists", "read", "starred", "tags", "note", "session", "time", "room", "board", "code",
)  # fmt: skip
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write(papers: Iterable[Paper], layout: Layout) -> Iterable[str]:
    out = io.StringIO()
    out.write("\ufeff")  # without it Excel reads UTF-8 in the local code page
    table = csv.writer(out)
    table.writerow(_COLUMNS)
    for paper in papers:
        yield out.getvalue()
        out.seek(0)
        out.truncate()
        table.writerow(map(_cell, _row(paper, layout.timezone)))
    yield out.getvalue()


def _row(paper: Paper, timezone: str) -> list[_Value]:
    slots = sorted(paper.record.slots, key=schedule.slot_order)
    scheduled = {
        "session": tuple(slot.session for slot in slots),
        "time": tuple(schedule.when(slot, timezone, day_format="{:%Y-%m-%d}") for slot in slots),
        "room": tuple(slot.room for slot in slots),
        "board": tuple(slot.position.removeprefix("#") for slot in slots),
    }
    return [
        scheduled[column] if column in scheduled else getattr(paper if hasattr(paper, column) else paper.record, column)
        for column in _COLUMNS
    ]


def _cell(value: _Value) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    text = "; ".join(filter(None, value)) if isinstance(value, tuple) else str(value)
    return "'" + text if text.startswith(_FORMULA_STARTS) else text
