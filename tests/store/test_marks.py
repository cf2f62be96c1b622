import pytest

from tests.examples import add, mark, numbered, papers
from tui_reader.errors import PaperTuiError
from tui_reader.library import OpenLibrary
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


def test_an_id_prefix_must_be_unique(library):
    add(library, *numbered(40))
    ids = [paper.id for paper in papers(library)]
    assert library.shelf.resolve(ids[6][:8].upper()) == 7
    with pytest.raises(PaperTuiError, match="ids start with"):
        library.shelf.resolve(max((paper_id[0] for paper_id in ids), key=[i[0] for i in ids].count))
    for unknown in ("", "%", "0000"):
        with pytest.raises(PaperTuiError, match="No paper has the id"):
            library.shelf.resolve(unknown)
