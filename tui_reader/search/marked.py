"""The papers that `is:`, `tag:`, `note:` and `list:` stand for."""

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass

from tui_reader.flags import FLAGS
from tui_reader.paper import TAG, tags_among
from tui_reader.search.query import Term
from tui_reader.text.folding import fold


@dataclass(frozen=True)
class Marked:
    everything: Callable[[], Set[int]]
    holders: Mapping[str, Set[int]]  # by the mark's name
    notes: Callable[[], Mapping[int, str]]
    list_names: Callable[[], Iterable[str]]
    members: Callable[[str], Set[int]]

    def __call__(self, term: Term) -> Set[int]:
        if term.field == "is":
            name = FLAGS[term.value.removeprefix("un")].mark
            held = self.holders.get(name, frozenset())
            return self.everything() - held if term.value.startswith("un") else held
        if term.field == "note":
            return {paper for paper, note in self.notes().items() if _holds(note, term.value)}
        if term.field == "list":
            return frozenset().union(*map(self.members, named(term, self.list_names())))
        tags = tags_among(name for name, held in self.holders.items() if held)
        return frozenset().union(*(self.holders[TAG + tag] for tag in named(term, tags)))


def named(term: Term, names: Iterable[str]) -> list[str]:
    """The name itself if there is one such, and otherwise all that it may be a part of."""
    names = list(names)
    exact = [name for name in names if name.casefold() == term.value.casefold()]
    return exact or [name for name in names if _holds(name, term.value)]


def _holds(text: str, sought: str) -> bool:
    if words := fold(sought).split():
        return f" {' '.join(words)}" in f" {' '.join(fold(text).split())}"
    return sought in text  # only signs, such as "?" or an emoji
