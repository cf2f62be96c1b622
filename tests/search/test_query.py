import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_reader.search import periods
from tui_reader.search.fields import FIELDS
from tui_reader.search.parser import parse
from tui_reader.search.query import Term

FRAGMENTS = [*'"“” -:.()\\*|', "OR", "is:", "un", "read", "year:", "2024", "..", "title:", "tag:", "gull", "排", "é"]
half_typed = st.lists(st.sampled_from(FRAGMENTS) | st.characters(), max_size=12).map("".join)


def test_or_binds_tighter_than_a_space():
    assert [[term.value for term in group] for group in parse("a b OR c OR d or e").groups] == [
        *(["a"], ["b", "c", "d"], ["or"], ["e"])
    ]


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ('-Title:"flow matching"', Term("title", "flow matching", quoted=True, negated=True)),
        ('"flow mat', Term("", "flow mat", quoted=True, unfinished=True)),
        ("“flow matching”", Term("", "flow matching", quoted=True)),
        ("colour:red", Term("", "colour:red")),
        ("is:stared", Term("", "is:stared")),
        ("year:>2020", Term("", "year:>2020")),
        ("is:st", Term("is", "starred")),
        ("tag：好", Term("tag", "好")),
    ],
)
def test_one_term(text, term):
    assert parse(text).terms == [term]


@pytest.mark.parametrize("unfinished", ["-", '"', "OR", "title:", "-tag:", "is:", "is:un", "year:20", "year:..", "?!"])
def test_an_unfinished_operator_is_ignored(unfinished):
    assert parse(f"gull {unfinished}") == parse("gull")


@pytest.mark.parametrize(
    ("value", "years"),
    [("2024", (2024, 2024)), ("2025..2023", (2023, 2025)), ("2023..20", (2023, 9999)), ("..2020", (0, 2020))],
)
def test_years(value, years):
    assert periods.years(parse(f"year:{value}").terms[0].value) == years


@given(half_typed)
def test_every_text_gives_terms_that_can_be_searched(text):
    for term in parse(text).terms:
        assert term.words if FIELDS[term.field].holds_words else term.value


@given(half_typed)
def test_a_word_in_front_is_kept(text):
    assert parse(f"puffin {text}").terms[0] == Term("", "puffin")
