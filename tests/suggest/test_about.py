import pytest

from tests.examples import BIRDS_AND_BRIDGES
from tui_reader.suggest import Answer, bm25, terms, weighing
from tui_reader.suggest.asking import short_name


def concepts(text):
    """A slash parts a concept's names, and an underscore a name's words."""
    return tuple(tuple(word.replace("_", " ").split("/")) for word in text.split())


def about(suggester, text):
    return suggester.about(concepts(text))


def test_a_subject_is_found_whichever_words_its_papers_use_and_little_else(start, shelf, subjects):
    suggester = start()
    for name, own in subjects.items():
        found = about(suggester, f"i am looking for papers on {name}").numbers
        assert any(name not in shelf.by_number[number].text for number in own)
        assert len(set(found[:20]) & set(own)) >= 16
        assert len(found) < 30


def test_a_pasted_abstract_finds_its_paper_and_then_its_subject(start, shelf, subjects):
    own = subjects["fair division"]
    found = about(start(), shelf.by_number[own[3]].text.lower().rstrip(".")).numbers
    assert found[0] == own[3]
    assert set(found[:8]) <= set(own)


@pytest.mark.parametrize("text", ["", "zzyzx qwfp", "the of and", "42", "魑_魅"])
def test_nonsense_finds_nothing(start, subjects, text):
    assert about(start(), text) == Answer([], [])


def test_a_word_that_only_shares_a_column_finds_nothing(start, subjects):
    assert terms.word_column("bkbxqg") == terms.word_column("ligand")
    assert about(start(), "bkbxqg") == Answer([], [])


def test_in_a_large_library_one_known_word_among_unknown_ones_is_a_coincidence(start, subjects, monkeypatch):
    suggester = start()
    assert about(suggester, "zzyzx qwfp qubit").numbers
    monkeypatch.setattr(bm25, "_WORDY", 100)
    assert not about(suggester, "zzyzx qwfp qubit").numbers
    assert about(suggester, "zzyzx qubit").numbers
    assert about(suggester, "魑_魅 魍_魉 量_子/qubit").numbers


def test_the_whole_sentence_beats_the_crowded_half_of_it(start, shelf, subjects):
    both = shelf.put("Marmalade for legged robots.")
    shelf.put("Marmalade, and more marmalade.")
    assert about(start(), "marmalade for legged robots").numbers[0] == both


def test_the_only_paper_with_the_words_stays_above_those_like_it(start, shelf):
    numbers = [shelf.put(paper["abstract"], title=paper["title"]) for paper in BIRDS_AND_BRIDGES]
    assert about(start(), "how a storm shakes the cables and which dampers help").numbers[0] == numbers[3]


def test_a_concept_counts_once_by_any_of_its_names(start, shelf, subjects):
    short, long, other = shelf.put("Tea by GBT."), shelf.put("Tea by gradient boosted trees."), shelf.put("Tea by ear.")
    answer = about(start(), "tea gbt/gradient_boosted_tree")
    assert (set(answer.numbers[:2]), answer.numbers[2]) == ({short, long}, other)
    assert answer.words[:3] == ["tea", "gbt", "gradient boosted trees"]


@pytest.mark.parametrize(
    ("text", "near", "far"),
    [
        ("k means", "Tea by k-means.", "Means for jam."),
        ("cheaper tea", "Efficient tea.", "Green tea."),
        ("making tea", "Tea, tea.", "Making hay, making jam."),
        ("working memory", "Working memory for tea.", "Memory, and memory for jam."),
        ("i am working on tea", "Tea.", "Working hours, and working days."),
        ("decision making", "Decision making for tea.", "Decision trees for tea."),
        ("强_化_学_习", "多智能体强化学习", "机器学习"),
    ],
)
def test_what_brings_a_paper_closer(start, shelf, subjects, text, near, far):
    _, near = shelf.put(far), shelf.put(near)
    assert about(start(), text).numbers[0] == near


def test_the_words_are_as_the_papers_spell_them_with_those_that_the_closest_lent(start, shelf, subjects):
    shelf.put("Pruned hedges.")
    assert about(start(), "on pruning a hedge").words == ["pruned", "hedges"]
    words = about(start(), "quantum circuits").words
    assert words[:2] == ["quantum", "circuits"]
    assert len(words) == 5
    assert all(word in " ".join(shelf.by_number[n].text for n in subjects["quantum circuits"]) for word in words)


@pytest.mark.parametrize("count", [1, 6])
def test_a_library_that_is_all_on_the_subject_is_all_found(start, shelf, count):
    numbers = [shelf.put(f"Robots, {'and tea, ' * n}robots.") for n in range(count)]
    assert sorted(about(start(), "robots").numbers) == numbers


def test_latecomers_are_found_as_well_as_any(start, shelf, subjects, monkeypatch):
    monkeypatch.setattr(weighing, "_LATE_SHARE", 0.1)
    suggester, (twin, changed, gone) = start(), subjects["legged robots"][:3]
    monkeypatch.setattr(weighing, "weigh", None)
    late, unique = shelf.put(shelf.by_number[twin].text), shelf.put("Marmalade.")
    shelf.put("Storm and rainfall.", number=changed)
    shelf.remove(gone)
    suggester.update()
    found = about(suggester, "gait torque terrain quadruped").numbers
    assert abs(found.index(late) - found.index(twin)) <= 2
    assert len(set(found)) == len(found)
    assert {changed, gone}.isdisjoint(found)
    assert about(suggester, "marmalade").numbers == [unique]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("making llm/large_language_model inference cheaper", "llm-inference"),
        ("i work on reinforcement_learning/rl for robots", "rl-robots"),
        ("robots learning to grasp", "robots-grasp"),
        ("detecting hallucinations", "hallucinations"),
        ("扩_散_模_型/diffusion_model 蛋_白_质/protein 设_计/design", "扩散模型-蛋白质"),
        ("魑_魅_魍_魉_魑_魅_魍_魉_魑_魅", "魑魅魍魉魑魅魍魉"),
        ("k means for gpt 4", "k-means-gpt-4"),
        ("the", "the"),
    ],
)
def test_a_short_name(text, name):
    assert short_name(concepts(text)) == name
