"""Makes one paper of two, and several of one. The caller holds the transaction."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from tui_reader.paper import Record
from tui_reader.store import drawing, holders, identity, records
from tui_reader.store.arrivals import Arrival, arrival_of
from tui_reader.store.database import Database
from tui_reader.store.evidence import weigh
from tui_reader.store.marks import Marks
from tui_reader.store.papers import IN_ORDER, Papers
from tui_reader.store.resemblance import store_anchors
from tui_reader.store.traits import Traits


def absorb(database: Database, paper: int, other: int, revision: int) -> None:
    """The other's keys go on naming it, which is how a split knows the papers that were merged."""
    database.run("UPDATE entries SET paper = ? WHERE paper = ?", paper, other)
    database.run("UPDATE papers SET current = ?, revision = ? WHERE current = ?", paper, revision, other)
    Marks(database).unite(paper, other)


def merge(database: Database, papers: Sequence[int]) -> int:
    """Returns the one that takes in the others. It is the one that is shown, so that a split is the exact reverse."""
    shelf = Papers(database)
    best = shelf.shown_among(papers)
    revision = shelf.next_revision()
    for other in papers:
        if other != best:
            absorb(database, best, other, revision)
    drawing.redraw(database, [best], revision)
    return best


def splits(database: Database) -> dict[int, set[int]]:
    """For each paper that has been in any, its splits. A removed paper stands under its own number."""
    found = defaultdict(set)
    for paper, made in database.run(
        "SELECT coalesce(current, number), split FROM splits JOIN papers ON number = paper"
    ):
        found[paper].add(made)
    return dict(found)


def split(database: Database, paper: int) -> list[int]:
    """Returns the papers that it has become, first the one that was shown, which keeps its id and its marks."""
    shelf = Papers(database)
    entries = defaultdict(list)
    for entry, stored in database.run(f"SELECT number, record FROM entries WHERE paper = ? ORDER BY {IN_ORDER}", paper):
        entries[records.decode(stored)].append(entry)
    arrivals = [arrival_of(record) for record in sorted(entries, key=records.rank)]
    formers = {arrival.fingerprint: _former(database, paper, arrival) for arrival in arrivals}
    shown, *others = _groups(arrivals, formers)
    if not others:
        return [paper]
    revision, papers = shelf.next_revision(), [paper]
    taken = {paper, *(formers[arrival.fingerprint] for arrival in shown)}
    for group in others:
        number = formers[group[0].fingerprint]
        if number in taken:
            number = _new_paper(database, group[0], paper)
        taken.add(number)
        database.run("UPDATE papers SET current = number WHERE number = ?", number)
        database.run_many(
            "UPDATE entries SET paper = ? WHERE number = ?", ((number, e) for a in group for e in entries[a.record])
        )
        holders.forget(database, (arrival.fingerprint for arrival in group))
        holders.store_keys(database, placed := [(arrival, number) for arrival in group])
        store_anchors(database, placed)
        papers.append(number)
    database.run_many("INSERT INTO splits VALUES (?, ?)", ((number, revision) for number in papers))
    database.run_many(  # each stays apart from those that the whole had been parted from
        "INSERT OR IGNORE INTO splits SELECT ?, split FROM splits WHERE paper = ?", ((n, paper) for n in papers[1:])
    )
    drawing.redraw(database, papers, revision)
    return papers


def _former(database: Database, paper: int, arrival: Arrival) -> int:
    """The paper that this record belonged to before any merge."""
    former = database.value(
        "SELECT paper FROM keys JOIN papers ON number = paper WHERE key IN (?1, ?2) AND current = ?3"
        " ORDER BY key = ?1 DESC",
        *(arrival.fingerprint, arrival.first_fingerprint, paper),
    )
    return int(former or paper)


def _groups(arrivals: Sequence[Arrival], formers: dict[int, int]) -> list[list[Arrival]]:
    """The coarsest way to part them: as the papers that were merged, by what they say, or else one by one."""
    seen: defaultdict[frozenset[bytes], list[Traits]] = defaultdict(list)
    ways: tuple[Callable[[Arrival], object], ...] = (
        lambda a: formers[a.fingerprint],
        lambda a: _likeness(a.record, seen),
        lambda a: a.fingerprint,
    )
    for label in ways:
        groups = defaultdict(list)
        for arrival in arrivals:
            groups[label(arrival)].append(arrival)
        if len(groups) > 1:
            break
    return list(groups.values())


def _likeness(record: Record, seen: defaultdict[frozenset[bytes], list[Traits]]) -> Traits:
    """The traits of an earlier record with this title that is beyond doubt the same paper, or else its own."""
    traits = Traits([record])
    namesakes = seen[frozenset(traits.titles)]
    for other in namesakes[-holders.CROWD :]:
        if (found := weigh(traits, other)).joins and not found.is_thin:
            return other
    namesakes.append(traits)
    return traits


def _new_paper(database: Database, arrival: Arrival, whole: int) -> int:
    """With the id that the record would have got by itself, if no other paper has that."""
    wanted = identity.paper_id(arrival.first_fingerprint)
    while database.value("SELECT 1 FROM papers WHERE id = ?", wanted):
        wanted = identity.next_id(wanted, arrival.fingerprint)
    return database.insert(
        "INSERT INTO papers (id, revision, brought_by) SELECT ?, revision, brought_by FROM papers WHERE number = ?",
        *(wanted, whole),
    )
