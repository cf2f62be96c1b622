"""No order of imports, marks, undoing and reopening loses a mark or a paper."""

import shutil
import tempfile
from collections import defaultdict

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.examples import abstract, add, papers, revised
from tui_reader.folders import Folders
from tui_reader.library import OpenLibrary
from tui_reader.paper import Record
from tui_reader.store.marks import changes_for
from tui_reader.triage.marking import Marking
from tui_reader.triage.rows import Rows
from tui_reader.triage.saved_state import SavedState

WORKS = range(3)


def sightings(work):
    """One work as five sources tell of it. Only the last ties the others together."""
    known = {"keywords": (str(work),)}
    title, doi, arxiv = f"Work {work}", f"10.1/{work}", f"2401.0000{work}"
    return [
        Record(abstract=abstract(work), **known),
        Record(title=title, abstract=revised(abstract(work)), **known),
        Record(title=f"Preprint {work}", arxiv=arxiv, **known),
        Record(title=f"Journal version {work}", doi=doi, **known),
        Record(title=title, abstract=revised(abstract(work)), doi=doi, arxiv=arxiv, **known),
    ]


def work_of(paper):
    return int(paper.record.keywords[0])


@settings(max_examples=12)
@given(st.permutations([record for work in WORKS for record in sightings(work)]), st.integers(1, 4))
def test_any_order_of_imports_ends_with_each_work_once_and_every_mark(records, size):
    with tempfile.TemporaryDirectory() as home, OpenLibrary(Folders.find(home)) as library:
        seen = {}
        for start in range(0, len(records), size):
            add(library, *records[start : start + size], name=f"List {start}")
            for paper in papers(library):
                seen[paper.id] = work_of(paper)
                if not paper.note:
                    library.mark(changes_for([paper.number], starred=True, tag=[paper.id], note=paper.id))
        final = {work_of(paper): paper for paper in papers(library, "is:starred")}
        assert len(papers(library)) == len(final) == len(WORKS)
        for paper_id, work in seen.items():
            assert library.shelf.resolve(paper_id) == final[work].number
            assert paper_id in final[work].tags
            assert paper_id in final[work].note.split()


class Triage(RuleBasedStateMachine):
    """The model: for each work a dictionary of marks, and stacks of (work, mark, value) to put back."""

    def __init__(self):
        super().__init__()
        self.home = tempfile.mkdtemp()
        self.marks, self.present = defaultdict(dict), set()
        self.open()

    def open(self):
        self.library = OpenLibrary(Folders.find(self.home))
        self.library.refresh()
        self.rows = Rows(self.library, SavedState(self.library.folders.data / "screen.json"))
        self.rows.open("")
        self.marking, self.undo, self.redo = Marking(self.rows, lambda: None), [], []

    def teardown(self):
        self.library.close()
        shutil.rmtree(self.home)

    def put(self, changes):
        back = [(work, name, self.marks[work].get(name, "")) for work, name, _ in changes]
        for work, name, value in changes:
            self.marks[work][name] = value
        return back

    def did(self, *changes):
        if changes := [change for change in changes if (self.marks[change[0]].get(change[1]) or "") != change[2]]:
            self.undo.append(self.put(changes))
            self.redo.clear()

    @rule(works=st.sets(st.sampled_from(WORKS), min_size=1), kind=st.sampled_from([0, 1, 4]))
    def import_from_elsewhere(self, works, kind):
        with OpenLibrary(self.library.folders) as other:
            add(other, *(sightings(work)[kind] for work in sorted(works)), name=f"Source {kind}")
        self.present |= works
        self.library.refresh()
        self.rows.catch_up(papers_changed=True)

    @precondition(lambda self: self.present)
    @rule(row=st.sampled_from(WORKS), name=st.sampled_from(["starred", "read"]))
    def toggle(self, row, name):
        self.rows.move_to(row)
        work = work_of(paper := self.rows.paper)
        (self.marking.star if name == "starred" else self.marking.read)(paper)
        self.did((work, name, "" if self.marks[work].get(name) else "on"))

    @precondition(lambda self: self.present)
    @rule(row=st.sampled_from(WORKS), text=st.sampled_from(["", "Good", "看看"]))
    def note(self, row, text):
        self.rows.move_to(row)
        self.marking.note_keeper(paper := self.rows.paper)(text)
        self.did((work_of(paper), "note", text))

    @precondition(lambda self: self.present)
    @rule()
    def read_all(self):
        self.marking.read_all(self.rows.paper, self.marking.unread_shown())
        self.did(*((work, "read", "on") for work in self.present))

    @rule(back=st.booleans())
    def turn(self, back):
        (self.marking.undo if back else self.marking.redo)()
        source, target = (self.undo, self.redo) if back else (self.redo, self.undo)
        if source:
            target.append(self.put(source.pop()))

    @rule(lose_cache=st.booleans())
    def reopen(self, lose_cache):
        self.library.close()
        if lose_cache:
            shutil.rmtree(self.library.folders.cache, ignore_errors=True)
        self.open()

    @invariant()
    def agrees(self):
        found = sorted((work_of(p), p.starred, p.read, p.note) for p in papers(self.library))
        marks = [(work, self.marks[work]) for work in sorted(self.present)]
        assert found == [(w, bool(m.get("starred")), bool(m.get("read")), m.get("note", "")) for w, m in marks]
        assert {work_of(p) for p in papers(self.library, "is:starred")} == {w for w, m in marks if m.get("starred")}


TestTriage = Triage.TestCase
TestTriage.settings = settings(max_examples=20, stateful_step_count=25)
