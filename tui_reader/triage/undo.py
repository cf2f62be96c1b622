"""The way back from each thing done on the screen, and forward again."""

from collections.abc import Callable
from typing import NamedTuple

from tui_reader.triage.rows import Rows

# Takes something back, now or in the background. It then calls its argument with the turn that would do it again, or
# with None if there was nothing left to take back. Both return what to tell the user.
Turn = Callable[["Finish"], str]
Finish = Callable[[Turn | None], str]


class _Step(NamedTuple):
    what: str  # "starring", to follow "Undid"
    turn: Turn
    paper: str  # the id of the one that was under the cursor
    list_name: str


class Undo:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._done: list[_Step] = []
        self._undone: list[_Step] = []

    def push(self, what: str, turn: Turn, paper: str) -> None:
        self._done.append(_Step(what, turn, paper, self._rows.list_name))
        self._undone.clear()

    def undo(self) -> str:
        return self._turn(self._done, self._undone, "Undid") if self._done else "Nothing to undo."

    def redo(self) -> str:
        return self._turn(self._undone, self._done, "Redid") if self._undone else "Nothing to redo."

    def _turn(self, source: list[_Step], target: list[_Step], verb: str) -> str:
        """A step that fails stays, for another try."""
        step, rows = source[-1], self._rows

        def finish(reverse: Turn | None) -> str:
            source.pop()
            if paper := rows.library.shelf.with_id(step.paper):
                rows.reveal(paper, step.list_name)
            if not reverse:
                return f"Passed over {step.what}: that has changed since."
            target.append(step._replace(turn=reverse))
            return f"{verb} {step.what}."

        return step.turn(finish)
