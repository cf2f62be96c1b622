"""An abstract as titles see it: its sentences, its acronyms, and how likely each word is to be in its real title."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, compress, pairwise

from tui_reader.text.learnt import chance, table
from tui_reader.text.sentences import sentences
from tui_reader.text.titles import acronyms
from tui_reader.text.titles.parsing import Sentence
from tui_reader.text.titles.words import is_coined, stems

_OURS = frozenset({"we", "our", "paper", "article", "proposed", "presented"})
_PLACES = ("in the opening", "in the turn", "after the turn", "in a repeated pair", "in an acronym")

Evidence = tuple[str, int, tuple[bool, ...]]  # how often titles take a stem, its count here, and which places have it


class Abstract:
    def __init__(self, text: str) -> None:
        self.sentences = [sentence for sentence in map(Sentence, sentences(text)) if sentence.words]
        inner = set(chain.from_iterable(sentence.words[1:] for sentence in self.sentences))
        for sentence in self.sentences:
            if not _keeps_capital(sentence.words, inner):
                sentence.words[0] = sentence.words[0].lower()
        # The sentence and the word at which the paper turns from the background to itself.
        ours = ((n, at) for n, each in enumerate(self.sentences) for at, word in enumerate(each.words) if word in _OURS)
        self.turn, self.turn_word = next(ours, (0, 0))
        self.definitions = [[*acronyms.definitions(sentence)] for sentence in self.sentences]
        self.meanings = acronyms.spellings([*chain(*self.definitions)])
        self._acronyms = {short: tuple(chain(*map(stems, meaning))) for short, meaning in self.meanings.items()}
        self.chances = _Chances([self.stems(sentence.words) for sentence in self.sentences], self.turn, self._acronyms)

    def stems(self, words: list[str]) -> list[str]:
        """An acronym has the stems of its meaning."""
        return [*chain.from_iterable(map(self._acronyms.get, words, map(stems, words)))]

    def place(self, sentence: int) -> str:
        return f"place {min(sentence, 2)} {max(-1, min(sentence - self.turn, 3))}"


def _keeps_capital(words: list[str], inner: set[str]) -> bool:
    """Whether a sentence's first word would have its capital anywhere."""
    first, second = words[0], words[1] if words[1:] else ""
    if not stems(first):
        return first == "I"
    is_known = (first in inner and first.lower() not in inner) or first.partition("-")[0] in table("capitalised")
    return is_known or second.istitle() or first[1:] != first[1:].lower() or is_coined(first)


class _Chances(dict[str, float]):
    """For each stem, the chance that the paper's real title has it; worked out when first asked for."""

    def __init__(self, by_sentence: list[list[str]], turn: int, acronyms: dict[str, tuple[str, ...]]) -> None:
        self.in_order = [*chain(*by_sentence)]
        self._counts = Counter(self.in_order)
        pairs = [pair for pair, count in Counter(pairwise(self.in_order)).items() if count > 1]
        places = (by_sentence[:1], by_sentence[turn:][:1], by_sentence[turn + 1 :][:1], pairs, acronyms.values())
        self._places = [set(chain(*place)) for place in places]

    def evidence(self, stem: str) -> Evidence:
        places = tuple([stem in place for place in self._places])
        return table("title_words").get(stem, "rare"), min(self._counts[stem], 7), places

    def __missing__(self, stem: str) -> float:
        found = self[stem] = _chance(self.evidence(stem))
        return found


def features(evidence: Evidence) -> Iterator[str]:
    usual, count, places = evidence
    yield from (f"usually {usual}", f"{count} times", f"{count} times, rare {usual == 'rare'}")
    yield from compress(_PLACES, places)
    yield "only " + ", ".join(compress(_PLACES[:3], places))


@lru_cache(maxsize=10_000)
def _chance(evidence: Evidence) -> float:
    return chance("words", features(evidence))
