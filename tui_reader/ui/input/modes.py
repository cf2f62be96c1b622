"""Where the next key goes. Exactly one mode is current: the list, the filter bar, or a dialog."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tui_reader.errors import PaperTuiError
from tui_reader.ui.input.actions import ACTIONS, Needs
from tui_reader.ui.input.editor import Editor
from tui_reader.ui.panes.lines import Line

if TYPE_CHECKING:
    from tui_reader.ui.state import State

Hints = Sequence[tuple[str, str]]  # keys and what they do
_WHILE_TYPING = {"down": "down", "up": "up", "pagedown": "page_down", "pageup": "page_up"}


class Mode:
    hints: Hints = ()
    editor: Editor | None = None  # the text field that takes its letters
    closed = False  # the list takes over once this is set

    def key(self, key: str) -> None:
        raise NotImplementedError

    def needs(self, key: str) -> Needs:
        """What this key must wait for."""
        return Needs.NOTHING

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys."""
        if self.editor:
            self.editor.insert(text)
            self.key("")


class Dialog(Mode):
    """A plain object, so that keys typed ahead reach it before it has been drawn."""

    title = ""
    width = 72
    aside = False  # over the list, so that the abstract can still be read
    follows_keymap = False  # the user's own keys for moving and going back work in it

    def lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def click(self, choice: int) -> None:
        """A click on a piece whose target has this choice."""


class Browsing(Mode):
    def __init__(self, state: "State") -> None:
        self._state = state

    def key(self, key: str) -> None:
        if name := self._state.keymap.actions.get(key):
            self._state.run(name)

    def needs(self, key: str) -> Needs:
        return ACTIONS[name].needs if (name := self._state.keymap.actions.get(key)) else Needs.NOTHING

    def paste(self, text: str) -> None:
        """A file that is dropped on the list is offered for import. Anything else is something to look for."""
        from tui_reader.ui.dialogs.paths import is_dropped

        if is_dropped(text):
            from tui_reader.ui.commands.transfers import import_file

            import_file(self._state, text.strip())
        else:
            self._state.enter(filtering := Filtering(self._state, ""))
            filtering.paste(text)


class Filtering(Mode):
    hints = (
        ("Enter", "to the list"), ("↑↓", "move"), ("Esc", "clear"), ("Ctrl+R", "earlier"), ('"a b"', "phrase"),
        ("-x", "without"), ("OR", "either"), ("author: year: is: tag:", "fields"),
    )  # fmt: skip

    def __init__(self, state: "State", text: str) -> None:
        self._state, self._rows = state, state.rows
        self.editor: Editor = Editor(text)
        self._earlier: list[str] | None = None  # while going through the history: what is left of it

    def key(self, key: str) -> None:
        if key == "ctrl+r" or (key == "up" and (self._earlier is not None or not self.editor.text)):
            self._recall()
            return
        self._earlier = None
        if key in _WHILE_TYPING:
            self._state.run(_WHILE_TYPING[key])
        elif self._state.keymap.chord(key) == "palette":
            self._state.run("palette")
        elif key in ("enter", "tab", "escape"):
            self.closed = True
            self._rows.set_filter("") if key == "escape" else self._rows.saved.keep_query(self._rows.filter)
        else:
            self.editor.key(key)
            self._search()

    def _recall(self) -> None:
        """The next older query that holds what was typed."""
        if self._earlier is None:
            typed = self.editor.text.casefold()
            history = self._rows.saved.history()
            self._earlier = [text for text in history if typed in text.casefold() and text != self.editor.text]
        if self._earlier:
            self.editor = Editor(self._earlier.pop())
            self._search()

    def _search(self) -> None:
        try:
            self._rows.set_filter(self.editor.text)
        except PaperTuiError:  # it is too long, and the bar must not show a filter that is not in effect
            self.editor = Editor(self._rows.filter)
            raise
