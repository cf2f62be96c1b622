from pathlib import Path

import pytest

from tui_reader.text.titles import LONGEST, derive_title
from tui_reader.text.titles.english import IN_VIEW
from tui_reader.text.titles.words import gerund
from tui_reader.text.typeset import plain

BACKGROUND = "Things go wrong all the time. "


@pytest.mark.parametrize(
    ("abstract", "title"),
    [
        ("We present TideNet, a neural model of coastal floods.", "TideNet: a neural model of coastal floods"),
        (r"We introduce \textsc{Heron}, a novel atlas of river birds.", "Heron: an atlas of river birds"),
        ("We propose Sparse Tide Coding (STC) for flood maps.", "STC: Sparse Tide Coding for flood maps"),
        ("We propose STC (Sparse Tide Coding).", "STC: Sparse Tide Coding"),
        (
            "We propose a cheap sensor, called MudEye, for river sediment.",
            "MudEye: a cheap sensor for river sediment",
        ),
        (
            "We propose MudEye, which predicts river sediment from photos.",
            "MudEye: predicting river sediment from photos",
        ),
        (
            "We present MudEye, which classifies river photos and sorts them by sediment.",
            "MudEye: classifying river photos and sorting them by sediment",
        ),
        (
            "We study sediment in rivers. We propose MudEye, which achieves state-of-the-art river sediment accuracy.",
            "MudEye: sediment in rivers",
        ),
        ("We show that our Sparse Tide Coding (STC) is good at flood maps.", "STC: Sparse Tide Coding for flood maps"),
        ("We release MudEye. MudEye is a catalogue of river sediment.", "MudEye: a catalogue of river sediment"),
        ("We build the MudEye probe: a cheap gauge of river sediment.", "MudEye: a cheap gauge of river sediment"),
        (
            "We present Tide Atlas 3D, a map of coastal floods. We further introduce Mud3D, a set of river scans.",
            "Tide Atlas 3D: a map of coastal floods",
        ),
        (
            "We study river sediment in aerial photos. Code: https://github.com/lab/MudEye.",
            "MudEye: river sediment in aerial photos",
        ),
    ],
)
def test_a_name_leads(abstract, title):
    assert derive_title(BACKGROUND + abstract) == title


@pytest.mark.parametrize(
    ("abstract", "title"),
    [
        ("We study the problem of counting fish in murky water.", "Counting fish in murky water"),
        ("In this paper we address fish counting in murky water.", "Fish counting in murky water"),
        (
            "We propose a novel method that detects fish and predicts their size.",
            "Detecting fish and predicting their size",
        ),
        ("We apply spectral filters to noisy sonar.", "Applying spectral filters to noisy sonar"),
        ("We propose to use sonar for counting river fish.", "Using sonar for counting river fish"),
        ("We present a method for approximate inference on fish.", "Approximate inference on fish"),
        ("The aim of this study was to develop a gentle fish ladder.", "A gentle fish ladder"),
        ("A gentle fish ladder for small dams is proposed and evaluated.", "A gentle fish ladder for small dams"),
        ("Presented here is a new gripper for soft fruit.", "A gripper for soft fruit"),
        ("We argue that small dams harm river fish.", "Small dams harm river fish"),
        ("Can river fish count their neighbours? We think so.", "Can river fish count their neighbours?"),
        ("We design a gentle fish ladder to address this issue.", "A gentle fish ladder"),
        ("We design a gentle fish ladder (see below) and show that it works.", "A gentle fish ladder"),
        (r"We prove an $O(\sqrt{n})$ bound on fish ladder length.", "An O(√n) bound on fish ladder length"),
        ("We study large language models (LLMs) as river guides.", "Large language models as river guides"),
        ("We describe Cartesian force control for fish ladders.", "Cartesian force control for fish ladders"),
        ("We present a gentle fish ladder designed to address this issue.", "A gentle fish ladder"),
        ("We are able to count river fish from aerial photos.", "Counting river fish from aerial photos"),
        ("We give a novel view synthesis method for rivers.", "A novel view synthesis method for rivers"),
        ("We give a new MCMC sampler for an n-vertex river graph.", "An MCMC sampler for an n-vertex river graph"),
        ("Results on hardware are presented. We study fish ladders.", "Fish ladders"),
        ("We give two novel algorithms for counting river fish.", "Counting river fish"),
        ("We design a gentle fish ladder, highlight its merits, and test it.", "A gentle fish ladder"),
        ("We design a gentle fish ladder.Specifically, it is flat.", "A gentle fish ladder"),
        ("We study gentle fish ladders. Secondly, a dam is built.", "Gentle fish ladders"),
    ],
)
def test_without_a_name_the_contribution_is_the_title(abstract, title):
    assert derive_title(BACKGROUND + abstract) == title


def test_a_fields_acronym_is_not_a_name():
    abstract = (
        "Fish Passage Design (FPD) matters to rivers. We study ladder slopes for young salmon. Our FPD data help."
    )
    assert derive_title(abstract) == "Fish Passage Design: ladder slopes for young salmon"


def test_a_title_that_says_little_gains_its_subject():
    abstract = "We propose a new framework. It tracks young salmon. Dams are hard on young salmon."
    assert derive_title(abstract) == "A framework for young salmon"


@pytest.mark.parametrize(
    ("verb", "form"),
    [
        ("maps", "mapping"),
        ("omits", "omitting"),
        ("limits", "limiting"),
        ("infers", "inferring"),
        ("offers", "offering"),
        ("fixes", "fixing"),
        ("prunes", "pruning"),
    ],
)
def test_gerund(verb, form):
    assert gerund(verb) == form


@pytest.mark.parametrize(
    ("abstract", "title"),
    [
        (
            "洪水很难预测。本文提出了一种新的基于图网络的洪水预测方法TideNet，效果很好。",
            "TideNet: 基于图网络的洪水预测方法",
        ),
        ("我们提出 TideNet，一个轻量级的洪水模型，效果很好。", "TideNet: 轻量级的洪水模型"),
        ("前人提出了很多方法。为此，本文设计了一种稀疏潮汐编码（Sparse Tide Coding, STC）。", "STC: 稀疏潮汐编码"),
        ("本文研究了浑浊水域中的鱼类计数问题。实验表明有效。", "浑浊水域中的鱼类计数问题"),
        ("近年来，鱼类计数是河流管理中的重要问题，应用广泛。", "鱼类计数是河流管理中的重要问题"),
        ("鱼" * 200, "鱼" * 49 + "…"),
    ],
)
def test_chinese(abstract, title):
    assert derive_title(abstract) == title


@pytest.mark.parametrize(
    ("abstract", "title"),
    [("", ""), (r"\textbf{ }", ""), ("?", "?"), ("https://a.org", "https://a.org"), ("x" * 300, "x" * 99 + "…")],
)
def test_the_last_resort_is_the_text_itself(abstract, title):
    assert derive_title(abstract) == title


@pytest.mark.parametrize(
    ("offer", "title"),
    [
        ("We propose Sparse Basis Coding (SBC).", "SBC: Sparse Basis Coding for coastal flood forecasting"),
        (
            "We propose a cheap estimator based on sparse spectral kernels.",
            "Coastal flood forecasting: a cheap estimator based on sparse spectral kernels",
        ),
        (
            "We propose TideNet, which compresses spectral kernels into sparse codes.",
            "TideNet for coastal flood forecasting: compressing spectral kernels into sparse codes",
        ),
        ("We propose a sparse kernel for coastal flood forecasting.", "A sparse kernel for coastal flood forecasting"),
    ],
)
def test_the_problem_is_named_once_and_in_view(offer, title):
    derived = derive_title(f"Coastal flood forecasting is hard. {offer} Coastal flood forecasting improves.")
    assert derived == title
    assert "flood forecasting" in derived[:IN_VIEW]


@pytest.mark.parametrize(
    ("definition", "use", "spelt"),
    [
        ("Deep reef lidar (DRL)", "a DRL", "a deep reef lidar"),
        ("Deep reinforcement learning (DRL)", "a DRL", "a DRL"),
        ("Estuary flow models (EFMs)", "an EFM", "an estuary flow model"),
        ("Estuary flow models (EFMs)", "EFM-based", "estuary flow model-based"),
        ("A pose (position of sensor end)", "a pose", "a pose"),
        ("A marine buoy (MB)", "an MB", "a marine buoy"),
        ("A river survey (RS)", "RSs and", "river surveys and"),
    ],
)
def test_an_acronym_is_spelt_out_unless_it_has_its_usual_sense(definition, use, spelt):
    title = derive_title(f"{definition} can fail. We present TideNet, a test of {use} calibration.")
    assert title == f"TideNet: a test of {spelt} calibration"


def test_an_acronyms_letters_lose_their_capitals():
    assert derive_title("We propose TIMOR (TIde MOdel for Rivers).") == "TIMOR: Tide Model for Rivers"


LONG = "We present TideNet, a probabilistic graph model of coastal flood hazards"


@pytest.mark.parametrize(
    "rest",
    [
        " that enables authorities to anticipate catastrophic inundations early",
        " for both densely populated river deltas and remote volcanic islands",
        ", yielding unprecedented insights into the dynamics of storm surges",
        " in which the uncalibrated offshore tide gauges are treated as latent variables",
        " based on the spatiotemporal decomposition of offshore wind measurements",
    ],
)
def test_a_long_phrase_stops_where_a_sentence_could(rest):
    assert derive_title(f"{LONG}{rest}.") == "TideNet: a probabilistic graph model of coastal flood hazards"


@pytest.mark.parametrize(
    "word", ["using", "we", "we study", "A", "(", "a ( )", "fish,", "Foo (FOO)", "new", "is proposed"]
)
def test_one_word_over_and_over_gets_a_title(word):
    assert 0 < len(derive_title(f"We study {f'{word} ' * 2000}")) <= LONGEST


def test_the_sample_has_clean_text_and_distinct_whole_titles():
    files = sorted((Path(__file__).parents[2] / "data").glob("*.txt"))
    abstracts = [paragraph for file in files for paragraph in file.read_text("utf-8").split("\n\n")[1:]]
    titles = {derive_title(abstract) for abstract in abstracts}
    assert len(titles) == len(abstracts) == 55
    assert all(len(title) <= LONGEST and not title.endswith("…") for title in titles)
    assert not set("".join(map(plain, abstracts))) & set("\\${}")


def test_a_boast_takes_its_conjunction_with_it():
    assert (
        derive_title("We present TideNet, a new but compact model of floods.") == "TideNet: a compact model of floods"
    )
