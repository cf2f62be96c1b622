"""Where the user was, kept between runs. Losing this file loses no mark, so its failures are silent."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from tui_reader.errors import PaperTuiError
from tui_reader.flags import FLAGS
from tui_reader.library.sorts import SORTS
from tui_reader.search.parser import parse

VIEWS = ("all", "unread", *(name for name, flag in FLAGS.items() if flag.has_view))
_QUERIES = 100  # that the filter remembers


class Place(NamedTuple):
    filter: str = ""
    view: str = "all"
    sort: str = "relevance"
    paper: str = ""  # its id


class Detour(NamedTuple):
    """A narrower run of the list: a topic, the papers like one, or those that are new."""

    label: str
    numbers: Sequence[int] | None  # None while they are being found
    filter: str  # that it began with
    back: Place
    is_topic: bool = False


class SavedState:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._values: dict[str, Any] = {}
        with suppress(OSError, ValueError, TypeError):
            self._values = dict(json.loads(path.read_bytes()))

    def get(self, key: str, default: Any) -> Any:
        value = self._values.get(key, default)
        return value if isinstance(value, type(default)) else default

    def keep(self, /, **values: object) -> None:
        if values.items() <= self._values.items():
            return
        self._values |= values
        partial = self._path.with_suffix(f".{os.getpid()}")
        try:
            partial.write_text(json.dumps(self._values))
            partial.replace(self._path)
        except OSError:
            with suppress(OSError):
                partial.unlink()

    def place(self, name: str) -> Place:
        """The place in this list."""
        return _place(self.get("places", {}).get(name))

    def keep_place(self, name: str, place: Place) -> None:
        self.keep(list=name, places={**self.get("places", {}), name: place._asdict()})

    def detours(self, name: str) -> tuple[list[Detour], str]:
        """Those that the user was on in this list, and the library's revision at the time."""
        with suppress(TypeError, ValueError):
            revision, *detours = self._detours.get(name, [])
            return [
                Detour(str(label), list(map(int, numbers)), str(filter), _place(back), bool(is_topic))
                for label, numbers, filter, back, is_topic in detours
            ], str(revision)
        return [], ""

    def keep_detours(self, name: str, detours: Sequence[Detour], revision: str) -> None:
        if detours or self._detours.get(name, []):
            plain = [[*detour[:3], detour.back._asdict(), detour.is_topic] for detour in detours]
            self._detours.keep(**{name: [revision, *plain] if detours else []})

    def history(self) -> list[str]:
        """The earlier queries, oldest first."""
        return [query for query in self.get("history", []) if isinstance(query, str)]

    def keep_query(self, text: str) -> None:
        if text := text.strip():
            self.keep(history=[*(query for query in self.history() if query != text), text][-_QUERIES:])

    def list_to_open(self, names: Sequence[str], brought: Sequence[str]) -> str:
        """The list that the user has just `brought`, unless they brought the same last time: then go on as before."""
        last = self.get("list", names[0] if len(names) == 1 else "")
        if brought and list(brought) != self.get("brought", []):
            last = brought[0] if len(brought) == 1 else ""
            self.keep(brought=list(brought))
            if not last:
                self.keep_place("", Place())
        return last if last in names else ""

    @cached_property
    def _detours(self) -> "SavedState":
        """In a file of their own, as they are long and the place is written after every key."""
        return SavedState(self._path.with_stem(f"{self._path.stem}-detours"))


def _place(saved: Any) -> Place:
    with suppress(TypeError, PaperTuiError):
        place = Place(**saved)
        if place.view in VIEWS and place.sort in SORTS and all(isinstance(part, str) for part in place):
            parse(place.filter)  # which refuses one past the limit
            return place
    return Place()
