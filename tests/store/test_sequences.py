"""No sequence of imports, marks, housekeeping, undoing and restoring loses a mark, a record or an id."""

import shutil
import tempfile
from copy import deepcopy
from dataclasses import dataclass, field

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.examples import abstract, contents, revised
from tui_reader.folders import Folders
from tui_reader.library import OpenLibrary
from tui_reader.paper import Listing, Record
from tui_reader.store import backups
from tui_reader.store.importing import Options
from tui_reader.store.marks import changes_for

SOME = st.integers(0, 9)  # one of the papers that there are
WORKS = st.lists(st.integers(0, 1), min_size=1, unique=True)
KINDS = st.integers(0, 5)


def sighting(work, kind):
    """One work as six sources tell of it. Each of the last two ties others together."""
    title, doi, arxiv, text = f"Work {work}", f"10.1/{work}", f"2401.0000{work}", revised(abstract(work))
    return [
        Record(abstract=abstract(work)),
        Record(title=title, abstract=text),
        Record(title=f"Preprint {work}", arxiv=arxiv),
        Record(title=f"Journal version {work}", doi=doi, venue="Gulls"),
        Record(title=f"Preprint {work}", doi=doi, arxiv=arxiv),
        Record(title=title, abstract=text, arxiv=arxiv),
    ][kind]


@dataclass
class Owed:
    """What the library must hold."""

    records: set = field(default_factory=set)
    words: set = field(default_factory=set)  # each was once given as a tag and in a note
    ids: dict = field(default_factory=dict)  # with the number of imports that there were when each was first seen
    imports: list = field(default_factory=list)  # for each, the records that it brought


class Housekeeping(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = tempfile.mkdtemp()
        self.library = OpenLibrary(Folders.find(self.home))
        self.library.database.run("PRAGMA synchronous = OFF")
        self.shelf, self.house = self.library.shelf, self.library.housekeeping
        self.owed, self.backup, self.marked = Owed(), None, 0

    def teardown(self):
        self.library.close()
        shutil.rmtree(self.home)

    def paper(self, some):
        numbers = self.shelf.numbers()
        return next(self.library.papers([numbers[some % len(numbers)]]))

    def records(self, numbers):
        return {source.record for number in numbers for source in self.shelf.sources(number)}

    def bring(self, records, kind, **options):
        latest = self.house.latest_import()
        listing = Listing(source=f"/{kind}", name=f"Source {kind}", headed=True, records=tuple(records))
        self.library.add([listing], Options(**options))
        return self.house.latest_import() != latest

    def turning(self, work):
        """Does the work, takes it back, and does it again."""
        before = contents(self.library)
        done = work()
        after = contents(self.library)
        forward = self.house.revert(done.back)
        assert contents(self.library) == before
        self.house.revert(forward)
        assert contents(self.library) == after
        return done

    @initialize(first=KINDS, second=KINDS)
    def begin(self, first, second):
        self.import_([0, 1], first, star=False)
        self.import_([1, 0], second, star=False)

    @rule(works=WORKS, kind=KINDS, star=st.booleans())
    def import_(self, works, kind, star):
        records = [sighting(work, kind) for work in works]
        if self.bring(records, kind, star=star):
            self.owed.imports.append(set(records) - self.owed.records)
        self.owed.records.update(records)
        assert not self.bring(records, kind, star=star)

    @rule(works=WORKS, kind=KINDS, star=st.booleans(), year=st.sampled_from([None, 2026]))
    def import_by_mistake(self, works, kind, star, year):
        before = contents(self.library)
        if self.bring([sighting(work, kind)._replace(year=year) for work in works], kind, star=star):
            self.house.undo_import()
        assert contents(self.library) == before

    @precondition(lambda self: self.owed.imports)
    @rule()
    def undo_import(self):
        self.turning(self.house.undo_import)
        self.owed.records -= self.owed.imports.pop()
        self.owed.ids = {each: seen for each, seen in self.owed.ids.items() if seen <= len(self.owed.imports)}

    @precondition(lambda self: self.shelf.any())
    @rule(some=SOME)
    def mark(self, some):
        self.marked += 1
        paper, word = self.paper(some), f"word{self.marked}"
        self.library.mark(changes_for([paper.number], tag=[word], note=f"{paper.note} {word}"))
        self.owed.words.add(word)

    @precondition(lambda self: self.shelf.any())
    @rule(some=SOME, title=st.sampled_from(["", "Mine"]))
    def edit(self, some, title):
        self.turning(lambda: self.house.edit(self.paper(some).number, title=title))

    @precondition(lambda self: self.shelf.any())
    @rule(one=SOME, other=SOME)
    def merge(self, one, other):
        if len(papers := {self.paper(one).number, self.paper(other).number}) == 2:
            self.turning(lambda: self.house.merge(papers))

    @precondition(lambda self: self.shelf.any())
    @rule(some=SOME)
    def split(self, some):
        if (paper := self.paper(some)).sources > 1:
            first, *others = self.library.papers(self.turning(lambda: self.house.split(paper.number)).papers)
            assert (first.id, first.title, first.marks) == (paper.id, paper.title, paper.marks)
            assert others

    @precondition(lambda self: self.shelf.any())
    @rule(some=SOME)
    def remove(self, some):
        paper = self.paper(some)
        self.owed.records -= self.records([paper.number])
        self.owed.words -= {*paper.tags, *paper.note.split()}
        self.owed.ids = {each: n for each, n in self.owed.ids.items() if self.shelf.with_id(each) != paper.number}
        self.turning(lambda: self.house.remove([paper.number]))

    @rule()
    def back_up(self):
        self.backup = self.library.database.back_up("daily"), deepcopy(self.owed), contents(self.library)

    @precondition(lambda self: self.backup)
    @rule()
    def restore(self):
        path, owed, held = self.backup
        backups.restore(path, self.library.folders.database)
        self.owed = deepcopy(owed)
        assert contents(self.library) == held

    @invariant()
    def nothing_is_lost(self):
        numbers = self.shelf.numbers()
        papers = list(self.library.papers(numbers))
        assert [paper.number for paper in papers] == numbers
        assert self.records(numbers) >= self.owed.records
        assert {tag for paper in papers for tag in paper.tags} >= self.owed.words
        assert {word for paper in papers for word in paper.note.split()} >= self.owed.words
        assert all(self.shelf.with_id(each) in numbers for each in self.owed.ids)
        for paper in papers:
            self.owed.ids.setdefault(paper.id, len(self.owed.imports))


TestHousekeeping = Housekeeping.TestCase
TestHousekeeping.settings = settings(max_examples=40, stateful_step_count=25)
