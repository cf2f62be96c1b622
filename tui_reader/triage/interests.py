"""Changes to the interests, each as a step of undo."""

from collections.abc import Callable

from tui_reader.paper import Interest
from tui_reader.triage.marking import Marking
from tui_reader.triage.undo import Finish, Turn


def as_filter(name: str) -> str:
    return f"interest:{name}" if name.replace("-", "").isalnum() else f'interest:"{name}"'


def put(marking: Marking, name: str, description: str) -> Interest:
    """Add an interest, or describe anew the one that has this name."""
    interests = marking.library.interests
    old = next((each for each in interests.all() if each.name == name), None)
    new = interests.add(name, description)
    _note(
        marking,
        f"{'editing' if old else 'adding'} “{new.name}”",
        lambda: interests.add(*old[:2]) if old else interests.remove(new.name),
        lambda: interests.add(*new[:2]),
    )
    return new


def rename(marking: Marking, old: str, new: str) -> None:
    interests = marking.library.interests
    before = interests.all()
    interests.rename(old, new)
    new = next((each.name for each in interests.all() if each not in before), old)  # as it was tidied
    _note(marking, f"renaming “{old}”", lambda: interests.rename(new, old), lambda: interests.rename(old, new))


def remove(marking: Marking, name: str) -> None:
    interests = marking.library.interests
    gone = interests.remove(name)
    _note(marking, f"removing “{name}”", lambda: interests.add(*gone[:2]), lambda: interests.remove(name))


def _note(marking: Marking, what: str, back: Callable[[], object], again: Callable[[], object]) -> None:
    def turning(one: Callable[[], object], other: Callable[[], object]) -> Turn:
        def turn(finish: Finish) -> str:
            one()
            marking.saved(None)
            return finish(turning(other, one))

        return turn

    marking.saved(None)
    marking.steps.note(what, turning(back, again), "")
