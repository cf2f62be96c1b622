"""Answers queries, from the index, the marks and the suggestions."""

from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import suppress
from functools import cache
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, TypeVar

from tui_reader.errors import PaperTuiError, nearest_or_all
from tui_reader.library.sorts import SORTS, by_slot
from tui_reader.paper import READ, Slot
from tui_reader.search import finder
from tui_reader.search.clauses import one_of
from tui_reader.search.facts import Facts, named
from tui_reader.search.fields import FIELDS
from tui_reader.search.finder import Answers, Found
from tui_reader.search.highlight import Sought
from tui_reader.search.hits import Scope, every_hit
from tui_reader.search.index import Index, IndexFault, faults
from tui_reader.search.lexicon import Lexicon
from tui_reader.search.parser import parse
from tui_reader.search.query import Query
from tui_reader.store.orders import Orders
from tui_reader.suggest import Answer

if TYPE_CHECKING:
    from tui_reader.library import OpenLibrary

_Result = TypeVar("_Result")


class Queries:
    def __init__(self, library: "OpenLibrary") -> None:
        self._library, cache_folder = library, library.folders.cache
        self._index = Index(cache_folder / "index", library.shelf)
        self._orders = Orders(cache_folder / "orders", library.shelf, library.lists)
        self._forget()

    def catch_up(self, *, wait: bool) -> bool:
        """Follow a new revision. Without `wait`, False if that would take long."""
        if not self._index.update(self._library.progress, wait=wait):
            return False
        self._forget()
        return True

    def scope(self, name: str = "", sort: str = "list") -> Scope:
        """A list, or the whole library if the name is empty, by a sort that has keys or else in its own order."""
        if SORTS[sort].by_marks:
            return self._scope(name, sort)
        return self._scopes(name, sort if SORTS[sort].keys else "")

    def find(self, query: Query, scope: Scope, *, ranked: bool = False, answers: Answers | None = None) -> Found:
        """With `answers`, the suggestions are not asked: an answer that is missing gets a stand-in, and is pending."""
        pending: list[tuple[str, str]] = []
        asked = dict.fromkeys((term.field, term.value) for term in query.terms if FIELDS[term.field].is_asked)
        given = {key: self._answer(*key, answers, pending) for key in asked}
        ranked = ranked and query.has_words
        found = self._mended(lambda: finder.find(query, scope, self._lexicon, self._facts(), given, ranked=ranked))
        if scope.sort == "time" and any(FIELDS[term.field].fits for term in query.terms):
            keys = by_slot(self._library, self.slot_filter(query))  # Paris is walked by the boards in Paris
            found = found._replace(numbers=_sorted(found.numbers, keys))
        return found._replace(pending=list(dict.fromkeys(pending)))

    def search(self, text: str, sort: str | None = None) -> Found:
        """A query over the whole library as it is now. One that names a list is answered in that list's order."""
        if (sort := sort or "relevance") not in SORTS:
            raise PaperTuiError(f"There is no sort “{sort}”. {nearest_or_all(sort, SORTS)}")
        query = parse(text)
        self._library.refresh()
        lists = [term.value for term in query.required if term.field == "list" and not term.negated]
        names = named(lists[0], self._library.lists.names()) if lists else []
        found = self.find(query, self.scope(names[0] if len(names) == 1 else "", sort), ranked=sort == "relevance")
        if sort != "suggested":
            return found
        numbers = found.numbers
        if not any(term.is_judgement for term in query.terms):
            done = self._library.held(READ) | self._library.set_aside()
            numbers = [number for number in numbers if number not in done]
        return found._replace(numbers=self._library.suggestions.rank(numbers))

    def concepts(self, text: str) -> list[tuple[str, ...]]:
        """A sentence's words and terms in order, each with all its names, folded, and the typed one first."""
        if self._library.revision is None:
            self._library.refresh()
        return self._mended(lambda: self._lexicon.concepts(text))

    def slot_filter(self, query: Query) -> Callable[[Slot], bool]:
        """Whether a slot satisfies the query's `session:` and `day:` terms."""
        return finder.slot_filter(query, self._facts())

    def having(self, part: str) -> set[int]:
        """The papers that have a "slot" or a "date"."""
        return self._mended(lambda: every_hit(self._lexicon.searcher, one_of("has", [part])))

    def _answer(self, field: str, value: str, answers: Answers | None, pending: list[tuple[str, str]]) -> Answer:
        def answer(value: str, sentence: str) -> Answer:
            if answers is None:
                return self._library.suggestions.answer(field, value)
            if (field, value) in answers:
                return answers[field, value]
            from tui_reader.search.any_word import any_word

            pending.append((field, value))
            return self._mended(lambda: any_word(sentence, self._lexicon))

        if field == "about":
            return answer(value, value)
        interests = {interest.name: interest.description for interest in self._library.interests.all()}
        return Answer([n for name in named(value, interests) for n in answer(name, interests[name]).numbers], [])

    def _forget(self) -> None:
        """Drop all that was worked out from the revision before."""
        library = self._library
        self._lexicon = Lexicon(self._index.searcher, lambda: library.config.synonyms)
        self._scopes, self.slots, self.watched = cache(self._scope), cache(self._slots), cache(self._watched)
        self._added, self._new = cache(library.shelf.added), cache(library.shelf.new)

    def _mended(self, work: Callable[[], _Result]) -> _Result:
        """Rebuilds the index for damage that did not show when it was opened."""
        with suppress(IndexFault), faults():
            return work()
        self._index.update(self._library.progress, rebuild=True)
        self._forget()
        try:
            with faults():
                return work()
        except IndexFault as error:
            raise PaperTuiError(f"The search failed ({error}). Try a simpler query.") from error

    def _slots(self) -> dict[int, tuple[Slot, ...]]:
        return {paper.number: paper.record.slots for paper in self._library.papers(self.having("slot"))}

    def _watched(self) -> list[Sought]:
        """The watch words of the settings, each with its other names."""

        def sought(phrase: str) -> Sought:
            return Sought.watched(phrase, *self._lexicon.other_names(phrase))

        return self._mended(lambda: list(map(sought, self._library.config.watch)))

    def _facts(self) -> Facts:
        library = self._library
        return Facts(
            searcher=self._lexicon.searcher,
            everything=lambda: self.scope().members,
            holders=library.holders,
            notes=library.marks.notes,
            changed=library.marks.changed,
            arrivals=self._added,
            new=self._new,
            list_names=library.lists.names,
            members=lambda name: self.scope(name).members,
            resolve=self._resolve,
            timezone=lambda: library.config.timezone,
        )

    def _resolve(self, text: str) -> int | None:
        with suppress(PaperTuiError):
            return self._library.shelf.resolve(text)
        return None

    def _scope(self, name: str, sort: str) -> Scope:
        if sort and (keys_of := SORTS[sort].keys):
            unsorted = self.scope(name)
            ordered = _sorted(unsorted.numbers, keys_of(self._library))
            return Scope(ordered, lambda: unsorted.outside, sort)
        members = self._orders.of(name)
        if not name:
            return Scope(members)

        def outside() -> Set[int]:
            return (
                frozenset() if len(members) == self._library.shelf.count() else self.scope().members.difference(members)
            )

        return Scope(members, outside)


def _sorted(numbers: Sequence[int], keys: Mapping[int, Any]) -> list[int]:
    return [*sorted(filter(keys.__contains__, numbers), key=keys.__getitem__), *filterfalse(keys.__contains__, numbers)]
