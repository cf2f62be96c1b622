"""Adds, renames and removes the user's interests."""

from itertools import count
from typing import TYPE_CHECKING

from tui_reader.errors import PaperTuiError, nearest_or_all
from tui_reader.paper import Interest
from tui_reader.store import interests
from tui_reader.text.controls import one_line

if TYPE_CHECKING:
    from tui_reader.library import OpenLibrary

_LONGEST_NAME = 60


class Interests:
    def __init__(self, library: "OpenLibrary") -> None:
        self._library, self._database = library, library.database
        self._store = interests.Interests(library.database)

    def all(self) -> list[Interest]:
        """Oldest first."""
        return [interest for interest in self._store.stored() if interest.description]

    def named(self, text: str) -> Interest:
        """The interest with this name, in any case, or the only one whose name begins so."""
        begun = [each for each in self.all() if text and each.name.casefold().startswith(text.casefold())]
        return begun[0] if len(begun) == 1 else self._existing(text)

    def chosen(self) -> dict[int, str]:
        """For each paper that was offered for an interest, or put under one, the name that it had then."""
        return self._store.chosen()

    def add(self, name: str, description: str) -> Interest:
        """An interest that has this name already gets the new description. With no name, one is proposed."""
        if not any(map(str.isalnum, description := one_line(description))):
            raise PaperTuiError("An interest needs a description: a few words on what you work on.")
        name = _clean(name or self.propose_name(description))
        with self._database.transaction():
            return self._store.write(held.name if (held := self._find(name)) else name, description)

    def rename(self, old: str, new: str) -> None:
        with self._database.transaction():
            interest, new = self._existing(old), _clean(new)
            if self._find(new) not in (None, interest):
                raise PaperTuiError(f"There is already an interest named “{new}”.")
            self._store.rename(interest, new)

    def remove(self, name: str) -> Interest:
        """Its papers keep their marks, so adding what this returns takes the removal back."""
        with self._database.transaction():
            interest = self._existing(name)
            self._store.write(interest.name, "")
        return interest

    def copy_to(self, other: "OpenLibrary") -> None:
        """What the user works on is no trial, so it goes from the sample to their own library too."""
        with other.database.transaction():
            interests.Interests(other.database).restore(self._store.stored())

    def propose_name(self, description: str) -> str:
        """One that is free, and needs no quotes in a query."""
        from tui_reader.suggest.asking import short_name

        name = short_name(tuple(self._library.queries.concepts(description))) or "interest"
        return next(each for each in (f"{name}-{n}" if n > 1 else name for n in count(1)) if not self._find(each))

    def _find(self, name: str) -> Interest | None:
        return next((each for each in self.all() if each.name.casefold() == name.casefold()), None)

    def _existing(self, name: str) -> Interest:
        if interest := self._find(name):
            return interest
        names = [each.name for each in self.all()]
        hint = nearest_or_all(name, names) if names else "`paper-tui interests --add NAME TEXT` adds one."
        raise PaperTuiError(f"No interest is named “{name}”. {hint}")


def _clean(name: str) -> str:
    """A double quote would make it impossible to type in a query."""
    if not (name := one_line(name.replace('"', "'"))):
        raise PaperTuiError("An interest needs a name.")
    if len(name) > _LONGEST_NAME:
        raise PaperTuiError(f"An interest's name has at most {_LONGEST_NAME} characters. Say more in its description.")
    return name
