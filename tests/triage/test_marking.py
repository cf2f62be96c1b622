import pytest

from tests.examples import abstract, add, mark, numbered, papers, revised, titles
from tui_reader.errors import PaperTuiError
from tui_reader.paper import Record
from tui_reader.store import backups


def test_space_passes_over_read_and_later_papers_and_says_what_is_left(rows, marking, library):
    mark(library, "title:4", read=True)
    mark(library, "title:5", tag=["later"])
    rows.move_to(1)
    assert (marking.set_aside(rows.paper, "later"), rows.current) == ("", 3)
    assert (marking.read_and_advance(rows.paper), rows.current) == ("", 6)
    assert marking.read_and_advance(rows.paper) == "That was the last. Left: 1 unread above and 2 for later."
    assert (rows.current, titles(library, "is:unread")) == (6, ["Paper 1", "Paper 2", "Paper 5"])


def test_space_in_the_later_view_settles_the_paper(rows, marking, library):
    mark(library, "title:2 OR title:4", tag=["later"])
    for _ in range(3):
        rows.next_view()
    marking.read_and_advance(rows.paper)
    assert (rows.current, titles(library, "tag:later")) == (4, ["Paper 4"])


def test_undo_goes_back_to_the_paper_through_a_filter(rows, marking):
    rows.move_to(2)
    marking.star(rows.paper)
    rows.set_filter("title:5")
    assert (marking.undo(), rows.current, rows.paper.starred) == ("Undid starring.", 3, False)
    assert (marking.undo(), marking.redo(), rows.paper.starred) == ("Nothing to undo.", "Redid starring.", True)


def test_undoing_mark_all_leaves_what_was_read_before(rows, marking, library):
    marking.read(rows.paper)
    assert marking.read_all(rows.paper, marking.unread_shown()) == "Marked 5 papers as read."
    marking.undo()
    assert titles(library, "is:read") == ["Paper 1"]


def test_a_note_is_saved_as_it_is_typed_and_undone_at_once(rows, marking, library):
    keep = marking.note_keeper(rows.paper)
    for text in ("G", "Go", "Good"):
        keep(text)
        assert titles(library, f"note:{text}") == ["Paper 1"]
    marking.undo()
    assert rows.paper.note == ""


def test_the_recent_yield_counts_only_papers_judged_one_by_one(rows, marking):
    assert marking.recent() == []
    marking.star(rows.paper)
    for _ in range(3):
        marking.read_and_advance(rows.paper)
    assert marking.recent() == [True, False, False]
    marking.read_all(rows.paper, marking.unread_shown())
    assert marking.recent() == [True, False, False]


def join_the_first_two(library):
    library.housekeeping.merge([1, 2])


def test_a_note_being_typed_keeps_what_a_merge_adds(rows, marking, library):
    mark(library, "title:2", note="Old")
    keep = marking.note_keeper(rows.paper)
    keep("a")
    join_the_first_two(library)
    for text in ("ab", "abc"):
        keep(text)
    assert [paper.note for paper in papers(library, "note:old")] == ["abc\n\nOld"]


def test_undo_leaves_what_a_merge_brought(rows, marking, library):
    mark(library, "title:2", starred=True)
    marking.star(rows.paper)
    join_the_first_two(library)
    assert marking.undo() == "Passed over starring: that has changed since."
    assert titles(library, "is:starred") == ["Paper 1"]


def test_undo_leaves_a_note_that_another_has_changed(rows, marking, library):
    marking.note_keeper(rows.paper)("Mine")
    mark(library, "title:1", note="Mine, and more")
    marking.undo()
    assert papers(library)[0].note == "Mine, and more"


def test_undo_puts_a_paper_back_among_those_read_in_bulk(rows, marking, library):
    marking.read_all(rows.paper, marking.unread_shown())
    marking.read_and_advance(rows.paper)
    marking.undo()
    assert library.suggestions.taste().passed == ()


def test_after_a_restore_no_mark_lands_on_a_paper_with_a_reused_number(rows, marking, library):
    library.back_up("daily")
    add(library, *numbered(1, start=10), list_name="Main")
    rows.catch_up(papers_changed=True)
    rows.move_to(list(rows.numbers).index(7))
    keep = marking.note_keeper(rows.paper)
    for _ in range(2):
        marking.star(rows.paper)
    backups.restore(backups.existing(library.folders.database)[0], library.folders.database)
    add(library, *numbered(1, start=20))
    marking.undo()
    with pytest.raises(PaperTuiError, match="has been removed"):
        keep("Hm")
    assert [paper.marks for paper in papers(library)] == [()] * 7


def test_undo_works_after_an_untitled_copy_has_joined_the_paper(rows, marking, library):
    marking.star(rows.paper)
    assert add(library, Record(abstract=revised(abstract(1))), name="Bare").merged == 1
    assert (marking.undo(), titles(library, "is:starred")) == ("Undid starring.", [])
