import random

import pytest

from tests.examples import abstract, add, mark, papers, revised, titles
from tui_reader.paper import Name, Record, Slot
from tui_reader.store import evidence, identity

ONE, TWO = abstract(1), abstract(2)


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


def test_boilerplate_that_comes_a_file_at_a_time_joins_nothing(library):
    for name in ("Gulls", "Bridges", "Ferns"):
        add(library, Record(title=name, abstract=ONE), name=name)
    add(library, Record(abstract=ONE), name="Untitled")
    assert len(papers(library)) == 4


def test_chapters_with_nothing_but_titles_and_their_books_doi_stay_apart(library):
    add(library, *(Record(title=title, doi="10.1/book") for title in ("Gulls", "Bridges", "Ferns")))
    assert len(papers(library)) == 3


def test_a_long_title_that_recurs_over_the_years_is_common(library):
    add(library, *(Record(title="A Message from the Program Chairs", year=year) for year in (2024, 2025, 2026)))
    assert len(papers(library)) == 3


def test_a_feeds_next_editorial_does_not_replace_the_last(library):
    for issue in (1, 2):
        add(library, Record(title="Editorial", url=f"https://example.org/{issue}"))
    assert len(papers(library)) == 2


def test_a_row_whose_title_is_mended_is_known_by_its_address(library):
    for title in ("Counting Gulls from Drones (PDF)", "Counting Gulls from Drones"):
        add(library, Record(title=title, url="https://example.org/gulls"))
    assert titles(library) == ["Counting Gulls from Drones"]


def test_a_new_arxiv_version_is_the_same_paper_however_it_is_rewritten(library):
    add(library, Record(title="Gulls", abstract=ONE, arxiv="2401.00001"))
    mark(library, "", read=True)
    for title, seed in (("Terns", 2), ("Auks", 3), ("Skuas", 4)):
        add(library, Record(title=title, abstract=abstract(seed), arxiv="2401.00001"))
    assert (titles(library), titles(library, "is:read")) == (["Skuas"], ["Skuas"])


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    "preprint", [{"venue": "medRxiv"}, {"doi": "10.21203/rs.3.rs-1/v1"}, {"doi": "10.31235/osf.io/a", "venue": "OSF"}]
)
def test_the_published_paper_is_shown_and_not_its_preprint(library, preprint, step):
    work = Record(title="Gulls", abstract=ONE, authors=("A. Tern",))
    versions = work._replace(year=2024, **preprint), work._replace(year=2026, venue="Birds", doi="10.1/a")
    add(library, *versions[::step])
    [paper] = papers(library)
    assert (paper.record, paper.sources) == (versions[1], 2)


def test_combined_records_keep_names_with_their_authors_and_fill_the_later_fields(library):
    work = Record(abstract=ONE, venue="Birds", status="submitted")
    parts = {"authors": ("Ann Tern",), "names": (Name("Tern", "Ann"),)}
    rest = {"code": "https://example.org/c", "comment": "9 pages", "published": "2026-01-02", "pages": "3-9"}
    add(library, work._replace(**parts, **rest), work._replace(title="Gulls", status="rejected"))
    assert papers(library)[0].record == work._replace(title="Gulls", status="rejected", **parts, **rest)
    add(library, work._replace(title="Gulls", status="accepted", authors=("A. Tern", "B. Auk")), name="Site")
    assert papers(library)[0].record.names == ()


def test_fields_that_format_1_lacked_change_no_id_and_add_no_paper(library):
    bare = Record(title="Editorial", venue="Birds")
    add(library, bare)
    [before] = papers(library)
    full = bare._replace(volume="3", pages="5-6", published="2026-01-02", code="https://example.org/c")
    assert [add(library, full, full._replace(pages="70-71")).new for _ in range(2)] == [1, 0]
    assert (papers(library)[0].id, papers(library)[0].record) == (before.id, full)
    assert before.id == identity.paper_id(identity.key("record", b'{"title":"Editorial","venue":"Birds"}'))


def test_an_import_names_its_thin_merges_and_doubtful_pairs(library):
    add(library, Record(title="Gulls", abstract=ONE, authors=("A. Tern",)), Record(title="Editorial", year=2026))
    outcome = add(
        library, Record(title="Terns", abstract=ONE, authors=("Ann Tern",)), Record(title="EDITORIAL"), name="Site"
    )
    gulls, one, other = (paper.id for paper in papers(library))
    assert outcome.report()[1:] == [
        "  1 merge on thin evidence; `paper-tui split ID` parts one:",
        f"    {gulls}  “Gulls” and “Terns”: the same abstract, the same authors, different titles",
        "  1 pair left apart in doubt; `paper-tui merge ID ID` joins one:",
        f"    {one} {other}  “EDITORIAL”: the same short or common title",
    ]


def test_a_firm_merge_is_not_named_and_a_long_report_is_cut_short(library):
    firm = [Record(title=f"Counting the {abstract(n, 3)}", abstract=abstract(n)) for n in range(8)]
    add(library, *firm)
    assert add(library, *(record._replace(year=2026) for record in firm), name="Firm").close_calls() == []
    report = add(library, *(Record(title=record.title) for record in firm), name="Bare").close_calls()
    assert (len(report), report[-1]) == (7, "    and 3 more; `paper-tui imports --details` names them")
    assert len(library.housekeeping.latest_import().report.splitlines()) == 10


CROWDS = {
    "dois": lambda n: Record(title="Editorial Board", doi=f"10.1/{n}", authors=("Ann Tern",)),
    "authors": lambda n: Record(title="Editorial Board", authors=(f"Ann {abstract(n, 1)}{n}",)),
    "one doi": lambda n: Record(title=abstract(n, 5), doi="10.1/book"),
    "one abstract": lambda n: Record(title="Editorial Board", abstract=ONE, doi=f"10.1/{n}"),
}


@pytest.mark.parametrize("record", CROWDS.values(), ids=CROWDS)
def test_each_of_a_crowd_is_compared_with_a_few_and_is_still_found_again(library, monkeypatch, record):
    weighed, weigh = [], evidence.weigh
    monkeypatch.setattr(evidence, "weigh", lambda *pair, **how: weighed.append(1) or weigh(*pair, **how))
    assert add(library, *map(record, range(200))).new == 200
    assert len(weighed) < 200 * 10
    assert add(library, record(20)._replace(keywords=("gulls",)), name="Other").new == 0


AUTHORS = ("Ann Tern", "Bo Auk")
FERNS, SPORES = "The Ecology of Alpine Ferns", "Spore Dispersal by Wind and Water"


@pytest.mark.parametrize("link", [{"url": "https://example.org/publications"}, {"doi": "10.1/book"}])
@pytest.mark.parametrize("abstracts", [(ONE, TWO), ("", "")])
def test_another_work_saved_under_the_same_name_replaces_nothing(library, link, abstracts):
    for title, text in zip((FERNS, SPORES), abstracts, strict=True):
        add(library, Record(title=title, abstract=text, authors=AUTHORS, **link))
    assert titles(library) == [FERNS, SPORES]


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        ({"title": FERNS}, {"title": f"Correction to: {FERNS}"}, 2),
        ({"title": "3D Part Segmentation from 2 Views"}, {"title": "Part Segmentation from Sparse Views"}, 1),
        ({"doi": "10.1101/2024.01.01.123456"}, {"doi": "10.21203/rs.3.rs-1/v1"}, 1),
        ({"doi": "10.1101/2024.01.01.123456"}, {"doi": "10.1101/2024.01.01.654321"}, 2),
        ({"doi": "10.7554/elife.12345"}, {"doi": "10.7554/elife.12345.2"}, 1),
    ],
)
def test_what_parts_two_records_with_one_abstract_and_the_same_authors(library, one, other, count):
    work = Record(title=FERNS, abstract=ONE, authors=AUTHORS)
    add(library, work._replace(**one), work._replace(**other))
    assert len(papers(library)) == count


def test_a_bare_title_at_three_venues_is_common(library):
    title = "Message from the Program Chairs"
    add(library, *(Record(title=title, venue=venue, year=2024) for venue in ("ICSE", "CHI", "KDD")))
    assert len(papers(library)) == 3


def test_a_merge_by_an_id_against_different_titles_is_named(library):
    outcome = add(library, *(Record(title=title, authors=AUTHORS, doi="10.1/book") for title in (FERNS, SPORES)))
    assert len(outcome.thin) == 1


def test_a_removed_paper_comes_back_by_its_latest_record(library):
    add(library, work := Record(title=FERNS, abstract=ONE))
    mark(library, "", starred=True)
    add(library, work := work._replace(url="https://example.org/ferns"))
    [before] = papers(library)
    library.housekeeping.remove([before.number])
    add(library, work)
    assert [(paper.id, paper.starred) for paper in papers(library)] == [(before.id, True)]


def test_papers_that_an_export_has_apart_stay_apart(library):
    work = Record(title=FERNS, abstract=ONE)
    twins = work._replace(paper_id="a" * 12), work._replace(paper_id="b" * 12, year=2026)
    add(library, *twins, Record(abstract=revised(ONE), paper_id="c" * 12), marks=True)
    assert [paper.id[0] for paper in papers(library)] == ["a", "b", "c"]


def test_undoing_a_wrong_merge_that_was_split_returns_the_marks_to_their_paper(library):
    add(library, Record(title=FERNS, doi="10.1/book"))
    mark(library, "", starred=True)
    add(library, Record(title=SPORES, doi="10.1/book", venue="Fern Book"), name="Other")
    library.housekeeping.split(1)
    library.housekeeping.undo_import()
    assert [(paper.title, paper.starred) for paper in papers(library)] == [(FERNS, True)]
