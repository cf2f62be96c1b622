import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tui_reader.paper import no_progress
from tui_reader.suggest import Taste, learning
from tui_reader.suggest.counts import count
from tui_reader.suggest.space import THEME_WEIGHT, Space
from tui_reader.suggest.suggester import Suggester
from tui_reader.suggest.themes import Places, learn_themes
from tui_reader.suggest.vectors import weigh


def suggestions(suggester, shelf, starred, passed=()):
    unread = [number for number in shelf.numbers() if number not in {*starred, *passed}]
    return suggester.rank(Taste(tuple(starred), tuple(passed)), unread)


def test_one_star_brings_its_subject_to_the_top(start, shelf, subjects):
    suggester = start()
    hits = [len(set(suggestions(suggester, shelf, own[:1])[:10]) & set(own)) for own in subjects.values()]
    assert sum(hits) >= 80  # of 100; chance gives 10


def test_reading_the_suggestions_finds_a_whole_subject(start, shelf, subjects):
    suggester = start()
    for wanted in subjects.values():
        starred, passed = wanted[:1], []
        for _ in range(25):
            best = suggestions(suggester, shelf, starred, passed)[0]
            (starred if best in wanted else passed).append(best)
        assert sorted(starred) == wanted


def test_a_small_interest_is_not_crowded_out_by_a_large_one(start, shelf):
    subjects = shelf.generate(60)
    large, small = subjects["legged robots"], subjects["fair division"]
    top = set(suggestions(start(), shelf, large[:30] + small[:2])[:30])
    assert len(top & set(small)) >= 5
    assert len(top & set(large)) >= 5


def test_passing_a_paper_lowers_those_like_it(start, shelf, subjects):
    star = shelf.put("Pruning for tea and for jam.")
    tea, jam = shelf.put("Pruning of tea."), shelf.put("Pruning of jam.")
    on_tea, on_jam = shelf.put("Tea and kettles."), shelf.put("Jam and toast.")
    suggester = start()
    assert suggester.rank(Taste((star,), (on_tea,)), [tea, jam]) == [jam, tea]
    assert suggester.rank(Taste((star,), (on_jam,)), [jam, tea]) == [tea, jam]


def test_passing_a_paper_never_lifts_those_like_it(start, shelf, subjects):
    tea, jam, more_tea, more_jam = (shelf.put(text) for text in ["Tea.", "Jam."] * 2)
    suggester = start()
    for passed, alike in (tea, more_tea), (jam, more_jam):
        before, after = (suggester.rank(Taste((1, 11), marks), shelf.numbers()) for marks in [(), (passed,)])
        assert after.index(alike) >= before.index(alike)


def test_thousands_of_passed_papers_do_not_swamp_the_stars(start, shelf):
    subjects = shelf.generate(260)
    wanted = subjects.pop("quantum circuits")
    passed = [number for others in subjects.values() for number in others[20:]]
    assert set(suggestions(start(), shelf, wanted[:2], passed)[:20]) <= set(wanted)


def test_after_many_passes_on_a_subject_its_wanted_half_comes_first(start, shelf, subjects):
    robots, words = subjects["legged robots"] * 3, ["marmalade", "porridge"]
    papers = [shelf.put(f"{shelf.by_number[n].text} With {words[at // 30]}.") for at, n in enumerate(robots)]
    wanted, others = papers[:30], papers[30:]
    assert set(start().rank(Taste(tuple(wanted[:20]), tuple(others[:20])), others[20:] + wanted[20:])[:10]) == set(
        wanted[20:]
    )


def test_themes_link_papers_that_share_no_word(start, shelf, subjects):
    star, unrelated, related = shelf.put("Qubit, photon."), shelf.put("Gait, ankle."), shelf.put("Unitary, spin.")
    assert start().rank(Taste((star,), ()), [unrelated, related]) == [related, unrelated]


@pytest.mark.parametrize("taste", [Taste((), ()), Taste((), (1, 2)), Taste((9999,), (1,))])
def test_without_a_star_the_order_stays(start, subjects, taste):
    assert start().rank(taste, [7, 3, 5, 4]) == [7, 3, 5, 4]


def test_ties_keep_their_order_and_unknown_papers_come_last(start, shelf, subjects):
    twins = [shelf.put("Storm and rainfall.") for _ in range(3)][::-1]
    assert start().rank(Taste((twins[0], 9998), (9997,)), [9999, *twins]) == [*twins, 9999]


@pytest.mark.parametrize(
    ("star", "related", "unrelated"),
    [
        ({"title": "Pruned Transformers"}, {"title": "Pruning a transformer"}, {"title": "Soil maps"}),
        ({"text": "基于强化学习的机器人控制"}, {"text": "多智能体强化学习综述"}, {"text": "蛋白质结构预测"}),
        ({"text": "使用LoRA微调"}, {"text": "LoRA adapters"}, {"text": "Soil maps"}),
        ({"text": "Schrödinger bridges"}, {"text": "SCHRODINGER equations"}, {"text": "Soil maps"}),
        ({"text": "Efﬁcient ﬁltering"}, {"text": "Filtering"}, {"text": "Soil maps"}),
        ({"text": "Zero-shot parsing"}, {"text": "Zero shot tagging"}, {"text": "Soil maps"}),
        ({"text": "Bandits"}, {"text": "Regret", "keywords": ("bandit",)}, {"text": "Soil maps"}),
        ({"text": "Bandits"}, {"title": "Bandits"}, {"title": "Bandits", "derived": True, "text": "Soil maps"}),
        ({"text": "We propose a new kernel"}, {"text": "Kernels"}, {"text": "We propose a new map"}),
    ],
)
def test_what_links_two_papers(start, shelf, star, related, unrelated):
    star, related, unrelated = (shelf.put(**paper) for paper in (star, related, unrelated))
    suggester = start()
    assert suggester.rank(Taste((star,), ()), [unrelated, related]) == [related, unrelated]
    assert suggester.similar(star, shelf.numbers()) == [related]


def test_similar_papers_come_best_first_and_from_those_asked_for(start, shelf):
    paper = shelf.put("Sparse attention for long documents.")
    far, near = shelf.put("Attention in infants."), shelf.put("Sparse attention over long videos.")
    shelf.put("Sparse attention for long documents, again.")
    suggester = start()
    assert suggester.similar(paper, [far, 9999, paper, near]) == [near, far]
    assert suggester.similar(9999, shelf.numbers()) == []


def test_the_fast_solver_agrees_with_plain_ridge_regression(shelf, subjects):
    vectors = weigh(count(shelf, shelf.numbers(), no_progress).matrix)
    terms, points = vectors.matrix.toarray(), Places(vectors, learn_themes(vectors)).points
    starred, passed, space = np.arange(0, 60, 5), np.arange(101, 160), Space(vectors.matrix, points)
    learner = learning.Learner(space, passed)

    def assert_close(weights, expected):
        assert np.linalg.norm(weights - expected[: len(weights)]) < 0.03 * np.linalg.norm(weights)

    marked = np.hstack([terms - terms.mean(axis=0), THEME_WEIGHT**0.5 * points])[[*starred, *passed]]
    slack = np.diag([learning._STAR_SLACK] * len(starred) + [learning._PASS_SLACK] * len(passed))
    crowding = (points[starred] @ points[starred].T).clip(min=0).sum(axis=1)
    shares = np.linalg.solve(marked @ marked.T + slack, [*crowding**-learning._FAIRNESS, *np.zeros(len(passed))])
    shares[len(starred) :] = shares[len(starred) :].clip(max=0)
    assert_close(learner.against_library(space.take(starred))[0], marked.T @ shares)

    features = np.hstack([terms, THEME_WEIGHT**0.5 * points, np.ones((len(points), 1))])
    marked = np.vstack([features[starred], features[passed].mean(axis=0)])
    slack = np.diag([*(learning._STARS_SLACK * crowding * sum(1 / crowding)), learning._PASSES_SLACK]) / 71
    shares = np.linalg.solve(marked @ marked.T + slack, [1] * len(starred) + [-1])
    assert_close(learner.against_passes(space.take(starred))[0], marked.T @ shares)


WORDS = ["graph", "cut", "the", "k-means", "-", ".", "42", "排序", "ß", "İ", "é", "_", "\n", "🙂", "in-the"]


@pytest.mark.filterwarnings("error")
@settings(max_examples=40)
@given(
    st.lists(st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join), max_size=8),
    st.sampled_from([1, 9]),
    st.sampled_from([(), ((("graph",),), (("k",), ("means",), ("排 序", "cut")), ())]),
)
def test_any_library_is_ranked_explained_and_grouped_whole(shelf, texts, copies, interests):
    shelf = type(shelf)()
    numbers = [shelf.put(text) for text in texts * copies]
    taste = Taste((1, 2), (3,), interests, ((2, 0),) if interests else ())
    with tempfile.TemporaryDirectory() as folder:
        suggester = Suggester(Path(folder), shelf)
        suggester.update()
    assert sorted(suggester.rank(taste, numbers)) == numbers
    assert all(set(suggester.about(concepts).numbers) <= set(numbers) for concepts in interests)
    assert all(owner >= 0 for owner in suggester.owners(taste, numbers[:2]))
    assert set(suggester.similar(1, numbers)) <= set(numbers[1:])
    assert all(phrase in " ".join(texts[-1].split()) for phrase in suggester.explain(taste, len(texts))[0])
    topics = suggester.topics(numbers)
    assert sorted(number for topic in topics for number in topic.numbers) == numbers
    assert len({topic.name for topic in topics}) == len(topics)


@pytest.mark.parametrize(("module", "heavy"), [("suggest", "numpy"), ("library.suggestions", "numpy")])
def test_heavy_libraries_wait_until_they_are_needed(module, heavy):
    code = f"import sys, tui_reader.{module}; print({heavy!r} in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
