"""What the screen is showing, and where the next key goes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from tui_reader.config import Config
from tui_reader.errors import PaperTuiError
from tui_reader.folders import Folders
from tui_reader.library import OpenLibrary
from tui_reader.search.highlight import Sought
from tui_reader.text.controls import strip_controls
from tui_reader.triage.jobs import Jobs
from tui_reader.triage.marking import Marking
from tui_reader.triage.rows import Rows
from tui_reader.triage.suggestions import Suggestions
from tui_reader.ui.dialogs.editor import Editor
from tui_reader.ui.dialogs.kinds import Dialog, Page, Prompt
from tui_reader.ui.input.actions import Keymap
from tui_reader.ui.panes.lines import wrapped


class State:
    def __init__(self, rows: Rows, config: Config, home: Folders, wake: Callable[[], None]) -> None:
        self.rows, self.library, self.config = rows, rows.library, config
        self.keymap = Keymap(config)
        self.watched = [Sought.watched(phrase) for phrase in config.watch]
        self.suggestions = Suggestions(rows, wake, self.warn)
        self.marking = Marking(rows, self.suggestions.marks_changed)
        # Imports and long exports. They work on the user's own library, even from the sample.
        self.transfers, self._home = Jobs(home, wake), home
        self.typing: Editor | None = None  # in the filter bar
        self.dialog: Dialog | None = None
        self.message, self.alarming = "", False

    def say(self, message: str) -> None:
        self.message, self.alarming = strip_controls(message), False

    def warn(self, message: str) -> None:
        self.message, self.alarming = strip_controls(message), True

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Something that the user did. Any message stays until they do the next thing."""
        self.message = ""
        with self.guarded():
            yield

    def catch_up(self) -> bool:
        """Take in other processes' marks and imports. Returns whether there is anything new to draw."""
        with self.guarded():
            revision = self.library.revision
            if not self.library.refresh(wait=False):
                if revision != self.library.shelf.revision() and not self.suggestions.jobs.busy:
                    self.suggestions.jobs.ask("catch_up", failed=self.warn)
                return False
            if self.library.shelf.changed_since(revision or "") is None and revision:
                self._after_restore()
            self.rows.catch_up(papers_changed=revision != self.library.revision)
            self.marking.catch_up()
            self.suggestions.marks_changed()
        return True

    def own_lists(self) -> list[str]:
        """Those of the user's own library, which the sample stands in for."""
        with self.guarded(), OpenLibrary(self._home) as own:
            return own.lists.names()
        return []

    def deliver(self) -> None:
        with self.guarded():
            self.suggestions.jobs.deliver()
            self.transfers.deliver()

    def settle(self) -> None:
        """After a run of keys."""
        with self.guarded():
            self.rows.remember()
            self.suggestions.follow()

    def back_up(self) -> None:
        with self.guarded():
            if self.library.backup_is_due:
                self.suggestions.jobs.ask("back_up", failed=self.warn)

    def close(self) -> None:
        with self.guarded():
            self.rows.remember()
        self.suggestions.jobs.close()
        self.transfers.close()

    def _after_restore(self) -> None:
        """Numbers now mean other papers. A prompt knows its paper by id, so what is being typed can go on."""
        self.rows.detours, self.rows.settled = [], 0
        self.say(news := "The library has been replaced, as by a backup.")
        if self.dialog and not isinstance(self.dialog, Prompt):
            self.dialog = Page("Restored", partial(wrapped, news))  # it takes the keys meant for the other

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """A failure within becomes a message."""
        try:
            yield
        except PaperTuiError as error:
            self.warn(str(error))
        if self.dialog and self.dialog.closed:
            self.dialog = None
