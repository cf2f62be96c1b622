"""Makes an export of some of the library's papers, for the command and the screen alike."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tui_reader.formats import writers
from tui_reader.paper import watched

if TYPE_CHECKING:
    from tui_reader.library import OpenLibrary


class Export(NamedTuple):
    data: bytes
    papers: int  # how many it holds
    notices: tuple[str, ...]  # what the user should be told, a sentence each


def export(
    library: "OpenLibrary",
    numbers: Sequence[int],
    format: str,
    *,
    title: str,
    group: str | None = None,
    brief: bool = False,
    query: str = "",
) -> Export:
    papers = list(library.papers(numbers))
    data = writers.write(watched(papers, "Exporting", library.progress), format, title=title)
    return Export(data, len(papers), tuple(filter(None, [writers.warning(papers, format)])))


GROUPS = ("session", "tag", "topic", "interest")
