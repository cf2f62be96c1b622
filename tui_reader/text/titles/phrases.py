"""Finds the phrases of an abstract that could be its title: what it offers, studies, asks or claims."""

import re
from collections.abc import Iterator
from itertools import islice

from tui_reader.text.titles.abstract import Abstract
from tui_reader.text.titles.method_names import Mention, MethodName
from tui_reader.text.titles.parsing import Phrase, Sentence
from tui_reader.text.titles.rewording import as_gerund, is_presenting, tidied, unnamed, without_boasts, without_lead_in
from tui_reader.text.titles.words import classify, plainly_spelt, singular, word_set

_SPEAKERS = word_set("we I paper work article study survey letter note thesis goal aim purpose contribution")
_PASSIVES = word_set("proposed presented introduced described developed studied investigated considered suggested")
_MEANS = word_set("approach method framework technique algorithm way methodology strategy solution scheme paradigm")
_PROBLEMS = word_set("problem task question challenge issue notion concept idea use setting scenario case")
_IDLE = word_set(
    "enabling achieving outperforming consisting comprising containing relying differing assuming requiring"
)
_MOST = 4  # statements; later ones are about details and experiments

# Merits. A paper's first statement and its name's introduction say what it is; deeds are more often details.
_APPOSITION, _MEANING, _DEED, _CLAIM, _QUESTION, _OPENING = 0.3, 0.1, -0.25, -0.35, -0.1, -1.8
_EACH_LATER_STATEMENT, _LATER_MENTION, _NOT_OF_THE_NAME = -0.2, -0.45, -0.4

# These match word classes.
_TO_THE_VERB = re.compile(r"(?:,[^,]{1,6},)?[RX]*(?:[VZDA]?TR?(?=V))?(?:[VZ]C(?=R?[VZ]))?R?")
_LINK = re.compile(
    r"(?:N(?=[,:]))?,?(?:(?P<noun>X(?=E)|:|(?<=,)(?=E))|(?P<verb>W?X?R?[DA]T|WX?|[TX]|(?!R?V))(?=R?[VZ])|P)"
)
_HEAD = re.compile(r"[EQ]?([^PTWXVZ:]*?)[NS](?=,?[PTW])")


def phrases(abstract: Abstract, name: MethodName | None) -> list[Phrase]:
    """A statement that leads up to the name may be about it; one that follows is about something else."""
    mentions = {mention.sentence: mention for mention in reversed(name.mentions)} if name else {}
    stated: list[Phrase] = []
    for number, sentence in enumerate(abstract.sentences):
        if len(stated) >= _MOST or (stated and number > min(mentions, default=number)):
            break
        for phrase in islice(_statements(sentence, mentions.get(number)), _MOST):
            elsewhere = bool(mentions) and number not in mentions
            stated.append(phrase.part(0, merit=_EACH_LATER_STATEMENT * len(stated) + _NOT_OF_THE_NAME * elsewhere))
    if abstract.sentences and len(stated) < 2:
        stated.append(without_lead_in(abstract.sentences[0].phrase(_OPENING)._replace(is_claim=True)))
    found = [*_descriptions(abstract, name), *stated] if name else stated
    own = name.text.split() if name else []
    return [tidy for phrase in found for each in _forms(phrase) if _can_open(tidy := tidied(each, own))]


def _can_open(phrase: Phrase) -> bool:
    """Not with a stray preposition, a verb that every paper could use, or a pronoun."""
    opens_well = phrase.classes[:1] in [*"EANSQRGDW"] and "O" not in phrase.classes[:2] and phrase.words[0] not in _IDLE
    return opens_well or "".join(phrase.words[-1:]).endswith("?")


def _descriptions(abstract: Abstract, name: MethodName) -> Iterator[Phrase]:
    """What the name stands for, and what it is said to be or do."""
    for count, mention in enumerate(name.mentions[:3]):
        after = abstract.sentences[mention.sentence].phrase(_LATER_MENTION * bool(count)).part(mention.end)
        if mention.meaning:
            rest = after if after.classes[:1] in "PTW" else after.part(0, 0)
            meaning = [*map(plainly_spelt, mention.meaning)]
            yield Phrase(meaning + rest.words, f"{classify(meaning)[:-1]}N{rest.classes}", _MEANING)
        if not count or not mention.start or after.classes.startswith(",E"):
            yield from _linked(after)


def _linked(after: Phrase) -> Iterator[Phrase]:
    """What follows ", a", "is a", "for" or "which", as a phrase that can stand alone."""
    if link := _LINK.match(after.classes):
        rest = after.part(link.end())
        if link["verb"] is not None:
            yield as_gerund(rest)
        elif link["noun"] is not None:
            yield rest.part(0, merit=_APPOSITION)
        elif after.words[link.end() - 1] == "for":
            yield rest


def _statements(sentence: Sentence, name: Mention | None) -> Iterator[Phrase]:
    words = sentence.words
    if sentence.is_question:
        question = Phrase([*words[:-1], words[-1] + "?"], sentence.classes, _QUESTION, is_claim=True)
        yield without_lead_in(question.part(question.classes.rfind(":") + 1))
        return
    for at in [at for at, word in enumerate(words) if word in _SPEAKERS or word in _PASSIVES]:
        if words[at] in _PASSIVES:
            if not at and "X" in sentence.classes[:5]:  # as in "Presented here is"
                yield sentence.phrase().part(sentence.classes.index("X") + 1)
            elif sentence.classes[at - 1 : at] == "X" and {"results", "experiments"}.isdisjoint(words[:at]):
                end = at + 1 + 3 * (words[at + 1 : at + 3] == ["in", "this"])
                end = end if sentence.classes[end : end + 1] in "PTW" else len(words)
                yield without_lead_in(sentence.phrase().without(len(sentence.classes[:at].rstrip("X")), end))
        elif sentence.classes[at] == "O" or not {"this", "our", "the"}.isdisjoint(words[max(0, at - 2) : at]):
            phrase = sentence.phrase() if not name or name.meaning else unnamed(sentence.phrase(), name.start, name.end)
            if not name or name.start > at:
                yield from _object(phrase.part(at + 1), has_verb=sentence.classes[at] == "O")


def _object(rest: Phrase, *, has_verb: bool) -> Iterator[Phrase]:
    """From what follows "we" or "this paper"."""
    skipped = _TO_THE_VERB.match(rest.classes)
    rest = rest.part(skipped.end() if skipped else 0)
    if len(rest.words) < 2 or rest.classes[0] not in ("VZDGNSA" if has_verb else "VZDS"):
        return
    verb, following = rest.words[:2]
    if following == "that":
        yield without_lead_in(rest.part(2 + (rest.classes[2:3] == ","), merit=_CLAIM))._replace(is_claim=True)
    elif is_presenting(verb):
        yield rest.part(1 + (following in ("on", "with", "at", ",", ":", "here") or verb == "interested"))
    elif rest.classes[0] == "D":
        yield rest.part(1, merit=2 * _DEED)
    else:
        yield as_gerund(rest.part(0, merit=_DEED))


def _forms(phrase: Phrase) -> list[Phrase]:
    """A title need not say "a method that prunes trees" or "the problem of pruning trees"."""
    phrase = without_boasts(phrase)
    if phrase.is_claim or not (head := _HEAD.match(phrase.classes)):
        return [phrase]
    noun, after = singular(phrase.words[head.end() - 1]), phrase.part(head.end())
    if noun in _PROBLEMS and after.words[0] in ("of", "where"):
        return [after.part(1)]
    shorter = [*_linked(after)] if noun in _MEANS else []
    return shorter if shorter and not head[1] else [phrase, *(each.part(0, merit=_DEED / 2) for each in shorter)]
