import pytest

from tests.examples import add, mark, numbered, papers
from tui_reader.errors import PaperTuiError
from tui_reader.library import OpenLibrary
from tui_reader.paper import Record
from tui_reader.store.marks import changes_for
from tui_reader.suggest import Taste


def test_two_writers_change_only_their_own_fields(library, folders):
    add(library, *numbered(1))
    with OpenLibrary(folders) as other:
        other.refresh()
        mark(library, "", starred=True)
        other.mark(changes_for([1], note="Hm"))
    [paper] = papers(library)
    assert (paper.starred, paper.note) == (True, "Hm")


def test_only_papers_judged_one_by_one_teach(library):
    add(library, *numbered(5))
    mark(library, "title:4", starred=True, read=True)
    mark(library, "title:1", read=True)
    mark(library, "title:2", read=True, tag=["later"])
    mark(library, "", read=True, bulk=True)
    assert library.suggestions.taste() == Taste(starred=(4,), passed=(1,))


def test_a_change_to_a_removed_paper_saves_none_of_its_batch(library):
    add(library, *numbered(1))
    add(library, *numbered(1, start=2), name="Gone")
    library.remove_list("Gone")
    with pytest.raises(PaperTuiError, match="Nothing was saved"):
        library.mark(changes_for([1, 2], starred=True))
    assert papers(library, "is:starred") == []


def test_a_tag_or_note_is_text(library):
    add(library, *numbered(1))
    mark(library, "", tag=["'); DROP TABLE marks; --"], note="\x1b[2Jred")
    [paper] = papers(library)
    assert paper.tags == ("'); DROP TABLE marks; --",)
    assert "\x1b" not in paper.note
    with pytest.raises(PaperTuiError, match="needs a name"):
        mark(library, "", tag=[" "])


def test_a_change_to_many_papers_is_taken_back_to_what_each_had(library):
    add(library, *numbered(3))
    mark(library, "title:1", read=True)
    mark(library, "title:2", read=True, bulk=True)
    back = library.mark(changes_for([1, 2, 3, 3], read=False))
    assert not library.held("read")
    library.mark(back)
    assert [paper.mark("read") for paper in papers(library)] == ["yes", "bulk", ""]


def test_a_change_is_later_than_the_last_whatever_the_clock_says(library, monkeypatch):
    add(library, *numbered(1))
    mark(library, "", note="First")
    first = library.marks.changed("note")[1]
    monkeypatch.setattr("time.time", lambda: 1e9)
    mark(library, "", note="Second")
    assert library.marks.changed("note")[1] == pytest.approx(first + 0.001, abs=1e-5)


@pytest.mark.parametrize(
    "name",
    [
        "10.1234/A<1>",
        "https://doi.org/10.1234/a%3C1%3E",
        "2401.00001v2",
        "https://arxiv.org/pdf/2401.00001",
        "https://openreview.net/forum?id=aB3dE5fG7h",
        "http://www.example.org/gulls/",
    ],
)
def test_a_paper_is_found_by_its_outside_ids_and_its_address(library, name):
    ids = {"doi": "10.1234/a<1>", "arxiv": "2401.00001", "openreview": "aB3dE5fG7h"}
    add(library, *numbered(1), Record(title="Gulls", url="https://example.org/gulls", **ids))
    assert library.shelf.resolve(name) == 2


def test_a_doi_that_several_papers_have_names_none(library):
    add(library, *(record._replace(doi="10.1234/book") for record in numbered(3)))
    with pytest.raises(PaperTuiError, match="3 papers have"):
        library.shelf.resolve("10.1234/book")


def test_an_id_prefix_must_be_unique(library):
    add(library, *numbered(40))
    ids = [paper.id for paper in papers(library)]
    assert library.shelf.resolve(ids[6][:8].upper()) == 7
    with pytest.raises(PaperTuiError, match="ids start with"):
        library.shelf.resolve(max((paper_id[0] for paper_id in ids), key=[i[0] for i in ids].count))
    for unknown in ("", "%", "0000"):
        with pytest.raises(PaperTuiError, match="No paper has the id"):
            library.shelf.resolve(unknown)
