"""Runs slow work in another process, where it can neither hold up a key nor bring the screen down."""

import json
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from tui_reader.errors import PaperTuiError
from tui_reader.folders import Folders

if TYPE_CHECKING:
    from subprocess import Popen

_ENDED = "The background process ended, perhaps short of memory."


class _Request(NamedTuple):
    job: str
    arguments: tuple[object, ...]
    done: Callable[[Any], str | None]
    failed: Callable[[str], str | None]


class Jobs:
    """One job runs at a time, in the order asked. With `replacing`, one that waits gives way to a newer of its name.

    `wake` is called from another thread when there is news; the owner then calls `deliver` from its own.
    """

    def __init__(self, folders: Folders, wake: Callable[[], None], *, replacing: bool = False) -> None:
        self._folders, self._wake, self._replacing = folders, wake, replacing
        self._process: Popen[bytes] | None = None
        self._news: SimpleQueue[dict[str, Any]] = SimpleQueue()
        self._waiting: dict[object, _Request] = {}
        self._running: _Request | None = None
        self.progress: tuple[str, int, int | None] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._running or self._waiting)

    def has(self, job: str) -> bool:
        return any(request and request.job == job for request in (self._running, *self._waiting.values()))

    def ask(
        self,
        job: str,
        *arguments: object,
        done: Callable[[Any], str | None] = lambda _: None,
        failed: Callable[[str], str | None] = str,
    ) -> None:
        """`job` names a function in `worker`. `done` and `failed` return what to tell the user, if anything."""
        self._waiting[job if self._replacing else object()] = _Request(job, arguments, done, failed)
        self._send()

    def deliver(self) -> Iterator[tuple[str, bool]]:
        """Hands each result on. Yields what to tell the user, and whether that is a failure."""
        while not self._news.empty():
            news = self._news.get()
            if "ended" in news:
                self.close()
            self.progress = news.get("progress")
            if self.progress or not (request := self._running):
                continue
            self._running = None
            try:
                if "result" in news:
                    yield request.done(news["result"]) or "", False
                else:
                    yield request.failed(news.get("error", _ENDED)) or "", True
            except PaperTuiError as error:
                yield str(error), True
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
        # Apart from the terminal, it goes on while the screen is suspended, and so does not sit on the library's lock.
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True)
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
