"""The one table of actions. Keys, hints, help, the palette and the manual's key table all come from it."""

from typing import NamedTuple

from textual.keys import Keys

from tui_reader.config import MISPLACED, SETTINGS, Config


class Action(NamedTuple):
    name: str  # in the settings, and of its method in `Commands`
    keys: tuple[str, ...]
    help: str
    hint: str = ""  # its word in the line of hints, if it has a place there


GROUPS = {
    "Move": (
        Action("down", ("j", "down"), "Next paper"),
        Action("up", ("k", "up"), "Previous paper"),
        Action("first", ("g", "home"), "First paper"),
        Action("last", ("G", "end"), "Last paper"),
        Action("page_down", ("pagedown",), "A page down"),
        Action("page_up", ("pageup",), "A page up"),
        Action("scroll_down", ("J",), "Scroll the abstract down"),
        Action("scroll_up", ("K",), "Scroll the abstract up"),
    ),
    "Mark": (
        Action("next", ("space",), "Mark read, go to next unread", "read"),
        Action("star", ("s",), "Star or unstar", "star"),
        Action("read", ("r",), "Mark read or unread"),
        Action("later", ("l",), "Tag later, go to next unread", "later"),
        Action("tags", ("t",), "Edit the tags"),
        Action("note", ("n",), "Edit the note", "note"),
        Action("read_all", ("R",), "Mark all shown as read"),
        Action("undo", ("u",), "Undo", "undo"),
        Action("redo", ("U",), "Redo"),
    ),
    "Find": (
        Action("filter", ("/",), "Filter", "filter"),
        Action("back", ("escape",), "Back one level"),
        Action("for_you", ("f",), "For you: unread, best first", "for you"),
        Action("similar", ("m",), "More like this", "similar"),
        Action("topics", ("T",), "Topics", "topics"),
        Action("view", ("v",), "View: unread, starred, later", "view"),
        Action("sort", ("S",), "Change the sort"),
        Action("lists", ("L",), "Choose a list"),
    ),
    "Share and more": (
        Action("open", ("o",), "Open in the browser"),
        Action("copy", ("y",), "Copy the citation"),
        Action("export", ("e",), "Export the stars", "export"),
        Action("fetch", (), "Fetch a conference by name"),
        Action("import_file", (), "Import a file, folder or URL"),
        Action("theme", (), "Choose a theme"),
        Action("palette", ("ctrl+p",), "Command palette"),
        Action("help", ("?",), "Help", "help"),
        Action("quit", ("q",), "Quit", "quit"),
    ),
}
ACTIONS = {action.name: action for group in GROUPS.values() for action in group}
MARKING = {action.name for action in GROUPS["Mark"]}
ALWAYS_QUITS = ("ctrl+c", "ctrl+q")

_LABELS = {"escape": "Esc", "pagedown": "PgDn", "pageup": "PgUp", "down": "↓", "up": "↑", "left": "←", "right": "→"}
_ALIASES = {"esc": "escape", "pgdn": "pagedown", "pgup": "pageup", " ": "space", "return": "enter"}
_ALIASES |= {"ctrl+i": "tab", "ctrl+m": "enter", "ctrl+h": "backspace", "ctrl+[": "escape"}  # terminals send them alike


class Keymap:
    """A key is the character that it types, or else Textual's name for it."""

    def __init__(self, config: Config) -> None:
        self._keys = {name: action.keys for name, action in ACTIONS.items()}
        for name, keys in config.keys.items():
            config.require(f"keys.{name}", name, ACTIONS)
            self._keys[name] = tuple(_checked(config, name, key) for key in keys)
        self.actions = dict.fromkeys(ALWAYS_QUITS, "quit")
        for name in sorted(ACTIONS, key=lambda name: name in config.keys):  # so that a clash names the user's line
            for key in self._keys[name]:
                if (other := self.actions.setdefault(key, name)) != name:
                    problem = f"“{key}” is also the key of “{other}”. Give one of the two another key."
                    raise config.fault(f"keys.{name}", problem)

    def labels(self, name: str) -> list[str]:
        return [_LABELS.get(key, key if len(key) == 1 else key.title()) for key in self._keys[name]]

    def label(self, name: str) -> str:
        """Its first key, or the way to it through the palette."""
        return next(iter(self.labels(name) or self.labels("palette")), "")


def _checked(config: Config, name: str, key: str) -> str:
    key = _ALIASES.get(key.lower(), key if len(key) == 1 else key.lower())
    if len(key) == 1 or (key in {*Keys, "space"} and key[0] != "<"):
        return key
    advice = MISPLACED if name in SETTINGS else "Use one character, or a name such as ctrl+s or f2."
    raise config.fault(f"keys.{name}", f"“{key}” is not a key. {advice}")
