"""Answers queries, from the index and the marks."""

from collections.abc import Set
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from tui_reader.errors import PaperTuiError, nearest_or_all
from tui_reader.paper import READ
from tui_reader.search import finder
from tui_reader.search.finder import Found, Scope
from tui_reader.search.index import Index, IndexFault
from tui_reader.search.lexicon import Lexicon
from tui_reader.search.marked import Marked, named
from tui_reader.search.query import Query, parse
from tui_reader.store.orders import Orders
from tui_reader.text.folding import fold

if TYPE_CHECKING:
    from tui_reader.library import OpenLibrary

from tui_reader.library.sorts import SORTS


class Queries:
    def __init__(self, library: "OpenLibrary") -> None:
        self._library, cache_folder = library, library.folders.cache
        self._index = Index(cache_folder / "index", library.shelf)
        self._lexicon = Lexicon(self._index.searcher)
        self._orders = Orders(cache_folder / "orders", library.shelf, library.lists)
        self._scopes = cache(self._scope)

    def catch_up(self, *, wait: bool) -> bool:
        """Follow a new revision. Without `wait`, False if that would take long."""
        if not self._index.update(self._library.progress, wait=wait):
            return False
        self._lexicon = Lexicon(self._index.searcher)
        self._scopes.cache_clear()
        return True

    def scope(self, name: str = "", sort: str = "list") -> Scope:
        """A list, or the whole library if the name is empty, by a sort that has keys or else in its own order."""
        return self._scopes(name, sort if SORTS[sort].keys else "")

    def find(self, query: Query, scope: Scope, *, ranked: bool = False) -> Found:
        marked = Marked(
            lambda: self.scope().members, self._library.holders, self._library.marks.notes, self._library.lists.names,
            lambda name: self.scope(name).members,
        )  # fmt: skip
        with suppress(IndexFault):
            return finder.find(query, scope, self._lexicon, marked, ranked=ranked and query.has_words)
        self._index.update(self._library.progress, rebuild=True)  # damage that did not show when it was opened
        self._lexicon = Lexicon(self._index.searcher)
        try:
            return finder.find(query, scope, self._lexicon, marked, ranked=ranked and query.has_words)
        except IndexFault as error:
            raise PaperTuiError(f"The search failed ({error}). Try a simpler query.") from error

    def concepts(self, text: str) -> list[tuple[str, ...]]:
        """A sentence's words and terms in order, each with all its names."""
        return [(word,) for word in fold(text).split()]

    def search(self, text: str, sort: str | None = None) -> Found:
        """A query over the whole library as it is now. One that names a list is answered in that list's order."""
        if (sort := sort or "relevance") not in SORTS:
            raise PaperTuiError(f"There is no sort “{sort}”. {nearest_or_all(sort, SORTS)}")
        self._library.refresh()
        query = parse(text)
        terms = [term for term, *others in query.groups if term.field == "list" and not term.negated and not others]
        names = named(terms[0], self._library.lists.names()) if terms else []
        scope = self.scope(names[0] if len(names) == 1 else "", sort)
        if sort != "suggested":
            return self.find(query, scope, ranked=sort == "relevance")
        numbers = (found := self.find(query, scope)).numbers
        if not any(term.field in ("is", "tag", "note") for term in query.terms):
            done = self._library.held(READ) | self._library.set_aside()
            numbers = [number for number in numbers if number not in done]
        return found._replace(numbers=self._library.suggestions.rank(numbers))

    def _scope(self, name: str, sort: str) -> Scope:
        if sort and (keys_of := SORTS[sort].keys):
            unsorted = self.scope(name)
            keys = keys_of(self._library)  # which lack the papers that a restore has just taken away
            ordered = sorted(filter(keys.__contains__, unsorted.numbers), key=keys.__getitem__)
            return Scope(ordered, lambda: unsorted.outside)
        members = self._orders.of(name)
        if not name:
            return Scope(members)

        def outside() -> Set[int]:
            return (
                frozenset() if len(members) == self._library.shelf.count() else self.scope().members.difference(members)
            )

        return Scope(members, outside)
