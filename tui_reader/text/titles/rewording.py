"""Rewords a phrase as a title would say it."""

import re

from tui_reader.text.titles.parsing import Phrase
from tui_reader.text.titles.words import fit_article, gerund, word_set

# Verbs that a title leaves out: "we study fish" gives "fish", where "we count fish" gives "counting fish".
_PRESENTING = re.compile(
    r"(?:propos|introduc|present|develop|describ|devis|releas|contribut|creat|design|construct|buil[dt]|curat|provid"
    r"|giv|offer|deriv|establish|report|conduct|obtain|prov|perform|initiat|suggest|stud[yi]|investigat|explor|examin"
    r"|analy[sz]|tackl|consider|address|focus|deal|concern|discuss|interest|survey|review|show|demonstrat|ask|call"
    r"|term|highlight|aim|formulat|formali[sz]|identif[yi]|observ)(?:e|e?s|ed|ing)?"
)
_NAMING = word_set("called named dubbed termed coined titled entitled denoted referred namely call term name dub refer")
_BOASTS = word_set("novel new innovative simple effective powerful principled comprehensive")
_POINTERS = word_set("this these we our us aforementioned above proposed")

# These match word classes.
_LEAD_IN = re.compile(r"(?:[PTWDG][^,]*|R+),")
_MODIFIERS = re.compile(r"[EQ]?([ARC,]*)[NSDG]")
_NEXT_VERB = re.compile(r"[C,]+R?([VZ]|S(?=[OE]))")


def is_presenting(verb: str) -> bool:
    return bool(_PRESENTING.fullmatch(verb))


def without_lead_in(phrase: Phrase) -> Phrase:
    lead_in = _LEAD_IN.match(phrase.classes)
    return phrase.part(lead_in.end() if lead_in else 0)


def as_gerund(phrase: Phrase) -> Phrase:
    """Turns "prunes trees and learns maps" into "pruning trees and learning maps"."""
    words, classes = list(phrase.words), list(phrase.classes)
    first = int(classes[0] == "R" and len(words) > 1)
    clause = phrase.classes.replace("T", "W").partition("W")[0]
    later = [verb.start(1) for verb in _NEXT_VERB.finditer(clause) if not is_presenting(words[verb.start(1)])]
    for at in [first, *(at for at in later if words[at].endswith("s") == words[first].endswith("s"))]:
        words[at], classes[at] = words[at] if classes[at] == "G" else gerund(words[at]), "G"
    return phrase._replace(words=words, classes="".join(classes))


def unnamed(phrase: Phrase, start: int, end: int) -> Phrase:
    """As "a planner for boats" from "a planner, called Foo, for boats"."""
    called = next((at for at in range(max(0, start - 5), start) if phrase.words[at] in _NAMING), start)
    lead = phrase.classes[:called].rstrip(",:WOXR")
    if len(lead) == start or not lead.endswith(("N", "S", "G")):
        return phrase
    return phrase.without(len(lead), end + (phrase.classes[end : end + 1] in (",", ":")))


def tidied(phrase: Phrase, name: list[str]) -> Phrase:
    """Without boasts, and ending before the next point, the name, or a word that points outside it."""
    phrase = without_boasts(phrase)
    for verb in _NEXT_VERB.finditer(phrase.classes):
        has_clause = phrase.is_claim or not {*"TWX"}.isdisjoint(phrase.classes[: verb.start()])
        if not has_clause or (verb[1] == "V" and is_presenting(phrase.words[verb.start(1)])):
            phrase = phrase.part(0, verb.start())
            break
    for at, (word, kind) in enumerate(zip(phrase.words, phrase.classes, strict=True)):
        # Another name, as in "a planner, Foo, for boats", and not in "for Foo, Bar and Baz".
        renames = kind == "," and "".join(phrase.words[at + 1 :])[:1].isupper() and "C" not in phrase.classes[at:][:7]
        if kind == ":" or renames:
            return phrase.part(0, at)
        is_name = word in name and phrase.words[at : at + len(name)] == name
        points = word in _POINTERS or (word == "such" and phrase.classes[at + 1 : at + 2] not in "PW")
        if points or is_name or (kind == "D" and word in _NAMING):
            return phrase._replace(words=phrase.words[: at + 1], classes=phrase.classes[:at] + "W", whole=False)
    return phrase


def without_boasts(phrase: Phrase) -> Phrase:
    """As "a fast planner" from "a new, simple yet fast planner"."""
    modifiers = _MODIFIERS.match(phrase.classes)
    if not (boasts := modifiers and [at for at in range(*modifiers.span(1)) if phrase.words[at] in _BOASTS]):
        return phrase
    if phrase.words[boasts[-1] + 1] in ("view", "class", "category"):  # terms: "novel view synthesis"
        return phrase
    start, rest = phrase.classes[: boasts[0]].rstrip("RC,"), phrase.classes[boasts[-1] + 1 :].lstrip("C,")
    phrase = phrase.without(len(start), len(phrase.words) - len(rest))
    fit_article(phrase.words, len(start))
    return phrase
