"""The actions on the program itself."""

from functools import partial

from tui_reader.ui.state import State


def theme(state: State) -> None:
    from tui_reader.ui.dialogs import pickers

    state.enter(pickers.themes(state.window.theme_name, state.window.use_theme))


def palette(state: State) -> None:
    from tui_reader.ui.dialogs import pickers

    state.enter(pickers.palette(state))


def help(state: State) -> None:
    from tui_reader.ui.dialogs.help import help_lines
    from tui_reader.ui.dialogs.kinds import Page

    state.enter(Page("Help", partial(help_lines, state.keymap), width=92))


def suspend(state: State) -> None:
    state.window.action_suspend_process()


def quit(state: State) -> None:
    if state.transfers.busy:
        from tui_reader.ui.dialogs.kinds import Confirm

        state.enter(Confirm("Quit", "An import or export is not finished. Give it up?", state.window.exit))
    else:
        state.window.exit()
