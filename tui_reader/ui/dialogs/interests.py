"""Asks what the user works on, and lists those interests."""

import time
from collections.abc import Callable
from functools import partial

from tui_reader.paper import Interest
from tui_reader.text.wording import ago, count
from tui_reader.triage import interests
from tui_reader.ui.dialogs.kinds import STEPS, Prompt
from tui_reader.ui.input.actions import WRITES, Needs
from tui_reader.ui.input.editor import Editor
from tui_reader.ui.input.modes import Dialog
from tui_reader.ui.panes.lines import Line, Piece, Target, clipped, fitted, over, wrapped
from tui_reader.ui.state import State

_PASTED_LINES = 6
_EXAMPLE = "A sentence or a few words, in English or Chinese, such as: making LLM inference cheaper"


class AskInterests(Dialog):
    """Takes a line for each interest. The papers behind it are ranked as soon as there is one."""

    title, width = "What do you work on?", 84

    def __init__(self, state: State) -> None:
        self._state = state
        self.editor: Editor = Editor()
        self.hints = ("Enter", "add"), ("Esc", "cancel")
        self._added: list[Interest] = []
        state.suggestions.prepare()

    def needs(self, key: str) -> Needs:
        return WRITES if key in ("enter", "") else Needs.NOTHING

    def paste(self, text: str) -> None:
        """A few lines are an interest each. More are an abstract that was wrapped."""
        lines = list(filter(str.strip, text.splitlines()))
        if not 1 < len(lines) <= _PASTED_LINES:
            self.editor.insert(text)
            return
        for line in lines:
            self.editor.insert(line)
            self.key("enter")

    def key(self, key: str) -> None:
        if key == "enter" and self.editor.text.strip():
            self._added.append(interests.put(self._state.marking, "", self.editor.text))
            self._state.rows.set_sort("suggested")
            self.editor, self.hints = Editor(), (("Enter", "add another, or start on an empty line"),)
        elif key in ("enter", "escape"):
            self.closed = True
        else:
            self.editor.key(key)

    def lines(self, width: int, height: int) -> list[Line]:
        added = [clipped((Piece("✓ ", "good"), Piece(each.description)), width - 1) for each in self._added]
        typed = [
            (Piece("  " if y else "› ", "accent"), *line) for y, line in enumerate(self.editor.lines(width - 2, 4))
        ]
        advice = "Anything else? Give each interest a line, or press Enter to start." if added else _EXAMPLE
        return [*added, *typed, (), *wrapped(advice, width - 1, "muted")][-height:]


class InterestList(Dialog):
    title, width = "Interests", 96
    hints = (
        ("Enter", "only this one"), ("a", "add"), ("e", "edit"), ("r", "rename"), ("d", "remove"), ("Esc", "back"),
    )  # fmt: skip

    def __init__(self, state: State, cursor: int = 0) -> None:
        self._state, self._all = state, state.library.interests.all()
        self._cursor = min(cursor, len(self._all) - 1)
        state.suggestions.take_stock()

    def needs(self, key: str) -> Needs:
        return WRITES if key in ("d", "delete") else Needs.NOTHING

    def key(self, key: str) -> None:
        state, (name, description, _) = self._state, self._all[self._cursor]
        if step := (STEPS | {"j": 1, "k": -1}).get(key):
            self._cursor = max(0, min(self._cursor + step, len(self._all) - 1))
        elif key == "enter":
            self.click(self._cursor)
        elif key == "a":
            state.enter(AskInterests(state))
        elif key == "e":
            self._ask(name, description, partial(interests.put, state.marking, name))
        elif key == "r":
            self._ask(f"Rename {name}", name, partial(interests.rename, state.marking, name))
        elif key in ("d", "delete"):
            interests.remove(state.marking, name)
            state.say(f"Removed “{name}”; its stars stay. {state.keymap.label('undo')} takes that back.")
        self.closed = self.closed or key in ("escape", "q", "i", "d", "delete")

    def click(self, choice: int) -> None:
        self.closed, rows = True, self._state.rows
        rows.set_filter(interests.as_filter(self._all[choice].name))
        rows.set_sort("suggested")

    def lines(self, width: int, height: int) -> list[Line]:
        lines: list[Line] = []
        for row, (name, description, _) in enumerate(self._all):
            edge = Piece("▌" if row == self._cursor else " ", "accent")
            first = fitted((edge, Piece(name, "bold")), width - 1, clipped(self._standing(name), width - 14))
            second = fitted((edge, Piece(description, "muted")), width - 1)
            lines += (over(line, "cursor" * (row == self._cursor), Target(choice=row)) for line in (first, second))
        return lines[max(0, 2 * self._cursor + 2 - height) :][:height]

    def _standing(self, name: str) -> Line:
        if not (standing := self._state.suggestions.standings.get(name)):
            return (Piece("… ", "muted"),)
        last = f"last star {ago(time.time() - standing.last_star)}" if standing.last_star else ""
        facts = " · ".join(filter(None, (str(standing.recent), last))) or f"{count(standing.unread, 'paper')} to read"
        return Piece(f"{facts}  ", "star" if standing.recent.is_dry else "muted"), Piece(f"{standing.stars} ★ ", "star")

    def _ask(self, title: str, text: str, change: Callable[[str], object]) -> None:
        def accept(text: str) -> None:
            change(text)
            self._state.enter(InterestList(self._state, self._cursor))

        self._state.enter(Prompt(title, Editor(text), accept, writes=True))
