"""The one table of sorts. The commands, the Python API and the screen all take theirs from it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from tui_reader.paper import STARRED, Record, Slot
from tui_reader.text.folding import fold

if TYPE_CHECKING:
    from tui_reader.library import OpenLibrary


class Sort(NamedTuple):
    label: str  # in the status line
    # For each paper, what puts it in order. Without these, the query or the suggestions reorder the list.
    # Papers that have no key come last.
    keys: "Callable[[OpenLibrary], Mapping[int, Any]] | None" = None
    by_marks: bool = False  # so its order can change while the papers stay the same
    # Whether the screen's sort key comes to it. One that would tell nothing in this library is passed over.
    is_offered: "Callable[[OpenLibrary], bool]" = lambda library: True


def _by_date(library: "OpenLibrary") -> dict[int, int]:
    """A paper that gives only its year stands after that year's dated ones."""
    years = {n: -year * 10_000 for n, year in library.shelf.column("year") if year}
    return years | {n: -int(day.replace("-", "")) for n, day in library.shelf.column("published") if day}


def _by_star(library: "OpenLibrary") -> dict[int, float]:
    return {n: -seconds for n, seconds in library.marks.changed(STARRED).items()}


def by_slot(library: "OpenLibrary", fits: Callable[[Slot], bool] | None = None) -> Mapping[int, Any]:
    """By each paper's first slot, or its first that fits."""
    from tui_reader.formats.writers.schedule import order

    return {n: order(Record(slots=tuple(filter(fits, slots)))) for n, slots in library.queries.slots().items()}


def _any_has(part: str, library: "OpenLibrary") -> bool:
    return bool(library.queries.having(part))


SORTS: dict[str, Sort] = {
    "relevance": Sort("by relevance"),
    "list": Sort("list order"),
    "title": Sort("by title", lambda library: {n: fold(title).strip() for n, title in library.shelf.column("title")}),
    "year": Sort("newest first", lambda library: {n: -(year or 0) for n, year in library.shelf.column("year")}),
    "published": Sort("latest first", _by_date, is_offered=partial(_any_has, "date")),
    "starred": Sort("last starred first", _by_star, True, lambda library: bool(library.held(STARRED))),
    "time": Sort("by time and place", by_slot, is_offered=partial(_any_has, "slot")),
    "suggested": Sort("for you", is_offered=lambda library: False),
}
