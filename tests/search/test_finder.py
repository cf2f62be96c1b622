import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.examples import add, mark, numbered, papers, titles
from tests.search.test_query import half_typed
from tui_reader.folders import Folders
from tui_reader.library import OpenLibrary
from tui_reader.paper import Record
from tui_reader.search.parser import parse
from tui_reader.search.periods import years
from tui_reader.search.query import Query

RECORDS = [
    Record(title="Safe Exploration", abstract="Policies that never fall.", authors=("Zoë Müller",), year=2023),
    Record(title="A Survey", abstract="We survey safe exploration and flow matching.", year=2025, status="rejected"),
    Record(title="RipBench", abstract="Matching the flow of a self-supervised policy.", venue="ICLR", type="Oral"),
    Record(title="学习排序的方法", abstract="An $\\alpha$-fair \\textbf{analysis}.", keywords=("ranking",)),
    Record(title="CER-Bench", abstract="Selfsupervised analyses, with a policymaker in mind."),
]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("expl SAFE", [0, 1]), ("policy", [0, 2, 4]), ("analyses", [3, 4]), ("bench", [2, 4]), ("muller", [0]),
        ('"flow matching"', [1]), ('"flow mat', [1]), ('"flow mat"', []), ('"fall safe"', []), ("safe -survey", [0]),
        ("-safe -bench", [3]), ("fall OR survey", [0, 1]), ("fall OR survey year:2025", [1]), ("title:safe", [0]),
        ("author:zoe", [0]), ("venue:iclr", [2]), ("type:oral", [2]), ("-status:rejected safe", [0]),
        ("year:2023..2024", [0]), ("排序", [3]), ("序排", []), ("α", [3]), ("textbf", []), ("ranking", [3]),
        ("self-supervised", [2, 4]), ("explortion", [0, 1]), ("explort", [0, 1]), ('"explortion"', []),
        ("safe -explortion", [0, 1]), ("x" * 5000, []),
    ],
    ids=lambda value: str(value)[:30],
)  # fmt: skip
def test_the_query_language(library, query, found):
    add(library, *RECORDS)
    assert titles(library, query, "list") == [RECORDS[n].title for n in found]


def test_marks_and_lists_combine_with_words(library):
    add(library, *RECORDS)
    add(library, RECORDS[1], name="Lab picks")
    mark(library, "title:safe", starred=True, tag=["to cite"], note="Ask about the proof")
    for query in ("is:starred", 'tag:"to cite"', "tag:cite", "note:proo", "safe -list:lab", "is:starred OR nothing"):
        assert titles(library, query) == ["Safe Exploration"], query


def test_a_title_ranks_above_an_abstract_and_a_spelling_above_a_guess(library):
    common = [Record(title=f"Diffusion {n}") for n in range(20)]
    add(library, Record(title="Aside", abstract="On diffusion."), *common, Record(title="Slip", abstract="Difusion."))
    assert titles(library, "diffusion")[-1] == "Aside"
    assert titles(library, "difusion")[:2] == ["Slip", "Diffusion 0"]
    assert library.queries.search("difusion").corrections == {"difusion": "diffusion"}


def test_a_word_written_solid_finds_its_hyphenated_form_first(library):
    add(library, Record(title="Means of Graphs"), Record(title="Faster k-Means"), Record(title="GPT-4 in C++"))
    assert (titles(library, "kmeans"), library.queries.search("kmeans").corrections) == (
        ["Faster k-Means"],
        {"kmeans": "k-means"},
    )
    assert titles(library, "gpt4") == ["GPT-4 in C++"]


def test_when_nothing_matches_a_rare_word_may_be_a_slip_for_any_near_one(library):
    add(library, *(Record(title=title) for title in ("Deburring Steel", "Deblurring Photos", "Debarring Firms")))
    assert (titles(library, "deburring"), titles(library, "deburring photos")) == (
        ["Deburring Steel"],
        ["Deblurring Photos"],
    )
    assert library.queries.search("deburring photos").corrections == {"deburring": "deblurring"}
    assert titles(library, '"deburring" photos') == []


def test_a_word_that_a_pdf_broke_is_found_whole_and_by_its_end(library):
    add(library, Record(title="Gulls", abstract="Sea(cid:173) birds nest."))
    assert titles(library, "seabirds") == titles(library, "birds") == ["Gulls"]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("c++", [1]), ("C#", [2]), ("A*", [3]), ('"a* search"', [3]), ("rrt*", [4]), ("rrt", [4, 5]), ("cat*", [0]),
        ("F#", []), ("title:C++ OR C#", [1, 2]), ("fast -C++", [2]),
    ],
)  # fmt: skip
def test_a_name_with_a_sign_is_not_its_letters_alone(library, query, found):
    names = ["Cats in C", "Fast C++17", "Fast C#", "A$^*$ Search", "RRT* Trees", "A Search by RRT"]
    add(library, *(Record(title=name) for name in names))
    assert sorted(library.queries.search(query).numbers) == [n + 1 for n in found]


@pytest.mark.parametrize(
    ("query", "found"),
    [('"Tern, Ada"', [0, 1]), ('author:"Tern, A."', [0, 1, 2]), ('author:"A Tern"', [0, 1, 2]), ('"Ada Tern"', [0])],
)
def test_a_name_as_a_bibliography_gives_it(library, query, found):
    people = [("Ada Tern",), ("Ada B. Tern",), ("Alf Tern",), ("Ada Auk", "Bo Tern"), ("Bo Ada", "Tern Auk")]
    add(library, *(Record(title=f"Paper {n}", authors=authors) for n, authors in enumerate(people)))
    assert titles(library, query, "list") == [f"Paper {n}" for n in found]


def test_pasted_text_finds_its_paper_and_is_not_respelled(library):
    add(library, *(records := numbered(3)))
    text = f"{records[1].abstract} self-supervised"
    add(library, Record(title="Longer", abstract=text), name="Other")
    assert library.queries.search(text).numbers[:] == library.queries.search(f'"{text}').numbers[:] != []
    word = max(text.split(), key=len)
    found = library.queries.search(text.replace(word, word[0] + word[2:]))
    assert (len(found.numbers), found.corrections) == (0, {})


@pytest.mark.parametrize("pair", ["optimisation optimization", "colour color"])
def test_a_rarer_british_spelling_also_finds_the_american(library, pair):
    british, american = pair.split()
    add(library, *(Record(title=f"{word} {n}") for word, count in ((american, 20), (british, 6)) for n in range(count)))
    assert [title.split()[0] for title in titles(library, british)] == [british] * 6 + [american] * 20
    assert len(titles(library, american)) == 20


def test_a_common_word_is_not_blurred(library):
    add(library, *(Record(title=f"{word} {n}") for word, count in (("Model", 90), ("Modal", 5)) for n in range(count)))
    assert len(titles(library, "modal")) == 5


def test_counts_are_true_and_ties_keep_list_order_past_the_first_page(library):
    add(library, *(Record(title=f"Paper {n}") for n in range(700)))
    mark(library, "", read=True)
    mark(library, "title:699", read=False)
    found = library.queries.search("paper").numbers
    assert (len(found), found[:3], found[-1], list(found)) == (700, [1, 2, 3], 700, list(range(1, 701)))
    assert list(library.queries.search("paper is:unread").numbers) == [700]


def test_sorts(library):
    add(library, *RECORDS[:3], *numbered(1))
    assert titles(library, "", "title") == ["A Survey", "Paper 1", "RipBench", "Safe Exploration"]
    assert titles(library, "", "year") == ["A Survey", "Safe Exploration", "RipBench", "Paper 1"]


def test_the_title_sort_ignores_accents_case_and_quotes(library):
    add(library, *(Record(title=title) for title in ("Zebra", "“Fox”", "Édge", "ant")))
    assert titles(library, "", "title") == ["ant", "Édge", "“Fox”", "Zebra"]


WORDS = ["gull", "gulls", "gully", "tern", "terns", "ternary", "auk", "sea", "seal", "nest", "cliff", "wind", "egg"]


@pytest.fixture(scope="module")
def colony(tmp_path_factory):
    draw = random.Random(0)

    def text(words):
        return " ".join(draw.choices(WORDS, k=words))

    with OpenLibrary(Folders.find(tmp_path_factory.mktemp("colony"))) as library:
        records = [
            Record(title=text(2), abstract=text(5), year=draw.randint(2020, 2024), arxiv=f"2401.{n:05}")
            for n in range(300)
        ]
        add(library, *records)
        add(library, *records[::3], name="Third")
        mark(library, "year:2021..2022", starred=True)
        yield library, papers(library)


def obviously_matches(paper, term):
    """The query language, written with no thought of speed."""
    if isinstance(term, Query):
        return all(any(obviously_matches(paper, each) != each.negated for each in group) for group in term.groups)
    if term.field == "is":
        return paper.starred
    if term.field == "list":
        return "Third" in paper.lists
    if term.field == "year":
        return years(term.value)[0] <= paper.record.year <= years(term.value)[1]
    *before, last = term.value.split()
    for text in [paper.title] if term.field == "title" else [paper.title, paper.text]:
        words = text.split()
        for at, word in enumerate(words):
            same = word.removesuffix("s") == last.removesuffix("s") or (not term.quoted and word.startswith(last))
            if same and words[max(0, at - len(before)) : at] == before:
                return True
    return False


def _in_parentheses(parts):
    return f"({' '.join(parts)})"


JOINS = ["AND", "OR", "NOT", "OR NOT"]
words = st.sampled_from([*WORDS, "g", "gul", "ter", "se"])
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=2).map(lambda found: f'"{" ".join(found)}"')
terms = st.tuples(st.sampled_from(["", "title:"]), words | phrases).map("".join)
terms |= st.sampled_from(["is:starred", "list:third", "year:2022..2023"])
terms = st.recursive(
    terms, lambda inner: st.tuples(inner, st.sampled_from(JOINS), inner).map(_in_parentheses), max_leaves=3
)
signed = st.tuples(st.sampled_from(["", "", "-"]), terms).map("".join)
queries = st.lists(st.lists(signed, min_size=1, max_size=2).map(" OR ".join), max_size=3).map(" ".join)


@settings(max_examples=200)
@given(queries)
def test_search_agrees_with_the_slow_obvious_way(colony, text):
    library, everything = colony
    expected = [paper.number for paper in everything if obviously_matches(paper, parse(text))]
    ranked = library.queries.search(text).numbers
    assert list(library.queries.search(text, "list").numbers) == sorted(ranked) == expected
    assert len(ranked) == len(expected)


@given(half_typed)
def test_any_half_typed_query_runs_and_has_a_true_count(colony, text):
    found = colony[0].queries.search(text).numbers
    assert len(found) == len(set(found))
