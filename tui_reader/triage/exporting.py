"""What the screen can export."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tui_reader.errors import PaperTuiError
from tui_reader.formats import writers
from tui_reader.library import OpenLibrary, exporting
from tui_reader.paper import STARRED
from tui_reader.text.wording import count
from tui_reader.triage.rows import Rows


class Offer(NamedTuple):
    label: str
    title: str  # of the document
    numbers: Sequence[int]
    query: str = ""  # the filter, where that chose them


class Request(NamedTuple):
    """All that an export needs, as plain data for the background process."""

    numbers: list[int]
    title: str
    path: str
    group: str | None
    brief: bool
    query: str

    def needs_features(self, library: OpenLibrary) -> bool:
        """Then it takes seconds, however few the papers."""
        has_interests = bool(library.interests.all())
        return self.group == "topic" or (has_interests and (bool(self.group) or format_for(Path(self.path)) == "json"))


def offers(rows: Rows) -> list[Offer]:
    """Unless some are selected, the first is the list's stars, whatever the filter. None repeats another."""
    starred = rows.library.held(STARRED)
    where = f" in {rows.list_name}" if rows.list_name else ""

    def stars(numbers: Sequence[int]) -> list[int]:
        return [number for number in numbers if number in starred]

    offered = [
        *[Offer("Those selected", f"Papers{where}", rows.selected, rows.filter)] * bool(rows.selection),
        Offer(f"Starred{where or ' in all lists'}", f"Starred papers{where}", stars(rows.whole.numbers)),
        Offer("Starred among those shown", f"Starred papers{where}", stars(rows.numbers), rows.filter),
        Offer("Starred in all lists", "Starred papers", stars(rows.library.queries.scope().numbers)),
        Offer("All those shown", f"Papers{where}", rows.numbers, rows.filter),
    ]
    distinct: dict[frozenset[int], Offer] = {}
    for offer in offered:
        if offer.numbers or not distinct:
            distinct.setdefault(frozenset(offer.numbers), offer)
    return list(distinct.values())


def format_for(path: Path) -> str:
    if not (format := writers.format_of(path)):
        raise PaperTuiError(f"End the file's name with one of {', '.join(writers.FORMATS.values())}.")
    return format


def export(library: OpenLibrary, request: Request) -> str:
    """Returns what to tell the user."""
    from tui_reader.formats.writers.files import save

    numbers, title, file, group, brief, query = request
    made = exporting.export(
        library, numbers, format_for(Path(file)), title=title, group=group, brief=brief, query=query
    )
    if not made.papers:
        raise PaperTuiError(" ".join(("Nothing was exported.", *made.notices)))
    save(Path(file), made.data)
    return ". ".join((f"Exported {count(made.papers, 'paper')} to {file}", *filter(None, [" ".join(made.notices)])))
