"""Hands each key, in order, to the dialog, the filter bar or its action."""

import re
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from tui_reader.ui.actions import ALWAYS_QUITS, MARKING
from tui_reader.ui.commands import Commands
from tui_reader.ui.desk import Desk
from tui_reader.ui.dialogs import Page
from tui_reader.ui.editor import Editor

_WHILE_TYPING = {"down": "down", "up": "up", "pagedown": "page_down", "pageup": "page_up"}
_ON_A_PAGE = {"down": "down", "up": "up", "back": "escape", "help": "escape"}  # by the action's name
_WAITING = "Another process is writing to the library. Your keys wait for it; Ctrl+C quits without them."


class _Pasted(NamedTuple):
    text: str


class Keys:
    """While another process has the library locked, a key that would mark waits, and all later ones behind it."""

    def __init__(self, desk: Desk, commands: Commands, end: Callable[[], None]) -> None:
        self._desk, self._commands, self._end = desk, commands, end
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
        desk, was_waiting = self._desk, bool(self._waiting)
        while self._waiting:
            with desk.acting():
                key = self._waiting.popleft()
                if self._may_mark(key) and desk.library.is_locked():
                    self._waiting.appendleft(key)
                    desk.say(_WAITING)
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
        desk = self._desk
        if desk.dialog:
            return desk.dialog.marks
        return not desk.typing and isinstance(key, str) and desk.keymap.actions.get(key) in MARKING

    def _press(self, key: str) -> None:
        desk, action = self._desk, self._desk.keymap.actions.get(key, "")
        editor = desk.dialog.editor if desk.dialog else desk.typing
        if key in ("alt+b", "alt+f") and not (editor and editor.text):
            # With no word to move over, it was Esc and then a letter, which a terminal sends alike.
            self._waiting.extendleft((key[-1], "escape"))
        elif desk.dialog:
            desk.dialog.key(_ON_A_PAGE.get(action, key) if isinstance(desk.dialog, Page) else key)
        elif desk.typing:
            self._type(desk.typing, key, action)
        elif action:
            self._commands.run(action)

    def _paste(self, text: str) -> None:
        """Pasted text is never taken for keys. Outside a dialog, it is something to look for."""
        desk = self._desk
        if desk.dialog:
            desk.dialog.paste(text)
            return
        desk.typing = editor = desk.typing or Editor()
        editor.insert(text)
        desk.rows.set_filter(editor.text)

    def _type(self, editor: Editor, key: str, action: str) -> None:
        desk = self._desk
        if key in _WHILE_TYPING:
            self._commands.run(_WHILE_TYPING[key])
        elif action == "palette" and re.fullmatch(r"ctrl\+.+|f\d+", key):
            self._commands.palette()
        elif key in ("enter", "tab", "escape"):
            desk.typing = None
            if key == "escape":
                desk.rows.set_filter("")
        else:
            editor.key(key)
            desk.rows.set_filter(editor.text)
