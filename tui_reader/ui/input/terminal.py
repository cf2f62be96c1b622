"""Textual's driver for macOS and Linux, with our own reading of the input."""

import os
import re
import select
import signal
import sys
import time
from codecs import getincrementaldecoder
from collections.abc import Iterator

from textual import events, messages
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from tui_reader.ui.input.sequences import Decoder, Input, Mouse, Pasted

_REST_OF_SEQUENCE = 0.01  # seconds that a lone Esc waits; a terminal writes a sequence in one piece
_MOUSE_EVENTS = {
    "press": events.MouseDown, "release": events.MouseUp, "up": events.MouseScrollUp, "down": events.MouseScrollDown,
}  # fmt: skip


class Terminal(LinuxDriver):
    def start_application_mode(self) -> None:
        self._file = sys.__stdout__  # Textual draws on stderr, which may have been redirected
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def _sigtstp_application(self, *_: object) -> None:
        """Stops the whole job. Textual stops this process alone, which under `uv run` leaves the shell waiting."""
        self.suspend_application_mode()
        self._must_signal_resume = True
        try:
            is_foreground = os.tcgetpgrp(self.fileno) == os.getpgrp()
        except OSError:
            is_foreground = False
        os.kill(0 if is_foreground else os.getpid(), signal.SIGSTOP)

    def _sigcont_application(self, *_: object) -> None:
        if self._must_signal_resume:  # or a second thread would read the keys
            self.resume_application_mode()

    def run_input_thread(self) -> None:
        decoder, utf_8 = Decoder(), getincrementaldecoder("utf-8")("replace")
        while not self.exit_event.is_set():
            try:
                text = utf_8.decode(self._read())
            except (OSError, EOFError):  # the terminal has been closed
                self.send_message(messages.ExitApp())
                return
            for found in decoder.feed(text, time.monotonic()):
                for message in _messages(found):
                    self.process_message(message)

    def _read(self) -> bytes:
        data, wait = b"", 0.05
        while (not data or data.endswith(b"\x1b")) and select.select([self.fileno], [], [], wait)[0]:
            if not (more := os.read(self.fileno, 65536)):
                raise EOFError
            data, wait = data + more, _REST_OF_SEQUENCE
        return data


def _messages(found: Input) -> Iterator[Message]:
    if isinstance(found, str):
        yield events.Key(found, None)
    elif isinstance(found, Pasted):
        yield events.Paste(found.text)
    elif isinstance(found, Mouse):
        yield _MOUSE_EVENTS[found.kind](None, found.x, found.y, 0, 0, 1, False, False, False)
    elif re.fullmatch(r"\x1b\[\?2026;[1-9]\$y", found.sequence):
        yield messages.TerminalSupportsSynchronizedOutput()
