"""The Textual app: it lays the panes out, hands all input to the queue, and redraws once that has run out."""

import os
import sys
from contextlib import suppress

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.geometry import Offset
from textual.message import Message
from textual.widget import Widget

from tui_reader.config import Config
from tui_reader.folders import Folders
from tui_reader.triage.rows import Rows
from tui_reader.triage.saved_state import SavedState
from tui_reader.ui.input.queue import InputQueue
from tui_reader.ui.panes.bars import FilterBar, HintLine
from tui_reader.ui.panes.colours import THEMES, Palette
from tui_reader.ui.panes.detail import Detail
from tui_reader.ui.panes.lines import Target
from tui_reader.ui.panes.overlay import Overlay
from tui_reader.ui.panes.paper_list import PaperList
from tui_reader.ui.panes.status import StatusLine
from tui_reader.ui.state import State

_WIDE = 110  # columns from which the list and the abstract stand side by side


class Reader(App[list[str]]):
    """Exits with a list's name and a report when an import has replaced the sample."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False  # ours answers keys in order

    class News(Message):
        """Another process has something to tell, or has changed the library."""

    def __init__(self, rows: Rows, config: Config, home: Folders) -> None:
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.state = state = State(rows, config, home, self)
        self._queue = InputQueue(state)
        self._looks = SavedState(home.data / "looks.json")
        self._stale, self._may_offer = False, rows.library.is_sample
        self._pressed: tuple[Offset, Target | None] | None = None  # where the mouse's button went down
        self._list, self._detail, self._hints = PaperList(state), Detail(state), HintLine(state)
        self._filter, self._status, self._overlay = FilterBar(state), StatusLine(state), Overlay(state)
        self._panes = self._filter, self._list, self._detail, self._status, self._hints, self._overlay
        self._middle = Widget(self._list, self._detail, id="panes")
        self._apply_theme(self._first_theme())

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from tui_reader.ui.input.terminal import Terminal

        return Terminal

    def compose(self) -> ComposeResult:
        self._arrange(self.size.width)
        yield from (self._filter, self._middle, self._status, self._hints, self._overlay)

    def on_mount(self) -> None:
        self._stale = True
        self.app_resume_signal.subscribe(self, self._repaint)
        self.set_interval(0.5, self._look_around)
        self.set_interval(600, self.state.back_up)

    def on_unmount(self) -> None:
        self.state.close()

    async def on_event(self, event: events.Event) -> None:
        """All input is taken here, before any widget sees it, and goes into one queue."""
        if isinstance(event, events.Key):
            typed = event.character if event.is_printable and event.key != "space" else None
            self._queue.press(typed or event.key)
        elif isinstance(event, events.Paste):
            self._queue.paste(event.text)
        elif isinstance(event, events.MouseEvent):
            if not (target := self._target_of(event)):
                return
            self._queue.point(target)
        else:
            await super().on_event(event)
            return
        self._stale = True

    def on_idle(self) -> None:
        if self._stale and self._hints.is_mounted and self._hints.is_attached:
            self._stale = False
            self._draw()

    def on_resize(self, event: events.Resize) -> None:
        self._arrange(event.size.width)  # our own size is still the old one
        self._stale = True

    def on_reader_news(self) -> None:
        was_awaited = self.state.rows.are_awaited or self.state.marking.is_saving
        if self.state.deliver() and was_awaited:
            self._queue.abandon()
        self._queue.go_on()
        self._stale = True

    @property
    def page(self) -> int:
        return max(1, self._list.page - 1)

    def use_theme(self, name: str) -> None:
        self._looks.keep(theme=name, setting=self.state.config.theme)
        self._apply_theme(name)

    def scroll_abstract(self, direction: int, *, by_page: bool) -> None:
        self._detail.scroll_by(direction, by_page=by_page)

    def wake(self) -> None:
        """Any thread may call this."""
        with suppress(RuntimeError):  # the app has just ended
            self.post_message(self.News())

    def _target_of(self, event: events.MouseEvent) -> Target | None:
        """A click is the button going down and up in one place, and means what was drawn there as it went down."""
        place = event.screen_offset
        pane = next((pane for pane in reversed(self._panes) if pane.display and pane.region.contains(*place)), None)
        if pane and pane.wheel and isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            return pane.wheel[isinstance(event, events.MouseScrollDown)]
        if pane and isinstance(event, events.MouseDown) and event.button == 1:
            self._pressed = place, pane.target_at(place)
        elif isinstance(event, events.MouseUp) and self._pressed:
            (start, target), self._pressed = self._pressed, None
            return target if start == place else None
        return None

    def _draw(self) -> None:
        if self._list.display == self.state.zoomed:
            self._arrange(self.size.width)
        height = len(self._hints.message(self.size.width)) if self.state.message else 1
        if height != self._hints.size.height:
            self._hints.styles.height = height
        for pane in self._panes:
            pane.draw()
        if caret := self._overlay.caret() if self.state.dialog else self._filter.caret():
            self.cursor_position = caret
        self.call_after_refresh(self.state.settle)

    def _repaint(self, _: object) -> None:
        for pane in self._panes:
            pane.refresh()

    def _arrange(self, width: int) -> None:
        self._list.stacked = width < _WIDE
        self._detail.stacked = self._list.stacked and not self.state.zoomed
        self._list.display = not self.state.zoomed
        self._middle.set_class(self._list.stacked or self.state.zoomed, "stacked")

    def _first_theme(self) -> str:
        """The one last chosen on screen, unless the setting has been changed since."""
        setting, chosen = self.state.config.theme, self._looks.get("theme", "")
        if chosen in THEMES and self._looks.get("setting", "") == setting:
            return str(chosen)
        return setting or ("paper-light" if os.environ.get("COLORFGBG", "").endswith((";7", ";15")) else "paper-dark")

    def _apply_theme(self, name: str) -> None:
        """The panes paint every cell. Textual's own theme would not show, and setting it restyles the app."""
        self.theme_name = name
        palette = Palette(THEMES[name], colourless=self.no_color)
        for pane in self._panes:
            pane.palette = palette
            pane.refresh()

    def _look_around(self) -> None:
        # Keys that wait come first, as they were meant for the rows as they are.
        if self._queue.go_on() or self.state.catch_up():
            self.wake()
        elif self._may_offer:
            from tui_reader.ui.commands.transfers import offer_own_papers

            if offer_own_papers(self.state):
                self._may_offer = False
                self.wake()
