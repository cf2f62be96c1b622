"""The dialog that asks what to export, and where."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from tui_reader.errors import PaperTuiError
from tui_reader.formats.writers import FORMATS, format_of
from tui_reader.text.wording import count
from tui_reader.triage.exporting import Selection, format_for
from tui_reader.ui.dialogs.editor import Editor
from tui_reader.ui.dialogs.kinds import STEPS, Dialog, Hints
from tui_reader.ui.panes.lines import Line, Piece, fitted, wrapped

_HINTS = (("Enter", "export"), ("Tab", "format"), ("↑↓", "which papers"), ("Esc", "cancel"))


class ExportDialog(Dialog):
    title = "Export"
    hints: Hints = _HINTS

    def __init__(self, selections: Sequence[Selection], file: str, export: Callable[[Selection, Path], None]) -> None:
        self._selections, self._export, self._chosen = selections, export, 0
        self.editor: Editor = Editor(file)
        self._asking = False

    @property
    def _path(self) -> Path:
        return Path(os.path.expanduser(self.editor.text.strip()))  # noqa: PTH111 (Path's raises on an unknown user)

    def key(self, key: str) -> None:
        if self._asking:
            if key in ("y", "Y", "enter", "n", "N", "escape"):
                self._asking, self.hints = False, _HINTS
            if key in ("y", "Y", "enter"):
                self._write()
        elif key == "escape":
            self.closed = True
        elif key == "enter":
            self._accept()
        elif key in STEPS:
            self._chosen = (self._chosen + STEPS[key]) % len(self._selections)
        elif key in ("tab", "shift+tab"):
            self._next_format(1 if key == "tab" else -1)
        else:
            self.editor.key(key)

    def click(self, row: int) -> None:
        self._chosen = row

    def lines(self, width: int, height: int) -> list[Line]:
        lines = [
            fitted(
                (Piece("◉ " if row == self._chosen else "○ ", "accent", row), Piece(selection.label, "", row)),
                width,
                (Piece(f" {count(len(selection.numbers), 'paper')}", "muted"),),
            )
            for row, selection in enumerate(self._selections)
        ]
        chosen = format_of(self._path)
        formats = (Piece(f" {name} ", "cursor bold" if name == chosen else "muted") for name in FORMATS)
        lines += [(), (Piece("File    ", "muted"), *self.editor.line(width - 8)), (Piece("Format ", "muted"), *formats)]
        if self._asking:
            lines += [(), *wrapped(f"{self._path.name} exists already. Replace it? (y/n)", width - 1, "star bold")]
        return lines

    def _accept(self) -> None:
        format_for(self._path)
        if not self._selections[self._chosen].numbers:
            raise PaperTuiError("No paper is starred here yet, so there is nothing to export.")
        if os.path.lexists(self._path):
            self._asking, self.hints = True, (("y", "replace it"), ("n", "choose another name"))
        else:
            self._write()

    def _write(self) -> None:
        self._export(self._selections[self._chosen], self._path)
        self.closed = True

    def _next_format(self, step: int) -> None:
        names, now, text = list(FORMATS), format_of(self._path), self.editor.text.strip()
        after = names[(names.index(now) + step) % len(names) if now else 0]
        self.editor = Editor((text.removesuffix(self._path.suffix) if now else text) + FORMATS[after])
