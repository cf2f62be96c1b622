"""A cursor and a selection in a run of papers, which stay with their papers when the run changes under them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

_NEAR = 100  # rows on either side of the cursor


class Cursor:
    def __init__(self) -> None:
        self.numbers: Sequence[int] = ()
        self.cursor = 0
        self.reached = 0  # rows from the top that the user has been to, which a change that they did not ask for keeps
        self._anchor: int | range | None = None  # the selection, or the row from which it runs to the cursor

    @property
    def current(self) -> int | None:
        return self.numbers[self.cursor] if self.numbers else None

    @property
    def selection(self) -> range:
        if isinstance(self._anchor, int):
            return range(min(self._anchor, self.cursor), max(self._anchor, self.cursor) + 1)
        return self._anchor or range(0)

    @property
    def selected(self) -> Sequence[int]:
        return self.numbers[self.selection.start : self.selection.stop]

    def move_to(self, row: int) -> None:
        self.cursor = max(0, min(row, len(self.numbers) - 1))
        self.reached = max(self.cursor + 1, self.reached)

    def go_to(self, number: int) -> bool:
        """If the paper has a row. That is sought near the cursor first, which spares fetching all of the hits."""
        start = max(0, self.cursor - _NEAR)
        with suppress(ValueError):
            near = self.numbers[start : start + 2 * _NEAR]
            self.move_to(start + near.index(number) if number in near else self.numbers.index(number))
            return True
        return False

    def select(self, *, everything: bool) -> None:
        if self.numbers:
            self._anchor = range(len(self.numbers)) if everything else self.cursor

    def deselect(self) -> None:
        self._anchor = None

    def _begin(self, numbers: Sequence[int]) -> None:
        self.numbers, self.cursor, self.reached, self._anchor = numbers, 0, 0, None

    def _replace(
        self, numbers: Sequence[int], now: Callable[[int], int | None], places: Mapping[int, int] | None
    ) -> None:
        """Take new rows, but keep those reached or selected: first, or else where `places` has them.

        `now` says what a paper has become, or None if it has gone. The next paper then takes its place under the
        cursor. A selection ends if other papers have come into it.
        """
        old = [now(number) for number in self.numbers[: max(self.reached, self.selection.stop)]]
        if not (kept := list(dict.fromkeys(filter(None, old)))):
            self._begin(numbers)
            return
        selected = list(dict.fromkeys(filter(None, old[self.selection.start : self.selection.stop])))
        current, last = (
            next(filter(None, old[self.cursor :]), None),
            next(filter(None, old[: self.reached][::-1]), None),
        )
        anchor, runs_down = self._anchor, self.selection.start == self._anchor
        if numbers[: len(kept)] != kept:  # else a ranked search is spared fetching all its hits
            numbers = list(dict.fromkeys((*kept, *numbers)))
            numbers = sorted(numbers, key=places.__getitem__) if places else numbers
        self._begin(numbers)
        if last and self.go_to(last) and not current:
            self.move_to(self.cursor + 1)
        elif current:
            self.go_to(current)
        if selected and numbers[(start := numbers.index(selected[0])) : start + len(selected)] == selected:
            span = range(start, start + len(selected))
            self._anchor = span if isinstance(anchor, range) else span[0 if runs_down else -1]
