"""Notes the rows that a piece of work changes, so that it can be taken back without knowing what the work was."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from typing import Any, NamedTuple

from tui_reader.errors import PaperTuiError
from tui_reader.store import drawing
from tui_reader.store.database import Database
from tui_reader.store.papers import Papers

Row = tuple[Any, ...]


# The rest of a paper's row is drawn from these. An entry's number means nothing, and may be given out again.
_COLUMNS = {
    "papers": "number, current",
    "entries": "paper, part, position, revision, record",
    "marks": "paper, name, value, changed",
    "keys": "key, paper",
    "lists": "number, name, given_name, newest_first",
    "parts": "number, list, source",
    "splits": "paper, split",
    "dismissed": "paper",
    "imports": "number, time, command, new, merged, report, undone",
    "interests": "number, name, description, changed",
    "follows": "number, source, list_name, options, succeeded",
}
EVERYTHING = ("INSERT", "UPDATE", "DELETE")
_SIDES = {"INSERT": [("NEW", 1)], "UPDATE": [("OLD", -1), ("NEW", 1)], "DELETE": [("OLD", -1)]}


class ChangedSince(PaperTuiError):
    """A step can never be taken back."""

    def __init__(self) -> None:
        super().__init__("That can't be taken back: the library has changed since.")


class Patch:
    """The rows that have gone and come. A changed row has done both, and one that came and went has done neither."""

    def __init__(self) -> None:
        self._rows: defaultdict[str, Counter[Row]] = defaultdict(Counter)

    def note(self, table: str, sign: int, *row: object) -> None:
        self._rows[table][row] += sign

    def gone(self, table: str) -> list[Row]:
        return [row for row, balance in self._rows[table].items() if balance < 0]

    def come(self, table: str) -> list[Row]:
        return [row for row, balance in self._rows[table].items() if balance > 0]

    def papers(self) -> set[int]:
        return {row[0] for table in ("papers", "entries", "marks") for row in self.gone(table) + self.come(table)}


class Step(NamedTuple):
    """Work that can be taken back, as long as its papers are as it left them."""

    patch: Patch
    left: int  # a hash of those papers


@contextmanager
def recorded(database: Database, events: Mapping[str, Sequence[str]] | None = None) -> Iterator[Patch]:
    """Within the caller's transaction, whose failure takes the triggers away too. `events` narrows what is noted."""
    patch, triggers = Patch(), []
    database.define("note", patch.note)
    for table, kinds in (events or dict.fromkeys(_COLUMNS, EVERYTHING)).items():
        columns = _COLUMNS[table]
        for kind in kinds:
            notes = (
                f"SELECT note('{table}', {sign}, {side}.{columns.replace(', ', f', {side}.')});"
                for side, sign in _SIDES[kind]
            )
            event = f"UPDATE OF {columns}" if kind == "UPDATE" else kind
            database.run(f"CREATE TEMP TRIGGER {table}_{kind} AFTER {event} ON {table} BEGIN {''.join(notes)} END")
            triggers.append(f"{table}_{kind}")
    yield patch
    for trigger in triggers:
        database.run(f"DROP TRIGGER {trigger}")
    database.define("note", None)


def step_of(database: Database, patch: Patch) -> Step:
    return Step(patch, _state(database, patch.papers()))


def revert(database: Database, step: Step) -> Step:
    """Returns the step that does the work again."""
    patch, papers = step.patch, step.patch.papers()
    with database.transaction():
        is_whole = _state(database, papers) == step.left
        with recorded(database) as back:
            if not (is_whole and all(_put_back(database, table, patch) for table in _COLUMNS)):
                raise ChangedSince
        revision = Papers(database).next_revision()
        database.run_many(f"UPDATE papers SET revision = {revision} WHERE number = ?", zip(papers))
        drawing.redraw(database, sorted(papers), revision)
        return step_of(database, back)


def _put_back(database: Database, table: str, patch: Patch) -> bool:
    """Says whether the rows were as the patch left them."""
    come, gone, columns = patch.come(table), patch.gone(table), _COLUMNS[table].split(", ")
    if table == "papers":  # whose rows are never deleted
        currents = dict.fromkeys(number for number, _ in come) | dict(gone)
        return database.run_many("UPDATE papers SET current = ?2 WHERE number = ?1", currents.items()) == len(currents)
    if table == "marks":  # which may have been changed and changed back
        database.run_many("DELETE FROM marks WHERE paper = ? AND name = ?", (row[:2] for row in come + gone))
        come = []
    same = " AND ".join(f"{column} IS ?" for column in columns)
    insert = f"INSERT OR IGNORE INTO {table} ({_COLUMNS[table]}) VALUES ({', '.join('?' * len(columns))})"
    taken, put = database.run_many(f"DELETE FROM {table} WHERE {same}", come), database.run_many(insert, gone)
    return (taken, put) == (len(come), len(gone))


def _state(database: Database, papers: Set[int]) -> int:
    statements = (
        "SELECT id, current FROM papers WHERE current IN wanted",
        "SELECT paper, part, revision FROM entries WHERE paper IN wanted",
        "SELECT paper, name, value FROM marks WHERE paper IN wanted AND value != ''",
    )
    wanted = json.dumps(list(papers))
    found = (database.run(f"WITH wanted AS (SELECT value FROM json_each(?)) {each}", wanted) for each in statements)
    return hash(tuple(map(frozenset, found)))
