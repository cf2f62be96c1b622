"""How people ask for papers, as against how papers are written."""

import re
from itertools import takewhile

from tui_reader.suggest import Concepts
from tui_reader.suggest.stopwords import STOPWORDS
from tui_reader.text.folding import is_unspaced

# These tell nothing where they open a request. Later they may: "decision making".
_VERBS = "getting give improving making please understanding want"
# Nor do these, if more of the opening follows: "working on", but "working memory".
_LEADS = """
    a anything article articles currently everything i interested kind kinds latest literature look looking m papers
    read related research researching something stuff thing things topics trying way ways working
"""
# Everyday words, and what papers say for them.
_EVERYDAY = {
    "cheap cheaper cheaply": "efficient cost",
    "faster quicker fast quick": "efficient accelerate speedup",
    "smaller tiny shrink shrinking": "compression compact lightweight",
    "bigger huge": "large scalable",
    "safer": "safety",
    "fairer unfair": "fairness bias",
    "smarter": "intelligent reasoning",
    "spot spotting catching": "detection",
    "guess guessing": "prediction estimation",
    "fool fooling trick tricking": "adversarial attack",
    "teach teaching": "training",
    "picture pictures photo photos": "image",
    "car cars": "vehicle",
    "doctor doctors": "clinician physician",
    "illness sickness": "disease",
    "kids": "children",
    "mistake mistakes": "error",
}
_MEANT = {word: tuple(meant.split()) for words, meant in _EVERYDAY.items() for word in words.split()}
_CLOSING = STOPWORDS | {*_VERBS.split()}
_IDLE = _CLOSING | {*_LEADS.split()}
_UNNAMING = {*_IDLE, *_MEANT, "learn", "learning", "model", "models"}
_NAME_CELLS = 17
# Not "a" and "I", nor what is left of "I'm" and "it's".
_SPLIT = re.compile(r"(?![aims] )[a-z] \w+|[a-z]+ \d")


def subject(concepts: Concepts) -> Concepts:
    """Without the opening: "I am looking for papers on". Stop words stay, as "on" may begin "on-device"."""
    opening = list(takewhile(_IDLE.__contains__, (names[0] for names in concepts)))
    while opening and opening[-1] not in _CLOSING:
        opening.pop()
    kept = (names for at, names in enumerate(concepts) if at >= len(opening) or names[0] in STOPWORDS)
    return tuple(kept) if len(opening) < len(concepts) else concepts


def in_papers_words(concepts: Concepts) -> Concepts:
    return tuple(names + _MEANT.get(names[0], ()) for names in subject(_rejoined(concepts)))


def _rejoined(concepts: Concepts) -> Concepts:
    """A lone letter goes with the next word, and a digit with the last: "k-means" and "GPT-4" come split."""
    joined: list[tuple[str, ...]] = []
    for names in concepts:
        if joined and len(joined[-1]) == len(names) == 1 and _SPLIT.fullmatch(both := f"{joined[-1][0]} {names[0]}"):
            joined[-1] = (both,)
        else:
            joined.append(names)
    return tuple(joined)


def short_name(concepts: Concepts) -> str:
    """The first two concepts that tell of the subject, or the longer one if both would crowd the status line."""
    words = [_shortest(names) for names in subject(_rejoined(concepts))]
    first, *others = [word for word in words if word not in _UNNAMING] or words or [""]
    if _cells(name := "-".join(two := [first, *others[:1]])) > _NAME_CELLS:
        name = max(two, key=len)
    return name[: _NAME_CELLS * len(name) // max(1, _cells(name))].strip("-")


def _shortest(names: tuple[str, ...]) -> str:
    """A single word and Chinese stay as typed, and a term may become its acronym."""
    if is_unspaced(names[0]):
        return names[0].replace(" ", "")
    return min(names, key=len).replace(" ", "-") if " " in names[0] else names[0]


def _cells(name: str) -> int:
    return len(name) + sum(map(is_unspaced, name))
