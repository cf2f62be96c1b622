"""The user's marks. A write touches only the marks that it changes."""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import NamedTuple

from tui_reader.errors import PaperTuiError
from tui_reader.flags import ASIDE
from tui_reader.paper import BULK, EDIT, NOTE, OFF, ON, READ, STARRED, TAG, Mark
from tui_reader.store import drawing
from tui_reader.store.database import Database
from tui_reader.store.papers import Papers
from tui_reader.text.controls import one_line, strip_controls

REMOVED = "Nothing was saved: that paper has been removed from the library."
_OR_UPDATE = "ON CONFLICT (paper, name) DO UPDATE SET value = excluded.value, changed ="
_PRESENT = "value != '' AND paper NOT IN (SELECT number FROM papers WHERE current IS NULL)"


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
    papers = list(papers)
    return [change for name, value in values.items() for change in _changes(papers, name, value, None)]


def _changes(papers: list[int], name: str, value: str, only_from: str | None) -> Iterator[Change]:
    """Twice as fast as calling the class, which tells for 80,000 papers."""
    return map(tuple.__new__, repeat(Change), zip(papers, repeat(name), repeat(value), repeat(only_from)))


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
        rows = self._database.run(f"SELECT name, json_group_array(paper) FROM marks WHERE {_PRESENT} GROUP BY name")
        return {name: set(json.loads(papers)) for name, papers in rows}

    def notes(self) -> dict[int, str]:
        return dict(self._database.run(f"SELECT paper, value FROM marks WHERE name = ? AND {_PRESENT}", NOTE))

    def changed(self, name: str) -> dict[int, float]:
        """For each paper that has this mark, when it got it."""
        return dict(self._database.run(f"SELECT paper, changed FROM marks WHERE name = ? AND {_PRESENT}", name))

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
        alike = defaultdict(list)
        for change in changes:
            alike[change[1:]].append(change[0])
        back = [change for how, papers in alike.items() for change in self._write(papers, *how)]
        if any(name.startswith(EDIT) for name, _, _ in alike) and (
            edited := {change.paper for change in back if change.name.startswith(EDIT)}
        ):
            drawing.redraw(self._database, sorted(edited), Papers(self._database).next_revision())
        return back[::-1]

    def _write(self, papers: list[int], name: str, value: str, only_from: str | None) -> Iterator[Change]:
        """One change to many papers, in two statements, as a row at a time would hold the screen."""
        groups = self._database.run(
            "SELECT current IS NULL, coalesce(marks.value, ''), json_group_array(current) FROM json_each(?) AS one"
            " LEFT JOIN papers ON number = one.value LEFT JOIN marks ON paper = current AND name = ? GROUP BY 1, 2",
            *(json.dumps(sorted(papers)), name),
        )
        for is_removed, before, members in groups:
            if is_removed:
                raise PaperTuiError(REMOVED)
            applies = (name, before, value) != (READ, ON, BULK) if only_from is None else before == only_from
            if applies and value != before:
                changed = list(dict.fromkeys(json.loads(members)))
                # Later than the change before it even if that came from a machine whose clock is ahead.
                self._database.run(
                    "INSERT INTO marks SELECT value, ?1, ?2, ?3 FROM json_each(?4) WHERE true"
                    f" {_OR_UPDATE} CASE WHEN ?3 >= changed + 1e-3 THEN ?3 ELSE round(changed + 1e-3, 6) END",
                    *(name, value, round(time.time(), 6), json.dumps(changed)),
                )
                yield from _changes(changed, name, before, value)

    def restore(self, paper: int, marks: Iterable[Mark]) -> list[str]:
        """Take in marks from an export. The later change wins, but no note is dropped. Returns those that changed."""
        held, taken = self._of(paper), []
        for mark in marks:
            mine = held.get(mark.name)
            if mine and mark.name == NOTE:
                mark = _joined(mine, mark)
            if not mine or mark.changed > mine.changed or (mark.name == NOTE and mark != mine):
                self._put(paper, mark)
                taken.append(mark.name)
        return taken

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
        self._database.run(f"INSERT INTO marks VALUES (?, ?, ?, ?) {_OR_UPDATE} excluded.changed", paper, *mark)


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
