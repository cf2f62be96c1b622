"""The close calls of an import: merges that rest on little, and pairs that were nearly merged."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tui_reader.store.database import Database
from tui_reader.store.drawing import display_title
from tui_reader.store.signs import Evidence

_TITLE_WIDTH = 70


class Call(NamedTuple):
    paper: int
    other: int  # the same paper, if they were joined
    titles: list[str]  # as written, or empty; one if they share it
    evidence: Evidence


def described(database: Database, calls: Iterable[Call], now: Callable[[int], int], *, merges: bool) -> list[str]:
    """A line for each merge, or for each pair left apart, the closest call first. `now` follows later merges."""
    lines: dict[frozenset[int], str] = {}
    chosen = (call for call in calls if (call.paper == call.other) == merges)
    for call in sorted(chosen, key=lambda call: call.evidence.points, reverse=not merges):
        papers = dict.fromkeys((now(call.other), now(call.paper)))
        if merges or len(papers) > 1:  # a later record may have settled the doubt
            ids = " ".join(database.value("SELECT id FROM papers WHERE number = ?", paper) for paper in papers)
            lines.setdefault(frozenset(papers), f"{ids}  {' and '.join(map(_quoted, call.titles))}: {call.evidence}")
    return list(lines.values())


def _quoted(title: str) -> str:
    if not title:
        return "an untitled abstract"
    shown = display_title(title, "")
    half = _TITLE_WIDTH // 2  # two titles often differ only at their ends
    return f"“{shown if len(shown) <= _TITLE_WIDTH else f'{shown[:half]}…{shown[1 - half :]}'}”"
