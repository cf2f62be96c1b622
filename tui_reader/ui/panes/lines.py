"""Styled text as plain data. Nothing here meets a markup parser, so outside text stays text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from tui_reader.text.scripts import CJK


class Target(NamedTuple):
    """What a click or the wheel means at some place."""

    action: str = ""
    paper: int = 0  # to go to before the action
    is_wheel: bool = False
    scroll: int = 0  # the abstract, down if positive
    url: str = ""
    key: str = ""  # for the dialog
    choice: int | None = None  # in the dialog


class Piece(NamedTuple):
    text: str
    style: str = ""  # names from the palette, with spaces between them
    target: Target | None = None


Line = tuple[Piece, ...]
Span = tuple[int, int, str]


def width_of(line: Iterable[Piece]) -> int:
    return sum(cell_len(piece.text) for piece in line)


def styled(text: str, style: str = "", spans: Sequence[Span] = (), target: Target | None = None) -> Line:
    return _runs(text, _styles(text, style, spans), target) if spans else (Piece(text, style, target),)


def wrapped(text: str, width: int, style: str = "", spans: Sequence[Span] = ()) -> list[Line]:
    text = text.replace("\t", " ")
    styles = _styles(text, style, spans)
    return [_runs(text[start:end], styles[start:end], None) for start, end in _breaks(text, max(width, 2))]


def clipped(line: Line, width: int) -> Line:
    """Cut with an ellipsis if it is too long."""
    if width_of(line) <= width:
        return line
    kept: list[Piece] = []
    room = width - 1
    for piece in line if width > 0 else ():
        if cell_len(piece.text) > room:
            return (*kept, piece._replace(text=set_cell_size(piece.text, room) + "…"))
        kept.append(piece)
        room -= cell_len(piece.text)
    return ()


def fitted(line: Line, width: int, right: Line = ()) -> Line:
    """Exactly this wide, with `right` at the right edge."""
    room = width - width_of(right)
    if (used := width_of(line)) > room:
        used = width_of(line := clipped(line, room))
    return (*line, Piece(" " * (room - used)), *right)


def over(line: Line, style: str, target: Target | None = None) -> Line:
    """The line on a ground of this style, with a target for the pieces that have none."""
    return tuple(Piece(text, f"{style} {own}", target if aim is None else aim) for text, own, aim in line)


def scrollbar(top: int, shown: int, total: int, height: int, track: str = " ") -> Callable[[int], Piece]:
    """The bar's cell for each line."""
    size = max(1, height * shown // max(total, 1))
    start = round((height - size) * top / (total - shown)) if total > shown else height
    return lambda y: Piece("┃", "muted") if start <= y < start + size else Piece(track, "rule")


def _styles(text: str, style: str, spans: Sequence[Span]) -> list[str]:
    styles = [style] * len(text)
    for start, end, name in spans:
        styles[start:end] = [f"{before} {name}" for before in styles[start:end]]
    return styles


def _runs(text: str, styles: list[str], target: Target | None) -> Line:
    pieces, at = [], 0
    for style, run in groupby(styles):
        start, at = at, at + len(list(run))
        pieces.append(Piece(text[start:at], style, target))
    return tuple(pieces)


def _breaks(text: str, width: int) -> Iterator[tuple[int, int]]:
    """Each line's start and end. A space at a line's end may stand one cell past the width."""
    start = used = 0
    for token in _tokens(not text.isascii() and max(text) >= CJK[0]).finditer(text):
        at, word = token.start(), token[0].rstrip(" ")
        if word == "\n":
            yield start, at
            start, used = at + 1, 0
            continue
        cells = len(word) if word.isascii() else cell_len(word)
        if used and used + cells > width:
            yield start, at
            start, used = at, 0
        if cells <= width:
            used += cells + len(token[0]) - len(word)
            continue
        for offset, character in enumerate(token[0]):  # longer than a line
            if used + cell_len(character) > width:
                yield start, at + offset
                start, used = at + offset, 0
            used += cell_len(character)
    yield start, len(text)


@cache
def _tokens(has_unspaced: bool) -> re.Pattern[str]:
    """A line may break after spaces, after a hyphen or dash within a word, and between two unspaced characters.

    Compiling those scripts' ranges takes several ms, so it waits for a text that has them.
    """
    wide = CJK if has_unspaced else CJK[0]
    return re.compile(rf"\n|[{wide}][，。、；：！？）》”]* *|[^ \n{wide}]+?(?:[-–—/](?=\w\w\w)|(?![^ \n{wide}])) *| +")
