"""Runs slow work in another process, where it can neither hold up a key nor bring the screen down."""

import json
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from tui_reader.folders import Folders

if TYPE_CHECKING:
    from subprocess import Popen


class _Request(NamedTuple):
    job: str
    arguments: tuple[object, ...]
    done: Callable[[Any], None]
    failed: Callable[[str], None]


class Jobs:
    """One job runs at a time, and a job that is asked for again replaces the one that waits.

    `wake` is called from another thread when there is news; the owner then calls `deliver` from its own.
    """

    def __init__(self, folders: Folders, wake: Callable[[], None]) -> None:
        self._folders, self._wake = folders, wake
        self._process: Popen[bytes] | None = None
        self._news: SimpleQueue[dict[str, Any]] = SimpleQueue()
        self._waiting: dict[str, _Request] = {}
        self._running: _Request | None = None
        self.progress: tuple[str, int, int | None] | None = None

    @property
    def busy(self) -> bool:
        return self._running is not None

    def ask(
        self, job: str, *arguments: object, failed: Callable[[str], None], done: Callable[[Any], None] = lambda _: None
    ) -> None:
        """`job` names a function in `worker`."""
        self._waiting[job] = _Request(job, arguments, done, failed)
        self._send()

    def deliver(self) -> None:
        while not self._news.empty():
            news = self._news.get()
            if "ended" in news:
                self.close()
            self.progress = news.get("progress")
            if self.progress or not (request := self._running):
                continue
            self._running = None
            if "result" in news:
                request.done(news["result"])
            else:
                request.failed(news.get("error", "The background process ended, perhaps short of memory."))
        self._send()

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()  # all that it writes, it writes whole or not at all
            process.wait()
            with suppress(OSError):
                process.stdin and process.stdin.close()

    def _send(self) -> None:
        if self._running or not self._waiting:
            return
        self._running = self._waiting.pop(next(iter(self._waiting)))
        try:
            pipe = (self._process or self._start()).stdin
            assert pipe
            pipe.write(json.dumps(self._running[:2]).encode() + b"\n")
            pipe.flush()
        except OSError as error:
            self._tell({"error": f"The background process could not be reached: {error}"})

    def _start(self) -> "Popen[bytes]":
        from subprocess import DEVNULL, PIPE, Popen

        # -P keeps a stray numpy.py in the working folder out of the imports.
        command = [sys.executable, "-P", "-m", "tui_reader.triage.worker", *map(str, self._folders)]
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
        threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()
        return self._process

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe, suppress(ValueError):
            for line in pipe:
                self._tell(json.loads(line))
        self._tell({"ended": True})

    def _tell(self, news: dict[str, Any]) -> None:
        self._news.put(news)
        self._wake()
