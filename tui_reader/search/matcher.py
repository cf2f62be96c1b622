"""Turns a word or phrase into a tantivy query, and notes what to highlight and what was respelled."""

import re
from collections.abc import Callable, Sequence

from tantivy import Occur, Query

from tui_reader.search import clauses
from tui_reader.search.clauses import all_of, any_of, best_of, bm25, flat
from tui_reader.search.highlight import Sought, pattern
from tui_reader.search.lexicon import LONGEST, RANKED, Lexicon
from tui_reader.search.query import MANY_WORDS, Term
from tui_reader.text.folding import fold, forms, is_unspaced, signed_words

# BM25 gives one word between 0 and about 20. These bonuses are steps above that, so they order the results first.
_AS_TYPED = 1000.0  # above any respelled match, in the title or not
_IN_TITLE = 30.0
_TITLE_WEIGHT = 2.0
_LONGER_WEIGHT = 0.6  # a word that only begins with the typed one
# A phrase whose last word may be unfinished is tried with every ending, which for "the-s" is thousands.
_OPEN_PHRASES = 6
_INVERTED_NAME = re.compile(r"([^,]+),([^,]+)")


class Matcher:
    """For a long query it forgives no typo, and lets no compound or very short word be unfinished."""

    def __init__(self, lexicon: Lexicon, *, is_long: bool, loosely: bool) -> None:
        self._lexicon, self._is_long, self._loosely = lexicon, is_long, loosely
        self._open_phrases = 0 if is_long else _OPEN_PHRASES  # that are still allowed
        self.guesses: dict[tuple[str, str], list[str]] = {}  # for a field and a word, likeliest first
        self.corrections: dict[str, str] = {}
        self.sought: list[Sought] = []

    def typed(self, term: Term) -> Query:
        words = [word[:LONGEST] for word in term.words]
        if signed := self._lexicon.signed(term.value):
            return self._signed(term, words, signed)
        if len(words) == 1 and (len(words[0]) == LONGEST or not term.quoted):
            is_whole = self._is_long and len(words[0]) < 3
            return self._phrase(term, words, longer=False) if is_whole else self._word(term, words[0])
        is_open = (term.unfinished or not term.quoted) and not is_unspaced(words[-1]) and self._may_be_open()
        found = self._phrase(term, words, longer=is_open)
        return best_of([found, *self._as_person(term)]) if term.quoted else found

    def name(self, term: Term, name: str) -> Query:
        """Another name for the term. It is whole, so that RL brings no RLHF."""
        if signed := signed_words(name):
            return self._signed(term, fold(name).split(), signed)
        return self._phrase(term._replace(quoted=False), fold(name).split(), longer=False, is_typed=False)

    def _may_be_open(self) -> bool:
        self._open_phrases -= 1
        return self._open_phrases >= 0

    def _word(self, term: Term, word: str) -> Query:
        field, spellings = term.field or "all", forms(word)
        longer = set() if self._is_long else set(self._lexicon.commonest(field, word)) - spellings

        def ranking(field: str) -> Query:
            return any_of([bm25(field, spellings), Query.boost_query(bm25(field, longer), _LONGER_WEIGHT)])

        found = _scored(term, lambda field: _begun(field, word), ranking, _AS_TYPED)
        is_guessed = not (term.negated or self._is_long) and field not in ("type", "status") and 3 < len(word) < LONGEST
        meant = self._lexicon.respell(field, word, self._loosely) if is_guessed else {}
        if is_guessed and (pair := self._lexicon.split(field, word)):
            meant = {} if pair[1] in meant else meant  # k-means is no slip for "means"
            found = best_of([found, self._phrase(term._replace(quoted=True), list(pair), longer=False)])
            self.corrections[word] = "-".join(pair)
        self._seek(term, (pattern(word, longer=True),), *[("|".join(meant),)] * bool(meant))
        return best_of([found, self._respelled(term, word, meant)]) if meant else found

    def _respelled(self, term: Term, word: str, meant: dict[str, int]) -> Query:
        guesses = self.guesses[term.field or "all", word] = sorted(sorted(meant), key=meant.__getitem__, reverse=True)
        self.corrections.setdefault(word, guesses[0])
        weights = {other: (meant[other] / meant[guesses[0]]) ** 0.5 for other in guesses[:RANKED]}

        def by_likelihood(field: str) -> Query:
            """BM25 alone would put the rarest spelling first."""
            return best_of([Query.boost_query(bm25(field, [other]), weight) for other, weight in weights.items()])

        return _scored(term, lambda field: clauses.one_of(field, meant), by_likelihood, 0)

    def _phrase(self, term: Term, words: list[str], *, longer: bool, is_typed: bool = True) -> Query:
        """A quoted phrase, or a compound such as self-supervised, which may be unfinished or written solid."""
        *before, last = words
        is_compound = bool(before) and not term.quoted and not is_unspaced(max(words))
        solid = ["".join(words)[:LONGEST]] if is_compound else []

        def matching(field: str) -> Query:
            if not longer:
                whole = self._whole(field, words)
                return any_of([whole, *(bm25(field, forms(word)) for word in solid)])
            begun = clauses.patterns(field, [*before, pattern(last, longer=True)]) if before else _begun(field, last)
            return any_of([begun, *(_begun(field, word) for word in solid)])

        def occurs(field: str) -> bool:
            """With its likeliest endings first, which is far quicker."""
            likely = clauses.phrase(field, before, self._lexicon.commonest(field, last)) if longer else None
            return bool(likely and self._lexicon.finds(likely)) or self._lexicon.finds(matching(field))

        if is_compound and is_typed and not term.negated and not occurs(term.field or "all"):
            return all_of(
                [self.typed(term._replace(value=word)) for word in dict.fromkeys(words)]
            )  # perhaps one is mistyped
        self._seek(term, (*before, pattern(last, longer=longer)), *((pattern(word, longer=longer),) for word in solid))
        return _scored(term, matching, lambda field: bm25(field, {*words, *forms(last)}), _AS_TYPED)

    def _whole(self, field: str, words: list[str]) -> Query:
        """A phrase costs by the word in every paper that has them all, so a long one is tried by its start first."""
        if len(words) > MANY_WORDS and not self._lexicon.finds(clauses.phrase(field, words[:10], [words[10]])):
            return Query.empty_query()
        return clauses.phrase(field, words[:-1], forms(words[-1]))

    def _signed(self, term: Term, words: list[str], signed: Sequence[str]) -> Query:
        """C++ and A* are found where their letters are, in a paper that has them with their signs."""

        def matching(field: str) -> Query:
            return self._whole(field, words)

        found = _scored(term, matching, matching, _AS_TYPED)
        self._seek(term, *((re.escape(word),) for word in signed))
        return all_of([found, *(clauses.one_of("signed", [word]) for word in signed)])

    def _as_person(self, term: Term) -> list[Query]:
        """For "Liang, Percy" and "Liang, P.", and for author:"P Liang"."""
        inverted = _INVERTED_NAME.fullmatch(term.value)
        if self._is_long or term.field not in ("", "author") or not (inverted or term.field):
            return []
        *given, family = fold(f"{inverted[2]} {inverted[1]}" if inverted else term.value).split()
        if not given or max(map(len, (*given, family))) > LONGEST or not (inverted or len(given[0]) == 1):
            return []
        given[:2] = [word + ".*" * (len(word) == 1 or term.unfinished) for word in given[:2]]
        spellings = [(*given, family), (*given, "[a-z]", family)]
        self._seek(term._replace(field="author"), *spellings)
        return [flat(clauses.patterns("author", spelling), _AS_TYPED) for spelling in spellings]

    def _seek(self, term: Term, *phrases: tuple[str, ...]) -> None:
        if not term.negated and term.field in ("", "title", "author"):
            self.sought.append(Sought(tuple(phrase[:MANY_WORDS] for phrase in phrases), term.field))


def _begun(field: str, word: str) -> Query:
    """The word's forms, and the longer words that it begins."""
    if is_unspaced(word):
        return bm25(field, [word])
    others = [form for form in forms(word) if not form.startswith(word)]
    return any_of([clauses.beginning(field, word), *(bm25(field, [form]) for form in others)])


def _scored(term: Term, matching: Callable[[str], Query], ranking: Callable[[str], Query], bonus: float) -> Query:
    """`matching` decides which papers are found, in a given field, and `ranking` gives them their BM25."""
    field = term.field or "all"
    if term.negated or field in ("venue", "type", "status"):
        return flat(matching(field))
    parts = [(Occur.Must, flat(matching(field), bonus)), (Occur.Should, ranking(field))]
    if not term.field:
        parts.append((Occur.Should, flat(matching("title"), _IN_TITLE)))
        parts.append((Occur.Should, Query.boost_query(ranking("title"), _TITLE_WEIGHT)))
    return Query.boolean_query(parts)
