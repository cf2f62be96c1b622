"""Saying what one works on."""

from functools import partial

from tui_reader.paper import Paper
from tui_reader.search.parser import parse
from tui_reader.search.query import subject
from tui_reader.triage.interests import put
from tui_reader.ui.commands import on_paper
from tui_reader.ui.dialogs.interests import AskInterests, InterestList
from tui_reader.ui.dialogs.kinds import Choice, Picker
from tui_reader.ui.input.actions import WRITES
from tui_reader.ui.panes.lines import Piece
from tui_reader.ui.state import State


def interests(state: State) -> None:
    state.enter(InterestList(state) if state.library.interests.all() else AskInterests(state))


def keep_interest(state: State) -> str:
    key = state.keymap.label
    if not (words := subject(parse(state.rows.filter))):
        return f"Filter by some words first, with {key('filter')}. Then {key('keep_interest')} keeps them."
    known = next((each for each in state.library.interests.all() if each.description == words), None)
    interest = known or put(state.marking, "", words)
    return f"Kept as the interest “{interest.name}”. {key('for_you')} ranks by it; {key('interests')} lists them all."


@on_paper
def move_to_interest(state: State, paper: Paper) -> None:
    def move(name: str) -> None:
        state.say(state.marking.move_to_interest(paper, name) or f"It now belongs to “{name}”.")

    choices = [
        Choice(name, partial(move, name), (Piece(description[:40], "muted"),), WRITES)
        for name, description, _ in state.library.interests.all()
    ]
    state.enter(Picker("Move to an interest", choices, empty=f"{state.keymap.label('interests')} adds the first."))
