"""The kinds of dialog: a question, a text field, a list of choices and a page to read."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from operator import or_
from typing import NamedTuple, Self

from tui_reader.text.folding import fold
from tui_reader.ui.input.actions import WRITES, Needs
from tui_reader.ui.input.editor import Editor
from tui_reader.ui.input.modes import Dialog, Hints
from tui_reader.ui.panes.lines import Line, Piece, Target, fitted, over, scrollbar, wrapped

_NAMES = 12  # that Tab shows
STEPS = {"down": 1, "up": -1, "pagedown": 10, "pageup": -10}
Completer = Callable[[str], tuple[str, list[str]]]  # from the text before the caret: a longer one, and the choices


class Confirm(Dialog):
    hints = (("y", "yes"), ("n", "no"))

    def __init__(self, title: str, question: str, accept: Callable[[], None], needs: Needs = Needs.NOTHING) -> None:
        self.title, self._question, self._accept, self._needs = title, question, accept, needs

    def needs(self, key: str) -> Needs:
        return self._needs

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
        complete: Completer | None = None,
        writes: bool = False,
    ) -> None:
        self.title, self._accept, self._advice, self._keeps, self._typed = title, accept, advice, keeps, typed
        self.editor: Editor = editor
        self.hints = (("Enter", "done"), ("Esc", "keep and close" if keeps else "cancel"), ("Ctrl+U", "clear"))
        self.hints = (("Tab", "complete"),) * bool(complete) + self.hints
        self.aside, self._writes, self._complete = keeps, keeps or writes, complete
        self._refused, self._choices = False, ""

    def needs(self, key: str) -> Needs:
        return WRITES if self._writes else Needs.NOTHING

    def key(self, key: str) -> None:
        """If `accept` fails, the text stays for another try, and the next Esc gives it up."""
        self._choices = ""
        if key == "tab" and self._complete:
            longer, names = self._complete(self.editor.text[: self.editor.at])
            self.editor.complete(longer)
            if len(names) != 1:
                self._choices = "   ".join(names[:_NAMES] + ["…"] * (len(names) > _NAMES)) or "No name starts so."
        if key == "enter" or (key == "escape" and self._keeps and not self._refused):
            self._refused = True
            self._accept(self.editor.text)
        self.closed = key in ("enter", "escape")
        if not self.closed:
            self._refused = False
            self.editor.key(key)
            self._typed(self.editor.text)

    def lines(self, width: int, height: int) -> list[Line]:
        advice = [(), *wrapped(self._choices or self._advice, width - 1, "muted")] if self._advice else []
        return self.editor.lines(width, max(1, height - len(advice))) + advice


class Choice(NamedTuple):
    label: str
    choose: Callable[[], None]
    detail: Line = ()
    needs: Needs = Needs.NOTHING


class Picker(Dialog):
    """A list of choices that narrows as the user types."""

    hints: Hints = (("↑↓", "move"), ("Enter", "choose"), ("Esc", "back"))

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

    def needs(self, key: str) -> Needs:
        """No key is a click, which may be on any of the choices."""
        within_reach = {"enter": self.shown[self.cursor : self.cursor + 1], "": self.shown}.get(key, [])
        return reduce(or_, (choice.needs for choice in within_reach), Needs.NOTHING)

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

    def click(self, choice: int) -> None:
        for chosen in self.shown[choice : choice + 1]:
            self.closed = True
            chosen.choose()

    def lines(self, width: int, height: int) -> list[Line]:
        shown, room = self.shown, max(1, min(height - 2, len(self.choices)))
        self._top = max(min(self._top, self.cursor), self.cursor - room + 1)
        bar, rows = scrollbar(self._top, room, len(shown), room), []
        for y, choice in enumerate(shown[self._top : self._top + room]):
            here = self._top + y == self.cursor
            label = Piece("▌" if here else " ", "accent"), Piece(choice.label)
            row = fitted(label, width - 1, (Piece("  "), *choice.detail, Piece(" ")))
            rows.append((*over(row, "cursor" if here else "", Target(choice=self._top + y)), bar(y)))
        rows = rows or [(Piece(" Nothing matches." if self.choices else f" {self.empty}", "muted"),)]
        typed = (
            Piece("› ", "accent"),
            *self.editor.line(width - 2),
            Piece("" if self.editor.text else "type to narrow", "muted"),
        )
        return [typed, (), *rows, *[()] * (room - len(rows))]


class Page(Dialog):
    """Text to read."""

    follows_keymap = True
    hints = (("↑↓", "scroll"), ("Esc", "back"))

    def __init__(self, title: str, text: Callable[[int], list[Line]], *, width: int = 72) -> None:
        self.title, self._text, self.width = title, text, width
        self._top = 0

    @classmethod
    def of(cls, title: str, text: str) -> Self:
        return cls(title, partial(wrapped, text))

    def key(self, key: str) -> None:
        self._top += (STEPS | {"j": 1, "k": -1, "space": 10}).get(key, 0)
        self.closed = key in ("escape", "enter", "q", "?")

    def lines(self, width: int, height: int) -> list[Line]:
        lines = self._text(width - 2)
        self._top = max(0, min(self._top, len(lines) - height))
        bar = scrollbar(self._top, height, len(lines), height)
        return [fitted(line, width, (bar(y),)) for y, line in enumerate(lines[self._top : self._top + height])]
