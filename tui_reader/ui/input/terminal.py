"""Reads the keyboard on macOS and Linux, with an Esc key that is neither late nor lost.

Textual waits 100 ms after Esc, and drops it if a key such as Space or / follows within that time.
"""

import os
import re
import select
from codecs import getincrementaldecoder
from collections.abc import Iterator

from textual import events, messages
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

_ESCAPE = re.compile(r"\x1b(?![\[O])")  # every sequence that a terminal sends goes on with one of these
_PASTE = re.compile(r"(\x1b\[20[01]~)")
_ALT_EDITS = {"\x1bb": "alt+b", "\x1bf": "alt+f", "\x1b\x7f": "alt+backspace"}  # a Mac's Option with ←, → and ⌫
_UNFINISHED = re.compile(rb"\x1b(?:\[[\d;<]*)?\Z")
_REST_OF_SEQUENCE = 0.01  # seconds; a terminal writes a sequence in one piece


class Keyboard:
    def __init__(self) -> None:
        self.parser = XTermParser()
        self._pasted: list[str] | None = None  # so far; the parser would take what follows an Esc in it for keys

    def feed(self, typed: str) -> Iterator[Message]:
        for part in _PASTE.split(typed):
            if _PASTE.fullmatch(part):
                if self._pasted:
                    yield events.Paste("".join(self._pasted))
                self._pasted = [] if part.endswith("0~") else None
            elif self._pasted is not None:
                self._pasted.append(part)
            elif part in _ALT_EDITS:
                yield events.Key(_ALT_EDITS[part], None)
            else:
                yield from self._keys(part)

    def _keys(self, typed: str) -> Iterator[Message]:
        for n, run in enumerate(_ESCAPE.split(typed)):
            if n:
                yield events.Key("escape", "\x1b")
            if run:  # the parser takes an empty string for the end
                yield from self.parser.feed(run)


class Terminal(LinuxDriver):
    def run_input_thread(self) -> None:
        keyboard, decoder = Keyboard(), getincrementaldecoder("utf-8")("replace")
        while not self.exit_event.is_set():
            try:
                typed = decoder.decode(self._read())
            except (OSError, EOFError):  # the terminal has been closed
                self.send_message(messages.ExitApp())
                return
            for message in (*keyboard.feed(typed), *keyboard.parser.tick()):
                self.process_message(message)

    def _read(self) -> bytes:
        """What has been typed, with the rest of a sequence that a read has cut in two."""
        data, wait = b"", 0.05
        while select.select([self.fileno], [], [], wait)[0]:
            if not (more := os.read(self.fileno, 4096)):
                raise EOFError
            data, wait = data + more, _REST_OF_SEQUENCE
            if not _UNFINISHED.search(data):
                break
        return data
