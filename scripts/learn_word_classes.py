"""Learns which classes each word can have, and which one its neighbours call for, from spaCy's tags.

    python -m scripts.learn_word_classes PAPERS.jsonl

Each line has an `abstract`. This needs spaCy and its model en_core_web_sm.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import spacy

from scripts.tables import PAPER_COPILOT, RESERVED, records, write
from tui_reader.text.sentences import sentences
from tui_reader.text.titles import words
from tui_reader.text.titles.parsing import Sentence
from tui_reader.text.typeset import plain

SOURCE = f"""Made by scripts/learn_word_classes.py from {PAPER_COPILOT}
as tagged by spaCy's en_core_web_sm (Explosion, MIT licence)"""
ABSTRACTS = 12_000

# From the Penn Treebank's tags.
CLASSES = {
    tag: letter
    for letter, tags in {
        "S": "NNS NNPS", "A": "JJ JJR JJS AFX", "Q": "CD LS", "R": "RB RBR RBS RP", "E": "DT PDT PRP$", "O": "PRP EX",
        "V": "VB VBP", "Z": "VBZ", "G": "VBG", "D": "VBD VBN", "X": "MD", "P": "IN", "C": "CC", "W": "WDT WP WP$ WRB",
    }.items()
    for tag in tags.split()
}  # fmt: skip
# Where those tags draw other lines than titles need.
FIXED = {
    word: letter
    for letter, fixed in {
        "X": "is are was were be been being has have had does do did cannot",
        "W": "that while whilst whether if because although though since whereas unless so",
        "P": "via than versus vs. like despite", "T": "to", ",": ",", ":": ": ; —",
    }.items()
    for word in fixed.split()
}  # fmt: skip

Tagged = list[tuple[str, str]]


def tagged(abstracts: list[str]) -> Iterator[Tagged]:
    """Each sentence's words with their classes. spaCy splits a word at its hyphens, and the last part decides."""
    split = [Sentence(text).words for abstract in abstracts for text in sentences(plain(abstract))]
    tagger = spacy.load("en_core_web_sm", enable=["tok2vec", "tagger"])
    for sentence, document in zip(split, tagger.pipe(" ".join(each) + " ." for each in split), strict=True):
        tags = (CLASSES.get(token.tag_, "N") for token in document if token.whitespace_)
        found = [(word, settled(word, tag)) for word, tag in zip(sentence, tags, strict=False)]
        yield [(word.lower() if at == 0 and word.istitle() else word, tag) for at, (word, tag) in enumerate(found)]


def settled(word: str, tag: str) -> str:
    is_modifier = "-" in word and (tag in words.SMALL or (tag in "DG" and word.index("-") > 3))
    return FIXED.get(word.lower()) or ("A" if is_modifier else tag)


def lexicon(text: list[Tagged]) -> dict[str, str]:
    """Rare words stand in for unknown ones, under their endings. A word that its ending foretells is left out."""
    uses = Counter(word for sentence in text for word, _ in sentence)
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, tag in (pair for sentence in text for pair in sentence):
        exact, *endings = words.forms(word)
        is_known = uses[word] >= 5 and (word == word.lower() or tag in words.SMALL)
        for form in [exact] if is_known else endings:
            seen[form][tag] += 1
    known = {form: options(tags) for form, tags in seen.items() if tags.total() >= (10 if form[0] == "*" else 5)}
    return {
        form: classes
        for form, classes in known.items()
        if form[0] == "*" or classes != next((known[end] for end in words.forms(form)[1:] if end in known), "N")
    }


def options(tags: Counter[str]) -> str:
    (usual, _), *others = tags.most_common(3)
    shares = [(tag, count / tags.total()) for tag, count in others if count > 1]
    return usual + "".join(tag if share > 0.2 else tag.lower() for tag, share in shares if share > 0.02)


def exceptions(text: list[Tagged]) -> dict[str, str]:
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in text:
        possible, classes = [words.possible_classes(word) for word, _ in sentence], "".join(tag for _, tag in sentence)
        for at, tag in enumerate(classes):
            if len(possible[at]) > 1:
                seen[words.context(possible, at, classes[:at])][tag] += 1
    commonest = {context: tags.most_common(1)[0] for context, tags in seen.items()}
    return {context: tag for context, (tag, count) in commonest.items() if count >= seen[context][context[0]] + 2}


def learn(text: list[Tagged]) -> None:
    held_out, text = text[:5000], text[5000:]
    write("classes", SOURCE, lexicon(text).items())
    write("class_contexts", SOURCE, exceptions(text).items())
    ours = "".join(words.classify([word for word, _ in sentence]) for sentence in held_out)
    theirs = [tag for sentence in held_out for _, tag in sentence]
    print(f"agreement with spaCy on other sentences: {sum(map(str.__eq__, ours, theirs)) / len(ours):.3f}")


if __name__ == "__main__":
    learn(list(tagged([paper["abstract"] for paper in records(Path(sys.argv[1]))[RESERVED:][:ABSTRACTS]])))
