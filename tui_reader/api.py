"""The public Python API, for notebooks and scripts."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from tui_reader import library
from tui_reader.errors import PaperTuiError
from tui_reader.folders import Folders
from tui_reader.formats.writers.json import fields
from tui_reader.store.marks import changes_for

__all__ = ["Library", "PaperTuiError"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Paper:
    """A paper at the time of the search, with the fields of `paper-tui list --json`."""

    id: str
    title: str
    title_derived: bool
    authors: list[str]
    abstract: str
    text: str
    venue: str
    year: int | None
    url: str
    lists: list[str]
    read: bool
    starred: bool
    tags: list[str]
    note: str
    source_title: str
    keywords: list[str]
    type: str
    status: str
    pdf: str
    doi: str
    arxiv: str
    openreview: str
    bibtex: str
    slots: list[dict[str, str]]
    marks: dict[str, dict[str, Any]]
    interest: str = ""
    key_sentence: str = ""
    published: str = ""
    added: str = ""
    code: str = ""
    comment: str = ""

    def __hash__(self) -> int:
        return hash(self.id)


class Counts(NamedTuple):
    new: int
    merged: int
    skipped: int


class Library:
    """A library of papers and marks. Get one from `open`, and use it from one thread."""

    def __init__(self, _inner: library.OpenLibrary) -> None:
        self._inner = _inner

    @classmethod
    def open(cls, folder: str | os.PathLike[str] | None = None) -> Self:
        """The library under `folder`, laid out as for PAPER_TUI_HOME, or else the user's own."""
        return cls(library.OpenLibrary(Folders.find(folder)))

    def close(self) -> None:
        self._inner.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def import_file(self, path: str | os.PathLike[str]) -> Counts:
        """Import a file or a folder, whole or not at all."""
        outcomes = self._inner.add(self._inner.sources.read(os.fspath(path)))
        self._inner.refresh()
        return Counts(
            new=sum(outcome.new for outcome in outcomes),
            merged=sum(outcome.merged for outcome in outcomes),
            skipped=sum(len(outcome.listing.skipped) for outcome in outcomes),
        )

    def search(self, query: str = "", *, sort: str | None = None, limit: int | None = None) -> list[Paper]:
        """The papers that match, in an order that `paper-tui list --sort` takes; by default, relevance."""
        if limit is not None and limit < 0:
            raise PaperTuiError(f"The limit can't be negative, as {limit} is.")
        numbers = self._inner.queries.search(query, sort).numbers[:limit]
        rows = map(fields, self._inner.suggestions.with_interests(self._inner.papers(numbers)))
        return [Paper(**{name: row[name] for name in Paper.__annotations__}) for row in rows]

    def mark(
        self,
        ids: str | Iterable[str],
        *,
        starred: bool | None = None,
        read: bool | None = None,
        tag: str | Iterable[str] = (),
        untag: str | Iterable[str] = (),
        note: str | None = None,
    ) -> None:
        """Change these papers' marks together. What is not given stays; an unknown id changes nothing."""
        self._inner.reconnect()
        papers = [self._inner.shelf.resolve(paper_id) for paper_id in _several(ids)]
        self._inner.mark(
            changes_for(papers, starred=starred, read=read, tag=_several(tag), untag=_several(untag), note=note)
        )


def _several(value: str | Iterable[str]) -> Iterable[str]:
    return [value] if isinstance(value, str) else value
