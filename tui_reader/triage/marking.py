"""The marks that the user makes on the screen, on the current paper or on all that is selected."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice

from tui_reader.errors import PaperTuiError
from tui_reader.flags import ASIDE, FLAGS
from tui_reader.paper import BULK, INTEREST, OFF, ON, READ, STARRED, TAG, Paper
from tui_reader.store.marks import REMOVED, Change, changes_for
from tui_reader.text.wording import count
from tui_reader.triage.jobs import Jobs
from tui_reader.triage.rows import Rows
from tui_reader.triage.saving import Saving
from tui_reader.triage.undo import Turn, Undo

_RECENT = 200  # verdicts; enough to tell the yield before a drought
_VERDICTS = {INTEREST, *(flag.mark for flag in FLAGS.values())}  # the marks that suggestions follow


class Marking:
    """Each method returns what to tell the user, if anything. No mark shows before it is on disk."""

    def __init__(self, rows: Rows, changed: Callable[[], None], jobs: Jobs | None = None) -> None:
        self.rows, self.library, self._changed = rows, rows.library, changed
        self._saving = Saving(rows.library, self.saved, jobs)
        self.steps = Undo(rows)
        self.undo, self.redo = self.steps.undo, self.steps.redo
        self._verdicts: dict[int, bool] | None = None

    @property
    def is_saving(self) -> bool:
        return self._saving.busy

    def star(self, paper: Paper) -> str:
        if self._all_have(paper, STARRED):
            return self._set("unstarring", paper, {STARRED: OFF})
        return self._set("starring", paper, {STARRED: ON} | self._credit(paper))

    def read(self, paper: Paper) -> str:
        if self._all_have(paper, READ):
            return self._set("marking{} as unread", paper, {READ: OFF})
        return self._set("marking{} as read", paper, self._reading(paper))

    def read_and_advance(self, paper: Paper) -> str:
        rows, values = self.rows, self._reading(paper)
        if flag := ASIDE.get(rows.view):  # this is that later time
            values[flag.mark] = OFF
        said = self._set("marking{} as read", paper, values, to_its_end=True)
        if flag and rows.cursor + 1 < len(rows.numbers):
            rows.move_to(rows.cursor + 1)
            return said
        return self._advance() or said

    def set_aside(self, paper: Paper, name: str) -> str:
        said = self._set(f"leaving{{}} for {name}", paper, {ASIDE[name].mark: ON}, to_its_end=True)
        return self._advance() or said

    def unread_shown(self) -> list[int]:
        read = self.library.held(READ)
        return [number for number in self.rows.numbers if number not in read]

    def to_read(self) -> list[int]:
        """The unread among the selected papers, or else among all shown but those that are set aside."""
        rows, read = self.rows, self.library.held(READ)
        if rows.selection or rows.view in ASIDE:
            return [number for number in rows.selected or rows.numbers if number not in read]
        aside = self.library.set_aside()
        return [number for number in self.unread_shown() if number not in aside]

    def read_all(self, paper: Paper, numbers: Sequence[int]) -> str:
        what = f"{count(len(numbers), 'paper')} as read"
        self.rows.deselect()
        return self._do(f"marking {what}", paper, numbers, {READ: BULK}, f"Marked {what}.")

    def tagger(self, paper: Paper) -> tuple[list[str], Callable[[Iterable[str]], str]]:
        """The tags that all the papers to mark have, and a function that puts others in their place."""
        old = [tag for tag in self.library.tags() if self._all_have(paper, TAG + tag)]
        was_selected = bool(self.rows.selection)

        def set_tags(tags: Iterable[str]) -> str:
            if was_selected and not self.rows.selection:
                raise PaperTuiError("Nothing was saved: the selected papers have changed. Select them again.")
            changes = changes_for([0], tag=(new := set(tags)).difference(old), untag=set(old) - new)
            return self._set("tagging", self._now(paper), {change.name: change.value for change in changes})

        return old, set_tags

    def move_to_interest(self, paper: Paper, name: str) -> str:
        return self._set("moving{} to another interest", self._now(paper), {INTEREST: name})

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
            reverse = self._saving.write([change])
            if back:
                back[0] = back[0]._replace(only_from=change.value)  # the very list that the step holds
            elif turn := self._saving.way_back(back := reverse):
                self.steps.push("the note", turn, now.id)
            typed, written = text.strip(), change.value

        self.rows.move_to(self.rows.cursor)
        return keep

    def recent(self) -> list[bool]:
        """For the papers of this list that were judged last, oldest first, whether each was starred."""
        if self._verdicts is None:
            self._verdicts = dict(self.library.marks.verdicts())
        verdicts, whole = self._verdicts, self.rows.whole
        return list(islice((verdicts[paper] for paper in reversed(verdicts) if paper in whole.members), _RECENT))[::-1]

    def counts(self) -> tuple[int, int]:
        """How many papers of this list are read, and how many starred."""
        return self.library.counts(self.rows.whole.members)

    def catch_up(self) -> None:
        self._verdicts = None

    def _now(self, paper: Paper) -> Paper:
        """The paper as it is stored, which may have changed while a dialog was open."""
        number = self.library.shelf.with_id(paper.id)
        for found in self.library.papers([number] if number else []):
            return found
        raise PaperTuiError(REMOVED)

    def _all_have(self, paper: Paper, name: str) -> bool:
        if selected := self.rows.selected:
            return self.library.held(name).issuperset(selected)
        return bool(paper.mark(name))

    def _reading(self, paper: Paper) -> dict[str, str]:
        return {READ: BULK} if self.rows.selection else {READ: ON} | self._credit(paper)

    def _credit(self, paper: Paper) -> dict[str, str]:
        """A verdict counts for the interest under which the paper was offered."""
        name = (
            not self.rows.selection
            and not paper.mark(INTEREST)
            and self.rows.for_you
            and self.rows.offered.get(paper.number)
        )
        return {INTEREST: name} if name else {}

    def _set(self, what: str, paper: Paper, values: Mapping[str, str], *, to_its_end: bool = False) -> str:
        """`what` says where the number of selected papers goes with {}, unless that is at its end."""
        rows, what = self.rows, what if "{}" in what else what + "{}"
        if not (selection := rows.selection):
            return self._do(what.format(""), paper, [paper.number], values)
        what = what.format(f" {count(len(selection), 'paper')}")
        said = self._do(what, paper, rows.selected, values, f"Done {what}.")
        rows.deselect()
        rows.move_to(selection[-1] if to_its_end else rows.cursor)
        return said

    def _do(self, what: str, paper: Paper, numbers: Sequence[int], values: Mapping[str, str], said: str = "") -> str:
        def finish(turn: Turn | None) -> str:
            if turn:
                self.steps.push(what, turn, paper.id)
            return said

        self.rows.move_to(self.rows.cursor)
        return self._saving.set(numbers, values, finish)

    def saved(self, changes: Sequence[Change] | None) -> None:
        """These changes are on disk, or others that are not known one by one."""
        if changes is None:
            self.library.refresh(wait=False)
            self.rows.loaded.forget()
        else:
            self.rows.loaded.forget(papers := {change.paper for change in changes})
            if _VERDICTS.isdisjoint(change.name for change in changes):
                return
        if changes and self._verdicts is not None and len(papers) == 1:  # cheaper than reading them all again
            self._verdicts.pop(changes[0].paper, None)
            self._verdicts.update(self.library.marks.verdicts(changes[0].paper))
        else:
            self._verdicts = None
        self._changed()

    def _advance(self) -> str:
        if self.rows.advance() or self.is_saving:
            return ""
        unread = self.unread_shown()
        aside = {f"for {name}": len(self.library.held(flag.mark).intersection(unread)) for name, flag in ASIDE.items()}
        kinds = {"unread above": len(set(unread) - self.library.set_aside())} | aside
        if left := [f"{number:,} {kind}" for kind, number in kinds.items() if number]:
            return f"That was the last. Left: {' and '.join(left)}."
        elsewhere = len(self.rows.whole.members - self.library.held(READ))
        if elsewhere:
            return f"That was the last of these. The list has {elsewhere:,} more unread."
        return "That was the last: the whole list is read."
