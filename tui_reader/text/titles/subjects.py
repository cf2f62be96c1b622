"""Finds the problem that a paper is about, by a learnt score for each noun phrase of its background."""

import re
from collections.abc import Iterator, Sequence

from tui_reader.text.learnt import chance
from tui_reader.text.titles.abstract import Abstract
from tui_reader.text.titles.acronyms import is_common_term
from tui_reader.text.titles.method_names import MethodName
from tui_reader.text.titles.parsing import Phrase
from tui_reader.text.titles.rewording import without_lead_in
from tui_reader.text.titles.words import word_set

_NOUN_PHRASE = re.compile(r"(?>[ANS]|(?<![NSXROW])[DG]|G(?![EAQ]))*[NS](?:G(?![EAQNSRD]))?")  # over word classes
_BEFORE_THE_VERB = re.compile(r"E?((?:R?G|[ANSD])[^,:WXZO]*?[NSG]),?R*(?:[XZ]|(?<=S)R*V|VE)")
_PADDING = word_set("""
    recent existing current modern previous traditional conventional most many several state-of-the-art rapid advances
    advancements progress success rise emergence development work works studies research problem task field in of on the
""")
_KINDS = word_set("methods approaches techniques algorithms frameworks")
_MOST_WORDS, _LONGEST, _LONGEST_TOPIC = 5, 48, 60
_CONTENDERS = 5
_TOPIC = 0.24  # the chance given to the opening sentence's subject
_BROAD = 0.16  # the most chance that is given to a whole field
_LIKELY = 0.2  # a word with less chance than this of being in the real title counts against a phrase


def find_subject(abstract: Abstract, name: MethodName | None) -> tuple[Phrase, float]:
    """With the chance that the real title names it as its problem."""
    scored = [(phrase, chance("subjects", features)) for phrase, features in candidates(abstract, name)]
    if (topic := _opening_topic(abstract, name)) and len(" ".join(topic.words)) <= _LONGEST_TOPIC:
        scored.append((topic, _TOPIC))
    if not scored:
        return Phrase([], ""), 0
    best, sureness = max(scored, key=lambda pair: pair[1])
    if is_common_term(best.words):  # "large language models" is in many real titles, but tells few papers apart
        rivals = [pair for pair in scored if pair[1] > max(_LIKELY, sureness / 2) and not is_common_term(pair[0].words)]
        best, sureness = max(rivals, key=lambda pair: pair[1], default=(best, min(sureness, _BROAD)))
    # "Safe reinforcement learning" tells more than its last words, though these are always the safer bet.
    size = len(best.words)
    fuller = [phrase for phrase, each in scored if phrase.words[-size:] == best.words and each > sureness / 2]
    best = max(fuller, key=lambda phrase: len(phrase.words))
    return best.part(0, -1) if best.words[-1] in _KINDS and len(best.words) > 2 else best, sureness


def _opening_topic(abstract: Abstract, name: MethodName | None) -> Phrase | None:
    """As "counting fish" in "Counting fish is hard", if its words are likely ones."""
    if not abstract.sentences or (name and name.mentions and not name.mentions[0].sentence):
        return None
    clause = without_lead_in(abstract.sentences[0].phrase())
    if not (found := _BEFORE_THE_VERB.match(clause.classes)):
        return None
    topic = clause.part(*found.span(1))
    while topic.words and topic.words[0] in _PADDING:
        topic = topic.part(1)
    stems = abstract.stems(topic.words)
    return topic if len(stems) > 1 and _gain(abstract, stems) > 0 else None


def _gain(abstract: Abstract, stems: Sequence[str]) -> float:
    return sum(map(abstract.chances.__getitem__, stems)) - _LIKELY * len(stems)


def candidates(abstract: Abstract, name: MethodName | None) -> Iterator[tuple[Phrase, tuple[str, ...]]]:
    """The noun phrases with the likeliest words, each with its features."""
    found: dict[tuple[str, ...], tuple[float, int, int, int]] = {}
    for number, sentence in enumerate(abstract.sentences[: abstract.turn + 2]):
        words, classes = sentence.words, sentence.classes
        for _, start, end, _ in [each for each in name.mentions if each.sentence == number] if name else ():
            classes = classes[:start] + "O" * (end - start) + classes[end:]  # the name is no subject
        for first, end in (match.span() for match in _NOUN_PHRASE.finditer(classes)):
            is_plain = words[end - 1].islower() and words[end - 1].isalpha()  # one such word is too little
            for start in range(max(first, end - _MOST_WORDS), end - is_plain):
                stems = tuple(abstract.stems(words[start:end]))
                if len(stems) > 1 and stems not in found and len(" ".join(words[start:end])) <= _LONGEST:
                    found[stems] = (_gain(abstract, stems), number, start, end)
    text = " ".join(abstract.chances.in_order)
    for stems, (gain, number, start, end) in sorted(found.items(), key=lambda item: -item[1][0])[:_CONTENDERS]:
        sentence = abstract.sentences[number]
        words, classes, chances = sentence.words, sentence.classes, [abstract.chances[stem] for stem in stems]
        features = (
            f"gain {round(gain * 5)}",
            f"first {round(chances[0] * 10)}",
            f"last {round(chances[-1] * 10)}",
            f"{min(len(stems), 5)} stems, {min(text.count(' '.join(stems)), 4)} times",
            abstract.place(number),
            f"after {words[start - 1] if start else '^'}",
            f"before {words[end] if words[end:] else '$'}",
            f"between {classes[start - 1 : start]} {classes[end : end + 1]}, opening {not number}",
            f"starts {words[start].lower()}",
            f"ends {words[end - 1].lower()}",
            f"classes {classes[start:end]}",
            f"abbreviated {end in sentence.asides}, early {number < abstract.turn}",
        )
        yield Phrase(words[start:end], classes[start:end]), features
