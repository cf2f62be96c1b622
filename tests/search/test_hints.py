import pytest

from tui_reader.search.hints import hint, slips


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("intitle:graph", "Use title:"), ("authors:liang", "Use author:"), ("after:2020", "year:2023.."),
        ("year>2020", "Use year:"), ("colour:red", "as words"), ("is:stared", "is: takes starred"),
        ("added:monday", "added: takes today"), ("gull || tern", "Use OR"), ("gull or tern", "Use OR"),
        ("gull && tern", "Every word"), ("gull !tern", "Use NOT"), ("gull –tern", "Use NOT"), ("gull[tiab]", "title:"),
        ("gull AROUND(3) tern", "phrase"), ("title: gull", "no space"),
    ],
)  # fmt: skip
def test_what_looks_like_an_operator_gets_a_hint(query, advice):
    assert advice in hint(query)


@pytest.mark.parametrize(
    "query",
    [
        "RipBench: rip currents", "https://example.org/a", "doi:10.5555/x", "doi:", "gull or", "is:sta", "title:",
        "gulls and terns that do not dive", '"colour:red"', "C++ A* 3:1", "(a OR b) NOT c", "Survey: gulls",
    ],
)  # fmt: skip
def test_ordinary_and_half_typed_text_gets_none(query):
    assert hint(query) == ""


def test_slips():
    assert slips("gull tag: is:stared (a OR b) added:20 NOT") == ["tag:", "is:stared", "added:20", "NOT"]
