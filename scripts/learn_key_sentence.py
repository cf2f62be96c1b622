"""Learns the key sentence's weights, and prints their cross-validated figure.

    python -m scripts.learn_key_sentence IDEAS.jsonl

Each line has an `abstract`, and as `idea` the part of it that a reader marked.
"""

import random
import re
import sys
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from scripts.tables import difference, fit, records, write
from tui_reader.text.key_sentence import features
from tui_reader.text.sentences import sentences
from tui_reader.text.typeset import plain

SOURCE = """Made by scripts/learn_key_sentence.py from the ideas that Scholar Inbox's users marked in abstracts:
https://github.com/avg-dev/scholar_inbox_datasets"""
FOLDS, SHUFFLES = 10, 5


class Abstract(NamedTuple):
    sentences: list[str]
    features: list[list[str]]
    right: list[bool]  # whether each sentence has the middle of the idea


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def labelled(abstract: str, idea: str) -> Abstract:
    middle = len(idea := letters(plain(idea))) // 2
    every = sentences(plain(abstract))
    return Abstract(every, features(every), [idea[max(0, middle - 10) : middle + 10] in letters(s) for s in every])


def learn(abstracts: list[Abstract]) -> dict[str, int]:
    """From pairs of an abstract's sentences, since only their order matters."""
    examples = []
    for abstract in abstracts:
        if sum(abstract.right) == 1:
            others = list(abstract.features)
            key = others.pop(abstract.right.index(True))
            for other in others:
                examples += [(difference(key, other), True), (difference(other, key), False)]
    return fit(examples, freedom=0.1)


def is_right(weights: dict[str, int], abstract: Abstract) -> bool:
    scores = [sum(weights.get(feature, 0) for feature in each) for each in abstract.features]
    return abstract.right[scores.index(max(scores))]


def cross_validated(abstracts: list[Abstract], seed: int) -> float:
    shuffled = random.Random(seed).sample(abstracts, len(abstracts))
    right = 0
    for fold in range(FOLDS):
        weights = learn([abstract for at, abstract in enumerate(shuffled) if at % FOLDS != fold])
        right += sum(is_right(weights, abstract) for abstract in shuffled[fold::FOLDS])
    return right / len(abstracts)


def plain_rule(abstract: Abstract) -> bool:
    offers = (at for at, s in enumerate(abstract.sentences) if re.search(r"\b[Ww]e (propose|introduce|present)", s))
    return abstract.right[next(offers, len(abstract.right) // 2)]


def main(path: Path) -> None:
    abstracts = [labelled(record["abstract"], record["idea"]) for record in records(path)]
    write("key_sentence", SOURCE, learn(abstracts).items())
    print(f"cross-validated: {mean(cross_validated(abstracts, seed) for seed in range(SHUFFLES)):.3f}")
    print(f"the first 'we propose': {mean(map(plain_rule, abstracts)):.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
