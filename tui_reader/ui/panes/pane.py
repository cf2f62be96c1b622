"""A widget that is given as lines, and repaints only those that changed."""

from functools import lru_cache
from itertools import zip_longest

from rich.segment import Segment
from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tui_reader.ui.panes.colours import Palette
from tui_reader.ui.panes.lines import Line, Target, width_of
from tui_reader.ui.state import State


@lru_cache(maxsize=300)  # when the list scrolls, nearly all of its lines have been seen
def _strip(line: Line, width: int, palette: Palette) -> Strip:
    segments = [Segment(piece.text, palette.style(piece.style)) for piece in line if piece.text]
    return Strip(Segment.adjust_line_length(segments, width, palette.style("")), width)


class Pane(Widget):
    ALLOW_SELECT = False
    palette: Palette
    stacked = False  # the list is above the abstract, not beside it
    wheel: tuple[Target, Target] | None = None  # what a notch up and a notch down mean here

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self._lines: list[Line] = []
        self._drawn_at = Size(0, 0)

    def lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def draw(self) -> None:
        before, (width, height) = self._lines, self.size
        self._lines, self._drawn_at = self._guarded_lines(width, height) if width and height else [], self.size
        changed = [y for y, (old, new) in enumerate(zip_longest(before, self._lines)) if old != new]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def caret(self) -> Offset | None:
        """Where on the screen the user is typing, so that an input method can open there."""
        for y, line in enumerate(self._lines):
            for n, piece in enumerate(line):
                if "caret" in piece.style:
                    return self.region.offset + Offset(width_of(line[:n]), y)
        return None

    def render_lines(self, crop: Region) -> list[Strip]:
        """A pane has no border or padding, so it can pass by Textual's styling, which would double a key's time."""
        if self._drawn_at != (size := self.size):
            self._lines, self._drawn_at = self._guarded_lines(*size), size
        lines = (self._lines[y] if y < len(self._lines) else () for y in crop.line_range)
        return [_strip(line, size.width, self.palette).crop(crop.x, crop.right) for line in lines]

    def target_at(self, place: Offset) -> Target | None:
        """By what is drawn there, which is what the user aimed at."""
        x, y = place - self.region.offset
        line = self._lines[y] if 0 <= y < len(self._lines) else ()
        return next((piece.target for n, piece in enumerate(line) if x < width_of(line[: n + 1])), None)

    def _guarded_lines(self, width: int, height: int) -> list[Line]:
        """Drawing reads the library, which may have been damaged since it was opened."""
        with self.state.guarded():
            return self.lines(width, height)
        return []
