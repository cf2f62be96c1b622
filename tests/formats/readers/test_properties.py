import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.readers.samples import ROWS, TITLES, filled, listing, titles
from tui_reader.errors import PaperTuiError
from tui_reader.text.controls import one_line, strip_controls

FILES = [
    json.dumps(ROWS, indent=1),
    "\n".join(map(json.dumps, ROWS)),
    "title,authors,abstract,url\n" + filled('{T},"{A}","{B}",{U}\n'),
    filled("@misc{{k,\n title = {{{T}}},\n author = {{{A}}}\n}}\n"),
    filled("TY  - JOUR\nTI  - {T}\nAB  - {B}\nER  - \n"),
    filled("PMID- {N}\nTI  - {T}.\nFAU - Alpha, Ann\nCN  - {A}\nDP  - 2024 May 3\n\n"),
    filled("{{Reference Type}}: Thesis\n{{Title}}: {T}\n{{Author}}: {A}\n\n"),
    filled("{N}. J Moss. 2024;1(2):3.\n\n{T}.\n\nAlpha A(1), Beta B.\n\n{B}\n\nPMID: {N}\n\n"),
    "<feed>" + filled("<entry><id>{U}</id><title>{T}</title></entry>\n"),
    filled("## [{T}]({U})\n\n*{A}*\n\n{B}\n\n"),
    filled("## {T}\n<!-- paper-tui:abc123def456 -->\n\n{A}\n\n{B}\n\n"),
    "| Title | Authors |\n|-|-|\n" + filled("| {T} | {A} |\n"),
]
SIGNS = st.text("{}[]()<>\"',;:|\\$*#@&- \t\n\x00\x1b\u202ea1中", max_size=4)
WORDS = st.text("abcé中,;|\"' \t", max_size=20).map(lambda text: f"Fern {text} model")
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | SIGNS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["value", "name", "read", "family", "names"]), inner)
    ),
    max_leaves=5,
)
KEYS = ["title", "abstract", "authors", "year", "url", "venue", "id", "replyto", "content", "title_derived", "marks"]
KEYS += ["date", "day", "month", "code", "comment", "pages", "volume", "status", "type", "bibtex", "internal"]


def assert_clean_or_refused(text):
    try:
        records = listing(text).records
    except PaperTuiError as error:
        assert str(error).startswith("papers.dat: ")
        return
    for record in records:
        assert record.title or record.abstract
        assert record.abstract == strip_controls(record.abstract)
        assert all(line == one_line(line) for line in (record.title, record.venue, record.url, *record.authors))
        assert all(line == one_line(line) for line in (record.code, record.comment, record.volume, record.pages))
        assert len(record.names) in (0, len(record.authors))


@settings(max_examples=200)
@given(st.sampled_from(FILES), st.lists(st.tuples(st.integers(0, 900), st.integers(0, 30), SIGNS), max_size=4))
def test_a_damaged_file_gives_clean_records_or_a_refusal(text, edits):
    for at, length, signs in edits:
        text = text[:at] + signs + text[at + length :]
    assert_clean_or_refused(text)


@settings(max_examples=120)
@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=4))
def test_any_value_under_any_name(fields):
    assert_clean_or_refused(json.dumps([ROWS[0] | fields]))


@settings(max_examples=80)
@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_well_formed_csv_reads_back(rows, delimiter):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([("title", "abstract"), *rows])
    found = [(record.title, record.abstract) for record in listing(out.getvalue()).records]
    assert found == [(one_line(title), abstract) for title, abstract in rows]


@pytest.mark.parametrize("sign", ["(", "{", "/", "**", "[", " ", "|", "“"])
@pytest.mark.parametrize("start", ["", "arXiv"])
def test_a_long_run_of_one_sign_spoils_no_other_paper(start, sign):
    """A pattern that backtracks would take minutes over these."""
    assert (
        titles(filled("- [{T}]({U}) - {A}\n") + f"\n{start}{sign * 100_000}x [paper](https://example.org)\n")[:3]
        == TITLES
    )
