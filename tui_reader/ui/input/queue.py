"""Hands each key, in order, to the dialog, the filter bar or its action."""

import re
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from tui_reader.ui.dialogs.editor import Editor
from tui_reader.ui.dialogs.kinds import Page
from tui_reader.ui.input.actions import ALWAYS_QUITS, MARKING
from tui_reader.ui.input.commands import Commands
from tui_reader.ui.state import State

_WHILE_TYPING = {"down": "down", "up": "up", "pagedown": "page_down", "pageup": "page_up"}
_ON_A_PAGE = {"down": "down", "up": "up", "back": "escape", "help": "escape"}  # by the action's name
_WAITING = "Another process is writing to the library. Your keys wait for it; Ctrl+C quits without them."


class _Pasted(NamedTuple):
    text: str


class InputQueue:
    """While another process has the library locked, a key that would mark waits, and all later ones behind it."""

    def __init__(self, state: State, commands: Commands, end: Callable[[], None]) -> None:
        self._state, self._commands, self._end = state, commands, end
        self._waiting: deque[str | _Pasted] = deque()

    def press(self, key: str) -> None:
        if key in ALWAYS_QUITS:
            self._end()
        else:
            self._put(key)

    def paste(self, text: str) -> None:
        self._put(_Pasted(text))

    def go_on(self) -> bool:
        """Carry out what waits, as far as the lock allows. Returns whether anything was waiting."""
        state, was_waiting = self._state, bool(self._waiting)
        while self._waiting:
            with state.acting():
                key = self._waiting.popleft()
                if self._may_mark(key) and state.library.is_locked():
                    self._waiting.appendleft(key)
                    state.say(_WAITING)
                    break
                if isinstance(key, _Pasted):
                    self._paste(key.text)
                else:
                    self._press(key)
        return was_waiting

    def _put(self, key: str | _Pasted) -> None:
        self._waiting.append(key)
        if len(self._waiting) == 1:
            self.go_on()

    def _may_mark(self, key: str | _Pasted) -> bool:
        state = self._state
        if state.dialog:
            return state.dialog.marks
        return not state.typing and isinstance(key, str) and state.keymap.actions.get(key) in MARKING

    def _press(self, key: str) -> None:
        state, action = self._state, self._state.keymap.actions.get(key, "")
        editor = state.dialog.editor if state.dialog else state.typing
        if key in ("alt+b", "alt+f") and not (editor and editor.text):
            # With no word to move over, it was Esc and then a letter, which a terminal sends alike.
            self._waiting.extendleft((key[-1], "escape"))
        elif state.dialog:
            state.dialog.key(_ON_A_PAGE.get(action, key) if isinstance(state.dialog, Page) else key)
        elif state.typing:
            self._type(state.typing, key, action)
        elif action:
            self._commands.run(action)

    def _paste(self, text: str) -> None:
        """Pasted text is never taken for keys. Outside a dialog, it is something to look for."""
        state = self._state
        if state.dialog:
            state.dialog.paste(text)
            return
        state.typing = editor = state.typing or Editor()
        editor.insert(text)
        state.rows.set_filter(editor.text)

    def _type(self, editor: Editor, key: str, action: str) -> None:
        state = self._state
        if key in _WHILE_TYPING:
            self._commands.run(_WHILE_TYPING[key])
        elif action == "palette" and re.fullmatch(r"ctrl\+.+|f\d+", key):
            self._commands.palette()
        elif key in ("enter", "tab", "escape"):
            state.typing = None
            if key == "escape":
                state.rows.set_filter("")
        else:
            editor.key(key)
            state.rows.set_filter(editor.text)
