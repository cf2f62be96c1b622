"""Taking papers elsewhere: to the browser, the clipboard or a file."""

from pathlib import Path

from tui_reader.formats.writers import FORMATS
from tui_reader.formats.writers.publication import links
from tui_reader.paper import Paper
from tui_reader.text.wording import uncitable
from tui_reader.triage import exporting
from tui_reader.ui import desktop
from tui_reader.ui.commands import on_paper
from tui_reader.ui.dialogs.export import ExportDialog
from tui_reader.ui.state import State

_EXPORTED_AT_ONCE = 300  # papers; more would hold the screen up for over a tenth of a second


@on_paper
def open(state: State, paper: Paper) -> str:
    return desktop.browse(desktop.address(paper))


@on_paper
def open_pdf(state: State, paper: Paper) -> str:
    return desktop.browse(url) if (url := links(paper.record).get("PDF")) else "No PDF is known for this paper."


@on_paper
def open_code(state: State, paper: Paper) -> str:
    return desktop.browse(url) if (url := links(paper.record).get("Code")) else "No code is known for this paper."


@on_paper
def copy(state: State, paper: Paper) -> str:
    from tui_reader.formats.writers.citation import citation

    said = "Copied the citation."
    if not desktop.copy(text := citation(paper)):
        state.window.copy_to_clipboard(text)
        said = "Could not reach a clipboard, so asked the terminal to copy the citation; not all terminals do."
    return f"{said} {uncitable(1)}" if paper.title_derived else said


def export(state: State) -> None:
    def write(request: exporting.Request) -> None:
        is_quick = len(request.numbers) <= _EXPORTED_AT_ONCE and not request.needs_features(state.library)
        if is_quick or state.library.is_sample:  # the other process does not see the sample
            state.say(exporting.export(state.library, request))
        else:
            state.transfers.ask("export", request, done=str)

    file = Path(state.config.export_folder, f"starred{FORMATS[state.config.export_format]}")
    state.enter(ExportDialog(exporting.offers(state.rows), str(file), write))
