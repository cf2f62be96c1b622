"""The filter bar above the panes, and the key hints below them."""

from tui_reader.search.hints import hint
from tui_reader.ui.input.actions import ACTIONS
from tui_reader.ui.panes.lines import Line, Piece, Target, clipped, fitted, over, width_of, wrapped
from tui_reader.ui.panes.pane import Pane

# When the line is too short for all the hints, it keeps them in this order.
_NEEDED = ("help", "next", "star", "filter", "back", "quit", "for_you", "update",
           "export", "undo", "later", "interests", "note", "similar")  # fmt: skip
_SENTENCE, _FEW = 3, 20  # words, and papers that happen to have them all
_LONGEST_MESSAGE = 6  # lines
_SAMPLE = "A sample of model-written summaries. For your own: paper-tui FILE, or paper-tui fetch "
_SAMPLE_IN_SHORT = "A sample. Your own: paper-tui FILE, or paper-tui fetch "


class FilterBar(Pane):
    def lines(self, width: int, height: int) -> list[Line]:
        state, key = self.state, self.state.keymap.label
        aside: Line = ()
        if typing := None if state.dialog else state.mode.editor:
            text = typing.line(width - 4)
        elif state.rows.filter:
            text = (Piece(state.rows.filter),)
        else:
            text = (Piece("Filter, by words or a sentence" if not state.library.is_sample else "Filter", "muted"),)
            if state.library.is_sample:
                aside = (Piece(_SAMPLE if width > len(_SAMPLE) + 12 else _SAMPLE_IN_SHORT, "star"),)
        if state.rows.filter and (room := width - 6 - width_of(text)) > 12:
            aside = clipped((Piece(self._advice(), "star"), Piece(" ")), room)
        line = fitted((Piece(f" {key('filter')} ", "accent bold"), *text), width, clipped(aside, width - 10))
        return [over(line, "cursor" if typing else "bar", Target("filter"))]

    def _advice(self) -> str:
        rows = self.state.rows
        if advice := hint(rows.filter):
            return advice
        is_sentence = len(rows.filter.split()) >= _SENTENCE and rows.filter.replace("-", "").replace(" ", "").isalnum()
        if is_sentence and len(rows.numbers) < _FEW and not rows.matches.are_closest and not self.state.mode.editor:
            return f"{self.state.keymap.label('closest')} finds more about this" * bool(rows.numbers)
        return ""


class HintLine(Pane):
    """The keys that matter now, or a message in their place."""

    def message(self, width: int) -> list[Line]:
        lines = wrapped(self.state.message, width - 2, "error" if self.state.alarming else "star")
        return [(Piece(" "), *line) for line in lines[:_LONGEST_MESSAGE]]

    def lines(self, width: int, height: int) -> list[Line]:
        state = self.state
        if state.message:
            return self.message(width)
        if state.mode is not state.browsing:
            hints = [_hint(key, text) for key, text in state.mode.hints]
            while len(hints) > 1 and sum(map(width_of, hints)) > width:
                hints.pop()
            return [sum(hints, ())]
        words = {name: action.hint for name, action in ACTIONS.items() if action.hint and state.keymap.labels(name)}
        is_in_use = {"interests": state.rows.for_you, "update": state.updated is not None}
        words = {name: word for name, word in words.items() if is_in_use.get(name, True)}
        if state.rows.detours or state.rows.filter or state.rows.selection or state.zoomed:
            words = {"back": "back"} | words
        needed = [name for name in _NEEDED if not (name == "for_you" and state.rows.for_you)]
        offered = {name: _hint(state.keymap.label(name), word, Target(name)) for name, word in words.items()}
        while len(offered) > 1 and sum(map(width_of, offered.values())) > width + 1:
            del offered[max(offered, key=lambda name: (*needed, name).index(name))]
        return [sum(offered.values(), ())]


def _hint(key: str, text: str, action: Target | None = None) -> Line:
    return Piece(f" {key}", "accent bold", action), Piece(f" {text} ", "muted", action)
