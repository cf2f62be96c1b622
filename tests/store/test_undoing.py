import pytest

from tests.examples import abstract, add, contents, mark, numbered, papers, titles
from tui_reader.errors import PaperTuiError
from tui_reader.paper import INTEREST, Interest, Listing, Record
from tui_reader.store import history
from tui_reader.store.importing import Options
from tui_reader.store.marks import Change

JOURNAL, PREPRINT = Record(title="Gulls", doi="10.1/a"), Record(title="Terns", arxiv="2401.00001")
BRIDGE = JOURNAL._replace(arxiv=PREPRINT.arxiv)


def undo(library):
    return library.housekeeping.undo_import()


def test_imports_are_taken_back_one_by_one_with_their_merges_marks_and_lists(library):
    states = [contents(library)]
    add(library, JOURNAL, PREPRINT, Record(abstract=abstract(1)))
    mark(library, "gulls", note="First", tag=["x"])
    mark(library, "terns", note="Second", read=True)
    for records, options in [([BRIDGE, *numbered(2)], {"star": True}), (numbered(3), {"as_tag": "y"})]:
        states.append(contents(library))
        add(library, *records, name=f"List {len(states)}", **options)
    for state in states[:0:-1]:
        undo(library)
        assert contents(library) == state
    assert titles(library, "terns is:read") == ["Terns"]
    assert [one.undone for one in library.housekeeping.history()] == [True, True, False]


def test_all_the_files_of_a_command_are_one_import(library):
    files = [Listing(f"/{n}", f"List {n}", records=(record,)) for n, record in enumerate((JOURNAL, PREPRINT, BRIDGE))]
    library.add(files, Options(command="import three", star=True))
    [one] = library.housekeeping.history()
    assert (one.command, one.new, one.merged) == ("import three", 2, 1)
    assert undo(library).message == "Took back “import three”, and removed 1 paper."
    assert (papers(library), library.lists.names(), library.held("starred")) == ([], [], set())
    with pytest.raises(PaperTuiError, match="no import to take back"):
        undo(library)


def test_a_changed_file_gets_back_its_records_and_its_order(library):
    first, second, third = numbered(3)
    add(library, first, second, third)
    before = contents(library)
    add(library, third, second._replace(abstract=abstract(9)), first)
    undo(library)
    assert contents(library) == before
    assert titles(library, abstract(2).split()[0]) == ["Paper 2"]


def test_a_paper_that_has_been_marked_since_is_kept_and_named(library):
    add(library, *numbered(6), star=True)
    for n, marks in enumerate([{"note": "Hm"}, {"tag": ["x"]}, {"read": True}], 1):
        mark(library, f"title:{n}", **marks)
    library.housekeeping.edit(4, venue="Birds")
    library.mark([Change(5, INTEREST, "gulls")])
    done = undo(library)
    assert done.papers == (1, 2, 3, 4)
    assert done.message.endswith("removed 2 papers. Kept 4 papers that you have marked since.")
    assert [(paper.starred, paper.lists) for paper in papers(library)] == [(False, ())] * 4


def test_a_mark_made_on_a_merged_paper_stays_when_it_is_parted(library):
    add(library, JOURNAL, PREPRINT)
    mark(library, "terns", note="Before")
    add(library, BRIDGE, name="Bridge")
    mark(library, "", starred=True, note="Before, and since")
    undo(library)
    assert [(p.title, p.starred, p.note) for p in papers(library)] == [
        ("Gulls", True, "Before, and since"),
        ("Terns", False, "Before"),
    ]


def test_a_mark_from_before_a_papers_removal_does_not_keep_it(library):
    add(library, *numbered(1))
    mark(library, "", read=True)
    library.remove_list("Main")
    add(library, *numbered(1))
    undo(library)
    assert papers(library) == []
    add(library, *numbered(1))
    assert titles(library, "is:read") == ["Paper 1"]


def test_the_same_import_can_be_made_again(library):
    add(library, JOURNAL, PREPRINT)
    add(library, BRIDGE, *numbered(1), name="Bridge")
    after = contents(library)
    undo(library)
    add(library, BRIDGE, *numbered(1), name="Bridge")
    assert contents(library) == after


def test_what_the_user_has_split_since_gets_its_own_id_back(library):
    add(library, Record(abstract=abstract(1)))
    [before] = papers(library)
    add(library, *numbered(1), name="Site")
    library.housekeeping.split(1)
    undo(library)
    assert [paper.title for paper in library.papers([library.shelf.resolve(before.id)])] == [before.title]
    assert len(papers(library)) == 1


def test_an_import_that_changes_nothing_is_not_the_one_taken_back(library):
    add(library, *numbered(1))
    add(library, *numbered(2))
    add(library, *numbered(2))
    assert titles(library, "is:new") == ["Paper 2"]
    undo(library)
    assert titles(library) == titles(library, "is:new") == ["Paper 1"]


def test_interests_that_an_export_brought_go_unless_changed_since(library):
    library.interests.add("gulls", "Counting gulls")
    brought = [Interest("gulls", "Feeding gulls", 9e9), Interest("ferns", "Ferns", 1), Interest("moss", "Moss", 1)]
    library.add([Listing("/all.json", "All", interests=tuple(brought))], Options(marks=True))
    library.interests.add("moss", "Moss on walls")
    undo(library)
    assert [one[:2] for one in library.interests.all()] == [("gulls", "Counting gulls"), ("moss", "Moss on walls")]


def test_the_journal_holds_nothing_of_what_was_added_and_only_the_latest_imports(library, monkeypatch):
    monkeypatch.setattr(history, "JOURNALS", 2)
    for count in (1, 2, 300):
        add(library, *numbered(count))
    assert library.database.value("SELECT max(length(journal)) FROM journals") < 200
    undo(library)
    undo(library)
    with pytest.raises(PaperTuiError, match="Only the latest 2 imports"):
        undo(library)
    assert titles(library) == ["Paper 1"]
