import pytest

from tests.examples import add
from tui_reader.paper import Record
from tui_reader.search.highlight import Sought, spans

TEXT = "İ Naïve RipBench policies: flow-matching, unsafe and safer 学习排序."


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("naive", ["Naïve"]), ("bench", ["Bench"]), ("policy", ["policies"]), ("saf", ["safer"]), ("排序", ["排序"]),
        ('"flow matching"', ["flow-matching"]), ("policis", ["policies"]), ("-flow", []), ("author:flow", []),
    ],
)  # fmt: skip
def test_what_a_query_highlights(library, query, marked):
    add(library, Record(title="Any", abstract=TEXT))
    assert [TEXT[start:end] for start, end in spans(library.queries.search(query).sought, TEXT)] == marked


@pytest.mark.parametrize(("phrase", "marked"), [("Policy", ["policies"]), ("safe", []), ("(", [])])
def test_a_watch_word_is_matched_whole(phrase, marked):
    assert [TEXT[start:end] for start, end in Sought.watched(phrase).spans(TEXT)] == marked
