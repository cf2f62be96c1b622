import random

import pytest

from tests.examples import abstract, add, mark, papers, revised, titles
from tui_reader.paper import Record, Slot
from tui_reader.store import identity

ONE, TWO = abstract(1), abstract(2)

SAME = {
    "doi": (Record(title="First name", doi="10.1/a"), Record(title="Second name", doi="10.1/a")),
    "arxiv": (Record(title="First name", arxiv="2401.00001"), Record(title="Second name", arxiv="2401.00001")),
    "forum": (Record(title="First name", openreview="aB3"), Record(title="Second name", openreview="aB3")),
    "abstract": (Record(abstract=ONE), Record(title="Named", abstract=ONE)),
    "abstract in other markup": (
        Record(abstract=f"{ONE} It is \\textbf{{fast}} &amp; $\\alpha$-fair."),
        Record(abstract=f"{ONE.upper()}  It is **fast** & α-fair."),
    ),
    "revised abstract": (Record(abstract=ONE), Record(title="Named", abstract=revised(ONE))),
    "title": (Record(title="Naïve Bayes: A Return"), Record(title="naive bayes - a return", abstract=ONE)),
    "title and plain letters": (
        Record(title="Nets", authors=("A. Gałka Jr.",)),
        Record(title="Nets", authors=("Galka, Anna",)),
    ),
    "title and turned names": (Record(title="Nets", authors=("Wei Li",)), Record(title="Nets", authors=("Li, Wei",))),
}
DIFFERENT = {
    "title with other authors": (Record(title="Nets", authors=("A. Tern",)), Record(title="Nets", authors=("C. Auk",))),
    "title with other abstracts": (Record(title="Preface", abstract=ONE), Record(title="Preface", abstract=TWO)),
    "title with other dois": (Record(title="Preface", doi="10.1/a"), Record(title="Preface", doi="10.1/b")),
    "arxiv ids": (
        Record(title="Nets", abstract=ONE, arxiv="2401.00001"),
        Record(title="Nets", abstract=ONE, arxiv="2401.00002"),
    ),
    "a plus sign": (Record(title="GullNet"), Record(title="GullNet++")),
    "a short abstract": (
        Record(title="Gulls", abstract="Coming soon."),
        Record(title="Terns", abstract="Coming soon."),
    ),
    "two titled near abstracts": (Record(title="Gulls", abstract=ONE), Record(title="Terns", abstract=revised(ONE))),
}


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(("pair", "count"), [(p, 1) for p in SAME.values()] + [(p, 2) for p in DIFFERENT.values()],
                         ids=[*SAME, *DIFFERENT])  # fmt: skip
def test_two_records_in_either_order(library, pair, count, step):
    for name, record in zip("AB", pair[::step], strict=True):
        add(library, record, name=name)
    assert len(papers(library)) == count


def test_a_revised_chinese_abstract_finds_its_title(library):
    text = "".join(map(chr, random.Random(0).choices(range(0x4E00, 0x6000), k=200)))
    add(library, Record(abstract=text))
    add(library, Record(title="排序", abstract=f"{text[:90]}我们提出{text[100:]}"), name="Site")
    assert titles(library) == ["排序"]


def test_a_derived_title_matches_nothing(library):
    add(library, Record(abstract=f"We introduce GullNet, a counter of gulls. {ONE}"))
    add(library, Record(title=titles(library)[0]), name="Other")
    assert len(papers(library)) == 2


def test_an_untitled_paper_gains_its_title_and_keeps_its_id_and_marks(library):
    add(library, Record(abstract=ONE))
    mark(library, "", starred=True, note="Good")
    [before] = papers(library)
    outcome = add(library, Record(title="Named", abstract=revised(ONE), authors=("A. Tern",)), name="Site")
    [after] = papers(library)
    assert (outcome.new, outcome.merged) == (0, 1)
    assert (before.title_derived, after.title_derived, after.title) == (True, False, "Named")
    assert (after.id, after.starred, after.note, after.lists) == (before.id, True, "Good", ("Main", "Site"))
    assert titles(library, "author:tern") == ["Named"]


def test_an_untitled_paper_near_two_titled_ones_joins_neither(library):
    add(library, Record(abstract=ONE))
    near = Record(title="Gulls", abstract=revised(ONE)), Record(title="Terns", abstract=f"{revised(ONE)} And terns.")
    add(library, *near, name="Site")
    assert len(papers(library)) == 3


def test_one_record_joins_two_papers_with_all_their_marks(library):
    add(library, Record(title="Gulls", doi="10.1/a"), Record(title="Terns", arxiv="2401.00001"))
    mark(library, "gulls", starred=True, tag=["x"], note="First note")
    mark(library, "terns", read=True, tag=["y"], note="Second note")
    ids = [paper.id for paper in papers(library)]
    add(library, Record(title="Gulls", doi="10.1/a", arxiv="2401.00001"), name="Bridge")
    [paper] = papers(library)
    assert (paper.starred, paper.read, paper.tags, paper.note) == (True, True, ("x", "y"), "First note\n\nSecond note")
    assert [library.shelf.resolve(paper_id) for paper_id in ids] == [paper.number] * 2


def test_a_bare_title_does_not_join_two_namesakes(library):
    title = "Counting Gulls from Drones"
    add(library, Record(title=title, authors=("A. Tern",)), Record(title=title, authors=("C. Auk",)))
    add(library, Record(title=title), name="Bare")
    assert [paper.sources for paper in papers(library)] == [1, 1, 1]


def test_a_form_text_under_many_titles_joins_none(library):
    add(library, *(Record(title=f"Talk {n}", abstract=ONE) for n in range(4)))
    assert len(papers(library)) == 4


def test_an_oral_and_its_poster_are_one_paper_with_both_slots(library):
    poster = Record(title="Gulls", abstract=ONE, type="Poster", slots=(Slot("Poster", position="12"),))
    add(library, poster, poster._replace(type="Oral", slots=(Slot("Oral", room="A"),)))
    [paper] = papers(library, "type:oral")
    assert [slot.kind for slot in paper.record.slots] == ["Poster", "Oral"]
    assert paper.record.type == "Oral"


def test_the_accepted_entry_is_shown_and_the_rejected_one_fills_its_gaps(library):
    work = Record(abstract=ONE, authors=("A. Tern",))
    add(library, work._replace(title="Old", venue="A", year=2025, status="rejected", keywords=("gulls",)))
    add(library, work._replace(title="New", venue="B", status="accepted"), name="Later")
    [paper] = papers(library)
    record = paper.record
    assert (paper.title, record.venue, record.year, record.keywords) == ("New", "B", None, ("gulls",))


def test_folding_and_hashes_are_frozen():
    """Stored libraries hold these values."""
    assert identity.words("Naïve $\\mathcal{O}(\\alpha)$ <i>C++</i> &amp; β 排序") == [
        *("naive", "o", "alpha", "c++", "beta", "排", "序")
    ]
    assert identity.key("title", identity.solid("Gulls!")) == -841608546688476468
    assert identity.paper_id(-1099511640121) == "h6t777776777"
    assert identity.anchors(b"weuseabayesianmodelofgulls") == [169760344]


@pytest.mark.parametrize(("source", "dois"), [("-", ("", "")), ("/list.json", ("10.1/a", "10.1/b"))])
def test_a_namesake_from_the_same_place_is_not_always_a_revision(library, source, dois):
    for text, doi in zip((ONE, TWO), dois, strict=True):
        add(library, Record(title="Nets", abstract=text, doi=doi, authors=("Wei Li",)), source=source)
    assert len(papers(library)) == 2


def test_a_record_joins_two_papers_that_its_own_file_has_just_made(library):
    doi, arxiv = {"doi": "10.1/gulls"}, {"arxiv": "2401.00001"}
    outcome = add(
        library, Record(title="Journal", **doi), Record(title="Preprint", **arxiv), Record(title="Both", **doi, **arxiv)
    )
    assert (outcome.new, titles(library)) == (1, ["Journal"])
    assert library.shelf.numbers() == [1]


def test_two_new_papers_that_claim_one_id_get_one_each(library):
    add(library, *(Record(title=title, paper_id="abcdefghijkl") for title in ("Gulls", "Bridges")))
    gulls, bridges = papers(library)
    assert gulls.id == "abcdefghijkl" != bridges.id
