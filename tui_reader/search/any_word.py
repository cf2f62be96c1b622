"""A quick answer to a sentence, from the index alone, to show until the suggestions have theirs."""

from typing import Any

from tui_reader.search import clauses
from tui_reader.search.lexicon import Lexicon
from tui_reader.suggest import Answer
from tui_reader.suggest.stopwords import STOPWORDS
from tui_reader.text.folding import fold, forms

_WORDS, _PAPERS = 40, 200


def any_word(sentence: str, lexicon: Lexicon) -> Answer:
    """The best papers by BM25, for the rarest words of the sentence and of their other names."""
    searcher = lexicon.searcher
    names = (
        name for each in lexicon.names.concepts(sentence) if not each.is_filler for name in (each.text, *each.names)
    )
    telling = [word for word in fold(" ".join(names)).split() if word not in STOPWORDS and not _is_letter(word)]
    words = sorted(dict.fromkeys(telling), key=lambda word: searcher.doc_freq("all", word) or searcher.num_docs)
    if not (words := words[:_WORDS]):
        return Answer([], [])
    query = clauses.any_of([clauses.bm25(field, forms(word)) for word in words for field in ("all", "title")])
    hits = searcher.search(query, _PAPERS, count=False).hits
    numbers: Any = searcher.fast_field_values("number", [address for _, address in hits])
    return Answer(numbers, words)


def _is_letter(word: str) -> bool:
    """One Greek or Chinese character says something, and one Latin letter does not."""
    return len(word) == 1 and word.isascii()
