"""The choices that the pickers offer."""

from collections.abc import Callable, Collection
from functools import partial

from tui_reader.library import OpenLibrary
from tui_reader.suggest import Topic
from tui_reader.text.wording import EVERYTHING, meter
from tui_reader.ui.dialogs.kinds import Choice, Picker
from tui_reader.ui.input.actions import ACTIONS
from tui_reader.ui.panes.colours import THEMES
from tui_reader.ui.panes.lines import Line, Piece
from tui_reader.ui.state import State


def lists(state: State) -> Picker:
    library, names = state.library, ["", *state.library.lists.names()]
    choices = [
        Choice(
            name or EVERYTHING, partial(state.rows.open, name), _progress(library, library.queries.scope(name).numbers)
        )
        for name in names
    ]
    state.rows.remember()
    return Picker("Lists", choices, start=names.index(state.rows.list_name) if state.rows.list_name in names else 0)


def topics(state: State) -> Picker:
    picker, rows = Picker("Topics", [], empty="Grouping the papers…", width=96), state.rows

    def narrow(topic: Topic) -> None:
        rows.narrow_to_topic(topic.name, topic.numbers)

    def fill(found: list[Topic]) -> None:
        picker.choices = [Choice(t.name, partial(narrow, t), _progress(state.library, t.numbers)) for t in found]
        picker.empty = "No topics were found."
        picker.cursor = next((n for n, t in enumerate(found) if any(d.label == t.name for d in rows.detours)), 0)

    state.suggestions.topics(fill)
    return picker


def themes(current: str, use: Callable[[str], None]) -> Picker:
    choices = [
        Choice(name, partial(use, name), (Piece("dark" if theme.dark else "light", "muted"),))
        for name, theme in THEMES.items()
    ]
    return Picker("Themes", choices, start=list(THEMES).index(current), width=48)


def palette(state: State) -> Picker:
    """Actions that have no key come first, as this is the only way to them."""
    labels = state.keymap.labels
    choices = [
        Choice(action.help, partial(state.run, name), (Piece(" ".join(labels(name)), "accent"),), action.needs)
        for name, action in ACTIONS.items()
        if name != "palette"
    ]
    return Picker("Commands", sorted(choices, key=lambda choice: bool(choice.detail[0].text)), width=60)


def _progress(library: OpenLibrary, papers: Collection[int]) -> Line:
    read, starred = library.counts(set(papers))
    return (
        Piece(f"{len(papers):6,}  ", "muted"),
        Piece(meter(read / max(len(papers), 1), 10), "good"),
        Piece(f"{starred:4,} ★", "star" if starred else "rule"),
    )
