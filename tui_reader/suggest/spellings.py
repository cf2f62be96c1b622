"""The words that brought papers for a sentence, as those papers spell them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from tui_reader.paper import Paper
from tui_reader.suggest import Concepts, terms
from tui_reader.suggest.terms import BREAK


class Spellings:
    """Looks up terms in the text of a few papers."""

    def __init__(self, papers: Iterable[Paper]) -> None:
        wording = " | ".join(text for paper in papers for text, _ in terms.parts(paper))
        self._words: list[str] = terms.TOKEN.findall(terms.HYPHEN.sub(" ", wording.lower()))
        self._places: defaultdict[int, list[int]] = defaultdict(list)
        for at, word in enumerate(self._words):
            self._places[terms.token_columns(word)[0]].append(at)
        self._places.pop(BREAK, None)

    def of_concepts(self, concepts: Concepts) -> list[str]:
        """A concept's names whole, or if the papers have none so, their words."""
        found: list[str] = []
        for names in dict.fromkeys(concepts):
            split = [terms.TOKEN.findall(name) for name in names]
            whole = [text for words in split for text in self._of(words)]
            found += whole or [text for words in split for word in words for text in self._of([word])]
        return list(dict.fromkeys(found))

    def of_columns(self, columns: Iterable[int], fewest: int) -> Iterator[str]:
        """The first spelling of each of these words that comes so often."""
        return (self._words[places[0]] for column in columns if len(places := self._places[column]) >= fewest)

    def _of(self, words: Sequence[str]) -> Iterator[str]:
        """Stems are compared too, since a word that no paper has may share its column with another."""
        stems = list(map(terms.stem, words))
        telling = ((at, terms.token_columns(word)[0]) for at, word in enumerate(words))
        offset, column = next((each for each in telling if each[1] != BREAK), (0, BREAK))
        starts = (at - offset for at in self._places[column])
        for spelt in dict.fromkeys(tuple(self._words[start : start + len(words)]) for start in starts):
            if list(map(terms.stem, spelt)) == stems:
                yield ("" if terms.is_unspaced(spelt[0][0]) else " ").join(spelt)
