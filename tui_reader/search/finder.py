"""Answers a query over a run of papers: what the database knows by sets of numbers, everything else by the index."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cache
from typing import NamedTuple

from tui_reader.paper import Slot
from tui_reader.search.facts import Facts, Selection
from tui_reader.search.fields import FIELDS
from tui_reader.search.highlight import Sought
from tui_reader.search.hits import Ranked, Scope, every_hit, limited
from tui_reader.search.lexicon import Lexicon
from tui_reader.search.other_names import Concept
from tui_reader.search.plan import Plan
from tui_reader.search.query import MANY_WORDS, Query, Term
from tui_reader.suggest import Answer

__all__ = ["Found", "Scope", "find", "slot_filter"]

Answers = Mapping[tuple[str, str], Answer]  # by field and value
_LONGEST_TOLD = 400  # characters
_RANK_FUSION = 60  # the usual constant of reciprocal rank fusion


class Found(NamedTuple):
    numbers: Sequence[int]
    sought: Sequence[Sought] = ()
    corrections: Mapping[str, str] = {}
    understood: Mapping[str, tuple[str, ...]] = {}  # terms, each with the other names that it was given
    unknown: Sequence[str] = ()  # Chinese for which there is no English
    pending: Sequence[tuple[str, str]] = ()  # the fields and values that had only a stand-in for an answer


def find(query: Query, scope: Scope, lexicon: Lexicon, facts: Facts, answers: Answers, *, ranked: bool) -> Found:
    """The scope's matching papers, by relevance if `ranked`, and otherwise in its order."""
    if not query.groups:
        return Found(scope.numbers)

    @cache
    def select(term: Term) -> Selection | None:
        field = FIELDS[term.field]
        if field.is_asked:
            return frozenset(answers[term.field, term.value].numbers)
        if field.fits:
            return facts.presented(slot_filter(_for_one_slot(query, term), facts))
        if term.may_name_a_paper and (number := facts.resolve(term.value)):
            return {number}
        return field.select(facts, term.value) if field.select else None

    about = [term.value for term in query.terms if term.field == "about" and not term.negated]
    closest = [answers["about", sentence] for sentence in about]
    concepts = [concept for sentence in about for concept in _worth_telling(sentence, lexicon)]
    found = _matches(query, scope, lexicon, select, concepts, ranked=ranked and not about)
    sought = [*found.sought, *(Sought.watched(word) for each in closest for word in each.words)]
    numbers = _closest_first(found.numbers, closest) if ranked and about else found.numbers
    return found._replace(numbers=numbers, sought=list(dict.fromkeys(sought))[:MANY_WORDS])


def _matches(
    query: Query,
    scope: Scope,
    lexicon: Lexicon,
    select: Callable[[Term], Selection | None],
    concepts: Sequence[Concept],
    *,
    ranked: bool,
) -> Found:
    def is_known(group: Iterable[Term | Query]) -> bool:
        return all(isinstance(select(term), Set) for member in group for term in member.terms)

    kept = _satisfying(Query(tuple(filter(is_known, query.groups))), scope.members, select)
    if not (indexed := tuple(group for group in query.groups if not is_known(group))):
        return _explained(Found([number for number in scope.numbers if number in kept]), concepts)

    def matches(plan: Plan) -> Sequence[int]:
        if ranked:
            return Ranked(lexicon.searcher, limited(plan.query, kept, scope), scope)
        return sorted(kept & every_hit(lexicon.searcher, plan.query), key=scope.positions.__getitem__)

    plan = Plan(lexicon, Query(indexed), select)
    if not (numbers := matches(plan)) and (looser := plan.loosened()):
        plan, numbers = looser, matches(looser)
    found = Found(numbers, plan.matcher.sought, plan.matcher.corrections)
    return _explained(found, [*concepts, *(() if query.is_long else plan.concepts)])


def _worth_telling(sentence: str, lexicon: Lexicon) -> list[Concept]:
    """Chinese that the library has needs no English, and pasted text needs no commentary."""
    concepts = lexicon.names.concepts(sentence) if len(sentence) < _LONGEST_TOLD else []
    return [concept for concept in concepts if not (concept.is_unknown and lexicon.has(concept.words))]


def _explained(found: Found, concepts: Sequence[Concept]) -> Found:
    return found._replace(
        understood={concept.text: concept.names for concept in concepts if concept.names},
        unknown=list(dict.fromkeys(concept.text for concept in concepts if concept.is_unknown)),
    )


def _satisfying(member: Term | Query, within: Set[int], select: Callable[[Term], Selection | None]) -> Set[int]:
    if isinstance(member, Term):
        chosen = select(member)
        assert isinstance(chosen, Set)
        return within - chosen if member.negated else within & chosen
    kept = within
    for group in member.groups:
        first, *others = (_satisfying(each, kept, select) for each in group)
        kept = frozenset(first).union(*others) if others else first
    return within - kept if member.negated else kept


def _closest_first(numbers: Sequence[int], answers: Iterable[Answer]) -> list[int]:
    closeness: dict[int, float] = defaultdict(float)
    for answer in answers:
        for place, number in enumerate(answer.numbers):
            closeness[number] += 1 / (_RANK_FUSION + place)
    return sorted(numbers, key=lambda number: -closeness[number])


def slot_filter(query: Query, facts: Facts) -> Callable[[Slot], bool]:
    """Whether a slot satisfies the groups that speak only of slots."""
    groups = [group for group in query.groups if all(FIELDS[t.field].fits for member in group for t in member.terms)]

    def holds(member: Term | Query, slot: Slot) -> bool:
        if isinstance(member, Query):
            return all(any(holds(each, slot) for each in group) for group in member.groups) != member.negated
        fits = FIELDS[member.field].fits
        return bool(fits and fits(facts, member.value, slot)) != member.negated

    return lambda slot: holds(Query(tuple(groups)), slot)


def _for_one_slot(query: Query, term: Term) -> Query:
    """`session:paris day:thu` asks for one slot that is both, not for a paper that is in Paris on another day."""
    required = [each for each in query.required if not each.negated]
    return Query(()).plus(*(required if term in required else [term._replace(negated=False)]))
