"""What a row's values become, in whatever format the row came."""

import json

import pytest

from tests.formats.readers.samples import ABSTRACTS, AUTHORS, TITLES, column, row
from tui_reader.formats.readers.fields.aliases import field_of

TWO = ("Ann Alpha", "Bo Beta")


@pytest.mark.parametrize(
    ("field", "labels"),
    [
        ("title", ["TITLE", " Paper Title ", "dc:title", "Title-题名", "标题", "Título", "content.title.value"]),
        ("authors", ["Author(s)", "speakers/authors", "Author Full Names", "作者"]),
        ("abstract", ["Abstract Note", "clean_abstract", "摘要", "AB"]),
        ("", ["session title length", "reviewer", "title_derived"]),
    ],
)
def test_names(field, labels):
    assert [field_of(label) for label in labels] == [field] * len(labels)


@pytest.mark.parametrize(
    "authors",
    [
        "Ann Alpha, Bo Beta",
        "Ann Alpha;Bo Beta",
        "Ann Alpha; Bo Beta; et al.",
        "Ann Alpha and Bo Beta",
        "Ann Alpha & Bo Beta",
        "Ann Alpha · Bo Beta",
        "Ann Alpha|Bo Beta",
        "Ann Alpha\nBo Beta",
        "Alpha, Ann; Beta, Bo",
        "Alpha, Ann and Beta, Bo and others",
        "Ann Alpha (Meadow, Inc. (UK)), Bo Beta (Beach)",
        "Ann Alpha*1,2, Bo Beta†",
        "_Ann Alpha, Bo Beta_ • Meadow University",
        "['Ann Alpha', 'Bo Beta']",
        ["Ann Alpha", "Bo Beta", "et al"],
        ["Ann Alpha", "Bo Beta", "others"],
        ["Alpha, Ann", "Beta, Bo"],
        ["Ann Alpha, Bo Beta"],
        [{"name": "Ann Alpha"}, {"firstName": "Bo", "lastName": "Beta"}],
    ],
    ids=str,
)
def test_two_authors_however_joined(authors):
    assert row(authors=authors).authors == TWO


@pytest.mark.parametrize(
    ("authors", "names"),
    [
        ("Di Delta, Le Beta", ("Di Delta", "Le Beta")),
        ("van der Eta, Gus Hal", ("Gus Hal van der Eta",)),
        ("De Eta, Gus H.", ("Gus H. De Eta",)),
        ("Alpha, A. B., Beta, B.", ("A. B. Alpha", "B. Beta")),
        ("Alpha A.B., Beta B.", ("A.B. Alpha", "B. Beta")),
        ("Alpha AB; Beta B", ("AB Alpha", "B Beta")),
        ("Ann Alpha, Jr., Bo Beta", ("Ann Alpha Jr.", "Bo Beta")),
        (r"Ed \'{E}psilon", ("Ed Épsilon",)),
        ("甲一，乙二、丙三", ("甲一", "乙二", "丙三")),
        ("Meadow University", ("Meadow University",)),
        ("Anonymous Authors", ()),
        (None, ()),
    ],
)
def test_forms_of_names(authors, names):
    assert row(authors=authors).authors == names


@pytest.mark.parametrize(
    "year", [2024, 2024.0, "2024-05-01", "1 May 2024", "20240501", "2,024", "２０２４", 1714521600000]
)
def test_years(year):
    assert row(year=year).year == 2024


@pytest.mark.parametrize(
    "abstract",
    ["No abstract available.", "[No abstract available]", "N/A", "nan", "暂无摘要", 0, "https://example.org/1"],
)
def test_a_placeholder_is_no_abstract(abstract):
    assert row(abstract=abstract).abstract == ""


@pytest.mark.parametrize(
    "wrapped", ["Abstract: {}", "arXiv:2401.00001v1 Announce Type: new \nAbstract: {}", "<jats:p>{}</jats:p>"]
)
def test_an_abstract_loses_its_label(wrapped):
    assert row(abstract=wrapped.format(ABSTRACTS[1])).abstract == ABSTRACTS[1]


@pytest.mark.parametrize(
    ("fields", "outcome"),
    [
        ({"decision": "Accept (Spotlight)"}, ("", "Spotlight", "accepted")),
        ({"status": "Desk Reject"}, ("", "", "rejected")),
        ({"venue": "ICLR 2025 Oral"}, ("ICLR 2025", "Oral", "accepted")),
        ({"venue": "ICLR 2025 Conference Withdrawn Submission"}, ("ICLR 2025", "", "withdrawn")),
        ({"venue": "Submitted to ICLR 2025"}, ("ICLR 2025", "", "submitted")),
        ({"accepted": True}, ("", "", "accepted")),
    ],
)
def test_venue_type_and_status(fields, outcome):
    found = row(**fields)
    assert (found.venue, found.type, found.status) == outcome


@pytest.mark.parametrize(
    ("fields", "name", "value"),
    [
        ({"url": "https://arxiv.org/pdf/2401.00001v3.pdf"}, "url", "https://arxiv.org/abs/2401.00001"),
        ({"url": "http://arxiv.org/abs/astro-ph/0601001v2"}, "arxiv", "astro-ph/0601001"),
        ({"doi": "10.48550/arXiv.2401.00001"}, "arxiv", "2401.00001"),
        ({"id": 2401.0001}, "arxiv", ""),
        ({"link": "https://doi.org/10.1000/A%2FB"}, "doi", "10.1000/a/b"),
        ({"url": "https://openreview.net/pdf?id=Ab3dEf9h"}, "openreview", "Ab3dEf9h"),
        ({"url": "file:///papers/ferns.pdf"}, "url", ""),
        (
            {"keywords": "ferns; counting, fast", "primary_area": "Vision"},
            "keywords",
            ("ferns", "counting, fast", "Vision"),
        ),
        ({"title": "A\x07  title\u202e\non two lines"}, "title", "A title on two lines"),
        ({"title": "Ferns", "subtitle": "a census"}, "title", "Ferns: a census"),
        ({"title": "", "name": "Ann Alpha"}, "title", ""),
    ],
)
def test_values(fields, name, value):
    assert getattr(row(**fields), name) == value


def test_authors_given_twice_over_are_kept_once():
    rows = [{"title": TITLES[0], "authors": names} for names in (AUTHORS[0] * 2, ["Wei Li", "Wei Li"])]
    assert column(json.dumps(rows), "authors") == [AUTHORS[0], ("Wei Li", "Wei Li")]
