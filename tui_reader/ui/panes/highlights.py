"""The spans that both the list and the detail pane pick out."""

from tui_reader.search.highlight import spans
from tui_reader.ui.panes.lines import Span
from tui_reader.ui.state import State


def highlights(state: State, text: str, field: str = "") -> list[Span]:
    sought = (
        ("watch", state.library.queries.watched() if state.config.watch else []),
        ("match", state.rows.found.sought),
    )
    return [(start, end, style) for style, terms in sought for start, end in spans(terms, text, field)]
