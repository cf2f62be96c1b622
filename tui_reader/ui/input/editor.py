"""Text being typed. It answers each key in order and at once, which Textual's `Input` does not."""

import re

from tui_reader.text.controls import strip_controls
from tui_reader.ui.panes.lines import Line, Piece, clipped, styled, width_of, wrapped


class Editor:
    def __init__(self, text: str = "", *, multiline: bool = False) -> None:
        self.text, self.at, self._multiline = text, len(text), multiline

    def key(self, key: str) -> None:
        """A character, or the name of one of the keys that shells use for editing."""
        before, after = self.text[: self.at], self.text[self.at :]
        word_start = len(before) - len(re.findall(r"\A\s*\S*", before[::-1])[0])
        beyond_word = re.sub(r"\s*\S*", "", after, count=1)
        match key:
            case "left" | "ctrl+b":
                self.at = max(self.at - 1, 0)
            case "right" | "ctrl+f":
                self.at += bool(after)
            case "ctrl+left" | "alt+left" | "alt+b":
                self.at = word_start
            case "ctrl+right" | "alt+right" | "alt+f":
                self.at = len(self.text) - len(beyond_word)
            case "home" | "ctrl+a":
                self.at = 0
            case "end" | "ctrl+e":
                self.at = len(self.text)
            case "backspace" | "shift+backspace":
                self._set(before[:-1], after)
            case "delete" | "ctrl+d":
                self._set(before, after[1:])
            case "ctrl+w" | "ctrl+backspace" | "alt+backspace":
                self._set(before[:word_start], after)
            case "alt+d" | "ctrl+delete" | "alt+delete":
                self._set(before, beyond_word)
            case "ctrl+u":
                self._set("", after)
            case "ctrl+k":
                self._set(before, "")
            case "space" | "ctrl+j":
                self.insert(" " if key == "space" else "\n")
            case "shift+enter" | "alt+enter" if self._multiline:
                self.insert("\n")
            case _ if len(key) == 1:
                self.insert(key)

    def insert(self, text: str) -> None:
        text = strip_controls(text).replace("\t", " ")
        self._set(self.text[: self.at] + (text if self._multiline else text.replace("\n", " ")), self.text[self.at :])

    def complete(self, before: str) -> None:
        """Put this in place of the text before the caret."""
        self._set(before, self.text[self.at :])

    def line(self, width: int) -> Line:
        """On one line, scrolled so that the caret shows."""
        start = max(0, self.at - width)
        while start < self.at and width_of([Piece(self.text[start : self.at])]) > width - 3:
            start += 1
        return clipped(styled(f"{self.text[start:]} ", "", [(self.at - start, self.at - start + 1, "caret")]), width)

    def lines(self, width: int, height: int) -> list[Line]:
        """Wrapped, and scrolled so that the caret shows."""
        gap = " " * (self.text[self.at : self.at + 1] in ("", "\n"))
        lines = wrapped(
            self.text[: self.at] + gap + self.text[self.at :], width - 1, "", [(self.at, self.at + 1, "caret")]
        )
        row = next(y for y, line in enumerate(lines) if any("caret" in piece.style for piece in line))
        return lines[max(0, row - height + 1) :][:height]

    def _set(self, before: str, after: str) -> None:
        self.text, self.at = before + after, len(before)
