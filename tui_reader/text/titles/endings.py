"""Finds where a phrase could stop, by a learnt score for how often such words end a sentence."""

import re
from collections.abc import Iterator

from tui_reader.text.learnt import chance
from tui_reader.text.titles.parsing import Phrase
from tui_reader.text.titles.words import singular

# After a noun, before what starts another part of the sentence.
_BREAK = re.compile(r"(?<=[NS])(?=R?(?:[PTWC,]|[DA][PT]|G.))")
_LIST_OR_COMPOUND = re.compile(
    r",?C(?!R?[VZGWOE])|,[ANSQD]+[,C]|G[NS]"
)  # "rivers | and lakes", "robot | learning tasks"
# What follows these usually completes what came before: "the effect of", "maxima or minima".
_BINDING = {"of": 0.03, "than": 0.01, "between": 0.05, "into": 0.1, "among": 0.2, "about": 0.1, "or": 0.1, "as": 0.3}
_PAIRS = frozenset({"both", "between", "either", "neither", "from", "only"})
_USUAL = 0.3  # a stop that is this likely is as good as the author's own
_BRACKETS = ("()", "[]", "{}", "⟨⟩")


def breaks(phrase: Phrase) -> list[int]:
    return [found.start() for found in _BREAK.finditer(phrase.classes)]


def endings(phrase: Phrase, room: int) -> Iterator[tuple[int, float]]:
    """The numbers of words after which the phrase can stop within the room, each with how natural that is, up to 1."""
    for count in [*breaks(phrase), *([len(phrase.words)] if phrase.whole else [])]:
        text = " ".join(phrase.words[:count])
        if len(text) > room:
            return
        if any(text.count(pair[0]) != text.count(pair[1]) for pair in _BRACKETS):
            continue
        if count == len(phrase.words):
            yield count, 1
        else:
            yield count, min(1, chance("endings", features(phrase, count)) / _USUAL) * _freedom(phrase, count)


def _freedom(phrase: Phrase, count: int) -> float:
    """How loosely the rest of the phrase hangs on its start."""
    rest, neighbours = phrase.classes[count:], phrase.words[count - 1 : count + 2 : 2]
    if rest[0] != "," and all(map(str.istitle, neighbours)):
        return 0.001  # inside a term, as in "Learning from Demonstration"
    if phrase.words[count] in ("to", "with") and phrase.classes[:count].rstrip("EANSQ").endswith(("V", "Z", "G")):
        return 0.3  # the verb may be waiting for it: "enables robots | to", "combines tides | with"
    return _BINDING.get(phrase.words[count], 0.2 if _LIST_OR_COMPOUND.match(rest) else 1)


def features(phrase: Phrase, count: int) -> list[str]:
    """Of the first words alone: how they end, and what they have opened and not yet closed."""
    words, classes = phrase.words[:count], phrase.classes[:count]
    lead = len(classes.rstrip("NSAQEDR"))
    governor = words[lead - 1].lower() if lead else "^"
    outline = re.sub("[EAQR]*[NS][NSAQ]*|[EAQR]+", "n", classes)
    found = [
        f"last {words[-1].lower()}",
        f"classes {classes[-3:]}",
        f"outline {outline[-3:]}",
        f"outline {outline[-5:]}",
        f"after {governor}",
        f"after {governor} {classes[lead:][:1]}{classes[-1]}",
    ]
    verb = max(map(classes.rfind, "VZG"))
    if verb >= 0:
        found.append(f"verb {singular(words[verb])[:6]} {'P' in classes[verb:] or 'T' in classes[verb:]}")
    opener = classes.rfind("W")
    if (opener >= 0 or phrase.is_claim) and not re.search("[VZX]", classes[opener + 1 :]):
        found.append("clause without a verb")
    found += (f"open {word}" for at, word in enumerate(words) if word in _PAIRS and not re.search("[CT]", classes[at:]))
    return found
