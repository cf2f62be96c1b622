"""Where the user was, kept between runs. Losing this file loses no mark, so its failures are silent."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tui_reader.library.sorts import SORTS

VIEWS = ("all", "unread", "starred", "later")


class Place(NamedTuple):
    filter: str = ""
    view: str = "all"
    sort: str = "relevance"
    paper: str = ""  # its id


class SavedState:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._values: dict[str, Any] = {}
        with suppress(OSError, ValueError, TypeError):
            self._values = dict(json.loads(path.read_bytes()))

    def get(self, key: str, default: Any) -> Any:
        value = self._values.get(key, default)
        return value if isinstance(value, type(default)) else default

    def keep(self, **values: object) -> None:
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
        with suppress(TypeError, KeyError):
            place = Place(**self.get("places", {})[name])
            if place.view in VIEWS and place.sort in SORTS and all(isinstance(part, str) for part in place):
                return place
        return Place()

    def keep_place(self, name: str, place: Place) -> None:
        self.keep(list=name, places={**self.get("places", {}), name: place._asdict()})

    def list_to_open(self, names: Sequence[str], brought: Sequence[str]) -> str:
        """The list that the user has just `brought`, unless they brought the same last time: then go on as before."""
        last = self.get("list", names[0] if len(names) == 1 else "")
        if brought and list(brought) != self.get("brought", []):
            last = brought[0] if len(brought) == 1 else ""
            self.keep(brought=list(brought))
            if not last:
                self.keep_place("", Place())
        return last if last in names else ""
