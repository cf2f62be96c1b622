"""Correcting the library: its papers, its lists and its imports. Each change is a step of undo."""

import time
from collections.abc import Iterator
from functools import partial

from tui_reader.formats.writers.publication import billing
from tui_reader.library.housekeeping import ChangedSince, Done, Reversal
from tui_reader.paper import Paper
from tui_reader.text.typeset import plain
from tui_reader.text.wording import count
from tui_reader.triage.undo import Finish, Turn
from tui_reader.ui.commands import on_paper
from tui_reader.ui.dialogs.kinds import Choice, Confirm, Page, Picker, Prompt
from tui_reader.ui.input.actions import WRITES
from tui_reader.ui.input.editor import Editor
from tui_reader.ui.panes.lines import Line, Piece, wrapped
from tui_reader.ui.state import State


@on_paper
def edit(state: State, paper: Paper) -> None:
    record = paper.record
    values = {"title": record.title or paper.title, "authors": "; ".join(record.authors), "venue": record.venue}
    values["year"] = str(record.year or "")

    def accept(field: str, text: str) -> None:
        if text != values[field] or (field == "title" and paper.title_derived):
            number = state.library.shelf.resolve(paper.id)
            _done(state, f"editing the {field}", state.library.housekeeping.edit(number, **{field: text}), paper.id)

    def ask(field: str) -> None:
        advice = "Semicolons go between names. " * (field == "authors") + "Empty it to have the source's again."
        state.enter(Prompt(field.title(), Editor(values[field]), partial(accept, field), advice=advice, writes=True))

    choices = [Choice(name.title(), partial(ask, name), (Piece(text[:50], "muted"),)) for name, text in values.items()]
    state.enter(Picker("Edit", choices))


@on_paper
def remove(state: State, paper: Paper) -> None:
    numbers, undo = list(state.rows.selected) or [paper.number], state.keymap.label("undo")
    what = count(len(numbers), "paper") if len(numbers) > 1 else f"“{paper.title}”"

    def accept() -> None:
        _done(state, f"removing {count(len(numbers), 'paper')}", state.library.housekeeping.remove(numbers), paper.id)

    state.enter(Confirm("Remove", f"Remove {what} from the library? {undo} takes it back.", accept, WRITES))


@on_paper
def split(state: State, paper: Paper) -> None:
    _done(state, "splitting", state.library.housekeeping.split(paper.number), paper.id)


@on_paper
def merge(state: State, paper: Paper) -> None:
    """The selected papers, or else this one with another that the user names."""

    def join(numbers: list[int]) -> None:
        _done(state, "merging", state.library.housekeeping.merge(numbers), paper.id)

    if len(selected := list(state.rows.selected)) > 1:
        question = f"Make one paper of these {len(selected):,}? {state.keymap.label('undo')} takes it back."
        state.enter(Confirm("Merge", question, partial(join, selected), WRITES))
        return

    def accept(text: str) -> None:
        join([state.library.shelf.resolve(each) for each in (paper.id, text)])

    advice = f"The other paper's id, DOI or address. Or select the papers first, with {state.keymap.label('select')}."
    state.enter(Prompt("Merge with", Editor(), accept, advice=advice, writes=True))


@on_paper
def sources(state: State, paper: Paper) -> None:
    found = state.library.shelf.sources(paper.number)

    def lines(width: int) -> Iterator[Line]:
        for n, (record, lists, origins) in enumerate(found, 1):
            yield from wrapped(f"{n} of {len(found)}: {', '.join(lists) or 'in no list'}", width, "accent bold")
            facts = ", ".join(record.authors), " · ".join(filter(None, (*billing(record), record.doi, record.arxiv)))
            texts = (plain(record.title), "bold"), *((fact, "muted") for fact in (*facts, *origins))
            for text, style in (*texts, (plain(record.abstract), "")):
                yield from wrapped(text, width, style) if text else ()
            yield ()

    state.enter(Page("Sources", lambda width: list(lines(width)), width=92))


def rename_list(state: State) -> str:
    if not (old := state.rows.list_name):
        return f"Choose the list first, with {state.keymap.label('lists')}."

    def accept(new: str) -> None:
        _done(state, "renaming the list", state.library.housekeeping.rename_list(old, new), "")

    state.enter(Prompt("Rename the list", Editor(old), accept, writes=True))
    return ""


def imports(state: State) -> None:
    history = state.library.housekeeping.history()[:200]

    def lines(width: int) -> Iterator[Line]:
        for each in history:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(each.time))
            yield from wrapped(f"{when}  {each.command}" + " (undone)" * each.undone, width, "bold")
            yield from wrapped(each.report[:2000], width, "muted")

    state.enter(Page("Imports", lambda width: list(lines(width)) or [(Piece("None is on record."),)], width=92))


def undo_import(state: State) -> str:
    housekeeping = state.library.housekeeping
    if not (latest := housekeeping.latest_import()):
        return "There is no import to take back."
    question = f"Take back “{latest.command}”, with {count(latest.new, 'new paper')}? Any that you have marked stay."

    def accept() -> None:
        if housekeeping.latest_import() != latest:
            state.warn("Nothing was taken back: that is no longer the latest import.")
            return
        _done(state, "taking back the import", housekeeping.undo_import(), "")

    state.enter(Confirm("Undo the import", question, accept, WRITES))
    return ""


def _done(state: State, what: str, done: Done, paper: str) -> None:
    state.marking.steps.push(what, _turn(state, done.back), paper)
    state.catch_up()
    state.say(done.message)


def _turn(state: State, back: Reversal) -> Turn:
    def turn(finish: Finish) -> str:
        try:
            forward = state.library.housekeeping.revert(back)
        except ChangedSince:
            return finish(None)
        state.catch_up()
        return finish(_turn(state, forward))

    return turn
