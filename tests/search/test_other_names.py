import pytest

from tests.examples import add, titles
from tui_reader.folders import shipped_data
from tui_reader.paper import Record
from tui_reader.search import glossary
from tui_reader.search.acronyms import definitions
from tui_reader.search.highlight import spans
from tui_reader.text.folding import fold

ABSTRACTS = {
    "Defines": "Reinforcement learning (RL) steers gliders.",
    "Defines too": "We use reinforcement learning (RL) on kites.",
    "Short": "RL for balloons.",
    "Long": "Reinforcement learning for sails.",
    "Apart": "Learning about concrete reinforcement.",
    "Letter": "The TGF-β pathway, and an $\\alpha$-divergence.",
    "Joined": "TGFβ again.",
    "Spelt": "Amyloid beta in moss.",
    "Robots": "Diffusion models for robot arms.",
    "Pictures": "A diffusion model paints.",
    "Chinese": "我们研究扩散模型和排序。",
    "Ranks": "Ranking pebbles.",
}


@pytest.fixture
def shelf(library):
    add(library, *(Record(title=title, abstract=text) for title, text in ABSTRACTS.items()))
    return library


def settings(folders, text):
    folders.config.mkdir(parents=True, exist_ok=True)
    folders.settings.write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("RL", "Defines, Defines too, Short, Long"), ("rl sails", "Long"), ('"RL"', "Defines, Defines too, Short"),
        ("reinforcement learning", "Defines, Defines too, Short, Long, Apart"), ("learning -RL", "Apart"),
        ("reinforcement-learning balloons", "Short"), ('"reinforcement learning"', "Defines, Defines too, Long"),
        ("(reinforcement learning) OR moss", "Defines, Defines too, Short, Long, Apart, Spelt"),
        ("TGF-beta", "Letter, Joined"), ("tgfβ", "Letter, Joined"), ("alpha-divergence", "Letter"),
        ("amyloid β", "Spelt"), ('"β"', "Letter, Joined"),
        ("扩散模型", "Robots, Pictures, Chinese"), ("擴散模型", "Robots, Pictures"), ('"扩散模型"', "Chinese"),
        ("我想找关于机器人的扩散模型的论文", "Robots"), ("基於強化學習的balloons", "Short"), ("饕餮扩散模型", ""),
        ("关于 RL 的 balloons 论文", "Short"), ("研究 扩散模型", "Chinese"), ("论文", ""),
        ("排序", "Chinese"), ("排名", "Ranks"),
    ],
)  # fmt: skip
def test_a_term_also_matches_its_other_names(shelf, query, found):
    assert ", ".join(titles(shelf, query, "list")) == found


def test_what_was_understood_and_what_was_not(shelf):
    found = shelf.queries.search("RL 关于饕餮的扩散模型")
    assert found.understood == {"RL": ("reinforcement learning",), "扩散模型": ("diffusion model",)}
    assert found.unknown == ["饕餮"]
    assert shelf.queries.search('about:"reinforcement learning"').understood == {"reinforcement learning": ("RL",)}


def test_other_names_are_highlighted_as_one_term(shelf):
    [sought] = shelf.queries.search("beta").sought
    text = "Beta, TGFβ and βήτα"
    assert [text[start:end] for start, end in sought.spans(text)] == ["Beta", "β"]


def test_the_users_synonyms_work_both_ways_and_in_watch_words(shelf, folders):
    settings(folders, 'watch = ["aerostat", "RL"]\n[synonyms]\naerostat = ["balloon", "kite"]\n"饕餮" = "moss"')
    vars(shelf).pop("config", None)
    add(shelf, Record(title="Aerostats"))
    assert titles(shelf, "aerostat", "list") == titles(shelf, "kites", "list") == ["Defines too", "Short", "Aerostats"]
    assert titles(shelf, "关于饕餮的论文") == ["Spelt"]
    text = "Kites, by reinforcement learning"
    assert [text[a:b] for a, b in spans(shelf.queries.watched(), text)] == ["Kites", "reinforcement learning"]


def test_a_watch_word_may_be_a_chinese_phrase_or_have_a_sign(library, folders):
    settings(folders, 'watch = ["机器人的抓取", "C++", "的"]\n[synonyms]\ncpp = "C++"')
    add(library, *(Record(title=title) for title in ("In C", "In C++", "In cpp")))
    assert titles(library, "cpp", "list") == titles(library, "c++", "list") == ["In C++", "In cpp"]
    text = "Robot grasping in C, C++ or cpp"
    assert [text[a:b] for a, b in spans(library.queries.watched(), text)] == ["Robot grasping", "C++", "cpp"]


def test_a_sentence_is_split_into_terms_with_all_their_names(shelf):
    assert shelf.queries.concepts("Reinforcement learning for pebles, 使用户的TGF-β") == [
        *(("reinforcement learning", "rl"), ("for",), ("pebles", "pebbles")),
        *(("用 户", "user"), ("tgf",), ("β", "beta")),
    ]


@pytest.mark.parametrize(
    ("text", "defined"),
    [
        ("Large language models (LLMs) talk", "llm=large language models"),
        ("by self-supervised learning (SSL; see below)", "ssl=self supervised learning"),
        ("a text-to-image (T2I) model", "t2i=text to image"),
        ("with low-rank adaptation (LoRA)", "lora=low rank adaptation"),
        ("scalp electroencephalography (EEG)", "eeg=electroencephalography"),
        ("two birds (Gulls)", ""), ("on a benchmark (MNIST)", ""), ("rule learning agents (RL)", ""), ("(RL)", ""),
    ],
)  # fmt: skip
def test_a_definition_is_found(text, defined):
    assert "".join(acronym for acronym, _ in definitions(text)) == defined


def defining(phrase, acronym, count):
    return [Record(title=f"{phrase} {n}", abstract=f"On {phrase} ({acronym}), part {n}.") for n in range(count)]


def test_only_common_senses_count_and_an_ambiguous_acronym_is_not_implied(library):
    add(library, *defining("sea state logs", "SSL", 6), *defining("small stone lists", "SSL", 5))
    add(library, *defining("slow snail loops", "SSL", 1), name="Later")
    assert library.queries.search("ssl").understood == {"ssl": ("sea state logs", "small stone lists")}
    assert library.queries.search("sea state logs").understood == {}


def test_an_ordinary_word_is_an_acronym_only_in_capitals(library):
    add(library, *defining("most apt path", "MAP", 2), *(Record(title=f"A map of {n} isles") for n in range(40)))
    assert library.queries.search("MAP").understood == {"MAP": ("most apt path",)}
    assert library.queries.search("map").understood == library.queries.search("most apt path").understood == {}


def test_acronyms_follow_the_library(library):
    add(library, Record(title="Gaussian processes"))
    assert titles(library, "GP") == []
    add(library, *defining("Gaussian process", "GP", 2), name="Later")
    assert len(titles(library, "GP")) == 3
    assert library.queries.search("gaussian processes").understood == {"gaussian processes": ("GP",)}


def test_every_term_of_the_glossary_can_be_found_and_stands_once():
    lines = (shipped_data() / "glossary.tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    terms = [(term, names.split("|") if names else []) for spellings, names in rows for term in spellings.split("|")]
    assert sum(bool(names) for _, names in rows) > 2000
    assert [term for term, names in terms if glossary.english(fold(term).split()) != names] == []
