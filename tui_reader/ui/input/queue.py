"""The one way in for keys, pastes and the mouse. Each acts on what the one before it left."""

from collections import deque
from typing import NamedTuple

from tui_reader.ui.input.actions import ACTIONS, ALWAYS_QUITS, Needs
from tui_reader.ui.input.modes import Dialog, Mode
from tui_reader.ui.panes.lines import Target
from tui_reader.ui.state import State

_ON_A_PAGE = {"down": "down", "up": "up", "back": "escape", "help": "escape"}  # by the action's name
_BUSY = "One moment: your keys wait, and then act in order."
_LOCKED = "Another process is writing to the library. Your keys wait for it; Ctrl+C quits without them."


class _Pasted(NamedTuple):
    text: str


class _Pointed(NamedTuple):
    """A click or a notch of the wheel, as it was meant when it was made."""

    target: Target
    mode: Mode


_Input = str | _Pasted | _Pointed


class InputQueue:
    """Input waits for a lock, for marks that are being saved and for a first ranking. All later input waits behind."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._waiting: deque[_Input] = deque()

    def press(self, key: str) -> None:
        if key in ALWAYS_QUITS:
            self._state.window.exit()
        elif self._state.keymap.chord(key) == "suspend":
            self._state.run("suspend")
        else:
            self._put(key)

    def paste(self, text: str) -> None:
        self._put(_Pasted(text))

    def point(self, target: Target) -> None:
        self._put(_Pointed(target, self._state.mode))

    def go_on(self) -> bool:
        """Carry out what waits, as far as is possible. Returns whether anything was waiting."""
        state, was_waiting = self._state, bool(self._waiting)
        while self._waiting:
            with state.guarded():
                first = self._waiting.popleft()
                if self._must_wait(first):
                    self._waiting.appendleft(first)
                    break
                state.say("")  # a message stays until the user does the next thing
                state.acted += 1
                self._carry_out(first)
        return was_waiting

    def abandon(self) -> None:
        """What waits was meant for something that has failed."""
        self._waiting.clear()

    def _put(self, next_input: _Input) -> None:
        self._waiting.append(next_input)
        if len(self._waiting) == 1:
            self.go_on()

    def _must_wait(self, first: _Input) -> bool:
        state = self._state
        if isinstance(first, _Pointed) and (action := first.target.action):
            needs = ACTIONS[action].needs
        else:
            needs = state.mode.needs(first if isinstance(first, str) else "")
        if (Needs.ROWS in needs and state.rows.are_awaited) or (Needs.SAVED in needs and state.marking.is_saving):
            state.say(_BUSY)
            state.settle()  # which asks for the ranking, if these keys came before any frame
            return True
        if is_locked := Needs.LOCK in needs and state.library.is_locked():
            state.say(_LOCKED)
        return is_locked

    def _carry_out(self, first: _Input) -> None:
        mode = self._state.mode
        if isinstance(first, _Pasted):
            mode.paste(first.text)
        elif isinstance(first, _Pointed):
            if first.mode is mode:  # else a key before it has opened or closed something
                self._follow(first.target)
        elif first.startswith("alt+") and not mode.editor:
            self._part(first.removeprefix("alt+"))
        elif isinstance(mode, Dialog) and mode.follows_keymap:
            mode.key(_ON_A_PAGE.get(self._state.keymap.actions.get(first, ""), first))
        else:
            mode.key(first)

    def _part(self, key: str) -> None:
        """A terminal sends Alt with a key as it sends Esc and then that key. It is taken so, unless that would mark."""
        if Needs.LOCK in self._state.browsing.needs(key):
            self._state.say(f"Alt+{key.title()} does nothing here.")
        else:
            self._waiting.extendleft((key, "escape"))

    def _follow(self, target: Target) -> None:
        state = self._state
        if target.url:
            from tui_reader.ui.desktop import browse

            state.say(browse(target.url))
        elif target.key:
            state.mode.key(target.key)
        elif state.dialog and target.choice is not None:
            state.dialog.click(target.choice)
        elif target.scroll:
            state.window.scroll_abstract(target.scroll, by_page=False)
        elif not state.dialog:
            if state.mode.editor and not target.is_wheel:
                state.mode.key("enter")  # out of the filter bar
            if target.paper and target.action:  # a click on a row's sign is about that row alone
                state.rows.deselect()
            if (not target.paper or state.rows.go_to(target.paper)) and target.action:
                state.run(target.action)
