import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.readers.samples import ABSTRACTS, AUTHORS, TITLES, URLS, listing, only
from tui_reader.formats.writers import write
from tui_reader.formats.writers.layout import Item, Section
from tui_reader.paper import (
    BULK,
    EDIT,
    INTEREST,
    NOTE,
    OFF,
    ON,
    READ,
    STARRED,
    Interest,
    Mark,
    Name,
    Paper,
    Record,
    Slot,
)
from tui_reader.text.typeset import plain

FORMATS = ["markdown", "html", "bibtex", "ris", "csv", "json"]
MARKS = (Mark(READ, BULK, 5.0), Mark(STARRED, ON, 6.5), Mark("tag:lab", ON, 7.0), Mark(NOTE, "=Read\n\n## twice", 8.0))
SLOT = Slot("Poster", "Session 3", "2024-07-23T11:00:00+02:00", "2024-07-23T13:00:00+02:00", "Hall C", "12")


def paper(id="abc123def456", derived="", marks=(), **fields):
    record = Record(**fields)
    title = derived or plain(record.title)
    return Paper(number=1, id=id, title=title, title_derived=bool(derived), record=record, marks=marks)


def exported(format, *papers):
    return write(papers, format, title="Starred papers")


FULL = paper(
    title=TITLES[0], authors=AUTHORS[0], abstract=ABSTRACTS[0], venue="ICML", year=2024, url=URLS[0],
    slots=(SLOT,), marks=MARKS,
)  # fmt: skip


@pytest.mark.parametrize("format", FORMATS)
def test_exports_read_back_with_ids_and_derived_titles_stay_derived(format):
    untitled = paper("bbbbbbbbbbbb", "Sorting pebbles", abstract=ABSTRACTS[1])
    bare = paper("123456789012", title="Moss")
    found = listing(exported(format, FULL, untitled, bare))
    assert [(record.paper_id, record.title, record.authors, record.abstract) for record in found.records] == [
        ("abc123def456", TITLES[0], AUTHORS[0], ABSTRACTS[0]),
        ("bbbbbbbbbbbb", "", (), ABSTRACTS[1]),
        ("123456789012", "Moss", (), ""),
    ]
    first = found.records[0]
    assert (first.venue, first.year, first.url, found.skipped) == ("ICML", 2024, URLS[0], ())


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "title",
    [
        "Ferns – Ann Alpha, Bo Beta",
        "“Why ferns?”, she asked",
        "1. Ferns (ICML 2024)",
        "Abstract: Ferns",
        "Contents",
        "-1 Ferns",
    ],
)
def test_a_title_reads_back_whole(format, title):
    assert plain(only(exported(format, paper(title=title, abstract=ABSTRACTS[0]))).title) == title


@settings(max_examples=60)
@given(st.text('ab #*_[]()<>\\`|–"&$-.1', min_size=1, max_size=20))
def test_any_markdown_heading_reads_back_whole(text):
    title = " ".join(f"x{text}".split())
    shown = Paper(number=1, id="abc123def456", title=title, record=Record(title=title))
    assert only(exported("markdown", shown)).title == title


@pytest.mark.parametrize(
    "fields",
    [
        {"authors": ("Ann Alpha",)},
        {"venue": "ICLR", "year": 2025, "status": "rejected"},
        {"authors": AUTHORS[1], "year": 2020, "abstract": "Short."},
        {"abstract": "Short.\n\n# Two [paragraphs]."},
    ],
)
def test_markdown_with_few_facts(fields):
    record = only(exported("markdown", paper(title="Moss", **fields)))
    assert record == Record(title="Moss", paper_id="abc123def456", **fields)


def test_a_paper_added_to_our_markdown_is_read_too():
    found = listing(exported("markdown", FULL).decode() + f"\n## {TITLES[1]}\n\n{ABSTRACTS[1]}\n")
    assert [(record.title, record.paper_id) for record in found.records] == [(TITLES[0], FULL.id), (TITLES[1], "")]
    assert found.name == "Starred papers"


def test_json_carries_marks_with_their_times():
    marks = (*MARKS, Mark("tag:old", OFF, 9.0))
    record = only(exported("json", paper(title="Moss", slots=(SLOT,), marks=marks)))
    assert (record.marks, record.slots) == (marks, (SLOT,))


def test_csv_carries_marks_without_times():
    marks = only(exported("csv", FULL)).marks
    assert marks == (Mark(READ, ON), Mark(STARRED, ON), Mark("tag:lab", ON), Mark(NOTE, "=Read\n\n## twice"))


NAMES = (Name("La Gamma", "Cy"), Name("Moss and Fern Group", is_organisation=True), Name("Beta", "Bo", "Jr."))
CITED = {
    "title": "Moss", "authors": ("Cy La Gamma", "Moss and Fern Group", "Bo Beta Jr."), "names": NAMES, "year": 2024,
    "venue": "Stones", "type": "article", "volume": "7", "issue": "2", "pages": "31-39",
    "doi": "10.5555/a<1:b>#", "url": "https://example.org/moss",
}  # fmt: skip


@pytest.mark.parametrize("format", ["json", "bibtex", "ris"])
def test_a_citation_reads_back_whole(format):
    record = only(exported(format, paper(**CITED)))
    assert {name: getattr(record, name) for name in CITED} == CITED


@pytest.mark.parametrize("format", ["json", "bibtex", "ris"])
@pytest.mark.parametrize(
    ("venue", "status"), [("ICLR", "submitted"), ("ICLR", "rejected"), ("", "withdrawn"), ("bioRxiv", "")]
)
def test_an_unpublished_paper_stays_so(format, venue, status):
    record = only(exported(format, paper(title="Moss", venue=venue, year=2027, status=status)))
    assert (record.venue, record.year, record.status) == (venue, 2027, status)


def test_json_reads_back_every_field():
    more = {"published": "2019-05-03", "code": "https://example.org/code", "comment": "9 pages", "status": "accepted"}
    assert only(exported("json", paper(**CITED, **more))) == Record(**CITED, **more, paper_id=FULL.id)


def test_json_carries_interests_and_edits_that_can_be_taken_back():
    interests = (Interest("moss", "How moss\nspreads", 5.0), Interest("removed", "", 6.0))
    marks = (Mark(INTEREST, "moss", 7.0), Mark(EDIT + "title", "Better", 8.0), Mark(EDIT + "year", OFF, 9.0))
    edited = paper(title="Better", authors=("Di Delta",), marks=marks)
    found = listing(write([edited], "json", title="", interests=interests, unedited={1: Record(**CITED)}))
    (record,) = found.records
    assert (found.interests, record.marks) == (interests, marks)
    assert (record.title, record.authors, record.names) == ("Moss", CITED["authors"], NAMES)


def test_csv_carries_code_and_leaves_out_only_what_was_added():
    text = exported("csv", paper(title="Moss", code="https://example.org/code", slots=(SLOT,), marks=MARKS[:2]))
    found = listing(text)
    assert (found.records[0].code, found.records[0].slots, found.notices) == ("https://example.org/code", (), ())
    assert listing(text.replace(b"\r\n", b",Mine\r\n")).notices == ("Columns left out: Mine.",)


def test_another_programs_id_and_marks_are_not_ours():
    record = only('[{"id": "abc123def456", "title": "Moss", "abstract": "Soft.", "starred": true}]')
    assert (record.paper_id, record.marks) == ("", ())


@pytest.mark.parametrize("format", ["markdown", "html"])
@pytest.mark.parametrize("brief", [False, True])
def test_a_grouped_page_reads_back_as_its_papers_alone(format, brief):
    coded = paper(title=TITLES[0], authors=AUTHORS[0], abstract=ABSTRACTS[0], code="https://example.org/code")
    untitled = paper("bbbbbbbbbbbb", "Sorting pebbles", abstract=ABSTRACTS[1])
    sections = [Section("Learning to Count Things", [Item(coded, "#12"), Item(untitled)], description=ABSTRACTS[2])]
    found = listing(write([coded, untitled], format, title="Plan", sections=sections, brief=brief))
    first, second = found.records
    assert (first.title, first.code, first.abstract) == (TITLES[0], coded.record.code, "" if brief else ABSTRACTS[0])
    assert (second.paper_id, second.title, found.skipped) == (untitled.id, "", ())
    assert second.abstract and second.abstract in ABSTRACTS[1]
