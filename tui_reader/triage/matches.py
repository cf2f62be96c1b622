"""What the filter finds. Some of its terms are answered by the background process, a moment later."""

from collections.abc import Mapping

from tui_reader.library import OpenLibrary
from tui_reader.search.finder import Found, Scope
from tui_reader.search.query import Query, closest
from tui_reader.suggest import Answer

Question = tuple[str, str]  # a term's field and value


class Matches:
    def __init__(self, library: OpenLibrary) -> None:
        self._library = library
        self._answers: dict[Question, Answer] = {}
        self.found = Found(())
        self.are_closest = False  # no paper has the words, so they were taken as a sentence

    def find(self, query: Query, scope: Scope, sort: str) -> None:
        found = self._found(query, scope, sort)
        sentence = None if found.numbers or found.pending else closest(query)
        if sentence:
            found = self._found(sentence, scope, sort)
        # An interest's papers change with the marks, so they are kept no longer than the filter asks for one.
        asked = {(term.field, term.value * (term.field == "about")) for term in (sentence or query).terms}
        self._answers = {key: answer for key, answer in self._answers.items() if asked & {key, (key[0], "")}}
        self.found, self.are_closest = found, bool(sentence)

    def _found(self, query: Query, scope: Scope, sort: str) -> Found:
        """Even in "for you" a sentence's papers come closest first, or the faintest of them could lead."""
        is_sentence = any(term.field == "about" and not term.negated for term in query.terms)
        ranked = sort == "relevance" or (sort == "suggested" and is_sentence)
        return self._library.queries.find(query, scope, ranked=ranked, answers=self._answers)

    def learn(self, answers: Mapping[Question, Answer]) -> None:
        self._answers |= answers

    def forget(self) -> None:
        self._answers = {}
