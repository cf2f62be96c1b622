"""The phrases that lifted a paper."""

from collections.abc import Iterable
from itertools import islice

from tui_reader.paper import Paper
from tui_reader.suggest.phrases import Phrase, distinct, find_phrases
from tui_reader.suggest.vectors import Floats, Vectors

_PHRASES = 3
# A phrase with less than this share of the strongest one's lift is a coincidence of wording, not a reason.
_FAINTEST = 0.2
# One word says less than a phrase, and is given only if this share of the papers that have it repeat it.
_LONE_WORD, _SUBJECT = 0.5, 0.5


def lifting_phrases(papers: Iterable[Paper], vector: Vectors, weights: Floats) -> tuple[str, ...]:
    """Those of the first paper, which is all that `vector` holds. The others show the field's own phrases."""
    columns = vector.matrix.indices
    values = vector.matrix.data * weights[columns]
    lifts: dict[int, float] = dict(zip(vector.terms[columns].tolist(), values.tolist(), strict=True))
    scored = [(_strength(phrase, lifts), phrase) for phrase in find_phrases(papers) if 0 in phrase.uses]
    scored.sort(key=lambda each: -each[0])
    strong = (phrase for strength, phrase in scored if strength > max(0, _FAINTEST * scored[0][0]))
    return tuple(islice(distinct(strong), _PHRASES))


def _strength(phrase: Phrase, lifts: dict[int, float]) -> float:
    lift = sum(lifts.get(term, 0) for term in [*phrase.words, *phrase.pairs])
    if len(phrase.words) == 1:
        return lift * _LONE_WORD * phrase.dwelling * (phrase.dwelling >= _SUBJECT)
    return lift * (0.5 + phrase.dwelling / 2) * len(phrase.uses) / (len(phrase.uses) + 2)
