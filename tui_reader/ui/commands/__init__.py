"""What each action does: a function of its name, which may return what to tell the user."""

from collections.abc import Callable

from tui_reader.paper import Paper
from tui_reader.ui.state import State


def on_paper(command: Callable[[State, Paper], str | None]) -> Callable[[State], str | None]:
    """For an action on the paper under the cursor, which does nothing where there is none."""
    return lambda state: command(state, paper) if (paper := state.rows.paper) else None
