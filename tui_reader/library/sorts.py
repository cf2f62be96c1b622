"""The one table of sorts. The commands, the Python API and the screen all take theirs from it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from tui_reader.text.folding import fold

if TYPE_CHECKING:
    from tui_reader.library import OpenLibrary


class Sort(NamedTuple):
    label: str  # in the status line
    # For each paper, what puts it in order. Without these, the query or the suggestions reorder the list.
    keys: "Callable[[OpenLibrary], Mapping[int, Any]] | None" = None


SORTS = {
    "relevance": Sort("by relevance"),
    "list": Sort("list order"),
    "title": Sort("by title", lambda library: {n: fold(title).strip() for n, title in library.shelf.column("title")}),
    "year": Sort("newest first", lambda library: {n: -(year or 0) for n, year in library.shelf.column("year")}),
    "suggested": Sort("for you"),
}
