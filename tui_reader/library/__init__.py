"""Ties together the store, search, suggestions, sources and formats."""

import sys
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from tui_reader.errors import PaperTuiError, nearest_or_all
from tui_reader.folders import Folders
from tui_reader.paper import LATER, READ, STARRED, Listing, Paper, Progress, is_url, no_progress, tags_among
from tui_reader.search import finder
from tui_reader.search.finder import Found, Scope
from tui_reader.search.index import Index, IndexFault
from tui_reader.search.lexicon import Lexicon
from tui_reader.search.marked import Marked, named
from tui_reader.search.query import Query, parse
from tui_reader.store import backups
from tui_reader.store.database import Database
from tui_reader.store.lists import Lists
from tui_reader.store.marks import Change, Marks
from tui_reader.store.orders import Orders
from tui_reader.store.papers import Papers
from tui_reader.suggest import Taste, Topic

if TYPE_CHECKING:
    from tui_reader.store.importing import Options, Outcome
    from tui_reader.suggest.suggester import Suggester

SORTS = ("relevance", "list", "title", "year", "suggested")


class OpenLibrary:
    """Searches see the library as it was at the last `refresh`, with this object's own changes."""

    def __init__(self, folders: Folders, progress: Progress = no_progress, *, is_sample: bool = False) -> None:
        self.folders, self.progress, self.is_sample = folders, progress, is_sample
        self._database = Database(folders.database)
        self.shelf, self.lists, self.marks = Papers(self._database), Lists(self._database), Marks(self._database)
        self.holders: dict[str, set[int]] = {}  # for each mark's name, the papers that have it
        self.revision: str | None = None
        self._index = Index(folders.cache / "index", self.shelf)
        self._lexicon = Lexicon(self._index.searcher)
        self._orders = Orders(folders.cache / "orders", self.shelf, self.lists)
        self._seen: int | None = None
        self._scopes = cache(self._scope)

    @classmethod
    def sample(cls, folders: Folders, progress: Progress = no_progress) -> Self:
        """The papers that come with the program, in a library of their own."""
        library = cls(folders.sample, progress, is_sample=True)
        if not library.shelf.any():
            package = Path(__file__).parent.parent
            data = package / "data" if (package / "data").is_dir() else package.parent / "data"
            library.add([listing for path in sorted(data.glob("*.txt")) for listing in library.read(str(path))])
        return library

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def reconnect(self) -> None:
        """Follow a file that has taken the library's place."""
        if self._database.reconnect():
            self._seen = None

    def refresh(self, *, wait: bool = True) -> bool:
        """Take in what other processes have written. Returns whether there was anything."""
        self.reconnect()
        version = self._database.value("PRAGMA data_version")
        if version == self._seen:
            return False
        if (revision := self.shelf.revision()) != self.revision:
            if not self._index.update(self.progress, wait=wait):
                return False
            self.revision, self._lexicon = revision, Lexicon(self._index.searcher)
            self._scopes.cache_clear()
        self._seen, self.holders = version, self.marks.holders()
        return True

    def read(self, place: str, *, encoding: str | None = None, format: str | None = None) -> list[Listing]:
        """Read a file, a folder, a URL, or "-" for standard input. Nothing is stored."""
        from tui_reader.formats import readers

        if not place:
            raise PaperTuiError("The path to import is empty.")
        if place == "-":
            return [readers.read_stream(sys.stdin.buffer, encoding=encoding, format=format, progress=self.progress)]
        if is_url(place):
            from tui_reader.sources import download

            return [download(place, cache=self.folders.cache, encoding=encoding, format=format, progress=self.progress)]
        return readers.read_path(Path(place), encoding=encoding, format=format, progress=self.progress)

    def fetch(self, words: Sequence[str], *, days: int | None = None, rejected: bool = False) -> Listing:
        """Download a list by name. Nothing is stored."""
        from tui_reader.sources import fetch

        return fetch(words, cache=self.folders.cache, days=days, rejected=rejected, progress=self.progress)

    def add(self, listings: Sequence[Listing], options: "Options | None" = None) -> "list[Outcome]":
        from tui_reader.store import importing

        self.reconnect()
        outcomes = importing.add(self._database, listings, options or importing.Options(), self.progress)
        self._seen = None
        return outcomes

    def remove_list(self, name: str) -> tuple[int, int]:
        self._seen = None
        return self.lists.remove(name)

    def mark(self, changes: Iterable[Change]) -> list[Change]:
        """Commit the changes together. Returns the changes that would take them back."""
        back = self.marks.apply(changes)
        for paper, name, _, value in reversed(back):
            held = self.holders.setdefault(name, set())
            (held.add if value else held.discard)(paper)
        return back

    def is_locked(self) -> bool:
        """Whether a mark would have to wait for another process."""
        return self._database.is_locked()

    @property
    def backup_is_due(self) -> bool:
        """Only a library with marks is worth the space."""
        return not self.is_sample and backups.is_due(self.folders.database) and self.marks.any()

    def back_up_daily(self) -> str:
        """Returns a warning if it fails, which is no failure of the work that came before it."""
        try:
            if self.backup_is_due:
                self.back_up("daily")
        except PaperTuiError as error:
            return f"Your marks are saved, but today's backup failed: {error.__cause__ or error}"
        return ""

    def back_up(self, reason: str) -> None:
        self._database.back_up(reason)

    def held(self, name: str) -> set[int]:
        return self.holders.get(name, set())

    def tags(self) -> list[str]:
        """Those in use."""
        return tags_among(name for name, held in self.holders.items() if held)

    def papers(self, numbers: Iterable[int]) -> Iterator[Paper]:
        return self.shelf.papers(numbers)

    def scope(self, name: str = "", sort: str = "list") -> Scope:
        """A list, or the whole library if the name is empty, by title or year or else in its own order."""
        return self._scopes(name, sort if sort in ("title", "year") else "")

    def find(self, query: Query, scope: Scope, *, ranked: bool = False) -> Found:
        marked = Marked(
            lambda: self.scope().members, self.holders, self.marks.notes, self.lists.names,
            lambda name: self.scope(name).members,
        )  # fmt: skip
        with suppress(IndexFault):
            return finder.find(query, scope, self._lexicon, marked, ranked=ranked and query.has_words)
        self._index.update(self.progress, rebuild=True)  # damage that did not show when it was opened
        self._lexicon = Lexicon(self._index.searcher)
        try:
            return finder.find(query, scope, self._lexicon, marked, ranked=ranked and query.has_words)
        except IndexFault as error:
            raise PaperTuiError(f"The search failed ({error}). Try a simpler query.") from error

    def search(self, text: str, sort: str | None = None) -> Found:
        """A query over the whole library as it is now. One that names a list is answered in that list's order."""
        if (sort := sort or "relevance") not in SORTS:
            raise PaperTuiError(f"There is no sort “{sort}”. {nearest_or_all(sort, SORTS)}")
        self.refresh()
        query = parse(text)
        terms = [term for term, *others in query.groups if term.field == "list" and not term.negated and not others]
        names = named(terms[0], self.lists.names()) if terms else []
        scope = self.scope(names[0] if len(names) == 1 else "", sort)
        if sort != "suggested":
            return self.find(query, scope, ranked=sort == "relevance")
        numbers = (found := self.find(query, scope)).numbers
        if not any(term.field in ("is", "tag", "note") for term in query.terms):
            done = self.held(READ) | self.held(LATER)
            numbers = [number for number in numbers if number not in done]
        return found._replace(numbers=self.rank(numbers))

    def rank(self, numbers: Sequence[int]) -> list[int]:
        """Best first. Those already starred need no suggesting, so they come last."""
        if not (taste := self.taste()).starred:
            return list(numbers)
        starred = set(taste.starred)
        ranked = self.suggester().rank(taste, numbers)
        return [number for number in ranked if number not in starred] + [n for n in ranked if n in starred]

    def topics(self, numbers: Sequence[int]) -> list[Topic]:
        from tui_reader.suggest.last_topics import remembered

        file, revision = self.folders.cache / "topics.json", self.shelf.revision()
        return remembered(file, revision, numbers, lambda: self.suggester().topics(numbers, self.progress))

    def taste(self) -> Taste:
        verdicts = self.marks.verdicts()
        return Taste(*(tuple(paper for paper, starred in verdicts if starred == wanted) for wanted in (True, False)))

    def suggester(self) -> "Suggester":
        """Loads numpy and the features, so the screen leaves it to another process."""
        self._suggester.update(self.progress)
        return self._suggester

    def counts(self, papers: Set[int]) -> tuple[int, int]:
        """How many of these papers are read, and how many starred."""
        return len(papers & self.held(READ)), len(papers & self.held(STARRED))

    @cached_property
    def _suggester(self) -> "Suggester":
        from tui_reader.suggest.suggester import Suggester

        return Suggester(self.folders.cache / "features", self.shelf)

    def _scope(self, name: str, sort: str) -> Scope:
        if sort:
            unsorted = self.scope(name)
            keys = self.shelf.sort_keys(sort)  # which lack the papers that a restore has just taken away
            ordered = sorted(filter(keys.__contains__, unsorted.numbers), key=keys.__getitem__)
            return Scope(ordered, lambda: unsorted.outside)
        members = self._orders.of(name)
        if not name:
            return Scope(members)

        def outside() -> Set[int]:
            return frozenset() if len(members) == self.shelf.count() else self.scope().members.difference(members)

        return Scope(members, outside)
