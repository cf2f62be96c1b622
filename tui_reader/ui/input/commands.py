"""What each action does: a method for each name in the table."""

import os
import re
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Protocol

from tui_reader.formats.writers import FORMATS
from tui_reader.paper import Paper
from tui_reader.text.wording import count, uncitable
from tui_reader.triage import exporting
from tui_reader.ui import desktop
from tui_reader.ui.dialogs import pickers
from tui_reader.ui.dialogs.editor import Editor
from tui_reader.ui.dialogs.export import ExportDialog
from tui_reader.ui.dialogs.help import help_lines
from tui_reader.ui.dialogs.kinds import Confirm, Page, PathPrompt, Prompt
from tui_reader.ui.panes.lines import wrapped
from tui_reader.ui.state import State

_EXPORTED_AT_ONCE = 300  # papers; more would hold the screen up for over a tenth of a second


class Window(Protocol):
    """What only the app can do."""

    @property
    def page(self) -> int: ...
    @property
    def theme_name(self) -> str: ...
    def use_theme(self, name: str) -> None: ...
    def scroll_abstract(self, direction: int) -> None: ...
    def copy_to_clipboard(self, text: str) -> None: ...
    def exit(self, result: list[str] | None = None) -> None: ...


def _on_paper(method: Callable[["Commands", Paper], str | None]) -> Callable[["Commands"], None]:
    """For an action on the paper under the cursor, which returns what to say."""

    @wraps(method)
    def run(self: "Commands") -> None:
        if paper := self._rows.paper:
            self._state.say(method(self, paper) or "")

    return run


class Commands:
    def __init__(self, state: State, window: Window) -> None:
        self._state, self._rows, self._window = state, state.rows, window
        self._has_offered = False  # to leave the sample
        self._last_place = ""  # that failed to import, so that a slip need not be typed out again

    def run(self, name: str) -> None:
        getattr(self, name)()

    def down(self) -> None:
        self._rows.move_to(self._rows.cursor + 1)

    def up(self) -> None:
        self._rows.move_to(self._rows.cursor - 1)

    def first(self) -> None:
        self._rows.move_to(0)

    def last(self) -> None:
        self._rows.move_to(len(self._rows.numbers))

    def page_down(self) -> None:
        self._rows.move_to(self._rows.cursor + self._window.page)

    def page_up(self) -> None:
        self._rows.move_to(self._rows.cursor - self._window.page)

    def scroll_down(self) -> None:
        self._window.scroll_abstract(1)

    def scroll_up(self) -> None:
        self._window.scroll_abstract(-1)

    @_on_paper
    def next(self, paper: Paper) -> str:
        return self._state.marking.read_and_advance(paper)

    @_on_paper
    def star(self, paper: Paper) -> None:
        self._state.marking.star(paper)

    @_on_paper
    def read(self, paper: Paper) -> None:
        self._state.marking.read(paper)

    @_on_paper
    def later(self, paper: Paper) -> str:
        return self._state.marking.later(paper)

    @_on_paper
    def tags(self, paper: Paper) -> None:
        def accept(text: str) -> None:
            typed = (quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|([^\s,，"]+)', text))
            self._state.marking.set_tags(paper, filter(str.strip, typed))

        text = "".join(f'"{tag}" ' if re.search(r"[\s,，]", tag) else f"{tag} " for tag in paper.tags)
        known = ", ".join(self._state.library.tags()[:30])
        advice = 'Spaces or commas go between tags; "quotes" keep words together.' + f" In use: {known}" * bool(known)
        self._state.dialog = Prompt("Tags", Editor(text), accept, advice=advice, keeps=True)

    @_on_paper
    def note(self, paper: Paper) -> None:
        keep, editor = self._state.marking.note_keeper(paper), Editor(paper.note, multiline=True)
        advice = "Saved as you type. Ctrl+J starts a new line."
        self._state.dialog = Prompt("Note", editor, keep, advice=advice, keeps=True, typed=keep)

    @_on_paper
    def read_all(self, paper: Paper) -> str:
        state = self._state
        if not (unread := state.marking.unread_shown()):
            return "All of these are read already."
        question = f"Mark {count(len(unread), 'unread paper')} as read? {state.keymap.label('undo')} takes it back."
        state.dialog = Confirm(
            "Mark all shown", question, lambda: state.say(state.marking.read_all(paper, unread)), marks=True
        )
        return ""

    def undo(self) -> None:
        self._state.say(self._state.marking.undo())

    def redo(self) -> None:
        self._state.say(self._state.marking.redo())

    def filter(self) -> None:
        self._state.typing = Editor(self._rows.filter)

    def back(self) -> None:
        self._rows.back()

    def for_you(self) -> None:
        if self._rows.for_you:
            self._rows.set_sort("relevance")
        elif self._state.suggestions.has_stars:
            self._rows.view = "all"
            self._rows.set_sort("suggested")
        else:
            find, star, again = map(self._state.keymap.label, ("filter", "star", "for_you"))
            self._state.say(
                f"Star a paper or two first: {find} finds one, {star} stars it. Then {again} ranks the rest."
            )

    @_on_paper
    def similar(self, paper: Paper) -> None:
        self._state.suggestions.similar(paper)

    def topics(self) -> None:
        self._state.dialog = pickers.topics(self._state)

    def view(self) -> None:
        self._rows.next_view()

    def sort(self) -> None:
        self._rows.next_sort()

    def lists(self) -> None:
        self._state.dialog = pickers.lists(self._state)

    @_on_paper
    def open(self, paper: Paper) -> str:
        return desktop.browse(desktop.address(paper))

    @_on_paper
    def copy(self, paper: Paper) -> str:
        from tui_reader.formats.writers.citation import citation

        said = "Copied the citation."
        if not desktop.copy(text := citation(paper)):
            self._window.copy_to_clipboard(text)
            said = "Could not reach a clipboard, so asked the terminal to copy the citation; not all terminals do."
        return f"{said} {uncitable(1)}" if paper.title_derived else said

    def export(self) -> None:
        state, config = self._state, self._state.config

        def write(selection: exporting.Selection, path: Path) -> None:
            if len(selection.numbers) <= _EXPORTED_AT_ONCE:
                state.say(exporting.export(state.library, selection.numbers, selection.title, path))
            else:
                job = "export", list(selection.numbers), selection.title, str(path.absolute())
                state.transfers.ask(*job, done=state.say, failed=state.warn)

        file = Path(config.export_folder, f"starred{FORMATS[config.export_format]}")
        state.dialog = ExportDialog(exporting.selections(self._rows), str(file), write)

    def fetch(self) -> None:
        advice = "A venue and a year, such as neurips 2026 or cvpr 2025, or arxiv cs.LG."
        self._state.dialog = Prompt("Fetch", Editor(), lambda text: self._bring("fetch", text.split()), advice=advice)

    def import_file(self) -> None:
        def accept(text: str) -> None:
            self._last_place = text
            place = text.strip().strip("'\"")  # as a terminal writes a file that is dropped on it
            self._bring("read", "" if place == "-" else os.path.expanduser(place))  # noqa: PTH111 (it may be a URL)

        advice = "The path of a file or folder, or a URL."
        self._state.dialog = PathPrompt("Import", Editor(self._last_place), accept, advice=advice)

    def _bring(self, job: str, what: object) -> None:
        if what:
            self._state.transfers.ask(job, what, done=self._brought, failed=self._state.warn)

    def _brought(self, outcomes: list[tuple[str, list[str]]]) -> None:
        state, (name, _) = self._state, outcomes[0]
        self._last_place = ""
        report = "\n".join(line for _, lines in outcomes for line in lines)
        if state.library.is_sample:
            self._window.exit([name, report])
            return
        state.catch_up()
        if state.dialog or state.typing or not name:
            state.say(report)
        else:  # a page, so that no key meant for the old list lands on the new one
            self._rows.open(name)
            state.dialog = Page("Imported", partial(wrapped, report))

    def offer_own_papers(self) -> bool:
        """Once, when another process has given the user of the sample a library. Says if it did."""
        state = self._state
        is_free = state.library.is_sample and not (
            self._has_offered or state.dialog or state.typing or state.transfers.busy
        )
        if not (names := state.own_lists() if is_free else []):
            return False
        question = f"“{names[-1]}” has been imported. Leave the sample and open it?"
        state.dialog = Confirm("Your papers", question, partial(self._window.exit, [names[-1], ""]))
        self._has_offered = True
        return True

    def theme(self) -> None:
        self._state.dialog = pickers.themes(self._window.theme_name, self._window.use_theme)

    def palette(self) -> None:
        self._state.typing = None
        self._state.dialog = pickers.palette(self._state.keymap, self.run)

    def help(self) -> None:
        self._state.dialog = Page("Help", partial(help_lines, self._state.keymap), width=92)

    def quit(self) -> None:
        if self._state.transfers.busy:
            self._state.dialog = Confirm("Quit", "An import or export is not finished. Give it up?", self._window.exit)
        else:
            self._window.exit()
