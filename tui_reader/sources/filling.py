"""Fills the gaps in a conference's list from other lists of the same conference."""

import re
from collections.abc import Iterable, Iterator

from tui_reader.paper import Record
from tui_reader.text.folding import fold

_EVENT_PAGE = re.compile(r"/virtual/\d+/\w+/(\d+)")
_TELLING = 200  # characters from which an abstract is no placeholder


class Filling:
    """Knows each paper once. A paper keeps the title and the sessions of the first list that had it."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.papers: list[Record] = []
        self._places: dict[tuple[str, ...], int] = {}
        self.take(records)

    def take(self, records: Iterable[Record]) -> list[Record]:
        """What these records add: the papers that were missing, and those that lacked an abstract or their talk."""
        added: dict[int, Record] = {}
        for record in records:
            if (place := self._place(record)) == len(self.papers):
                self.papers.append(record)
                added[place] = record
            elif (filled := _filled(self.papers[place], record)) != self.papers[place]:
                self.papers[place] = filled
                # Without its sessions, which would otherwise stay behind here when the first list changes them.
                added[place] = filled if place in added else filled._replace(slots=())
        return list(added.values())

    def completed(self, record: Record) -> Record:
        """A record that was taken, with what the others have added to it."""
        return _filled(record, self.papers[self._place(record)])

    def _place(self, record: Record) -> int:
        keys = list(_keys(record))
        place = next((self._places[key] for key in keys if key in self._places), len(self.papers))
        for key in keys:
            self._places.setdefault(key, place)
        return place


def _filled(known: Record, other: Record) -> Record:
    return known._replace(
        abstract=known.abstract or other.abstract, type=other.type if other.type == "Oral" else known.type
    )


def _keys(record: Record) -> Iterator[tuple[str, ...]]:
    """The surest first. A title or an abstract counts only together with an author's family name."""
    if page := _EVENT_PAGE.search(record.url):
        yield "event", page[1]
    if record.openreview:
        yield "forum", record.openreview
    texts = (record.title, record.abstract) if len(record.abstract) >= _TELLING else (record.title,)
    for text in filter(None, map(_solid, texts)):
        for author in record.authors or ("",):
            yield "text", text, *fold(author).split()[-1:]
    yield "as written", record.title, record.abstract, *record.authors


def _solid(text: str) -> str:
    return fold(text).replace(" ", "")
