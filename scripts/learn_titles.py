"""Learns from papers with real titles the tables by which titles are derived.

    python -m scripts.learn_titles PAPERS.jsonl [STEP...]

Each line has a `title` and an `abstract`. Each step uses the tables of those before it, and all use the word classes.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import log
from pathlib import Path
from typing import NamedTuple

from scripts.tables import PAPER_COPILOT, RESERVED, fit, records, write
from tui_reader.text.learnt import table
from tui_reader.text.titles import acronyms, endings, method_names, prepared, subjects, words
from tui_reader.text.titles.abstract import Abstract, features
from tui_reader.text.titles.phrases import phrases
from tui_reader.text.typeset import plain

SOURCE = f"Made by scripts/learn_titles.py from {PAPER_COPILOT}"


class Paper(NamedTuple):
    title: str
    abstract: Abstract
    text: str
    addresses: list[str]

    def name(self) -> method_names.MethodName | None:
        return method_names.find_name(self.abstract, self.addresses)


Example = tuple[Iterable[str], bool]


def read(papers: list[dict[str, str]]) -> Iterator[Paper]:
    for paper in papers:
        text, addresses = prepared(paper["abstract"])
        yield Paper(plain(paper["title"]), Abstract(text), text, addresses)


def count_words(papers: Iterable[Paper]) -> None:
    """How often a word of an abstract is in its title, which words have capitals, and what acronyms usually mean."""
    used, titled, capitalised, lower, in_titles = (Counter[str]() for _ in range(5))
    meanings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for title, abstract, _, _ in papers:
        every = {word for sentence in abstract.sentences for word in sentence.words[1:]}
        stems = {stem for word in every for stem in words.stems(word)}
        used.update(stems)
        titled.update(stems.intersection(words.stems(title)))
        capitalised.update(word for word in every if not word.islower())
        lower.update(every)
        in_titles.update({word.removesuffix("s") for word in re.findall(r"\w+", title.rpartition(": ")[2])})
        for short, meaning in abstract.meanings.items():
            meanings[short][acronyms.signature(meaning)] += 1
    odds = {stem: (titled[stem] + 1) / (count - titled[stem] + 4) for stem, count in used.items() if count >= 15}
    write("title_words", SOURCE, ((stem, max(-12, round(2.5 * log(each)))) for stem, each in odds.items()))
    proper = {word: count for word, count in capitalised.items() if count >= 8 and count > lower[word.lower()]}
    write("capitalised", SOURCE, ((word, min(4, int(log(count / 3, 2.5)))) for word, count in proper.items()))
    usual = {short: seen.most_common(1)[0] for short, seen in meanings.items() if in_titles[short] >= 3}
    write("acronyms", SOURCE, ((s, m) for s, (m, count) in usual.items() if count >= max(20, meanings[s].total() / 2)))


def word_examples(paper: Paper) -> Iterator[Example]:
    real = {*words.stems(paper.title), *paper.abstract.stems(paper.title.split())}
    for stem in dict.fromkeys(paper.abstract.chances.in_order):
        yield features(paper.abstract.chances.evidence(stem)), stem in real


def name_examples(paper: Paper) -> Iterator[Example]:
    """A name leads the title; in a title without one, it is a new acronym whose meaning the title gives."""
    lead, colon, _ = paper.title.partition(": ")
    real = set(words.stems(paper.title))
    for name, found in method_names.candidates(paper.abstract, paper.addresses):
        meaning = paper.abstract.stems(name.mentions[0].meaning) if name.mentions else []
        is_new = name.text.removesuffix("s") not in table("capitalised") and not name.text.endswith("s")
        is_given = len(meaning) > 1 and len(real.intersection(meaning)) >= 0.7 * len(meaning)
        is_meant = is_given and is_new and name.mentions[0].sentence >= paper.abstract.turn
        leads = bool(colon) and method_names.letters(name.text) == method_names.letters(lead)
        yield found, leads or (is_meant and not (colon and lead in paper.text))


def ending_examples(paper: Paper) -> Iterator[Example]:
    """The places where a phrase might have stopped, and the one where it did."""
    for phrase in phrases(paper.abstract, None):
        stops = [len(phrase.words)] if phrase.whole and phrase.classes[-1] in "NS" else []
        for count in endings.breaks(phrase) + stops:
            if count <= 18:
                yield endings.features(phrase, count), count in stops


def problems(title: str) -> list[str]:
    """Of "Foo: A for B via C" or "A with C", the parts that say what the paper is about: B, or else A."""
    aim, *_ = re.split(r" (?:via|with|using|by|through|from|based on) (?!.* for )", title.rpartition(": ")[2].lower())
    return re.split(r" (?:in|of|on|to|under|and) ", aim.rpartition(" for ")[2])


def subject_examples(paper: Paper) -> Iterator[Example]:
    real = [set(words.stems(problem)) for problem in problems(paper.title)]
    for phrase, found in subjects.candidates(paper.abstract, paper.name()):
        stems = set(paper.abstract.stems(phrase.words))
        yield found, any(overlap(stems, problem) >= 0.8 for problem in real)


def overlap(these: set[str], those: set[str]) -> float:
    return 2 * len(these & those) / max(1, len(these) + len(those))


# The examples, the number of papers that they come from, scikit-learn's C, and the fewest examples of a feature.
MODELS = {
    "words": (word_examples, 2400, 1, 20),
    "names": (name_examples, 24_000, 0.3, 20),
    "endings": (ending_examples, 16_000, 0.3, 25),
    "subjects": (subject_examples, 30_000, 0.1, 30),
}


def main(path: Path, steps: list[str]) -> None:
    papers = records(path)[RESERVED:]
    for step in steps or ["counts", *MODELS]:
        if step == "counts":
            count_words(read(papers))
            continue
        examples, count, freedom, rarest = MODELS[step]
        # Few titles have a name, so the names are learnt from all of those, and from enough others to fill the count.
        chosen = sorted(papers, key=lambda paper: step == "names" and ": " in paper["title"][:38])[-count:]
        found = [(Counter(each), label) for paper in read(chosen) for each, label in examples(paper)]
        weights = fit(found, freedom=freedom, rarest=rarest)
        write(step, SOURCE, ((feature, weight) for feature, weight in weights.items() if abs(weight) >= 5))
        print(f"{step}: {len(found)} examples, {len(weights)} features", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
