"""What the user follows, and the morning's new papers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from tui_reader.library import OpenLibrary
from tui_reader.paper import READ, Paper
from tui_reader.text.wording import count
from tui_reader.triage.saved_state import Place
from tui_reader.ui.commands import on_paper
from tui_reader.ui.dialogs.kinds import Choice, Picker, Prompt
from tui_reader.ui.input.actions import WRITES
from tui_reader.ui.input.editor import Editor
from tui_reader.ui.panes.lines import Piece
from tui_reader.ui.state import State


def update(state: State) -> str:
    """The first press fetches. If the user has gone on working meanwhile, a second shows what came."""
    if state.has_news:
        return _show_new(state)
    with _own(state) as own:
        if not own.following.all():
            follow(state, then=partial(update, state))
            return ""
    if not state.transfers.has("update"):
        state.transfers.ask("update", done=partial(_updated, state, state.acted))
    return ""


def follow(state: State, then: Callable[[], object] | None = None) -> None:
    def accept(text: str) -> None:
        if text.strip():
            state.say(_change(state, lambda own: own.following.follow(text.split()), hint=not then))
            then and then()

    advice = "Such as arxiv cs.LG, arxiv author NAME, neurips 2026, or the URL of a journal's feed."
    state.enter(Prompt("Follow", Editor(), accept, advice=advice, writes=True))


@on_paper
def follow_author(state: State, paper: Paper) -> None:
    def choose(name: str) -> None:
        state.say(_change(state, lambda own: own.following.follow_author(name), hint=True))

    choices = [Choice(name, partial(choose, name), needs=WRITES) for name in paper.record.authors]
    state.enter(Picker("Follow an author on arXiv", choices, empty="No author is known for this paper."))


def unfollow(state: State) -> None:
    def choose(source: str) -> None:
        state.say(_change(state, lambda own: own.following.unfollow([source]), hint=False))

    with _own(state) as own:
        choices = [
            Choice(each.source, partial(choose, each.source), (Piece(each.list_name[:24], "muted"),), WRITES)
            for each in own.following.all()
        ]
    state.enter(Picker("Stop following", choices, empty="You follow nothing yet."))


@contextmanager
def _own(state: State) -> Iterator[OpenLibrary]:
    """The user's library, for which the sample only stands in."""
    if state.library.is_sample:
        with OpenLibrary(state.home) as own:
            yield own
    else:
        yield state.library


def _change(state: State, change: Callable[[OpenLibrary], str], *, hint: bool) -> str:
    with _own(state) as own:
        said = change(own)
    state.note_update()
    return said + f" {state.keymap.label('update')} brings its papers." * hint


def _updated(state: State, acted: int, result: tuple[int, str, str]) -> str:
    new, name, failures = result
    state.warn(failures)
    if state.library.is_sample:
        if new:
            state.window.exit([name, failures])
        return "" if new else "Nothing new."
    state.catch_up()
    if state.acted == acted:
        return _show_new(state, f"{count(new, 'new paper')}." if new else "")
    state.has_news = bool(new)
    return f"{count(new, 'new paper')}. {state.keymap.label('update')} shows them." if new else "Nothing new."


def _show_new(state: State, report: str = "") -> str:
    """The new papers may also be those of an update that ran before the screen was opened."""
    library, state.has_news = state.library, False
    names = {each.list_name for each in library.following.all()}.intersection(library.lists.names())
    followed = frozenset().union(*(library.queries.scope(name).members for name in names))
    unread = followed - library.held(READ) - library.set_aside()
    if not report and unread.isdisjoint(library.shelf.new()):
        return "Nothing new." + f" What you follow has {count(len(unread), 'unread paper')}." * bool(unread)
    state.rows.remember()
    state.rows.open("", Place("is:new", sort="suggested" if library.suggestions.has_taste() else "published"))
    return report
