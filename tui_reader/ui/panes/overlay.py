"""Draws the open dialog, in a frame, above the other panes."""

from textual.geometry import Region

from tui_reader.ui.panes.lines import Line, Piece, Target, fitted, width_of
from tui_reader.ui.panes.pane import Pane


class Overlay(Pane):
    _framed: list[Line]
    _placed: Region | None = None
    wheel = Target(key="up"), Target(key="down")

    def draw(self) -> None:
        """Its size follows its content, so that is worked out first."""
        dialog, (columns, rows) = self.state.dialog, self.app.size
        self._framed, place = [], None
        if dialog:
            if dialog.aside:
                columns = (self.screen.query_one("PaperList").size.width or columns) - 1
            width = max(16, min(dialog.width, columns))
            self._framed = _framed(dialog.title, dialog.lines(width - 6, max(1, rows - 5)), width)
            top = 1 if dialog.aside else max(1, (rows - len(self._framed)) // 3)
            place = Region(max(0, columns - width) // 2, top, width, len(self._framed))
        if place != self._placed:  # a change of style lays the screen out again, which is slow
            self._placed, self.display = place, place is not None
            if place:
                self.styles.offset, self.styles.width, self.styles.height = place.offset, place.width, place.height
        super().draw()

    def lines(self, width: int, height: int) -> list[Line]:
        return self._framed


def _framed(title: str, lines: list[Line], width: int) -> list[Line]:
    """With a blank cell at each side, to part it from the text behind."""
    top = Piece(" ╭─", "accent"), Piece(f" {title} ", "bold")
    return [
        (*top, Piece("─" * (width - width_of(top) - 2) + "╮", "accent")),
        *((Piece(" │ ", "accent"), *fitted(line, width - 5), Piece("│", "accent")) for line in lines),
        (Piece(f" ╰{'─' * (width - 4)}╯", "accent"),),
    ]
