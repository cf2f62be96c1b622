import pytest

from tests.examples import abstract, add, mark, numbered
from tui_reader.library import OpenLibrary
from tui_reader.paper import Record
from tui_reader.store.marks import changes_for
from tui_reader.suggest import Answer
from tui_reader.triage.saved_state import Place, SavedState


def test_the_cursor_stays_within_the_rows(rows):
    rows.move_to(99)
    assert rows.current == 6
    rows.move_to(-5)
    assert rows.current == 1


@pytest.mark.parametrize("deleting", [[""], ["title:", "tit", "t", ""]])
def test_clearing_the_filter_keeps_the_paper(rows, deleting):
    rows.set_filter("title:4")
    for text in deleting:
        rows.set_filter(text)
    assert (len(rows.numbers), rows.current) == (6, 4)


def test_clearing_a_filter_that_found_nothing_returns_to_the_paper(rows):
    rows.move_to(2)
    rows.set_filter("nowhere")
    assert rows.paper is None
    rows.back()
    assert rows.current == 3


def test_a_marked_row_stays_until_other_rows_are_asked_for(rows, marking):
    rows.next_view()
    marking.read(rows.paper)
    assert (rows.view, len(rows.numbers), rows.current) == ("unread", 6, 1)
    rows.set_filter("paper")
    assert list(rows.numbers) == [2, 3, 4, 5, 6]


def test_a_sort_keeps_the_paper(rows, library):
    add(library, Record(title="Aardvarks"), list_name="Main")
    rows.catch_up(papers_changed=True)
    rows.move_to(list(rows.numbers).index(2))
    rows.next_sort()
    assert (rows.sort, rows.numbers[0], rows.current) == ("title", 7, 2)


def test_a_new_ranking_moves_only_the_rows_ahead(rows, marking):
    rows.set_sort("suggested")
    rows.set_ranking([6, 5, 4, 3, 2, 1])
    rows.move_to(2)
    marking.read(rows.paper)
    rows.move_to(99)
    rows.move_to(1)
    rows.set_ranking([1, 2, 3, 4, 5, 6])
    assert (list(rows.numbers), rows.current) == ([6, 5, 4, 1, 2, 3], 5)


def test_for_you_leaves_out_read_and_later_papers(rows, library):
    mark(library, "title:1", read=True)
    mark(library, "title:2", tag=["later"])
    rows.set_sort("suggested")
    assert list(rows.numbers) == [3, 4, 5, 6]


def test_back_goes_one_level_at_a_time(rows):
    rows.set_filter("title:2 OR title:3")
    rows.move_to(1)
    rows.take_detour("like it", [5, 1])
    rows.set_filter("title:1")
    seen = []
    for _ in range(3):
        rows.back()
        seen.append((list(rows.numbers), rows.current))
    assert seen == [([5, 1], 1), ([2, 3], 3), ([1, 2, 3, 4, 5, 6], 3)]


def test_the_place_is_restored_even_if_a_mark_took_the_paper_out_of_the_view(rows, marking, open_rows):
    rows.next_view()
    rows.set_filter("paper")
    rows.move_to(3)
    marking.read(rows.paper)
    rows.remember()
    again = open_rows()
    assert (again.filter, again.view, again.current) == ("paper", "unread", 4)


@pytest.mark.parametrize("content", ["", "[1]", '{"places": {"Main": {"view": 7}}}', '{"places": {"Main": 3}}'])
def test_a_damaged_memory_is_a_fresh_start(tmp_path, content):
    (path := tmp_path / "screen.json").write_text(content)
    assert SavedState(path).place("Main") == Place()


def test_the_same_files_resume_and_new_ones_open(tmp_path):
    saved, names = SavedState(tmp_path / "screen.json"), ["A", "B"]
    assert saved.list_to_open(names, ["A"]) == "A"
    saved.keep_place("B", Place())
    assert [saved.list_to_open(names, brought) for brought in ([], ["A"], ["A", "B"])] == ["B", "B", ""]


def test_anothers_import_keeps_the_cursor_on_its_paper_through_a_merge(rows, library):
    add(library, Record(title="Preprint", arxiv="2401.00001"), list_name="Main")
    rows.catch_up(papers_changed=True)
    rows.move_to(list(rows.numbers).index(7))
    with OpenLibrary(library.folders) as other:
        add(other, Record(title="Paper 5", abstract=abstract(5), arxiv="2401.00001"), *numbered(1, 9), name="Site")
    library.refresh()
    rows.catch_up(papers_changed=True)
    assert (len(rows.numbers), rows.current) == (6, 5)


def test_going_back_to_a_paper_far_down_the_ranking_brings_it_to_the_cursor(rows):
    rows.set_sort("suggested")
    rows.set_ranking([6, 5, 4, 3, 2, 1])
    rows.move_to(1)
    rows.reveal(1, "Main")
    assert (list(rows.numbers), rows.current) == ([6, 1, 5, 4, 3, 2], 1)


@pytest.mark.parametrize(("sort", "text"), [("relevance", ""), ("relevance", "paper"), ("suggested", "")])
def test_anothers_mark_takes_away_only_rows_not_yet_reached(rows, marking, library, sort, text):
    rows.next_view()
    rows.set_sort(sort)
    rows.set_ranking([1, 2, 3, 4, 5, 6])
    rows.set_filter(text)
    for _ in range(3):
        marking.read_and_advance(rows.paper)
    library.mark(changes_for([6], read=True))
    for papers_changed in (False, True):
        rows.catch_up(papers_changed=papers_changed)
        assert (list(rows.numbers), rows.current, rows.reached) == ([1, 2, 3, 4, 5], 4, 4)


def test_a_selection_keeps_its_papers_through_a_ranking_and_then_lets_them_go(rows):
    rows.set_sort("suggested")
    rows.set_ranking([6, 5, 4, 3, 2, 1])
    rows.select(everything=True)
    rows.set_ranking([1, 2, 3, 4, 5, 6])
    assert list(rows.selected) == [6, 5, 4, 3, 2, 1]
    rows.back()
    rows.set_ranking([1, 2, 3, 4, 5, 6])
    assert list(rows.numbers) == [6, 1, 2, 3, 4, 5]


def test_a_late_answer_leaves_the_row_that_the_user_went_to(rows):
    rows.set_filter(f"about:{(word := abstract(3).split()[1])}")
    rows.move_to(0)
    rows.set_answers({("about", word): Answer([6, 3, 5], [])})
    assert (rows.current, list(rows.numbers)) == (3, [3, 6, 5])


@pytest.mark.parametrize(("title", "selected"), [("Aardvarks", [2, 3, 4]), ("Paper 3 and a half", [])])
def test_a_selection_outlasts_an_import_unless_a_paper_comes_into_it(rows, library, title, selected):
    rows.set_sort("title")
    rows.move_to(3)
    rows.select(everything=False)
    rows.move_to(1)
    add(library, Record(title=title), list_name="Main")
    rows.catch_up(papers_changed=True)
    assert (rows.current, list(rows.selected)) == (2, selected)


def test_a_sentence_in_for_you_comes_closest_first(rows):
    rows.set_sort("suggested")
    rows.set_ranking([1, 2, 3, 4, 5, 6])
    rows.set_filter("about:terns")
    rows.set_answers({("about", "terns"): Answer([6, 3, 5], [])})
    assert list(rows.numbers) == [6, 3, 5]
