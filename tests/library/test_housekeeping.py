import pytest

from tests.examples import abstract, add, contents, mark, numbered, papers, titles
from tui_reader.errors import PaperTuiError
from tui_reader.folders import Folders
from tui_reader.formats import writers
from tui_reader.library import OpenLibrary
from tui_reader.library.housekeeping import ChangedSince
from tui_reader.paper import Name, Record
from tui_reader.store.importing import Options

WORK = Record(abstract=abstract(1), authors=("Ann Tern",), names=(Name("Tern", "Ann"),), venue="Birds", year=2025)
GULLS, TERNS = WORK._replace(title="Gulls"), WORK._replace(title="Terns")


@pytest.fixture
def house(library):
    """Of a library whose first paper has two sources, and whose second has one."""
    add(library, GULLS, *numbered(1, start=2), name="First")
    add(library, TERNS, name="Second")
    mark(library, "gulls", starred=True, note="Mine")
    return library.housekeeping


def test_an_edit_is_found_outlasts_an_import_and_can_be_emptied(library, house):
    before = contents(library)
    house.edit(1, title=" My\n$\\alpha$ ", authors="Bo Auk;; Cy Skua ", venue="Seabirds", year="2020")
    add(library, GULLS._replace(keywords=("new",)), name="First")
    [paper] = papers(library, "author:skua venue:seabirds year:2020 title:my")
    assert (paper.title, paper.record.authors, paper.record.names) == ("My α", ("Bo Auk", "Cy Skua"), ())
    house.undo_import()
    house.edit(1, title="", authors="", venue="", year="")
    assert contents(library) == before


@pytest.mark.parametrize(
    ("typed", "authors"),
    [
        ("Bo Auk, Cy Skua and Di Gull", ("Bo Auk", "Cy Skua", "Di Gull")),
        ("Bo Auk\nCy Skua", ("Bo Auk", "Cy Skua")),
        ("Gulls and Terns Trust;", ("Gulls and Terns Trust",)),
    ],
)
def test_authors_are_parted_as_they_were_typed(library, house, typed, authors):
    house.edit(1, authors=typed)
    assert papers(library)[0].record.authors == authors


@pytest.mark.parametrize("field", [{"year": "26"}, {"year": "２０２６"}, {"year": "20266"}, {"title": "x" * 1001}])
def test_an_edit_that_makes_no_sense_changes_nothing(library, house, field):
    before = contents(library)
    with pytest.raises(PaperTuiError, match=r"four digits|at most 1,000"):
        house.edit(1, venue="Seabirds", **field)
    assert contents(library) == before


def test_an_edit_and_its_end_travel_with_the_marks(library, house, tmp_path):
    with OpenLibrary(Folders.find(tmp_path / "other")) as other:
        add(other, GULLS, name="First")
        for typed, shown in (("Mine", "Mine"), ("", "Gulls")):
            house.edit(1, title=typed)
            (path := tmp_path / "all.json").write_bytes(writers.write(papers(library), "json", title=""))
            other.add(other.sources.read(str(path)), Options(marks=True))
            assert titles(other, f"title:{shown}") == [shown]


def test_a_removed_paper_comes_back_with_its_marks_by_an_import_but_not_by_an_update(library, house):
    [before] = papers(library, "gulls")
    house.remove([1])
    assert (titles(library), library.held("starred")) == (["Paper 2"], set())
    assert add(library, GULLS, name="First", revive=False).new == 0
    add(library, GULLS, name="First")
    assert [(paper.id, paper.note) for paper in papers(library, "is:starred")] == [(before.id, "Mine")]


def test_a_paper_that_was_kept_from_a_removed_list_can_be_removed(library, house):
    for name in ("First", "Second"):
        library.remove_list(name)
    house.remove([1])
    assert papers(library) == []


def test_a_papers_sources_can_be_read(library, house):
    add(library, GULLS, name="Third")
    assert library.shelf.sources(1) == [
        (GULLS, ("First", "Third"), ("/First.json", "/Third.json")),
        (TERNS, ("Second",), ("/Second.json",)),
    ]
    assert [paper.sources for paper in papers(library)] == [2, 1]


def test_split_papers_stay_apart_through_revisions_bridges_and_removal(library, house):
    [before] = papers(library, "gulls")
    house.split(1)
    add(library, TERNS._replace(year=2026), name="Second")
    add(library, GULLS._replace(venue="Other"), WORK, name="Third")
    house.remove([3])
    add(library, TERNS._replace(year=2026), name="Second")
    gulls, terns = papers(library, "title:gulls OR title:terns", "list")
    assert (gulls.id, gulls.note, gulls.lists) == (before.id, "Mine", ("First", "Third"))
    assert (terns.marks, terns.lists, terns.record.year) == ((), ("Second",), 2026)


def test_a_split_keeps_together_what_is_surely_one_until_that_is_split_too(library, house):
    add(library, GULLS._replace(type="Oral"), name="Orals")
    assert [paper.sources for paper in library.papers(house.split(1).papers)] == [2, 1]
    assert [paper.sources for paper in library.papers(house.split(1).papers)] == [1, 1]
    with pytest.raises(PaperTuiError, match="only one source"):
        house.split(1)


def test_a_merge_outlasts_imports_and_a_split_is_its_reverse(library, house):
    mark(library, "title:2", tag=["x"])
    before = [(paper.id, paper.title, paper.sources) for paper in papers(library)]
    house.merge([2, 1])
    add(library, *numbered(1, start=2), name="First")  # which now lacks one of the merged records
    [paper] = papers(library)
    assert (paper.starred, paper.tags, paper.sources) == (True, ("x",), 3)
    assert {library.shelf.resolve(each[0]) for each in before} == {paper.number}
    house.split(paper.number)
    assert sorted((paper.id, paper.title, paper.sources) for paper in papers(library)) == sorted(before)


def test_a_renamed_list_still_takes_its_files(library, house):
    house.rename_list("First", "Best")
    assert add(library, GULLS, *numbered(2, start=2), name="First").list_name == "Best"
    assert library.lists.names() == ["Best", "Second"]
    for old, new, message in [
        ("Best", "Second", "already a list"),
        ("Best", " ", "needs a name"),
        ("Bes", "X", "mean"),
    ]:
        with pytest.raises(PaperTuiError, match=message):
            house.rename_list(old, new)


WORKS = {
    "edit": lambda house: house.edit(1, title="Mine"),
    "remove": lambda house: house.remove([1]),
    "split": lambda house: house.split(1),
    "merge": lambda house: house.merge([1, 2]),
    "rename": lambda house: house.rename_list("First", "Best"),
    "undo": lambda house: house.undo_import(),
}


@pytest.mark.parametrize("work", WORKS.values(), ids=WORKS)
def test_each_is_taken_back_and_done_again_and_search_follows(library, house, work):
    def state():
        assert library.refresh()
        return contents(library), [titles(library, query) for query in ("title:gulls", "title:terns", "list:best")]

    library.expect_changes()
    before = state()
    back = work(house).back
    after = state()
    assert after != before
    for read in (True, False):
        mark(library, "", read=read)
    for expected in (before, after, before):
        back = house.revert(back)
        assert state() == expected


def test_records_that_share_a_position_keep_their_order_through_a_step(library):
    for title in ("Terns", "Gulls", "Skuas"):
        add(library, Record(title=title), headed=True)
    library.housekeeping.merge([3, 2, 1])
    before = contents(library)
    library.housekeeping.revert(library.housekeeping.remove([1]).back)
    library.housekeeping.revert(library.housekeeping.split(1).back)
    assert (contents(library), titles(library)) == (before, ["Terns"])


def test_a_step_is_refused_once_that_would_lose_a_later_mark(library, house):
    back = house.split(1).back
    mark(library, "terns", note="Since")
    before = contents(library)
    with pytest.raises(ChangedSince):
        house.revert(back)
    assert contents(library) == before


def test_an_import_of_other_papers_is_no_obstacle_to_a_step(library, house):
    back = house.remove([1]).back
    add(library, *numbered(1, start=3), name="Later")
    house.revert(back)
    assert titles(library) == ["Gulls", "Paper 2", "Paper 3"]
