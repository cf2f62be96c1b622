"""The sources that the user follows."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from tui_reader.store.database import Database


class Follow(NamedTuple):
    source: str  # as it is typed after `follow`: "arxiv cs.LG", "neurips 2026", or an address without its password
    list_name: str  # empty until a file has said what its list is called
    options: dict[str, Any]
    succeeded: float | None = None  # when it was last brought up to date, in seconds since the epoch


class Follows:
    """The caller of a write holds the transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Follow]:
        """Oldest first."""
        rows = self._database.run("SELECT source, list_name, options, succeeded FROM follows ORDER BY number")
        return [Follow(source, name, json.loads(options), succeeded) for source, name, options, succeeded in rows]

    def put(self, follow: Follow) -> None:
        """One that is there already keeps its place."""
        self._database.run(
            "INSERT INTO follows (source, list_name, options, succeeded) VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT (source) DO UPDATE SET list_name = ?2, options = ?3, succeeded = ?4",
            *(follow.source, follow.list_name, json.dumps(follow.options), follow.succeeded),
        )

    def remove(self, source: str) -> None:
        self._database.run("DELETE FROM follows WHERE source = ?", source)

    def end_with(self, list_name: str) -> list[str]:
        """Stop following what feeds a list. Returns those sources."""
        ended = [follow.source for follow in self.all() if follow.list_name == list_name]
        self._database.run("DELETE FROM follows WHERE list_name = ?", list_name)
        return ended

    def note_success(self, follows: Iterable[Follow], time: float) -> None:
        """Not for one that has been changed or taken back since it was read, and so has more to ask for."""
        self._database.run_many(
            "UPDATE follows SET succeeded = ? WHERE source = ? AND options = ? AND succeeded IS ?",
            ((time, follow.source, json.dumps(follow.options), follow.succeeded) for follow in follows),
        )

    def list_fed_by(self, address: str) -> str:
        """The list that the file at this address was last imported into, if any."""
        statement = (
            "SELECT name FROM parts JOIN lists ON lists.number = list WHERE source = ? ORDER BY parts.number DESC"
        )
        return self._database.value(statement, address) or ""
