"""What the screen can export."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tui_reader.errors import PaperTuiError
from tui_reader.formats import writers
from tui_reader.library import OpenLibrary
from tui_reader.paper import STARRED, watched
from tui_reader.text.wording import count
from tui_reader.triage.rows import Rows


class Selection(NamedTuple):
    label: str
    title: str  # of the document
    numbers: Sequence[int]


def selections(rows: Rows) -> list[Selection]:
    """The first is the list's stars, whatever the filter. One that would repeat another is left out."""
    starred = rows.library.held(STARRED)
    where = f" in {rows.list_name}" if rows.list_name else ""

    def stars(numbers: Sequence[int]) -> list[int]:
        return [number for number in numbers if number in starred]

    offered = [
        Selection(f"Starred{where or ' in all lists'}", f"Starred papers{where}", stars(rows.whole.numbers)),
        Selection("Starred among those shown", f"Starred papers{where}", stars(rows.numbers)),
        Selection("Starred in all lists", "Starred papers", stars(rows.library.queries.scope().numbers)),
        Selection("All those shown", f"Papers{where}", rows.numbers),
    ]
    distinct: dict[frozenset[int], Selection] = {}
    for selection in offered:
        if selection.numbers or not distinct:
            distinct.setdefault(frozenset(selection.numbers), selection)
    return list(distinct.values())


def format_for(path: Path) -> str:
    if not (format := writers.format_of(path)):
        raise PaperTuiError(f"End the file's name with one of {', '.join(writers.FORMATS.values())}.")
    return format


def export(library: OpenLibrary, numbers: Sequence[int], title: str, path: Path) -> str:
    """Returns what to tell the user."""
    from tui_reader.formats.writers.files import save

    papers, format = list(library.papers(numbers)), format_for(path)
    save(path, writers.write(watched(papers, "Exporting", library.progress), format, title=title))
    done = f"Exported {count(len(papers), 'paper')} to {path.absolute()}"
    return f"{done}. {warning}" if (warning := writers.warning(papers, format)) else done
