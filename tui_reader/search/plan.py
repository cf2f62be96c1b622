"""Turns a parsed query into a tantivy query, in which each term also stands for its other names."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby

import tantivy

from tui_reader.search.clauses import all_of, among, any_of, best_of, bm25, without
from tui_reader.search.facts import Selection
from tui_reader.search.highlight import Sought
from tui_reader.search.lexicon import Lexicon
from tui_reader.search.matcher import Matcher
from tui_reader.search.other_names import Concept
from tui_reader.search.query import MANY_WORDS, Query, Term
from tui_reader.text.folding import is_unspaced

_EVERYDAY = 2  # characters in a Chinese word that has too many senses to translate where it is found as it is


class Plan:
    """`select` gives the papers of each term that is no word."""

    def __init__(
        self, lexicon: Lexicon, query: Query, select: Callable[[Term], Selection | None], *, loosely: bool = False
    ) -> None:
        self._lexicon, self._parsed, self._select = lexicon, query, select
        self.matcher = Matcher(lexicon, is_long=query.is_long, loosely=loosely)
        self.concepts: list[Concept] = []  # those that were given other names, and Chinese that has none
        self.query = self._query(query, is_against=False)

    def loosened(self) -> "Plan | None":
        """If no paper has all the words, one may be a slip that made another word: a plan that finds such papers."""
        finds = self._lexicon.finds
        if len(self._parsed.groups) < 2 or self._parsed.is_long or finds(self.query):
            return None
        plan = Plan(self._lexicon, self._parsed, self._select, loosely=True)
        if not finds(plan.query):
            return None
        plan.matcher.corrections = {}
        for (field, word), guesses in plan.matcher.guesses.items():
            if guess := next((each for each in guesses if finds(all_of([plan.query, bm25(field, [each])]))), None):
                plan.matcher.corrections[word] = guess
        return plan

    def _query(self, query: Query, *, is_against: bool) -> tantivy.Query:
        """`is_against`: it stands under a negation."""
        shared = self._shared_names(query.groups)
        groups = {group: shared[at] for at, group in enumerate(query.groups)}  # pasted text repeats its words
        groups = {group: names for group, names in groups.items() if not self._is_filler(*group)} or groups
        return all_of(
            [
                any_of([self._member(member, names, is_against != member.negated) for member in dict.fromkeys(group)])
                for group, names in groups.items()
            ]
        )

    def _is_filler(self, term: Term | Query, *others: Term | Query) -> bool:
        """Chinese is often typed with spaces around a Latin word, which leaves the 关于 of "关于 LLM" on its own."""
        if others or not (isinstance(term, Term) and term.is_plain and is_unspaced(min(words := term.words))):
            return False
        is_filler = all(concept.is_filler for concept in self._lexicon.names.concepts(term.value))
        return is_filler and not self._lexicon.has(words)

    def _member(self, member: Term | Query, names: Sequence[str], is_against: bool) -> tantivy.Query:
        if isinstance(member, Query):
            found = self._query(member, is_against=is_against)
        elif (selection := self._select(member)) is None:
            found = self._words(member._replace(negated=is_against), names)
        else:
            found = selection if isinstance(selection, tantivy.Query) else among(selection)
        return without(found) if member.negated else found

    def _words(self, term: Term, shared: Sequence[str]) -> tantivy.Query:
        known = len(self.matcher.sought)
        ways = [self.matcher.typed(term)]
        if term.field in ("", "title") and not term.quoted:
            ways += [self.matcher.name(term, name) for name in shared]
            is_chinese = is_unspaced(max(term.words))
            ways += self._in_english(term) if is_chinese else self._by_other_names(term)
        if sought := self.matcher.sought[known:]:  # one term, however many ways it has
            same = tuple(phrase for each in sought if each.field == term.field for phrase in each.phrases)
            self.matcher.sought[known:] = [
                Sought(same[:MANY_WORDS], term.field),
                *(s for s in sought if s.field != term.field),
            ]
        return best_of(ways)

    def _by_other_names(self, term: Term) -> Iterator[tantivy.Query]:
        if names := self._lexicon.other_names(term.value):
            self.concepts.append(Concept(0, 0, (term.value,), tuple(names)))
        return (self.matcher.name(term, name) for name in names)

    def _in_english(self, term: Term) -> list[tantivy.Query]:
        """Every term of a Chinese sentence, as every word of an English one. So one that is unknown finds nothing."""
        is_found = self._lexicon.has(term.words)
        if is_found and len(term.words) <= _EVERYDAY and not self._lexicon.names.listed(*term.words):
            return []
        concepts = [concept for concept in self._lexicon.names.concepts(term.value) if not concept.is_filler]
        if any(concept.is_unknown for concept in concepts):
            self.concepts += [] if is_found else concepts
            return []
        self.concepts += concepts

        def ways(concept: Concept) -> Iterator[tantivy.Query]:
            if not is_unspaced(max(concept.words)):
                yield self.matcher.typed(term._replace(value=concept.text))
            yield from (self.matcher.name(term, name) for name in concept.names)

        return [all_of([best_of(list(ways(concept))) for concept in concepts])] if concepts else []

    def _shared_names(self, groups: Sequence[Sequence[Term | Query]]) -> dict[int, list[str]]:
        """Words that together make a term, as "reinforcement learning" do, each get its names. By the group's place."""
        shared: dict[int, list[str]] = defaultdict(list)
        lone = {at: term for at, (term, *others) in enumerate(groups) if isinstance(term, Term) and not others}
        plain = [at for at, term in lone.items() if term.is_plain and not is_unspaced(max(term.words))]
        for _, run in groupby(enumerate(plain), key=lambda pair: pair[1] - pair[0]):
            if len(places := [at for _, at in run]) < 2:
                continue
            edges = {edge: n for n, edge in enumerate(accumulate((len(lone[at].words) for at in places), initial=0))}
            for concept in self._lexicon.names.runs(" ".join(lone[at].value for at in places)):
                if concept.start in edges and concept.end in edges:
                    covered = places[edges[concept.start] : edges[concept.end]]
                    if len(covered) > 1:
                        self.concepts.append(concept)
                        for at in covered:
                            shared[at] += concept.names
        return shared
