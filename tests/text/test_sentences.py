import pytest

from tui_reader.text.sentences import sentences


@pytest.mark.parametrize(
    "expected",
    [
        [],
        ["No stop"],
        ["Dams fail.", "Why?", "Nobody knows!"],
        ["Some fish (e.g. Salmon) jump, i.e. They fly.", "Others swim."],
        ["Kim et al. (2020) and Li et al. [3] count fish, as do Roe et al.", "We weigh them."],
        ["It rose 3.5 m in 2.25 s.", "3D maps show it."],
        ["Carp vs. Pike is in Fig. 2 of J. R. Roe's atlas of U.S. Rivers.", "It is long."],
        ["The cost grows with N.", "We cut it."],
        ["The samples are i.i.d. Gaussian.", "iTide needs no more."],
        ["They call it “drift.”", "We agree (mostly.)", "So be it."],
        ["There are two aims: 1. Speed; 2. Calm.", "The score was 12.", "It rose."],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


def test_chinese_needs_no_spaces():
    expected = ["洪水很难预测。", "为什么？", "误差是3.5%，称为“漂移。”", "我们提出 TideNet"]
    assert sentences("".join(expected)) == expected


def test_a_line_break_ends_a_sentence():
    assert sentences("Aims\n\nWe count fish.\n1. by day\n- by night") == [
        "Aims",
        "We count fish.",
        "1. by day",
        "- by night",
    ]


def test_a_lost_space():
    assert sentences("Dams fail.We mend them with Tide.Net") == ["Dams fail.", "We mend them with Tide.Net"]
