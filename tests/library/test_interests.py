import subprocess
import sys
import time
from collections import Counter

import pytest

from tests.examples import add
from tests.suggest.conftest import MemoryShelf
from tui_reader.errors import PaperTuiError
from tui_reader.paper import INTEREST, Interest, Record
from tui_reader.store.interests import Interests
from tui_reader.store.marks import Change, changes_for

DESCRIBED = {"legs": "legged robots", "qubits": "quantum circuits", "rain": "weather forecasting"}


@pytest.fixture
def subjects(library):
    """400 papers by subject, with three interests and no marks."""
    shelf = MemoryShelf()
    subjects = shelf.generate(40)
    add(library, *(Record(title=f"No. {n}", abstract=paper.text) for n, paper in shelf.by_number.items()))
    assert library.shelf.numbers() == shelf.numbers()
    for name, description in DESCRIBED.items():
        library.interests.add(name, description)
    return subjects


def ranking(library):
    return library.suggestions.ranking(library.queries.scope().numbers)


def read(library, count, wanted, *, at_a_time=1, marking=False):
    """Judges the first rows of each ranking. Returns the papers, with the interests that they were offered for."""
    offers = {}
    while len(offers) < count:
        for number, name in list(zip(*ranking(library), strict=True))[:at_a_time]:
            chosen = [Change(number, INTEREST, name)] * marking
            library.mark([*changes_for([number], read=True, starred=number in wanted), *chosen])
            offers[number] = name
    return offers


def interests_of(library, numbers):
    return [paper.interest for paper in library.suggestions.with_interests(library.papers(numbers))]


def described(library):
    return {each.name: each.description for each in library.interests.all()}


@pytest.mark.parametrize(("at_a_time", "marking"), [(1, True), (1, False), (10, False)])
def test_interests_get_equal_turns_from_words_alone_and_keep_their_stars(library, subjects, at_a_time, marking):
    wanted = {number: name for name, subject in DESCRIBED.items() for number in subjects[subject]}
    offers = read(library, 30, wanted, at_a_time=at_a_time, marking=marking)
    assert Counter(offers.values()) == dict.fromkeys(DESCRIBED, 10)
    assert offers.items() <= wanted.items()
    assert interests_of(library, offers) == list(offers.values())
    for name in DESCRIBED:
        found = set(library.suggestions.answer("interest", name).numbers)
        assert found & offers.keys() == {number for number in offers if offers[number] == name}
        assert len(found & set(subjects[DESCRIBED[name]])) >= 36


def test_a_paper_left_for_later_uses_up_its_turn(library, subjects):
    offered = []
    for _ in DESCRIBED:
        (number, *_), (name, *_) = ranking(library)
        library.mark(changes_for([number], tag=["later"]))
        offered.append(name)
    assert offered == list(DESCRIBED)


@pytest.mark.parametrize("marking", [True, False])
def test_an_interest_that_has_run_dry_gets_fewer_turns_until_its_next_star(library, subjects, marking):
    read(library, 60, {*subjects["legged robots"], *subjects["weather forecasting"]}, at_a_time=6, marking=marking)
    legs, qubits, _ = library.suggestions.standings()
    assert (legs.stars, legs.recent.is_dry, qubits.stars, qubits.recent.is_dry) == (20, False, 0, True)
    assert (legs.last_star, qubits.last_star) == (pytest.approx(time.time(), abs=600), 0)
    numbers, names = ranking(library)
    assert Counter(names[:18]) == {"legs": 8, "rain": 8, "qubits": 2}
    library.mark(changes_for([numbers[names.index("qubits")]], starred=True))
    assert Counter(ranking(library).interests[:18]) == dict.fromkeys(DESCRIBED, 6)


def test_stars_take_over_from_the_description(library, subjects):
    stars, others = subjects["fair division"][:15], set(subjects["fair division"][15:])
    library.mark([*changes_for(stars, starred=True), *(Change(star, INTEREST, "LEGS") for star in stars)])
    offered = [number for number, name in zip(*ranking(library), strict=True) if name == "legs"]
    assert set(offered[:10]) <= others
    assert interests_of(library, stars) == ["legs"] * 15


def test_stars_near_no_interest_keep_ranking(library, subjects):
    stars, others = subjects["fair division"][:6], set(subjects["fair division"][6:])
    library.mark(changes_for(stars, starred=True))
    numbers, names = ranking(library)
    assert interests_of(library, stars) == [""] * 6
    assert [number in others for number, name in zip(numbers[:20], names, strict=False) if not name] == [True] * 5
    assert set(numbers[-6:]) == set(stars)


def test_a_star_that_is_taken_back_leaves_no_trace(library, subjects):
    library.mark(changes_for(subjects["legged robots"][:3], starred=True))
    before = ranking(library)
    back = library.mark(changes_for(subjects["fair division"][:3], starred=True))
    assert ranking(library) != before
    library.mark(back)
    assert ranking(library) == before


def test_an_interest_that_matches_nothing_takes_no_turn(library, subjects):
    before = ranking(library)
    library.interests.add("odd", "zzyzx")
    assert ranking(library) == before
    assert library.suggestions.standings()[-1].unread == 0


def test_a_paper_is_explained_with_no_star_and_then_by_its_own_interests(library, subjects):
    first = ranking(library).numbers[0]
    assert library.suggestions.explain(first) == (("legged robots",), None, "legs")
    star = next(number for number in subjects["legged robots"] if number != first)
    library.mark(changes_for([star, *subjects["quantum circuits"]], starred=True))
    assert library.suggestions.explain(first).nearest == star


def test_without_interests_nothing_is_loaded_for_a_papers_interest(library, subjects):
    for name in DESCRIBED:
        library.interests.remove(name)
    code = (
        "import sys, tui_reader; papers = tui_reader.Library.open().search('')\n"
        "print({paper.interest or None for paper in papers}, 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "{None} False"


def test_adding_a_name_again_edits_it_in_its_place(library):
    for name, description in [("Tea", "green\ntea\x1b"), ("jam", "plums"), ("TEA", "black tea")]:
        library.interests.add(name, description)
    assert list(described(library).items()) == [("Tea", "black tea"), ("jam", "plums")]
    assert [library.interests.add("", "Making plum jam").name for _ in "12"] == ["plum-jam", "plum-jam-2"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda interests: interests.add("tea", " ? "), "needs a description"),
        (lambda interests: interests.add(" ", "tea"), "needs a name"),
        (lambda interests: interests.add("t" * 61, "tea"), "at most 60"),
        (lambda interests: interests.remove("le"), "No interest is named “le”"),
        (lambda interests: interests.rename("legs", "Rain"), "already"),
    ],
)
def test_a_bad_change_is_refused_and_changes_nothing(library, change, said):
    for name, description in DESCRIBED.items():
        library.interests.add(name, description)
    with pytest.raises(PaperTuiError, match=said):
        change(library.interests)
    assert described(library) == DESCRIBED


def test_an_interests_papers_follow_a_new_name_and_come_back_after_a_removal(library, subjects):
    [star, *_] = subjects["fair division"]
    library.mark([*changes_for([star], starred=True), Change(star, INTEREST, "legs")])
    library.interests.remove("rain")
    library.interests.rename("legs", "rain")
    assert list(described(library).items()) == [("rain", "legged robots"), ("qubits", "quantum circuits")]
    assert interests_of(library, [star]) == ["rain"]
    name, description, _ = library.interests.remove("rain")
    assert interests_of(library, [star]) == [""]
    library.interests.add(name, description)
    assert interests_of(library, [star]) == ["rain"]


def test_in_a_restore_the_later_change_wins(library):
    store = Interests(library.database)
    for name, description in DESCRIBED.items():
        library.interests.add(name, description)
    earlier = store.stored()
    library.interests.remove("rain")
    library.interests.rename("qubits", "ions")
    ahead = time.time() + 1000
    store.restore([*earlier, Interest("LEGS", "hopping", ahead), Interest("tea", "green tea")])
    assert described(library) == {"LEGS": "hopping", "ions": "quantum circuits", "tea": "green tea"}
    assert library.interests.add("legs", "walking").changed > ahead
