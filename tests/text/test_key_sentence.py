import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_reader.text.key_sentence import key_sentence
from tui_reader.text.sentences import spans

BACKGROUND = "Counting fish matters to river managers. However, existing counters often fail in murky water."
RESULTS = "Extensive experiments on three datasets show that it outperforms divers. Code is available."
OFFER = "We propose MudEye, a counter that finds fish by the swirls of sediment (e.g. Nile silt) from their tails."
IDEA = (
    "The key idea is to find each fish by the swirls of sediment that its tail leaves behind, which stay visible for"
    " 2.5 s after the fish itself has gone."
)


@pytest.mark.parametrize(
    ("before", "key", "after"),
    [
        (f"{BACKGROUND} ", OFFER, f" {RESULTS}"),
        (f"{BACKGROUND}\n\n", OFFER, f"\n\n{RESULTS}"),
        (f"{BACKGROUND} We present a new counter. ", IDEA, f" {RESULTS}"),
        (
            f"{BACKGROUND} ",
            "A counter is proposed that finds fish by the swirls of sediment behind them.",
            f" {RESULTS}",
        ),
        (
            "鱼类计数对河流管理很重要。然而，现有方法在浑水中经常失效。",
            "本文提出一种计数方法，通过鱼尾留下的泥沙漩涡来发现鱼。",
            "实验结果表明，该方法优于潜水员。代码已公开。",
        ),
        ("", "One sentence without a stop", ""),
        ("", "", ""),
    ],
)
def test_the_idea_is_chosen(before, key, after):
    assert key_sentence(before + key + after) == (len(before), len(before + key))


@given(st.text(alphabet="We propose。.?!\n (3é", max_size=60))
def test_it_is_always_one_of_the_sentences(text):
    assert key_sentence(text) in (spans(text) or [(0, 0)])
