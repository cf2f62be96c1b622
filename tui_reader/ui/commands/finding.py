"""Choosing which papers are shown, and in which order."""

from tui_reader.paper import Paper
from tui_reader.search import query as search
from tui_reader.search.parser import parse
from tui_reader.ui.commands import on_paper
from tui_reader.ui.input.modes import Filtering
from tui_reader.ui.state import State


def filter(state: State) -> None:
    state.enter(Filtering(state, state.rows.filter))


def back(state: State) -> None:
    if state.zoomed and not state.rows.selection:
        state.zoomed = False
    else:
        state.rows.back()


def for_you(state: State) -> None:
    if state.rows.for_you:
        state.rows.set_sort("relevance")
    elif state.library.suggestions.has_taste():
        state.rows.set_sort("suggested")
    else:
        state.run("interests")


def closest(state: State) -> str:
    """For when a few papers happen to have all the words of a sentence."""
    if not (query := search.closest(parse(state.rows.filter))):
        return f"Type a sentence in the filter first, with {state.keymap.label('filter')}."
    words = search.subject(query).replace('"', " ")
    state.rows.set_filter(f'about:"{words}"')
    return ""


@on_paper
def similar(state: State, paper: Paper) -> None:
    state.suggestions.similar(paper)


def topics(state: State) -> None:
    from tui_reader.ui.dialogs import pickers

    state.enter(pickers.topics(state))


def view(state: State) -> None:
    state.rows.next_view()


def sort(state: State) -> None:
    state.rows.next_sort()


def lists(state: State) -> None:
    from tui_reader.ui.dialogs import pickers

    state.enter(pickers.lists(state))
