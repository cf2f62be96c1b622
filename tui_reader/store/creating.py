"""Gives new papers their numbers and ids, within one import's transaction."""

import itertools

from tui_reader.store import identity
from tui_reader.store.arrivals import Arrival
from tui_reader.store.database import Database


class NewPapers:
    """Their rows wait for `write`, as one statement for all is several times faster."""

    def __init__(self, database: Database, revision: int) -> None:
        self._database, self._revision = database, revision
        self._numbers = itertools.count(database.value("SELECT coalesce(max(number), 0) + 1 FROM papers"))
        self._is_blank = not database.value("SELECT 1 FROM papers LIMIT 1")  # so there is nothing to look up
        self._unwritten: dict[str, tuple[object, ...]] = {}  # by id
        self.numbers: set[int] = set()
        self.revived: set[int] = set()  # those that had been removed, and so may have edits

    def create(self, arrival: Arrival) -> int:
        """A new paper, or the removed one that had its id."""
        record = arrival.record
        wanted = record.paper_id or identity.paper_id(arrival.first_fingerprint)
        while wanted in self._unwritten or ((holder := self._row_with(wanted)) and holder[0][1]):
            wanted = identity.next_id(wanted, arrival.fingerprint)  # another paper has it
        if holder:
            return self.revive(holder[0][0])
        number: int = next(self._numbers)
        self.numbers.add(number)
        self._unwritten[wanted] = number, wanted, arrival.title, not record.title, record.year, record.published
        return number

    def revive(self, number: int) -> int:
        self._database.run(
            "UPDATE papers SET current = number, revision = ?1, brought_by = ?1 WHERE number = ?2",
            *(self._revision, number),
        )
        self.numbers.add(number)
        self.revived.add(number)
        return number

    def write(self) -> None:
        self._database.run_many(
            f"INSERT INTO papers VALUES (?1, ?2, ?1, {self._revision}, ?3, ?4, ?5, nullif(?6, ''), {self._revision})",
            self._unwritten.values(),
        )
        self._unwritten, self._is_blank = {}, False

    def _row_with(self, paper_id: str) -> list[tuple[int, int | None]]:
        statement = "SELECT number, current FROM papers WHERE id = ?"
        return [] if self._is_blank else self._database.run(statement, paper_id)
