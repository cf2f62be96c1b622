"""What the index knows of a typed word: the words that it begins, and those that it may stand for."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

import tantivy
from tantivy import Query

from tui_reader.search.clauses import flat, phrase, schema
from tui_reader.search.other_names import Concept, Names
from tui_reader.search.query import MANY_WORDS
from tui_reader.text.folding import fold, forms, is_unspaced, signed_words

LONGEST = 60  # letters of a word that count; tantivy refuses a much longer pattern
RANKED = 6  # the commonest words that a typed one leads to get a BM25 score; all the others match too, at the bottom


class Lexicon:
    """The vocabulary of one state of the index. Typing asks about the same words again and again."""

    def __init__(self, searcher: tantivy.Searcher, synonyms: Callable[[], Mapping[str, Sequence[str]]]) -> None:
        self.searcher, self._synonyms = searcher, synonyms
        self.commonest = lru_cache(maxsize=500)(self._commonest)
        self.respell = lru_cache(maxsize=500)(self._respell)
        self.split = lru_cache(maxsize=500)(self._split)

    @cached_property
    def names(self) -> Names:
        return Names(self.searcher, self._synonyms())

    def concepts(self, text: str) -> list[tuple[str, ...]]:
        """A sentence's words and terms, each with all its names, folded. A word that no paper has may be a typo."""
        concepts = [concept for concept in self.names.concepts(text) if not concept.is_filler]

        def others(concept: Concept) -> Sequence[str]:
            word = concept.words[0]
            if concept.names or len(concepts) > MANY_WORDS or is_unspaced(word) or len(word) > LONGEST:
                return [" ".join(fold(name).split()) for name in concept.names]
            if any(self.searcher.doc_freq("all", form) for form in forms(word)):
                return []
            meant = self.respell("all", word, False)
            return sorted(meant, key=lambda other: (-meant[other], other))[:1]

        return [(" ".join(concept.words), *others(concept)) for concept in concepts]

    def finds(self, query: Query) -> bool:
        return bool(self.searcher.search(flat(query), 1, count=False).hits)

    def has(self, words: Sequence[str]) -> bool:
        """Whether some paper has this phrase, as far as it is worth trying."""
        *before, last = words[:MANY_WORDS]
        return self.finds(phrase("all", before, [last]))

    def other_names(self, text: str) -> list[str]:
        """Those of C++ are not those of C."""
        if not self.signed(text):
            return self.names.of(text)
        return [name for name in self.names.listed(text.lower()) if name.lower() != text.lower()]

    def signed(self, text: str) -> list[str]:
        """The names in a term that end in a sign. A star may be a wildcard, unless the word often has one, as RRT*."""

        def is_name(word: str) -> bool:
            if word[-1] != "*" or len(word) == 2:
                return True
            return 10 * self.searcher.doc_freq("signed", word) > self.searcher.doc_freq("all", word[:-1])

        return list(filter(is_name, signed_words(text.upper())))

    def _commonest(self, field: str, prefix: str) -> list[str]:
        return [term for term, _ in self.searcher.terms_with_prefix(field, prefix, limit=RANKED)]

    def _respell(self, field: str, word: str, loosely: bool) -> dict[str, int]:
        from tui_reader.search.spelling import neighbours, respell

        def vocabulary(start: str) -> dict[str, int]:
            return dict(self.searcher.terms_with_prefix(field, start))

        if loosely:
            return self.respell(field, word, False) | neighbours(word, vocabulary, self.searcher.num_docs)
        return respell(word, vocabulary, self.searcher.num_docs)

    def _split(self, field: str, word: str) -> tuple[str, str] | None:
        """The two words that a rare one stands for, as kmeans does for k-means."""
        from tui_reader.search.spelling import is_rare

        searcher = self.searcher
        own = sum(count for _, count in searcher.terms_with_prefix(field, word, limit=RANKED))
        if not is_rare(own, searcher.num_docs):
            return None
        everyday = max(10, searcher.num_docs // 5)  # nor is "bethe" "be the"
        for pair in ((word[:at], word[at:]) for at in range(1, len(word))):
            is_slip = len(pair[1]) < 3 and not pair[1].isdigit()  # "modela" is not "model a"
            if not is_slip and all(0 < searcher.doc_freq(field, half) <= everyday for half in pair):
                found: Any = searcher.search(Query.phrase_query(schema(), field, list(pair)), 1)
                if found.count > 2 * own:
                    return pair
        return None
