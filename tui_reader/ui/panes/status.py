"""The status line."""

import time
from collections.abc import Iterator
from math import inf

from tui_reader.library.sorts import SORTS
from tui_reader.suggest.yields import recent_yield
from tui_reader.text.wording import EVERYTHING, ago, meter
from tui_reader.ui.panes.lines import Line, Piece, Target, clipped, fitted, over, width_of
from tui_reader.ui.panes.pane import Pane

# A piece, after how readily it is dropped: never at 0, and None for a name, which is cut instead.
_Item = tuple[int | None, Piece]
_READING = 2  # the place in that order of how the filter was read, which is cut to the room that is left
_OLD = 30 * 3600  # seconds since an update; a morning's may come a little later than the day before's
_JUDGED = 10  # papers, from which the yield is of interest outside "for you"


class StatusLine(Pane):
    def lines(self, width: int, height: int) -> list[Line]:
        """When there is too little room, the least needed items go, and the names are cut."""
        items = [*self._shown(), *self._reading(), *self._progress(), *self._work()]

        def joined(name_room: int, reading_room: int = width) -> Line:
            rooms = {None: name_room, _READING: reading_room}
            shown = [clipped((piece,), rooms.get(need, width)) for need, piece in items]
            return tuple(piece for n, item in enumerate(shown) for piece in (Piece(" · " if n else " ", "rule"), *item))

        while not (line := next((line for line in map(joined, (60, 40, 24, 16)) if width_of(line) <= width), None)):
            worst = max(items, key=lambda item: item[0] or 0)
            if not worst[0] or (worst[0] == _READING and width_of(joined(16, 12)) <= width):
                line = joined(16, width - width_of(joined(16, 0))) if worst[0] else joined(8)
                break
            items.remove(worst)
        return [over(fitted(line, width), "bar")]

    def _shown(self) -> Iterator[_Item]:
        state, rows = self.state, self.state.rows
        name = "Sample" if state.library.is_sample else rows.list_name or EVERYTHING
        yield None, Piece(name, "bold", Target("lists"))
        if rows.detours:
            yield None, Piece(rows.detours[-1].label, "accent bold", Target("back"))
        yield 0, Piece(f"{len(rows.numbers):,} of {len(rows.whole.numbers):,}")
        if rows.matches.are_closest and rows.numbers:
            yield 0, Piece("closest", "star bold")
        if rows.selection:
            yield 0, Piece(f"{len(rows.selection):,} selected", "accent bold", Target("back"))
        if rows.view != "all":
            yield 0, Piece(f"{rows.view} only", "accent", Target("view"))

    def _reading(self) -> Iterator[_Item]:
        found = self.state.rows.found
        notes = [f"not understood: {' '.join(found.unknown)}"] * bool(found.unknown)
        notes += (f"{typed} → {meant}" for typed, meant in found.corrections.items())
        notes += (f"{typed} = {' / '.join(names[:2])}" for typed, names in found.understood.items())
        if notes:
            yield _READING, Piece(", ".join(notes), "star")

    def _progress(self) -> Iterator[_Item]:
        state, rows = self.state, self.state.rows
        read, starred = state.marking.counts()
        yield 5, Piece(f"{read:,} read", "muted")
        yield 4, Piece(f"{starred:,} starred", "muted")
        if not ((rows.matches.are_closest and rows.order == "relevance") or (rows.detours and rows.order == "list")):
            order = SORTS[rows.order].label
            yield 0 if rows.for_you else 6, Piece(order, "accent" if rows.for_you else "muted", Target("sort"))
        yield from self._yield()

    def _yield(self) -> Iterator[_Item]:
        """In "for you", that of the current paper's interest, and which others have run dry."""
        rows, standings = self.state.rows, self.state.suggestions.standings
        if not (rows.for_you and standings):
            recent = recent_yield(self.state.marking.recent())
            if recent.judged >= (1 if rows.for_you else _JUDGED):
                is_dry = recent.is_dry and rows.for_you
                yield 3 if rows.for_you else 7, Piece(str(recent), "star" if is_dry else "muted")
            return
        if dry := [name for name, standing in standings.items() if standing.recent.is_dry]:
            names = "all interests" if len(dry) == len(standings) > 1 else ", ".join(dry)
            yield 3 if rows.filter else None, Piece(f"run dry: {names}", "star", Target("interests"))
        current = standings.get(rows.offered.get(rows.current or 0, ""))
        if current and current.recent.judged and not current.recent.is_dry:
            yield 3, Piece(f"{current.name}: {current.recent}", "muted", Target("interests"))

    def _work(self) -> Iterator[_Item]:
        state, rows = self.state, self.state.rows
        if state.marking.is_saving:
            yield 0, Piece("saving…", "good")
        for jobs in (state.transfers, state.suggestions.jobs):
            is_awaited = jobs is state.transfers or rows.are_awaited or rows.found.pending
            if jobs.progress:
                task, done, total = jobs.progress
                need = 1 if is_awaited or rows.detours or state.dialog else 8
                yield need, Piece(f"{task} {meter(done / total, 8)}" if total else f"{task}…", "good")
            elif jobs.busy and is_awaited:
                yield 1 if jobs is state.transfers else 3, Piece("working…", "good")
        if state.updated is not None and (age := time.time() - state.updated) > _OLD and not state.transfers.busy:
            when = "not updated yet" if age == inf else f"updated {ago(age)}"
            yield 3, Piece(f"{when} ({state.keymap.label('update')})", "star", Target("update"))
