"""Named lists: their papers, which one a file belongs to, and their removal."""

from collections.abc import Set
from itertools import count
from pathlib import PurePath

from tui_reader.errors import PaperTuiError, nearest
from tui_reader.paper import INTEREST, READ, Listing
from tui_reader.store.database import Database
from tui_reader.store.follows import Follows
from tui_reader.store.papers import Papers

_NEWEST_FIRST = (
    "SELECT paper AS number FROM parts CROSS JOIN entries ON part = parts.number CROSS JOIN papers"
    " ON papers.number = paper WHERE list = ? ORDER BY published DESC, brought_by DESC, part, position"
)


class Lists:
    def __init__(self, database: Database) -> None:
        self._database = database

    def names(self) -> list[str]:
        """Oldest first."""
        return [name for (name,) in self._database.run("SELECT name FROM lists ORDER BY number")]

    def renamed(self) -> dict[str, str]:
        """Lists' names, by those that they were given and that no list has now."""
        statement = "SELECT given_name, name FROM lists WHERE given_name NOT IN (SELECT name FROM lists)"
        return dict(self._database.run(f"{statement} ORDER BY number DESC"))

    def members(self, name: str) -> list[int]:
        """The list's papers, in its order."""
        if newest_first := self._database.value("SELECT number FROM lists WHERE name = ? AND newest_first", name):
            return list(dict.fromkeys(self._database.numbers(_NEWEST_FIRST, newest_first)))
        found: list[int] = []
        for (part,) in self._database.run(
            "SELECT parts.number FROM parts JOIN lists ON lists.number = list WHERE name = ? ORDER BY 1", name
        ):
            found += self._database.numbers(
                "SELECT paper AS number FROM entries WHERE part = ? ORDER BY position", part
            )
        return list(dict.fromkeys(found))

    def home_of(self, listing: Listing, papers: Set[int]) -> str:
        """The name of the list that a file with these papers belongs to, which may be a new one.

        A heading is believed. A file's name is not: it must be the same file as before with some of the same
        papers, or a namesake with mostly the same.
        """
        for name, same_file in self._database.run(
            "SELECT name, max(source = ?1) FROM lists JOIN parts ON list = lists.number"
            " WHERE (source = ?1 AND NOT ?3) OR given_name = ?2 GROUP BY name ORDER BY 2 DESC, lists.number",
            *(listing.source, listing.name, listing.headed),
        ):
            if listing.headed:
                return str(name)
            members = self.members(name)
            shared = len(papers & set(members))
            if (same_file and (shared or not members)) or 2 * shared >= max(1, min(len(papers), len(members))):
                return str(name)
        for (name,) in self._database.run(  # the same file, from when no heading was found in it
            "SELECT name FROM lists JOIN parts ON list = lists.number WHERE source = ? AND given_name = ?",
            *(listing.source, PurePath(listing.source).stem),
        ):
            if 2 * len(papers & set(members := self.members(name))) > len(members):
                return str(name)
        taken = self.names()
        candidates = (listing.name if n == 1 else f"{listing.name} ({n})" for n in count(1))
        return listing.name if listing.headed else next(name for name in candidates if name not in taken)

    def part(self, name: str, source: str, given_name: str, *, newest_first: bool) -> int:
        """The number of the list's part from this source. The list and the part are made if need be."""
        self._database.run("INSERT OR IGNORE INTO lists (name, given_name) VALUES (?, ?)", name, given_name or name)
        owner = self._database.value("SELECT number FROM lists WHERE name = ?", name)
        if newest_first:
            self._database.run("UPDATE lists SET newest_first = 1 WHERE number = ? AND NOT newest_first", owner)
        return int(
            self._database.value("SELECT number FROM parts WHERE list = ? AND source = ?", owner, source)
            or self._database.insert("INSERT INTO parts (list, source) VALUES (?, ?)", owner, source)
        )

    def rename(self, old: str, new: str) -> None:
        """Within the caller's transaction. Its files still find it, by the name that they gave it."""
        self._check(old)
        if not new:
            raise PaperTuiError("A list needs a name.")
        if new != old and new in self.names():
            raise PaperTuiError(f"There is already a list named “{new}”.")
        Papers(self._database).next_revision()
        self._database.run("UPDATE lists SET name = ? WHERE name = ?", new, old)
        self._database.run("UPDATE follows SET list_name = ? WHERE list_name = ?", new, old)

    def remove(self, name: str) -> tuple[int, int]:
        """Remove a list and the papers that nothing else holds. Returns how many went and how many stayed.

        Every paper that stays keeps what this list said of it, such as its title. One that goes keeps its id and
        its read mark, for the day that it is imported again.
        """
        self._check(name)
        run = self._database.run
        self._database.back_up("removal")
        with self._database.transaction():
            members, revision = self.members(name), Papers(self._database).next_revision()
            run("UPDATE parts SET list = NULL WHERE list = (SELECT number FROM lists WHERE name = ?)", name)
            run("DELETE FROM lists WHERE name = ?", name)
            Follows(self._database).end_with(name)
            held = self._database.numbers(
                "SELECT paper AS number FROM marks WHERE name NOT IN (?, ?) AND value != ''"
                " UNION SELECT paper FROM entries JOIN parts ON parts.number = part WHERE list",
                *(READ, INTEREST),
            )
            Papers(self._database).remove(gone := set(members).difference(held), revision)
        return len(gone), len(members) - len(gone)

    def _check(self, name: str) -> None:
        if name not in (names := self.names()):
            raise PaperTuiError(f"No list is named “{name}”. {nearest(name, names) or 'See `paper-tui lists`.'}")
