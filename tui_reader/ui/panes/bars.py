"""The filter bar above the panes, and the status line and key hints below them."""

from collections.abc import Iterator

from tui_reader.library.sorts import SORTS
from tui_reader.text.wording import count, meter
from tui_reader.ui.dialogs.pickers import EVERYTHING
from tui_reader.ui.input.actions import ACTIONS
from tui_reader.ui.panes.lines import Line, Piece, clipped, fitted, over, width_of, wrapped
from tui_reader.ui.panes.pane import Pane

_TYPING_HINTS = (("Enter", "to the list"), ("↑↓", "move"), ("Esc", "clear"), ('"a b"', "phrase"), ("-x", "without"),
                 ("OR", "either"), ("author: year: is: tag:", "fields"))  # fmt: skip
# When the line is too short for all the hints, it keeps them in this order.
_NEEDED = ("help", "next", "star", "filter", "back", "quit", "for_you", "export", "undo", "later", "note", "similar")
_LONGEST_MESSAGE = 6  # lines
_SAMPLE = "A sample of model-written summaries. For your own: paper-tui FILE, or paper-tui fetch "
_SAMPLE_IN_SHORT = "A sample. Your own: paper-tui FILE, or paper-tui fetch "


class FilterBar(Pane):
    def lines(self, width: int, height: int) -> list[Line]:
        state, key = self.state, self.state.keymap.label
        aside: Line = ()
        if state.typing:
            text = state.typing.line(width - 4)
        elif state.rows.filter:
            text = (Piece(state.rows.filter),)
        else:
            text = (Piece("Filter", "muted"),)
            if state.library.is_sample:
                aside = (Piece(_SAMPLE if width > len(_SAMPLE) + 12 else _SAMPLE_IN_SHORT, "star"),)
        line = fitted((Piece(f" {key('filter')} ", "accent bold"), *text), width, clipped(aside, width - 10))
        return [over(line, "cursor" if state.typing else "bar", "filter")]

    def clicked(self, target: object) -> None:
        if not self.state.dialog:
            self.commands.filter()


class StatusLine(Pane):
    def lines(self, width: int, height: int) -> list[Line]:
        """When there is too little room, the least needed parts go, and the names are cut."""
        parts = list(self._parts())

        def fits(name_room: int) -> Line | None:
            shown = [clipped((piece,), name_room) if need is None else (piece,) for need, piece in parts]
            line = tuple(piece for n, part in enumerate(shown) for piece in (Piece(" · " if n else " ", "rule"), *part))
            return line if width_of(line) <= width or not name_room else None

        while not (line := next(filter(None, map(fits, (60, 40, 24, 16))), None)) and any(need for need, _ in parts):
            parts.remove(max(parts, key=lambda part: part[0] or 0))
        return [over(fitted(line or fits(8) or fits(0) or (), width), "bar")]

    def clicked(self, target: object) -> None:
        if not self.state.dialog:
            self.state.typing = None
            self.commands.run(str(target))

    def _parts(self) -> Iterator[tuple[int | None, Piece]]:
        """Each with how readily it is dropped: never at 0, and None for a name, which is cut instead."""
        state, rows = self.state, self.state.rows
        yield None, Piece("Sample" if state.library.is_sample else rows.list_name or EVERYTHING, "bold", "lists")
        if rows.detours:
            yield None, Piece(rows.detours[-1].label, "accent bold", "back")
        yield 0, Piece(f"{len(rows.numbers):,} of {len(rows.whole.numbers):,}")
        if rows.view != "all":
            yield 0, Piece(f"{rows.view} only", "accent", "view")
        for typed, meant in rows.found.corrections.items():
            yield 2, Piece(f"{typed} → {meant}", "star")
        read, starred = state.marking.counts()
        yield 4, Piece(f"{read:,} read", "muted")
        yield 4, Piece(f"{starred:,} starred", "muted")
        order = "closest first" if rows.detours and rows.order == "list" else SORTS[rows.order].label
        yield 0 if rows.for_you else 5, Piece(order, "accent" if rows.for_you else "muted", "sort")
        stars, judged = state.marking.recent_yield()
        if judged >= (1 if rows.for_you else 10):
            yield 3 if rows.for_you else 6, Piece(f"{count(stars, 'star')} in the last {judged}", "muted")
        for background in (state.transfers, state.suggestions.jobs):
            if background.progress:
                task, done, total = background.progress
                is_awaited = background is state.transfers or rows.for_you or rows.detours or state.dialog
                yield 1 if is_awaited else 7, Piece(f"{task} {meter(done / total, 8)}" if total else f"{task}…", "good")
            elif background.busy and (background is state.transfers or (rows.for_you and not rows.is_ranked)):
                yield 1, Piece("working…", "good")


class HintLine(Pane):
    """The keys that matter now, or a message in their place."""

    def message(self, width: int) -> list[Line]:
        lines = wrapped(self.state.message, width - 2, "error" if self.state.alarming else "star")
        return [(Piece(" "), *line) for line in lines[:_LONGEST_MESSAGE]]

    def lines(self, width: int, height: int) -> list[Line]:
        state = self.state
        if state.message:
            return self.message(width)
        if state.dialog or state.typing:
            hints = [_hint(key, text) for key, text in (state.dialog.hints if state.dialog else _TYPING_HINTS)]
            while len(hints) > 1 and sum(map(width_of, hints)) > width:
                hints.pop()
            return [sum(hints, ())]
        words = {name: action.hint for name, action in ACTIONS.items() if action.hint and state.keymap.labels(name)}
        if state.rows.detours or state.rows.filter:
            words = {"back": "back"} | words
        offered = {name: _hint(state.keymap.label(name), word, name) for name, word in words.items()}
        while len(offered) > 1 and sum(map(width_of, offered.values())) > width + 1:
            del offered[max(offered, key=lambda name: (*_NEEDED, name).index(name))]
        return [sum(offered.values(), ())]

    def clicked(self, target: object) -> None:
        self.commands.run(str(target))


def _hint(key: str, text: str, action: str | None = None) -> Line:
    return Piece(f" {key}", "accent bold", action), Piece(f" {text} ", "muted", action)
