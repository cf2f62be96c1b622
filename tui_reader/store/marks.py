"""The user's marks. A write touches only the marks that it changes."""

import json
import sys
import time
from collections.abc import Iterable
from typing import NamedTuple

from tui_reader.errors import PaperTuiError
from tui_reader.flags import ASIDE
from tui_reader.paper import BULK, NOTE, OFF, ON, READ, STARRED, TAG, Mark
from tui_reader.store.database import Database
from tui_reader.store.papers import Papers
from tui_reader.text.controls import one_line, strip_controls

REMOVED = "Nothing was saved: that paper has been removed from the library."
_PUT = "INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?)"


class Change(NamedTuple):
    paper: int
    name: str
    value: str
    only_from: str | None = None  # if given, the change is left out unless the mark has this value


def changes_for(
    papers: Iterable[int],
    *,
    starred: bool | None = None,
    read: bool | None = None,
    tag: Iterable[str] = (),
    untag: Iterable[str] = (),
    note: str | None = None,
    bulk: bool = False,
) -> list[Change]:
    """What is None stays as it is. Papers read in `bulk` teach the suggestions nothing."""
    values = {tag_name(name): OFF for name in untag} | {tag_name(name): ON for name in tag}
    if starred is not None:
        values[STARRED] = ON if starred else OFF
    if read is not None:
        values[READ] = (BULK if bulk else ON) if read else OFF
    if note is not None:
        values[NOTE] = strip_controls(note).strip()
    return [Change(paper, name, value) for paper in papers for name, value in values.items()]


def tag_name(tag: str) -> str:
    """The name of a tag's mark. A double quote would make it impossible to type in a query."""
    if not (clean := one_line(tag.replace('"', "'"))):
        raise PaperTuiError("A tag needs a name.")
    return TAG + clean


class Marks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def any(self) -> bool:
        return bool(self._database.value("SELECT 1 FROM marks LIMIT 1"))

    def holders(self) -> dict[str, set[int]]:
        """For each mark's name, the papers that have it."""
        rows = self._database.run("SELECT name, json_group_array(paper) FROM marks WHERE value != '' GROUP BY name")
        return {name: set(json.loads(papers)) for name, papers in rows}

    def notes(self) -> dict[int, str]:
        return dict(self._database.run("SELECT paper, value FROM marks WHERE name = ? AND value != ''", NOTE))

    def changed(self, name: str) -> dict[int, float]:
        """For each paper that has this mark, when it got it."""
        return dict(self._database.run("SELECT paper, changed FROM marks WHERE name = ? AND value != ''", name))

    def verdicts(self, only: int | None = None) -> list[tuple[int, bool]]:
        """The papers judged one by one, oldest first, and whether each was starred."""
        rows = self._database.run(
            "WITH aside AS (SELECT value FROM json_each(?3))"
            " SELECT paper, max(name = ?1) FROM marks JOIN papers ON number = paper AND current = paper"
            " WHERE (name IN (?1, ?2) OR name IN aside) AND value = ?4 AND paper BETWEEN ?5 AND ?6 GROUP BY paper"
            " HAVING max(name = ?1) OR NOT max(name IN aside) ORDER BY max(changed), paper",
            *(STARRED, READ, json.dumps([flag.mark for flag in ASIDE.values()]), ON, only or 0, only or sys.maxsize),
        )
        return [(paper, bool(starred)) for paper, starred in rows]

    def apply(self, changes: Iterable[Change]) -> list[Change]:
        """Commit the changes together. Returns the changes that would take them back."""
        with self._database.transaction():
            return self.write(changes)

    def write(self, changes: Iterable[Change]) -> list[Change]:
        """As `apply`, within the caller's transaction."""
        changes, now, back = list(changes), round(time.time(), 6), []
        currents = Papers(self._database).currents({change.paper for change in changes})
        rows = self._database.run(
            "SELECT paper, name, marks.value, changed FROM json_each(?) AS one CROSS JOIN marks ON paper = one.value",
            json.dumps(list(currents.values())),
        )
        held = {(paper, name): (value, changed) for paper, name, value, changed in rows}
        written = []
        for paper, name, value, only_from in changes:
            if not (current := currents.get(paper)):
                raise PaperTuiError(REMOVED)
            before, changed = held.get((current, name), (OFF, 0))
            applies = (name, before, value) != (READ, ON, BULK) if only_from is None else before == only_from
            if applies and value != before:
                # Later than the change before it even if that came from a machine whose clock is ahead.
                changed = now if now >= changed + 1e-3 else round(changed + 1e-3, 6)
                held[current, name] = value, changed
                written.append((current, name, value, changed))
                back.append(Change(current, name, before, value))
        self._database.run_many(_PUT, written)
        return back[::-1]

    def restore(self, paper: int, marks: Iterable[Mark]) -> None:
        """Take in marks from an export. The later change wins, but no note is dropped."""
        held = self._of(paper)
        for mark in marks:
            mine = held.get(mark.name)
            if mine and mark.name == NOTE:
                self._put(paper, _joined(mine, mark))
            elif not mine or mark.changed > mine.changed:
                self._put(paper, mark)

    def unite(self, paper: int, other: int) -> None:
        """Move the marks of a paper that turned out to be this one. Whatever either had stays."""
        held = self._of(paper)
        for mark in self._of(other).values():
            mine = held.get(mark.name, mark)
            firmer = max(mine, mark, key=lambda m: (m.value != OFF, m.value == ON, m.changed))
            self._put(paper, _joined(mine, mark) if mark.name == NOTE else firmer)
        self._database.run("DELETE FROM marks WHERE paper = ?", other)

    def _of(self, paper: int) -> dict[str, Mark]:
        rows = self._database.run("SELECT name, value, changed FROM marks WHERE paper = ?", paper)
        return {row[0]: Mark(*row) for row in rows}

    def _put(self, paper: int, mark: Mark) -> None:
        self._database.run(_PUT, paper, *mark)


def _joined(one: Mark, other: Mark) -> Mark:
    """Both notes, the earlier first, unless one already holds the other."""
    earlier, later = sorted((one, other), key=lambda note: note.changed)
    if f" {_spaced(earlier)} " in f" {_spaced(later)} " or not earlier.value:
        return later
    if f" {_spaced(later)} " in f" {_spaced(earlier)} " or not later.value:
        return later._replace(value=earlier.value)
    return later._replace(value=f"{earlier.value}\n\n{later.value}")


def _spaced(note: Mark) -> str:
    return " ".join(note.value.split())
