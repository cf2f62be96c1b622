"""Dialogs as plain objects, so that keys typed ahead reach one before it has been drawn."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tui_reader.text.folding import fold
from tui_reader.ui.dialogs.editor import Editor
from tui_reader.ui.dialogs.paths import complete
from tui_reader.ui.panes.lines import Line, Piece, fitted, over, scrollbar, wrapped

_NAMES = 12  # of files, that Tab shows
STEPS = {"down": 1, "up": -1, "pagedown": 10, "pageup": -10}
Hints = Sequence[tuple[str, str]]  # keys and what they do


class Dialog:
    title = ""
    width = 72
    hints: Hints = ()
    editor: Editor | None = None
    closed = False
    marks = False  # a key in it may write a mark
    aside = False  # over the list, so that the abstract can still be read

    def key(self, key: str) -> None:
        raise NotImplementedError

    def lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def click(self, row: int) -> None:
        """A click on a piece whose target is this number."""

    def paste(self, text: str) -> None:
        if self.editor:
            self.editor.insert(text)
            self.key("")


class Confirm(Dialog):
    hints = (("y", "yes"), ("n", "no"))

    def __init__(self, title: str, question: str, accept: Callable[[], None], *, marks: bool = False) -> None:
        self.title, self._question, self._accept, self.marks = title, question, accept, marks

    def key(self, key: str) -> None:
        self.closed = key in ("y", "Y", "enter", "n", "N", "q", "escape")
        if key in ("y", "Y", "enter"):
            self._accept()

    def lines(self, width: int, height: int) -> list[Line]:
        return wrapped(self._question, width - 1)


class Prompt(Dialog):
    """Asks for text. With `keeps`, the text is a mark, and Esc accepts it as Enter does."""

    def __init__(
        self,
        title: str,
        editor: Editor,
        accept: Callable[[str], None],
        *,
        advice: str = "",
        keeps: bool = False,
        typed: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.title, self._accept, self._advice, self._keeps, self._typed = title, accept, advice, keeps, typed
        self.editor: Editor = editor
        self.hints = (("Enter", "done"), ("Esc", "keep and close" if keeps else "cancel"), ("Ctrl+U", "clear"))
        self.aside = self.marks = keeps
        self._refused = False

    def key(self, key: str) -> None:
        """If `accept` fails, the text stays for another try, and the next Esc gives it up."""
        if key == "enter" or (key == "escape" and self._keeps and not self._refused):
            self._refused = True
            self._accept(self.editor.text)
        self.closed = key in ("enter", "escape")
        if not self.closed:
            self._refused = False
            self.editor.key(key)
            self._typed(self.editor.text)

    def lines(self, width: int, height: int) -> list[Line]:
        advice = [(), *wrapped(self._advice, width - 1, "muted")] if self._advice else []
        return self.editor.lines(width, max(1, height - len(advice))) + advice


class PathPrompt(Prompt):
    """Asks for a path, which Tab completes."""

    def __init__(self, title: str, editor: Editor, accept: Callable[[str], None], *, advice: str) -> None:
        super().__init__(title, editor, accept, advice=advice)
        self.hints, self._usual_advice = (("Tab", "complete"), *self.hints), advice

    def key(self, key: str) -> None:
        self._advice = self._usual_advice
        if key != "tab":
            super().key(key)
            return
        typed = self.editor.text[: self.editor.at]
        longer, names = complete(typed)
        self.editor.insert(longer.removeprefix(typed))
        if len(names) != 1:
            self._advice = "   ".join(names[:_NAMES] + ["…"] * (len(names) > _NAMES)) or "No name starts so."


class Choice(NamedTuple):
    label: str
    choose: Callable[[], None]
    detail: Line = ()


class Picker(Dialog):
    """A list of choices that narrows as the user types."""

    hints = (("↑↓", "move"), ("Enter", "choose"), ("Esc", "back"))

    def __init__(
        self, title: str, choices: Sequence[Choice], *, start: int = 0, empty: str = "", width: int = 72
    ) -> None:
        self.title, self.choices, self.cursor, self.empty, self.width = title, choices, start, empty, width
        self.editor: Editor = Editor()
        self._top = 0

    @property
    def shown(self) -> list[Choice]:
        typed = fold(self.editor.text).split()
        found = [choice for choice in self.choices if all(word in fold(choice.label) for word in typed)]
        if not found:
            from rapidfuzz.fuzz import partial_ratio

            return [choice for choice in self.choices if partial_ratio(" ".join(typed), fold(choice.label)) >= 75]
        return sorted(found, key=lambda choice: not fold(choice.label).startswith(" ".join(typed)))

    def key(self, key: str) -> None:
        if not self.editor.text:  # few names start with these letters, and the fingers are on them
            key = {"j": "down", "k": "up"}.get(key, key)
        if key == "escape":
            self.closed = True
        elif key == "enter":
            self.click(self.cursor)
        elif key in STEPS:
            self.cursor = max(0, min(self.cursor + STEPS[key], len(self.shown) - 1))
        else:
            self.editor.key(key)
            self.cursor = 0

    def click(self, row: int) -> None:
        for choice in self.shown[row : row + 1]:
            self.closed = True
            choice.choose()

    def lines(self, width: int, height: int) -> list[Line]:
        shown, room = self.shown, max(1, min(height - 2, len(self.choices)))
        self._top = max(min(self._top, self.cursor), self.cursor - room + 1)
        bar, rows = scrollbar(self._top, room, len(shown), room), []
        for y, choice in enumerate(shown[self._top : self._top + room]):
            here = self._top + y == self.cursor
            label = Piece("▌" if here else " ", "accent"), Piece(choice.label)
            row = fitted(label, width - 1, (Piece("  "), *choice.detail, Piece(" ")))
            rows.append((*over(row, "cursor" if here else "", self._top + y), bar(y)))
        rows = rows or [(Piece(" Nothing matches." if self.choices else f" {self.empty}", "muted"),)]
        typed = (
            Piece("› ", "accent"),
            *self.editor.line(width - 2),
            Piece("" if self.editor.text else "type to narrow", "muted"),
        )
        return [typed, (), *rows, *[()] * (room - len(rows))]


class Page(Dialog):
    """Text to read."""

    hints = (("↑↓", "scroll"), ("Esc", "back"))

    def __init__(self, title: str, text: Callable[[int], list[Line]], *, width: int = 72) -> None:
        self.title, self._text, self.width = title, text, width
        self._top = 0

    def key(self, key: str) -> None:
        self._top += (STEPS | {"j": 1, "k": -1, "space": 10}).get(key, 0)
        self.closed = key in ("escape", "enter", "q", "?")

    def lines(self, width: int, height: int) -> list[Line]:
        lines = self._text(width - 2)
        self._top = max(0, min(self._top, len(lines) - height))
        bar = scrollbar(self._top, height, len(lines), height)
        return [fitted(line, width, (bar(y),)) for y, line in enumerate(lines[self._top : self._top + height])]
