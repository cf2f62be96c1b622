"""Marks, and the way back from them."""

import os
import re
from functools import partial

from tui_reader.paper import Paper
from tui_reader.text.wording import count
from tui_reader.ui.commands import on_paper
from tui_reader.ui.dialogs.kinds import Confirm, Prompt
from tui_reader.ui.input.actions import WRITES
from tui_reader.ui.input.editor import Editor
from tui_reader.ui.state import State

_TAG = re.compile(r'"([^"]*)"?|([^\s,，"]+)')


def aside(state: State, flag: str) -> str:
    return state.marking.set_aside(paper, flag) if (paper := state.rows.paper) else ""


@on_paper
def next(state: State, paper: Paper) -> str:
    return state.marking.read_and_advance(paper)


@on_paper
def star(state: State, paper: Paper) -> str:
    return state.marking.star(paper)


@on_paper
def read(state: State, paper: Paper) -> str:
    return state.marking.read(paper)


@on_paper
def tags(state: State, paper: Paper) -> None:
    (old, set_tags), known, selected = state.marking.tagger(paper), state.library.tags(), len(state.rows.selection)

    def accept(text: str) -> None:
        state.say(set_tags(filter(str.strip, (quoted or bare for quoted, bare in _TAG.findall(text)))))

    advice = 'Spaces or commas go between tags; "quotes" keep words together.'
    advice += f" In use: {', '.join(known[:30])}" * bool(known)
    title = f"Tags of {count(selected, 'paper')}" if selected else "Tags"
    editor = Editor("".join(f"{_as_typed(tag)} " for tag in old))
    state.enter(Prompt(title, editor, accept, advice=advice, keeps=True, complete=partial(_completed, known)))


@on_paper
def note(state: State, paper: Paper) -> None:
    keep, editor = state.marking.note_keeper(paper), Editor(paper.note, multiline=True)
    advice = "Saved as you type. Ctrl+J starts a new line."
    state.enter(Prompt("Note", editor, keep, advice=advice, keeps=True, typed=keep))


@on_paper
def read_all(state: State, paper: Paper) -> str:
    if not (unread := state.marking.to_read()):
        return "All of these are read already, or left for later."
    question = f"Mark {count(len(unread), 'unread paper')} as read? {state.keymap.label('undo')} takes it back."
    state.enter(Confirm("Mark all shown", question, lambda: state.say(state.marking.read_all(paper, unread)), WRITES))
    return ""


def undo(state: State) -> str:
    return state.marking.undo()


def redo(state: State) -> str:
    return state.marking.redo()


def _as_typed(tag: str) -> str:
    return f'"{tag}"' if re.search(r"[\s,，]", tag) else tag


def _completed(known: list[str], text: str) -> tuple[str, list[str]]:
    """The text with its last tag as complete as those in use allow, and those that it may become."""
    typed = list(_TAG.finditer(text))
    start = typed.pop().start() if typed and typed[-1].end() == len(text) else len(text)
    before, begun = {match[1] or match[2] for match in typed}, text[start:].strip('"')
    fitting = [tag for tag in known if tag.casefold().startswith(begun.casefold()) and tag not in before]
    if len(fitting) == 1:
        return f"{text[:start]}{_as_typed(fitting[0])} ", fitting
    shared = os.path.commonprefix(fitting)  # noqa: RUF071 (these are no paths)
    return text[:start] + _as_typed(shared).removesuffix('"') if len(shared) > len(begun) else text, fitting
