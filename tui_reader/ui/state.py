"""What the screen is showing, and where the next key goes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Protocol

from tui_reader.config import Config
from tui_reader.errors import PaperTuiError
from tui_reader.folders import Folders
from tui_reader.text.controls import strip_controls
from tui_reader.triage.jobs import Jobs
from tui_reader.triage.marking import Marking
from tui_reader.triage.rows import Rows
from tui_reader.triage.suggestions import Suggestions
from tui_reader.ui.input.actions import ACTIONS
from tui_reader.ui.input.keymap import Keymap
from tui_reader.ui.input.modes import Browsing, Dialog, Mode


class Window(Protocol):
    """What only the app can do."""

    @property
    def page(self) -> int: ...
    @property
    def theme_name(self) -> str: ...
    def use_theme(self, name: str) -> None: ...
    def scroll_abstract(self, direction: int, *, by_page: bool) -> None: ...
    def copy_to_clipboard(self, text: str) -> None: ...
    def action_suspend_process(self) -> None: ...
    def wake(self) -> None: ...
    def exit(self, result: list[str] | None = None) -> None: ...


class State:
    def __init__(self, rows: Rows, config: Config, home: Folders, window: Window) -> None:
        self.rows, self.library, self.config, self.home, self.window = rows, rows.library, config, home, window
        self.keymap = Keymap(config)
        # Three processes, each started when it is first needed, so that none of these kinds of work waits for another.
        # Imports and updates go to the user's own library, even from the sample.
        self.transfers, self._bulk = Jobs(home, window.wake), Jobs(rows.library.folders, window.wake)
        self.suggestions = Suggestions(rows, Jobs(rows.library.folders, window.wake, replacing=True))
        self.marking = Marking(rows, self.suggestions.taste_changed, self._bulk)
        self.browsing = Browsing(self)
        self._mode: Mode = self.browsing
        self.message, self.alarming = "", False
        self._revision = rows.library.revision  # that the rows were worked out at
        self.zoomed = False  # the abstract has the whole screen
        self.acted = 0  # counts the user's keys and clicks
        self.updated: float | None = None  # when all that is followed last was; None if nothing is
        self.has_news = False  # an update has brought papers that the user has not yet been shown
        self.retry = ""  # what last failed to import, so that a slip need not be typed out again
        self.note_update()

    @property
    def mode(self) -> Mode:
        return self.browsing if self._mode.closed else self._mode

    @property
    def dialog(self) -> Dialog | None:
        return mode if isinstance(mode := self.mode, Dialog) else None

    def note_update(self) -> None:
        age = self.library.following.age()
        self.updated = None if age is None else time.time() - age

    def enter(self, mode: Mode) -> None:
        self._mode = mode

    def run(self, name: str) -> None:
        """Carry out an action. Its function may return what to tell the user."""
        action = ACTIONS[name]
        module, (function, *arguments) = import_module(f"tui_reader.ui.commands.{action.module}"), action.runs or [name]
        if said := getattr(module, function)(self, *arguments):
            self.say(said)

    def say(self, message: str) -> None:
        self.message, self.alarming = strip_controls(message), False

    def warn(self, message: str) -> None:
        self.message, self.alarming = strip_controls(message), True

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """A failure within becomes a message."""
        try:
            yield
        except PaperTuiError as error:
            self.warn(str(error))

    def catch_up(self) -> bool:
        """Take in other processes' marks and imports. Returns whether there is anything new to draw."""
        if self.marking.is_saving:  # those marks are the user's own, and must move no row
            return False
        with self.guarded():
            if not self.library.refresh(wait=False) and self._revision == self.library.revision:
                if self.library.revision != self.library.shelf.revision() and not self.suggestions.jobs.busy:
                    self.suggestions.jobs.ask("catch_up")
                return False
            before, self._revision = self._revision, self.library.revision
            is_restored = bool(before) and self.library.shelf.changed_since(before or "") is None
            had_selection = bool(self.rows.selection)
            self.rows.catch_up(papers_changed=before != self._revision, restored=is_restored)
            if had_selection and not self.rows.selection:
                self.say("The papers have changed, so none is selected any more.")
            if is_restored:
                self._after_restore()
            self.marking.catch_up()
            self.note_update()
            self.suggestions.taste_changed()
        return True

    def deliver(self) -> bool:
        """News is added to the message, which the user may not have seen yet. Returns whether any is of a failure."""
        has_failed = False
        for news, is_failure in (told for jobs in self._jobs for told in jobs.deliver()):
            has_failed |= is_failure
            if news and news not in self.message:
                tell = self.warn if is_failure or self.alarming else self.say
                tell(f"{self.message}\n{news}".strip())
        return has_failed

    def settle(self) -> None:
        """After a run of keys."""
        with self.guarded():
            if self.mode is self.browsing and self.rows.ready:  # the user may act on it, so no late answer may take it
                self.rows.move_to(self.rows.cursor)
            self.rows.remember()
            self.suggestions.follow()

    def back_up(self) -> None:
        with self.guarded():
            if self.library.backup_is_due:
                self.suggestions.jobs.ask("back_up")

    def close(self) -> None:
        with self.guarded():
            self.rows.remember()
        for jobs in self._jobs:
            jobs.close()

    @property
    def _jobs(self) -> tuple[Jobs, ...]:
        return self.suggestions.jobs, self._bulk, self.transfers

    def _after_restore(self) -> None:
        """Numbers now mean other papers. A prompt knows its paper by id, so what is being typed can go on."""
        from tui_reader.ui.dialogs.kinds import Page, Prompt

        self.say(news := "The library has been replaced, as by a backup.")
        if self.dialog and not isinstance(self.dialog, Prompt):
            self.enter(Page.of("Restored", news))  # it takes the keys meant for the other
