"""The dialog that asks what to export, how and where."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from tui_reader.errors import PaperTuiError
from tui_reader.formats.writers import FORMATS, format_of
from tui_reader.library.exporting import GROUPS
from tui_reader.text.wording import count
from tui_reader.triage.exporting import Offer, Request, format_for
from tui_reader.ui.dialogs.kinds import STEPS
from tui_reader.ui.dialogs.paths import places
from tui_reader.ui.input.editor import Editor
from tui_reader.ui.input.modes import Dialog, Hints
from tui_reader.ui.panes.lines import Line, Piece, Target, fitted, wrapped

_HINTS = (
    ("Enter", "export"), ("Tab", "format"), ("↑↓", "papers"), ("Ctrl+G", "group"), ("Ctrl+T", "text"),
    ("Esc", "cancel"),
)  # fmt: skip
_GROUPS, _TEXTS = ("none", *GROUPS), ("abstract", "key sentence")


class ExportDialog(Dialog):
    title = "Export"
    hints: Hints = _HINTS

    def __init__(self, offers: Sequence[Offer], file: str, export: Callable[[Request], None]) -> None:
        self._offers, self._export = offers, export
        self.editor: Editor = Editor(file)
        self._chosen = self._group = 0
        self._brief = self._asking = False

    @property
    def _path(self) -> Path:
        return Path(next(iter(places(self.editor.text)), ""))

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
            self._chosen = (self._chosen + STEPS[key]) % len(self._offers)
        elif key in ("tab", "shift+tab"):
            self._next_format(1 if key == "tab" else -1)
        elif key == "ctrl+g":
            self._group = (self._group + 1) % len(_GROUPS)
        elif key == "ctrl+t":
            self._brief = not self._brief
        else:
            self.editor.key(key)

    def click(self, choice: int) -> None:
        self._chosen = choice

    def lines(self, width: int, height: int) -> list[Line]:
        lines = []
        for row, offer in enumerate(self._offers):
            target, size = Target(choice=row), Piece(f" {count(len(offer.numbers), 'paper')}", "muted")
            label = Piece("◉ " if row == self._chosen else "○ ", "accent", target), Piece(offer.label, "", target)
            lines.append(fitted(label, width, (size,)))
        lines += [
            (),
            (Piece("File    ", "muted"), *self.editor.line(width - 8)),
            _options("Format", list(FORMATS), format_of(self._path), "tab"),
            _options("Group", _GROUPS, _GROUPS[self._group], "ctrl+g"),
            _options("Text", _TEXTS, _TEXTS[self._brief], "ctrl+t"),
        ]
        if self._asking:
            lines += [(), *wrapped(f"{self._path.name} exists already. Replace it? (y/n)", width - 1, "star bold")]
        return lines

    def _accept(self) -> None:
        format_for(self._path)
        if not self._offers[self._chosen].numbers:
            raise PaperTuiError("No paper is starred here yet, so there is nothing to export.")
        if os.path.lexists(self._path):
            self._asking, self.hints = True, (("y", "replace it"), ("n", "choose another name"))
        else:
            self._write()

    def _write(self) -> None:
        _, title, numbers, query = self._offers[self._chosen]
        group = _GROUPS[self._group] if self._group else None
        self._export(Request(list(numbers), title, str(self._path.absolute()), group, self._brief, query))
        self.closed = True

    def _next_format(self, step: int) -> None:
        names, now, text = list(FORMATS), format_of(self._path), self.editor.text.strip().strip("'\"")
        after = names[(names.index(now) + step) % len(names) if now else 0]
        self.editor = Editor((text.removesuffix(self._path.suffix) if now else text) + FORMATS[after])


def _options(label: str, names: Sequence[str], chosen: str | None, key: str) -> Line:
    options = (Piece(f" {name} ", "cursor bold" if name == chosen else "muted", Target(key=key)) for name in names)
    return Piece(f"{label:7}", "muted"), *options
