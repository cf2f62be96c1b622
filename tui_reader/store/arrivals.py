"""The work on a file's records that needs no database, done before the write lock is taken."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from tui_reader.paper import Listing, Progress, Record
from tui_reader.parallel import in_batches
from tui_reader.store import identity, records
from tui_reader.text.controls import one_line
from tui_reader.text.titles import derive_title
from tui_reader.text.typeset import plain

# An oral and its poster may give one abstract two titles. Under more than that, it is a form's default text.
_TITLES_OF_ONE_ABSTRACT = 2


@dataclass(slots=True)
class Arrival:
    record: Record
    stored: str
    title: str  # as it would be displayed
    fingerprint: int  # finds the very same record again, whatever has been merged since
    keys: dict[str, int]
    anchors: list[int]


def prepare(listings: Sequence[Listing], progress: Progress) -> list[list[Arrival]]:
    """The arrivals of each file. All are studied in one run, as a list may come in hundreds of small files."""
    incoming = [record for listing in listings for record in listing.records]
    studied = in_batches(_study, [(r.title, r.abstract) for r in incoming], "Preparing papers", progress)
    arrivals = iter([_arrival(record, *found) for record, found in zip(incoming, studied, strict=True)])
    return [_without_form_texts(list(islice(arrivals, len(listing.records)))) for listing in listings]


def _arrival(record: Record, title: str, keys: dict[str, int], anchors: list[int]) -> Arrival:
    stored = records.encode(record)
    if record.doi or record.arxiv or record.openreview:
        keys |= identity.outside_keys(record)
    return Arrival(record, stored, title, identity.key("record", stored.encode()), keys, anchors)


def _without_form_texts(arrivals: list[Arrival]) -> list[Arrival]:
    pairs = {(a.keys["abstract"], a.keys["title"]) for a in arrivals if "abstract" in a.keys and "title" in a.keys}
    titles = Counter(abstract for abstract, _ in pairs)
    for arrival in arrivals:
        if titles[arrival.keys.get("abstract", 0)] > _TITLES_OF_ONE_ABSTRACT:
            del arrival.keys["abstract"]
            arrival.anchors = []
    return arrivals


def _study(batch: Sequence[tuple[str, str]]) -> list[tuple[str, dict[str, int], list[int]]]:
    """For each title and abstract: the title to display, the keys and the anchors."""
    studied = []
    for texts in batch:
        title, abstract = map(identity.solid, texts)
        keys = identity.keys(title=title, abstract=abstract)
        studied.append((display_title(*texts), keys, identity.anchors(abstract)))
    return studied


def display_title(title: str, abstract: str) -> str:
    return one_line(plain(title) if title else derive_title(abstract))
