"""The marks that the user makes on the screen, and the way back from each."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from tui_reader.errors import PaperTuiError
from tui_reader.paper import BULK, LATER, OFF, ON, READ, STARRED, Paper
from tui_reader.store.marks import REMOVED, Change, changes_for
from tui_reader.text.wording import count
from tui_reader.triage.rows import Rows

_RECENT = 50


class Step(NamedTuple):
    what: str  # "starring", to follow "Undid"
    changes: list[Change]  # that take it back
    paper: int
    list_name: str
    revision: str  # of the library at the time


class Marking:
    """Each method commits before it returns, and returns what to tell the user, if anything."""

    def __init__(self, rows: Rows, changed: Callable[[], None]) -> None:
        self._rows, self._library, self._changed = rows, rows.library, changed
        self._undo: list[Step] = []
        self._redo: list[Step] = []
        self._verdicts: dict[int, bool] | None = None

    def star(self, paper: Paper) -> None:
        self._toggle(paper, STARRED, "unstarring" if paper.starred else "starring")

    def read(self, paper: Paper) -> None:
        self._toggle(paper, READ, "marking as unread" if paper.read else "marking as read")

    def read_and_advance(self, paper: Paper) -> str:
        changes = [Change(paper.number, READ, ON)]
        if self._rows.view == "later":  # this is that later time
            changes.append(Change(paper.number, LATER, OFF))
        self._do("marking as read", paper, changes)
        if self._rows.view == "later" and self._rows.cursor + 1 < len(self._rows.numbers):
            self._rows.move_to(self._rows.cursor + 1)
            return ""
        return self._advance()

    def later(self, paper: Paper) -> str:
        self._do("leaving for later", paper, [Change(paper.number, LATER, ON)])
        return self._advance()

    def unread_shown(self) -> list[int]:
        read = self._library.held(READ)
        return [number for number in self._rows.numbers if number not in read]

    def read_all(self, paper: Paper, numbers: Sequence[int]) -> str:
        what = f"{count(len(numbers), 'paper')} as read"
        self._do(f"marking {what}", paper, [Change(number, READ, BULK) for number in numbers])
        return f"Marked {what}."

    def set_tags(self, paper: Paper, tags: Iterable[str]) -> None:
        old, new = set(paper.tags), set(tags)
        self._do("tagging", paper, changes_for([self._now(paper).number], tag=new - old, untag=old - new))

    def note_keeper(self, paper: Paper) -> Callable[[str], None]:
        """Saves a note each time that it is called, as the note is typed. One undo takes back all of it.

        Whatever a merge or another process adds to the note meanwhile is kept below it.
        """
        typed, written, added = paper.note, paper.note, ""
        back: list[Change] = []

        def keep(text: str) -> None:
            nonlocal typed, written, added, back
            if (now := self._now(paper)).note != written:
                added = f"\n\n{now.note}\n\n".replace(f"\n\n{typed}\n\n", "\n\n", 1).strip()
                back = []
            [change] = changes_for([now.number], note=f"{text.strip()}\n\n{added}")
            if back:
                self._apply([change])
                back[0] = back[0]._replace(only_from=change.value)  # the very list that the step holds
            else:
                back = self._do("the note", now, [change])
            typed, written = text.strip(), change.value

        return keep

    def undo(self) -> str:
        return self._turn(self._undo, self._redo, "Undid") if self._undo else "Nothing to undo."

    def redo(self) -> str:
        return self._turn(self._redo, self._undo, "Redid") if self._redo else "Nothing to redo."

    def recent_yield(self) -> tuple[int, int]:
        """The stars among the papers of this list that were judged last, and how many papers that is."""
        if self._verdicts is None:
            self._verdicts = dict(self._library.marks.verdicts())
        verdicts, whole = self._verdicts, self._rows.whole
        recent = list(islice((verdicts[paper] for paper in reversed(verdicts) if paper in whole.members), _RECENT))
        return sum(recent), len(recent)

    def counts(self) -> tuple[int, int]:
        """How many papers of this list are read, and how many starred."""
        return self._library.counts(self._rows.whole.members)

    def catch_up(self) -> None:
        self._verdicts = None

    def _now(self, paper: Paper) -> Paper:
        """The paper as it is stored, which may have changed while a dialog was open."""
        number = self._library.shelf.with_id(paper.id)
        for found in self._library.papers([number] if number else []):
            return found
        raise PaperTuiError(REMOVED)

    def _toggle(self, paper: Paper, name: str, what: str) -> None:
        self._do(what, paper, [Change(paper.number, name, OFF if paper.mark(name) else ON)])

    def _do(self, what: str, paper: Paper, changes: list[Change]) -> list[Change]:
        if back := self._apply(changes):
            self._undo.append(Step(what, back, paper.number, self._rows.list_name, self._library.shelf.revision()))
            self._redo.clear()
        self._rows.move_to(self._rows.cursor)
        return back

    def _apply(self, changes: list[Change]) -> list[Change]:
        back = self._library.mark(changes)
        papers = [change.paper for change in changes]
        self._rows.forget(papers)
        if any(change.name in (READ, STARRED, LATER) for change in changes):
            self._note_verdicts(papers)
            self._changed()
        return back

    def _note_verdicts(self, papers: list[int]) -> None:
        """One paper is cheaper to look up than all of them are to read again."""
        if self._verdicts is None or len(set(papers)) != 1:
            self._verdicts = None
        else:
            self._verdicts.pop(papers[0], None)
            self._verdicts.update(self._library.marks.verdicts(papers[0]))

    def _turn(self, source: list[Step], target: list[Step], verb: str) -> str:
        """Leaves alone what a merge or another process has changed since the step."""
        step, shelf = source[-1], self._library.shelf
        unsettled = shelf.unsettled_since(step.revision)
        changes = [change for change in step.changes if unsettled is not None and change.paper not in unsettled]
        back = self._apply(changes)
        source.pop()
        if unsettled is not None and (paper := shelf.current(step.paper)):
            self._rows.reveal(paper, step.list_name)
        if not back:
            return f"Passed over {step.what}: that has changed since."
        target.append(step._replace(changes=back))
        return f"{verb} {step.what}."

    def _advance(self) -> str:
        if self._rows.advance():
            return ""
        unread = self.unread_shown()
        later = len(self._library.held(LATER).intersection(unread))
        kinds = {"unread above": len(unread) - later, "for later": later}
        if left := [f"{number:,} {kind}" for kind, number in kinds.items() if number]:
            return f"That was the last. Left: {' and '.join(left)}."
        elsewhere = len(self._rows.whole.members - self._library.held(READ))
        if elsewhere:
            return f"That was the last of these. The list has {elsewhere:,} more unread."
        return "That was the last: the whole list is read."
