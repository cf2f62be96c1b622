"""Bringing papers in, which another process does."""

from functools import partial

from tui_reader.library import OpenLibrary
from tui_reader.ui.dialogs import paths
from tui_reader.ui.dialogs.kinds import Confirm, Page, Prompt
from tui_reader.ui.input.editor import Editor
from tui_reader.ui.state import State


def fetch(state: State) -> None:
    advice = "A venue and a year, such as neurips 2026 or cvpr 2025, or arxiv cs.LG."
    state.enter(Prompt("Fetch", Editor(), lambda text: _bring(state, "fetch", text.split()), advice=advice))


def import_file(state: State, dropped: str = "") -> None:
    def accept(text: str) -> None:
        state.retry = text
        _bring(state, "read", paths.places(text))

    advice = "The path of a file or folder, or a URL."
    state.enter(Prompt("Import", Editor(dropped or state.retry), accept, advice=advice, complete=paths.complete))


def offer_own_papers(state: State) -> bool:
    """When another process has given the user of the sample a library. Says if it did."""
    if state.mode is not state.browsing or state.transfers.busy:
        return False
    with state.guarded(), OpenLibrary(state.home) as own:
        for name in own.lists.names()[-1:]:
            question = f"“{name}” has been imported. Leave the sample and open it?"
            state.enter(Confirm("Your papers", question, lambda: state.window.exit([name, ""])))  # noqa: B023
    return state.mode is not state.browsing


def _bring(state: State, job: str, what: list[str]) -> None:
    if what:
        state.transfers.ask(job, what, done=partial(_brought, state, state.acted))


def _brought(state: State, acted: int, result: tuple[str, str]) -> str:
    """The list is opened unless the user has gone on to something else."""
    state.retry, (name, report) = "", result
    if state.library.is_sample:
        if not state.transfers.busy:
            state.window.exit([name, f"{state.message}\n{report}".strip()])
        return report
    state.catch_up()
    if not name or state.transfers.busy:
        return report
    if state.acted != acted:
        return report + f"\n{state.keymap.label('lists')} opens it." * (name != state.rows.list_name)
    state.rows.open(name)
    state.enter(Page.of("Imported", report))  # so that no key meant for the old list lands on the new one
    return ""
