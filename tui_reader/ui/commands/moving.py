"""Moving, selecting and scrolling, none of which marks anything."""

from tui_reader.ui.state import State


def down(state: State) -> None:
    state.rows.move_to(state.rows.cursor + 1)


def up(state: State) -> None:
    state.rows.move_to(state.rows.cursor - 1)


def first(state: State) -> None:
    state.rows.move_to(0)


def last(state: State) -> None:
    state.rows.move_to(len(state.rows.numbers))


def page_down(state: State) -> None:
    state.rows.move_to(state.rows.cursor + state.window.page)


def page_up(state: State) -> None:
    state.rows.move_to(state.rows.cursor - state.window.page)


def scroll_down(state: State) -> None:
    state.window.scroll_abstract(1, by_page=True)


def scroll_up(state: State) -> None:
    state.window.scroll_abstract(-1, by_page=True)


def zoom(state: State) -> None:
    state.zoomed = not state.zoomed


def select(state: State) -> None:
    state.rows.deselect() if state.rows.selection else state.rows.select(everything=False)


def select_all(state: State) -> None:
    rows = state.rows
    rows.deselect() if len(rows.selection) == len(rows.numbers) else rows.select(everything=True)
