import pytest

from tests.examples import abstract, add, mark, numbered, papers, titles
from tui_reader.errors import PaperTuiError
from tui_reader.paper import INTEREST, Listing, Record
from tui_reader.store.marks import Change


def test_files_with_one_heading_are_one_list(library):
    for part in (1, 2):
        add(library, *numbered(1, start=part), name="Birds", source=f"/part{part}.txt", headed=True)
    assert library.lists.names() == ["Birds"]
    assert titles(library, "list:birds") == ["Paper 1", "Paper 2"]


def test_unrelated_files_with_one_name_are_two_lists_and_a_moved_file_is_not(library):
    add(library, *numbered(2), name="papers", source="/a/papers.json")
    add(library, *numbered(2, start=3), name="papers", source="/b/papers.json")
    assert add(library, *numbered(3, start=3), name="papers", source="/c/papers.json").list_name == "papers (2)"
    assert library.lists.names() == ["papers", "papers (2)"]


def test_each_list_keeps_its_own_order(library):
    add(library, *numbered(3))
    add(library, *numbered(3)[::-1], name="Reversed")
    assert titles(library, "list:reversed") == ["Paper 3", "Paper 2", "Paper 1"]


def test_removal_keeps_papers_that_are_starred_tagged_noted_or_elsewhere(library):
    add(library, *numbered(6))
    add(library, *numbered(1), name="Other")
    for n, marks in enumerate([{"starred": True}, {"tag": ["x"]}, {"note": "Hm"}, {"read": True}], 2):
        mark(library, f"title:{n}", **marks)
    assert library.remove_list("Main") == (2, 4)
    assert titles(library, "paper", "list") == ["Paper 1", "Paper 2", "Paper 3", "Paper 4"]
    assert library.lists.names() == ["Other"]


def test_a_removed_paper_comes_back_with_its_id_and_read_mark(library):
    add(library, *numbered(1))
    mark(library, "", read=True)
    before = papers(library)
    library.remove_list("Main")
    assert papers(library) == []
    add(library, *numbered(1))
    assert papers(library, "paper") == before


def test_a_paper_keeps_the_title_that_a_removed_list_gave_it(library):
    add(library, Record(abstract=abstract(1)))
    add(library, Record(title="Named", abstract=abstract(1)), name="Site")
    library.remove_list("Site")
    assert [(paper.title, paper.lists) for paper in papers(library)] == [("Named", ("Main",))]


def test_an_unknown_list_is_refused_with_the_nearest(library):
    add(library, *numbered(1), name="Birds")
    with pytest.raises(PaperTuiError, match="Did you mean “Birds”"):
        library.remove_list("Birs")


def test_a_kept_paper_is_corrected_when_its_file_comes_again(library):
    add(library, Record(title="Guls", abstract=abstract(1)))
    mark(library, "", starred=True)
    library.remove_list("Main")
    add(library, Record(title="Gulls", abstract=abstract(1)))
    assert titles(library, "is:starred") == ["Gulls"]


def test_an_interest_alone_keeps_no_paper(library):
    add(library, *numbered(1))
    library.mark([Change(1, INTEREST, "gulls")])
    assert library.remove_list("Main") == (1, 0)


def test_a_list_that_stands_newest_first_is_not_reordered_by_an_overlap(library):
    def update(*days):
        records = tuple(numbered(1, start=day)[0]._replace(published=f"2026-01-0{day}") for day in days)
        library.add([Listing(source="feed", name="Feed", headed=True, records=records, newest_first=True)])
        return library.shelf.revision()

    update(1, 3)
    assert update(4, 3, 2) == update(2, 4)
    assert titles(library, "list:feed") == ["Paper 4", "Paper 3", "Paper 2", "Paper 1"]
    assert titles(library, "list:feed is:new") == ["Paper 4", "Paper 2"]


def test_a_file_that_gains_a_heading_stays_in_its_list(library):
    add(library, *numbered(3), name="notes")
    add(library, *numbered(4), name="Seabirds", source="/notes.json", headed=True)
    assert library.lists.names() == ["notes"]


def test_an_older_export_does_not_bring_back_a_lists_old_name(library):
    add(library, *numbered(1))
    library.housekeeping.rename_list("Main", "Birds")
    add(library, numbered(1)[0]._replace(lists=("Main",), paper_id="a" * 12), name="export", marks=True)
    assert library.lists.names() == ["Birds"]
