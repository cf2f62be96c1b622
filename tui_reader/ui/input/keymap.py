"""Which key runs which action, after the user's settings."""

import re

from textual.keys import Keys

from tui_reader.config import MISPLACED, SETTINGS, Config
from tui_reader.ui.input.actions import ACTIONS, ALWAYS_QUITS

_LABELS = {"escape": "Esc", "pagedown": "PgDn", "pageup": "PgUp", "down": "↓", "up": "↑", "left": "←", "right": "→"}
_ALIASES = {"esc": "escape", "pgdn": "pagedown", "pgup": "pageup", " ": "space", "return": "enter"}
_ALIASES |= {"ctrl+i": "tab", "ctrl+m": "enter", "ctrl+h": "backspace", "ctrl+[": "escape"}  # terminals send them alike
# A setting that takes one of these is a clash. Any other usual key gives way, so that a new one breaks no settings.
_FIRM = {*"jkgGJKsrltnRuU/fmTvSLoye?q", "down", "up", "home", "end", "pagedown", "pageup", "space", "escape", "ctrl+p"}


class Keymap:
    """A key is the character that it types, or else Textual's name for it."""

    def __init__(self, config: Config) -> None:
        chosen = {}
        for name, keys in config.keys.items():
            config.require(f"keys.{name}", name, ACTIONS)
            chosen[name] = tuple(_checked(config, name, key) for key in keys)
        taken = {key for keys in chosen.values() for key in keys} - _FIRM
        self._keys = {name: tuple(key for key in action.keys if key not in taken) for name, action in ACTIONS.items()}
        self._keys |= chosen
        self.actions = dict.fromkeys(ALWAYS_QUITS, "quit")
        for name in sorted(ACTIONS, key=lambda name: name in chosen):  # so that a clash names the user's line
            for key in self._keys[name]:
                if (other := self.actions.setdefault(key, name)) != name:
                    problem = f"“{key}” is also the key of “{other}”. Give one of the two another key."
                    raise config.fault(f"keys.{name}", problem)

    def chord(self, key: str) -> str:
        """The action of a key that types nothing, and so can keep its meaning in a text field."""
        return self.actions.get(key, "") if len(key) > 1 and re.fullmatch(r"ctrl\+.+|f\d+", key) else ""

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
