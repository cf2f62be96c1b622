"""The user's interests. One that was removed stays, with no description, so that the later change can win."""

import time
from collections.abc import Iterable

from tui_reader.paper import INTEREST, Interest
from tui_reader.store.database import Database
from tui_reader.store.marks import Change, Marks


class Interests:
    """Names that differ only in case are one name. The caller of a write holds the transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def stored(self) -> list[Interest]:
        """Oldest first, with those that were removed."""
        rows = self._database.run("SELECT name, description, changed FROM interests ORDER BY number")
        return [Interest(*row) for row in rows]

    def write(self, name: str, description: str) -> Interest:
        held = self._held(name)
        # Later than the change before it even if that came from a machine whose clock is ahead.
        changed = round(max(time.time(), held.changed + 1e-3 if held else 0), 6)
        self._put(held, interest := Interest(name, description, changed))
        return interest

    def rename(self, old: Interest, name: str) -> None:
        """It keeps its place and its papers. The old name stays as removed, or an earlier export would revive it."""
        if old.name.casefold() != name.casefold():
            if removed := self._held(name):
                self._database.run("DELETE FROM interests WHERE name = ?", removed.name)
            self._put(old, Interest(name, old.description, max(old.changed, removed.changed if removed else 0)))
            self._put(None, old)
            self.write(old.name, "")
        self.write(name, old.description)
        members = (paper for paper, held in self.chosen().items() if held.casefold() == old.name.casefold())
        Marks(self._database).write(Change(paper, INTEREST, name) for paper in members)

    def restore(self, interests: Iterable[Interest]) -> None:
        """Take in interests from an export. The later change wins."""
        for interest in interests:
            if not (held := self._held(interest.name)) or interest.changed > held.changed:
                self._put(held, interest)

    def chosen(self) -> dict[int, str]:
        """For each paper that was offered for an interest, or put under one, the interest's name."""
        return dict(
            self._database.run(
                "SELECT paper, value FROM marks JOIN papers ON number = paper AND current = paper"
                " WHERE name = ? AND value != ''",
                INTEREST,
            )
        )

    def _held(self, name: str) -> Interest | None:
        return next((held for held in self.stored() if held.name.casefold() == name.casefold()), None)

    def _put(self, held: Interest | None, interest: Interest) -> None:
        if held:
            self._database.run(
                "UPDATE interests SET name = ?, description = ?, changed = ? WHERE name = ?", *interest, held.name
            )
        else:
            self._database.run("INSERT INTO interests (name, description, changed) VALUES (?, ?, ?)", *interest)
