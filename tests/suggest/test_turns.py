from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_reader.suggest.turns import DRY, FULL, take_turns
from tui_reader.suggest.yields import Yield, recent_yield


@pytest.mark.parametrize("at_a_time", [1, 3, 10, 90])
def test_shares_hold_however_much_of_each_ranking_is_read(at_a_time):
    queues, read = [range(start, start + 100) for start in (0, 100, 200)], []
    while len(read) < 90:
        left = [[number for number in queue if number not in read] for queue in queues]
        read += list(take_turns(left, [FULL, DRY, FULL], len(read)))[:at_a_time]
    assert Counter(number // 100 for number in read) == {0: 40, 1: 10, 2: 40}


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(DRY, FULL)), max_size=5), st.integers(0, 50))
def test_every_paper_comes_once_and_each_queue_keeps_its_order(sizes_and_shares, taken):
    queues = [[10 * at + n for n in range(size)] for at, (size, _) in enumerate(sizes_and_shares)]
    ranked = list(take_turns(queues, [share for _, share in sizes_and_shares], taken))
    assert [[number for number in ranked if number // 10 == at] for at in range(len(queues))] == queues


@pytest.mark.parametrize(
    ("verdicts", "expected", "said"),
    [
        ("", Yield(0, 0, 0, False), ""),
        ("*..", Yield(1, 3, 2, False), "1 star in the last 3"),
        ("*." * 14 + "." * 8, Yield(6, 20, 9, False), "6 stars in the last 20"),
        ("*." * 14 + "." * 9, Yield(5, 20, 10, True), "run dry: no star in the last 10"),
        ("*........." * 3 + "." * 10, Yield(1, 20, 19, False), "1 star in the last 20"),
        ("*........." * 3 + "." * 11, Yield(0, 20, 20, True), "run dry: no star in the last 20"),
        ("." * 19, Yield(0, 19, 19, False), "0 stars in the last 19"),
        ("." * 60 + "*", Yield(1, 20, 0, False), "1 star in the last 20"),
    ],
)
def test_the_richer_the_yield_was_the_sooner_a_drought_is_told(verdicts, expected, said):
    found = recent_yield([verdict == "*" for verdict in verdicts])
    assert (found, str(found)) == (expected, said)
