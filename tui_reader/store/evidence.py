"""Finds the signs for and against two records being one paper."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Set
from functools import lru_cache
from itertools import islice, pairwise, product
from typing import Any, TypeVar

from tui_reader.store import identity
from tui_reader.store.signs import Evidence, Sign
from tui_reader.store.traits import Traits, is_same_person, people

_Value = TypeVar("_Value")

_TELLING = 200  # bytes of folded text; a publisher's notice that there is no abstract is shorter
_SHORT = 3  # words of a title
_NEAR = 0.6  # the share of its longer words that an abstract has in common with a light revision
_RELATED = 0.25  # and with any rewriting of itself
_CONTAINED = 0.85  # the share of a title's words that stay when it gains a subtitle or a slip
_IN_ORDER = 80  # percent of words, in order, that a light revision keeps
_DISTANT = 3  # years; a preprint is published sooner
_FEW = 4  # of a paper's different values are compared loosely, so that one with thousands of records takes no longer
_NUMERALS = {
    numeral: str(value)
    for row in ("i ii iii iv v vi vii viii ix x xi xii", "one two three four five six seven eight nine ten")
    for value, numeral in enumerate(row.split(), 1)
}
_RESPONSE = re.compile(
    r"(?i)\W*(?:(?:author|publisher)s?\W+)?(?:(?:correction|erratum|corrigendum|retraction|reply|response)(?: to\b|:)"
    r"|comments? on\b)"
)

_words = lru_cache(maxsize=64)(identity.words)  # several signs read each text


def weigh(one: Traits, other: Traits, common: Set[str] = frozenset(), *, same_source: bool = False) -> Evidence:
    """`common` names the kinds of key that too many papers share to mean anything.

    With `same_source`, the source of one gave the other earlier, and no longer does.
    """
    shared = {kind for kind in ("title", "arxiv", "openreview", "doi", "address") if one.shares(kind, other)}
    of_titles, of_abstracts = (
        list(_titles(one, other, common)),
        [] if "abstract" in common else [*_abstracts(one, other)],
    )
    has_abstract = not {Sign.ABSTRACT, Sign.NEAR_ABSTRACT}.isdisjoint(of_abstracts)
    reads_otherwise = Sign.OTHER_TITLES in of_titles or (not of_titles and Sign.OTHER_ABSTRACTS in of_abstracts)
    telling = shared - common
    if same_source and reads_otherwise and not has_abstract:  # the source gives them to two works, one after the other
        telling -= {"doi", "address"}
    has_preprint_id = bool(telling & {"arxiv", "openreview"})
    has_id = has_preprint_id or "doi" in telling
    circumstances = list(_circumstances(one, other))
    is_moved = _differ(one.addresses, other.addresses) or set(circumstances) - {Sign.OTHER_VENUES}
    is_revised = same_source and bool(
        has_preprint_id or ("title" in shared and (has_id or not is_moved)) or "address" in telling
    )
    signs = [Sign.PREPRINT_ID if has_preprint_id else Sign.DOI] * has_id + [Sign.REVISED] * is_revised
    signs += [*of_titles, *_authors(one, other)]
    signs += (sign for sign in of_abstracts if not (is_revised and sign is Sign.OTHER_ABSTRACTS))
    if not has_id and not has_abstract:
        signs += circumstances
        if "address" in telling or any(a == b and a[0] and a[2] for a, b in _pairs(one.places, other.places)):
            signs.append(Sign.PLACE)
    if not has_preprint_id:
        signs += _editions(one, other)
    if _differ(one.arxiv, other.arxiv):
        signs.append(Sign.OTHER_ARXIV_IDS)
    return Evidence(tuple(signs))


def is_light_revision(one: Traits, other: Traits) -> bool:
    from rapidfuzz.fuzz import ratio

    return any(
        ratio(_words(a), _words(b)) >= _IN_ORDER for a, b in _pairs(one.abstracts.values(), other.abstracts.values())
    )


def _titles(one: Traits, other: Traits, common: Set[str]) -> Iterator[Sign]:
    if shared := one.titles.keys() & other.titles.keys():
        # In scripts without spaces each character is a word here, and two make one.
        longest = max(sum(1 if word < "\u2e80" else 0.5 for word in _words(one.titles[title])) for title in shared)
        yield Sign.SHORT_TITLE if longest <= _SHORT or "title" in common else Sign.TITLE
    elif pairs := list(_pairs(one.titles.values(), other.titles.values())):
        texts = list(islice(one.abstracts.values(), _FEW)) if one.shares("abstract", other) else []
        # No title is about boilerplate.
        is_about = any(min(_overlap(a, text), _overlap(b, text)) >= _NEAR for a, b in pairs for text in texts)
        is_related = is_about or any(_is_variant(a, b) for a, b in pairs)
        yield Sign.RELATED_TITLES if is_related else Sign.OTHER_TITLES


def _authors(one: Traits, other: Traits) -> list[Sign]:
    found = [_authorship(a, b) for a, b in _pairs(one.authors, other.authors)]
    best = max(found, key=lambda sign: sign.points if sign else 0, default=None)
    return [best] if best else []


def _authorship(one: tuple[str, ...], other: tuple[str, ...]) -> Sign | None:
    fewer, more = sorted((people(one), people(other)), key=len)
    shared = sum(any(is_same_person(a, b) for b in more) for a in fewer)
    if not shared:
        return Sign.OTHER_AUTHORS
    if len(fewer) == 1:  # a list that was cut short, or a bare surname, says nothing either way
        return Sign.AUTHORS if len(more) == 1 and min(len(fewer[0]), len(more[0])) > 1 else None
    return Sign.AUTHORS if shared > 1 and 2 * shared >= len(fewer) else Sign.FEW_AUTHORS


def _abstracts(one: Traits, other: Traits) -> Iterator[Sign]:
    if shared := one.abstracts.keys() & other.abstracts.keys():
        is_all_there_is = not (one.titles and other.titles)
        yield Sign.ABSTRACT if is_all_there_is or max(map(len, shared)) >= _TELLING else Sign.SHORT_ABSTRACT
    elif overlaps := [_overlap(a, b) for a, b in _pairs(one.abstracts.values(), other.abstracts.values())]:
        if max(overlaps) < _RELATED:
            yield Sign.OTHER_ABSTRACTS
        elif max(overlaps) >= _NEAR:
            yield Sign.NEAR_ABSTRACT


def _circumstances(one: Traits, other: Traits) -> Iterator[Sign]:
    """What speaks against a title that has nothing firmer beside it."""
    if _clash(one.years, other.years, lambda a, b: abs(a - b) < _DISTANT):
        yield Sign.DISTANT_YEARS
    elif _clash(one.dates, other.dates, lambda a, b: a.startswith(b) or b.startswith(a)):
        yield Sign.OTHER_DATES
    if _clash(one.venues, other.venues, lambda a, b: _abbreviates(a, b) or _abbreviates(b, a)):
        yield Sign.OTHER_VENUES
    if _differ(one.openreview, other.openreview):
        yield Sign.OTHER_FORUMS


def _editions(one: Traits, other: Traits) -> Iterator[Sign]:
    """What sets apart two publications that may read alike."""
    if _clash(one.places, other.places, _may_be_one_place):
        yield Sign.OTHER_PAGES
    if not one.shares("doi", other) and (
        _clash(one.published_dois, other.published_dois, _is_cut_short)
        or _clash(one.preprint_dois, other.preprint_dois, lambda a, b: _server(a) != _server(b) or _is_cut_short(a, b))
    ):
        yield Sign.OTHER_DOIS
    titles = [] if one.shares("title", other) else list(_pairs(one.titles.values(), other.titles.values()))
    if any(_are_numbered_apart(a, b) for a, b in titles):
        yield Sign.OTHER_NUMBERS
    if any(bool(_RESPONSE.match(a)) != bool(_RESPONSE.match(b)) for a, b in titles):
        yield Sign.RESPONSE


def _is_cut_short(one: str, other: str) -> bool:
    """Format 1 holds DOIs that were cut at such a character."""
    return bool(re.match(re.escape(min(one, other)) + "[.,;:]?[<>#]", max(one, other)))


def _server(doi: str) -> str:
    return doi.partition("/")[0]


def _are_numbered_apart(one: str, other: str) -> bool:
    """As Part I and Part II are, or the reports of two years."""
    parts = []
    for title in (one, other):
        found = [_NUMERALS.get(word, word) for word in _words(title)]
        numbered = {
            b for a, b in zip(["", *found], found, strict=False) if b.isdigit() or (a == "part" and len(b) == 1)
        }
        is_part = any(a == "part" and b in numbered for a, b in pairwise(found))
        parts.append((numbered, set(found) - numbered, is_part))
    (a, rest, is_part), (b, other_rest, is_other_part) = parts
    is_alike = 2 * len(rest & other_rest) >= min(len(rest), len(other_rest))
    return a != b and (is_part or is_other_part or bool(is_alike and a - b and b - a))


def _is_variant(one: str, other: str) -> bool:
    """Whether a title is the other with a subtitle or a slip."""
    from rapidfuzz.distance.OSA import distance

    a, b = set(_words(one)), set(_words(other))
    return (
        len(a & b) >= _CONTAINED * min(len(a), len(b))
        or distance(*map(identity.solid, (one, other)), score_cutoff=1) <= 1
    )


def _may_be_one_place(one: tuple[str, str, str], other: tuple[str, str, str]) -> bool:
    """Volumes and issues are often mixed up, and two papers seldom start on the same high page."""
    return (one[2] == other[2] and len(one[2]) > 2) or all(a == b for a, b in zip(one, other, strict=True) if a and b)


def _abbreviates(short: str, long: str) -> bool:
    letters = iter(long)
    return all(letter in letters for letter in short)


def _overlap(one: str, other: str) -> float:
    """Short words are left out, as any two abstracts share them."""
    a, b = ({w for w in text if len(w) > 4 or not w.isascii()} or set(text) for text in (_words(one), _words(other)))
    return len(a & b) / min(len(a), len(b))


def _differ(one: Mapping[Any, object], other: Mapping[Any, object]) -> bool:
    return bool(one and other) and one.keys().isdisjoint(other.keys())


def _clash(one: Mapping[_Value, None], other: Mapping[_Value, None], agree: Callable[[_Value, _Value], bool]) -> bool:
    return _differ(one, other) and not any(agree(a, b) for a, b in _pairs(one, other))


def _pairs(one: Collection[_Value], other: Collection[_Value]) -> Iterator[tuple[_Value, _Value]]:
    return product(islice(one, _FEW), islice(other, _FEW))
