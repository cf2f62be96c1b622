"""Which papers hold each key, so that a record is compared with a few of them, however many share its title."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from tui_reader.store.arrivals import Arrival
from tui_reader.store.database import Database
from tui_reader.store.traits import Traits, people, surname

CROWD = 8  # papers with one key; past this they are no longer all compared


class Holders:
    """Lives within one import's transaction. A paper that it names may have been merged since."""

    def __init__(self, database: Database, arrivals: Sequence[Arrival], traits_of: Callable[[int], Traits]) -> None:
        self._database, self._traits_of = database, traits_of
        self._papers: dict[int, dict[int, None]] = {}  # of each key
        self._removed: dict[int, int] = {}  # a removed paper that had the key
        self._crowds: dict[int, defaultdict[object, list[int]]] = {}  # a title's papers, by what else they say
        if not database.value("SELECT 1 FROM papers LIMIT 1"):
            return
        keys = {key for a in arrivals for key in (a.fingerprint, a.first_fingerprint, *a.keys.values())}
        for key, former, paper in database.run(
            "SELECT keys.key, paper, current FROM json_each(?) CROSS JOIN keys ON keys.key = value"
            " CROSS JOIN papers ON number = paper",
            json.dumps(sorted(keys)),
        ):
            if paper:
                self._papers.setdefault(key, {})[paper] = None
            else:
                self._removed[key] = former

    def first(self, key: int) -> int | None:
        return next(iter(self._papers[key])) if key in self._papers else None

    def removed(self, key: int) -> int | None:
        return self._removed.get(key)

    def knows(self, arrival: Arrival) -> bool:
        return not self._papers.keys().isdisjoint(arrival.keys.values())

    def of(self, key: int) -> list[int] | None:
        """None if they are a crowd."""
        papers = self._papers.get(key, ())
        return None if len(papers) > CROWD else list(papers)

    def namesakes(self, title: int, traits: Traits) -> set[int]:
        """Of the crowd with this title, the latest few that have something else in common with these traits."""
        if title not in self._crowds:
            self._crowds[title] = defaultdict(list)
            for paper in self._papers[title]:
                self._file(title, paper, self._traits_of(paper))
        return {paper for label in _labels(traits) for paper in self._crowds[title].get(label, [])[-CROWD // 2 :]}

    def add(self, paper: int, arrival: Arrival) -> None:
        for key in (arrival.fingerprint, *arrival.keys.values()):
            if key in self._papers:
                self._papers[key][paper] = None
                if key in self._crowds:
                    self._file(key, paper, Traits([arrival.record]))
            else:
                self._papers[key] = {paper: None}

    def store(self, placed: Sequence[tuple[Arrival, int]]) -> None:
        if self._removed:  # or the record would have two papers, should the removed one come back
            forget(self._database, (a.fingerprint for a, _ in placed if a.fingerprint in self._removed))
        store_keys(self._database, placed)

    def _file(self, title: int, paper: int, traits: Traits) -> None:
        for label in _labels(traits):
            self._crowds[title][label].append(paper)


def store_keys(database: Database, placed: Iterable[tuple[Arrival, int]]) -> None:
    keys: defaultdict[int, list[int]] = defaultdict(list)
    for arrival, paper in placed:
        keys[paper] += (arrival.fingerprint, *arrival.keys.values())
    database.run(
        "INSERT OR IGNORE INTO keys SELECT one.value, paper.key"
        " FROM json_each(?) AS paper, json_each(paper.value) AS one ORDER BY 1",
        json.dumps(keys),
    )


def forget(database: Database, fingerprints: Iterable[int]) -> None:
    """Only a fingerprint decides by itself. Any other key that a paper has outgrown costs no more than a comparison."""
    database.run_many("DELETE FROM keys WHERE key = ?", zip(fingerprints))


def _labels(traits: Traits) -> Iterator[object]:
    for year in list(islice(traits.years, 2)) or [0]:
        yield year, next(iter(traits.places), None)
        for authors in islice(traits.authors, 2):
            for person in people(authors)[:2]:
                yield year, surname(person), min(person)[0]
