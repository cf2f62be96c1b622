import pytest

from tui_reader.text.folding import fold, forms, inner_words, signed_words


def test_folding_drops_case_accents_and_punctuation():
    assert fold("Schrödinger’s Łukasz-ﬁeld x² 排序").split() == [
        "schrodinger",
        "s",
        "lukasz",
        "field",
        "x2",
        "排",
        "序",
    ]


def test_the_later_parts_of_compound_names():
    assert inner_words("RipBench, SREGym and VideoLLM, but not LLMs or Plain") == ["Bench", "Gym", "LLM"]


@pytest.mark.parametrize("pair", ["net nets", "policy policies", "loss losses", "matrix matrices", "basis bases"])
def test_singular_and_plural_find_each_other(pair):
    singular, plural = pair.split()
    assert plural in forms(singular)
    assert singular in forms(plural)


def test_a_greek_letter_is_a_word_unless_it_stands_among_others():
    assert fold("TGFβ1, 5µm, λόγος").split() == ["tgf", "β", "1", "5", "μ", "m", "λογοσ"]


def test_names_that_end_in_a_sign():
    assert signed_words("C++17, F#, RRT∗ and A*-like; a*b, note*, issue#4, **B**") == ["c++", "f#", "rrt*", "a*"]
