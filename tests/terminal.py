"""The program in a real pseudo-terminal, and the screen that it draws there."""

import os
import re
import select
import struct
import subprocess
import sys
import time

import pyte

PROGRAM = [sys.executable, "-m", "tui_reader"]
_PRIVATE = re.compile(rb"\x1b\[[<>=?][0-9;]*(?:u|\$p)")  # pyte would print the ends of these


class Terminal:
    def __init__(self, command, *, columns=120, rows=30, stdin=None):
        import fcntl
        import termios

        self._fd, far = os.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self._screen, self.raw = pyte.Screen(columns, rows), b""
        self._stream = pyte.ByteStream(self._screen)
        self.process = subprocess.Popen(
            command, stdin=stdin or far, stdout=far, stderr=far, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(1, termios.TIOCSCTTY, 0),
            env=os.environ | {"TERM": "xterm-256color", "COLUMNS": str(columns), "LINES": str(rows)},
        )  # fmt: skip
        os.close(far)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self):
        return "\n".join(self._screen.display)

    @property
    def echoes(self):
        import termios

        return bool(termios.tcgetattr(self._fd)[3] & termios.ECHO)

    def type(self, keys):
        os.write(self._fd, keys.encode())

    def read(self, patience):
        """What the program writes next, not yet drawn; nothing if it stays silent or has ended."""
        try:
            return os.read(self._fd, 1 << 20) if select.select([self._fd], [], [], patience)[0] else b""
        except OSError:
            return b""

    def draw(self, data):
        self.raw += data
        self._stream.feed(_PRIVATE.sub(b"", data))

    def wait_for(self, pattern, patience=60):
        deadline = time.monotonic() + patience
        while not re.search(pattern, self.text):
            assert time.monotonic() < deadline, f"{pattern!r} never showed:\n{self.text}"
            self.draw(self.read(0.1))

    def exit_code(self):
        while data := self.read(60):
            self.draw(data)
        return self.process.wait(60)

    def hang_up(self):
        if self._fd is not None:
            os.close(self._fd)
            self._fd = None
