import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_reader.errors import PaperTuiError
from tui_reader.search import periods
from tui_reader.search.fields import FIELDS
from tui_reader.search.parser import LIMIT, parse
from tui_reader.search.query import Term, closest, subject

FRAGMENTS = [*'"“” -:.()\\*|', "OR", "is:", "un", "read", "year:", "2024", "..", "title:", "tag:", "gull", "排", "é"]
FRAGMENTS += ["NOT ", " AND ", "(", ")", "（", "has:", "day:", "added:", "7d", "session:", "c++", ",", "β", "模型"]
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
        ("SE(3)", Term("", "SE(3)")),
        ("(SE(3))", Term("", "SE(3)")),
        ("(un)supervised", Term("", "(un)supervised")),
        ("tag:(old)", Term("tag", "(old)")),
        ('"NOT"', Term("", "NOT", quoted=True)),
        ('about:"a “so-called” gull"', Term("about", "a “so-called” gull", quoted=True)),
        ("tag：好", Term("tag", "好")),
    ],
)
def test_one_term(text, term):
    assert parse(text).terms == [term]


@pytest.mark.parametrize(
    "unfinished",
    [
        "-", '"', "OR", "title:", "-tag:", "is:", "is:un", "year:20", "year:..", "?!", "AND", "NOT", "(", "-(",
        "()", ")", "title:(", "has:", "added:7", "added:2026-", "day:t", 'about:"',
    ],
)  # fmt: skip
def test_an_unfinished_operator_is_ignored(unfinished):
    assert parse(f"gull {unfinished}") == parse("gull")


@pytest.mark.parametrize(
    ("value", "years"),
    [("2024", (2024, 2024)), ("2025..2023", (2023, 2025)), ("2023..20", (2023, 9999)), ("..2020", (0, 2020))],
)
def test_years(value, years):
    assert periods.years(parse(f"year:{value}").terms[0].value) == years


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("a AND b OR c", "a b OR c"), ("a NOT b", "a -b"), ("NOT NOT a", "a"), ("a OR NOT title:b", "a OR -title:b"),
        ("((a b) (c))", "a b c"), ("NOT (a b)", "-(a b)"), ("-(-a)", "a"), ("(a b)OR(c d", "(a b) OR (c d)"),
        ("（a b） OR c", "(a b) OR c"), ("title:(a OR author:b) c", "title:a OR author:b c"), ("(OR a) b", "a b"),
        ("NOT is: a", "a"), ("(" * 500 + "a", "a"),
    ],
    ids=lambda text: text[:30],
)  # fmt: skip
def test_two_ways_to_say_the_same(text, same):
    assert parse(text) == parse(same)


@pytest.mark.parametrize(
    ("text", "limit"),
    [("a" * (LIMIT + 1), "10,000 characters"), ("-(a " * 30, "20 deep"), ("tag:a " * 101, "100 operators")],
    ids=["length", "depth", "operators"],
)
def test_past_a_limit_a_query_is_refused(text, limit):
    with pytest.raises(PaperTuiError, match=limit):
        parse(text)


def test_plain_words_become_a_sentence():
    query = parse('cheap (LLM) inference -survey "flow matching" year:2024')
    assert closest(query) == parse('-survey "flow matching" year:2024 about:"cheap LLM inference"')
    assert subject(query) == "cheap LLM inference flow matching"
    assert closest(parse('"flow matching" is:new')) is None


def test_in_pasted_text_quotes_and_dashes_are_no_operators():
    assert closest(parse('A "new" gain of -5 ' + "word " * 60)) == parse(f'about:"A new gain of 5 {"word " * 60}"')


@given(half_typed)
def test_every_text_gives_terms_that_can_be_searched(text):
    for term in parse(text).terms:
        assert term.words if FIELDS[term.field].holds_words else term.value


@given(half_typed)
def test_a_word_in_front_is_kept(text):
    assert parse(f"puffin {text}").terms[0] == Term("", "puffin")
