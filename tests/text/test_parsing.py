import pytest

from tui_reader.text.titles.parsing import Sentence


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("we model the flow of rivers.", "OVENPS"),
        ("the model learns quickly, and is small.", "ENZR,CXA"),
        ("a Zorblax-based method that predicts 12 snarfications.", "EANWZQS"),
    ],
)
def test_a_words_class_follows_its_neighbours_and_its_ending(text, classes):
    assert Sentence(text).classes == classes


def test_asides_are_set_apart_and_maths_stays_whole():
    sentence = Sentence("a “tide model” (TM) costs O(n) for 3,000 ports [4]—at most.")
    assert " | ".join(sentence.words) == "a | tide | model | costs | O(n) | for | 3,000 | ports | — | at | most"
    assert sentence.asides == {3: "TM"}
