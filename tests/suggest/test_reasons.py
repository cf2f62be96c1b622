import pytest

from tui_reader.suggest import Taste


@pytest.mark.parametrize(
    ("star", "paper", "phrases"),
    [
        ("A pruned policy, and its quantization.", "On pruned policies.", {"pruned policies"}),
        ("On large language models.", "Tea, as large language models see it.", {"large language models"}),
        ("On in-context learning.", "Tea and in-context learning.", {"in-context learning"}),
        ("A view of tea.", "Multi-view stereo, and why multi-view stereo is hard.", {"multi-view stereo"}),
        ("State-of-the-art tea, as tea.", "State-of-the-art results for tea.", {"tea"}),
        ("Tea, for p-1 of tea.", "For p-1, tea is tea at p-1.", {"tea"}),
        ("On anomaly, and anomaly.", "An anomaly is an anomaly.", {"anomaly"}),
        ("On diffusion policies.", "Diffusion Policies | We train diffusion policies.", {"diffusion policies"}),
        ("On 3D scans.", "3D scans, more 3D scans, and 3d scans.", {"3D scans"}),
        ("Large language models (LLMs).", "Large language models (LLMs) sing.", {"Large language models"}),
        ("基于强化学习的控制", "多智能体强化学习综述", {"强化学习"}),
    ],
)
def test_phrases_stand_as_in_the_paper(start, shelf, subjects, star, paper, phrases):
    star, paper = shelf.put(star), shelf.put(paper)
    assert set(start().explain(Taste((star,), ()), paper)[0]) == phrases


def test_passing_words_and_modifiers_are_no_reason(start, shelf, subjects):
    star = shelf.put("Radiance fields are applied to objects, and applied jointly. Consistent colour is had jointly.")
    paper = shelf.put("Objects are applied to radiance fields: consistent depth, applied jointly; consistent light.")
    assert start().explain(Taste((star,), ()), paper)[0] == ("radiance fields",)


def test_a_shared_word_is_given_in_the_phrase_that_the_field_uses(start, shelf, subjects):
    star, paper = shelf.put("Offline tests of tea."), shelf.put("Toast by offline reinforcement learning.")
    shelf.put("Jam by offline reinforcement learning.")
    assert start().explain(Taste((star,), ()), paper)[0] == ("offline reinforcement learning",)


def test_the_nearest_star_is_named_and_is_never_the_paper_itself(start, shelf, subjects):
    paper, near, far = shelf.put("Qubit and photon."), shelf.put("Photon, qubit, ion."), shelf.put("Gait of a qubit.")
    assert start().explain(Taste((far, paper, near), ()), paper)[1] == near


def test_there_is_no_reason_without_stars_or_anything_in_common(start, shelf, subjects):
    star, paper = shelf.put("Qubit and photon."), shelf.put("Gait and ankle.")
    suggester = start()
    assert suggester.explain(Taste((), ()), paper) == ((), None)
    assert suggester.explain(Taste((star,), ()), paper) == ((), None)
    assert suggester.explain(Taste((star,), ()), 9999) == ((), None)
