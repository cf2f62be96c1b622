"""Finds what an abstract says that a name is, stands for or does."""

import re
from collections.abc import Iterator

from tui_reader.text.titles import words
from tui_reader.text.titles.method_names import Name
from tui_reader.text.titles.phrases import STATEMENT, Phrase
from tui_reader.text.titles.trimming import as_gerund

_APPOSITION = re.compile(r"(?:(?: [a-z]+)?[,:]| ?[:–—]| -| is) ?((?:an?|the|An?) .+)|(?::| ?[–—]) ?(.+)")
_BRACKET = re.compile(r" ?\(([^()]+)\)")
_NAMING = re.compile(
    rf",? \(?(?:(?:which|that) (?:is )?)?(?:we )?(?:{words.CALLED}|call|term|name|dub)[,:]?(?: the)? $|(?:,| ?[:–—]) ?$"
)
_KIND = re.compile(r"(?:^|, )((?:an?|the first) .+)", re.I)
_CLOSING = re.compile(r"^\)?,?(?= (?:to|for|with|by) )|^\)")
_DEED = re.compile(
    r"(?P<link>,? (?:which|that|to)| is designed to|) (?:can )?"
    rf"(?P<adverb>(?:{words.ADVERB} )?)(?P<verb>[a-z-]+)(?P<rest> .+)"
)
# Every paper claims these, so they tell none apart.
_RESULT = re.compile(r" (?:an? |the )?(?:new )?(?:state.of.the.art|SOTA|superior|competitive|promising|impressive) ")
_TITLE_CASE = re.compile(
    r"(?<!\S)(?:[\w-]*[A-Z][^\s,]* (?:(?:of|for|and|with|in|via|from|to|by|on|the) )*){2,}(?:[a-z]+ )?$"
)
_NOT_EXPANSION = re.compile(rf"{words.OFFERING}|{words.CALLED}|.*[,:]")


def descriptions(name: Name, sentences: list[str]) -> Iterator[Phrase]:
    sentence = sentences[name.sentence]
    before, expansion, after = _around(name, sentence)
    apposition = _APPOSITION.match(after)
    if expansion:
        is_subject = not before.strip() or after.lstrip().partition(" ")[0] in words.AUXILIARIES
        yield Phrase(expansion + ("" if is_subject else after), 5)
    if apposition:
        yield Phrase(apposition[1] or apposition[2], 5)
    elif kind := _kind(before):
        yield Phrase(kind + _CLOSING.sub("", after), 5)
    if after.startswith(" for "):
        yield Phrase(after.removeprefix(" for "), 4)
    yield from _deeds(after, 4)
    following = (later for later in sentences[name.sentence + 1 :] if later.startswith(name.text + " "))
    rest = next(following, "").removeprefix(name.text)
    if rest.startswith((" is a ", " is an ")):
        yield Phrase(rest.removeprefix(" is "), 4.5)
    else:
        yield from _deeds(rest, 1.5)


def _around(name: Name, sentence: str) -> tuple[str, str, str]:
    """What comes before the name, what it stands for, and what comes after both."""
    before = sentence[: name.start].rstrip("“\"‘'")
    after = sentence[name.start + len(name.text) :].lstrip("”\"’'")
    if before.endswith("(") and after.startswith(")"):
        before = before[:-1].rstrip() + " "
        expansion = _expansion(before, name.text)
        return before.removesuffix(expansion + " "), expansion, after[1:]
    if bracket := _BRACKET.match(after):
        spells_it = " " in bracket[1] and bracket[1][0].lower() == name.text[0].lower()
        return before, bracket[1] if spells_it else "", after[bracket.end() :]
    return before, "", after


def _expansion(before: str, acronym: str) -> str:
    """The words that an acronym in brackets stands for."""
    if capitalised := _TITLE_CASE.search(before[-120:]):
        return re.sub("^(?:The|An?|Our) ", "", capitalised[0].strip())
    found: list[str] = []
    for word in reversed(before.split()[-8:]):
        if word.lower() in words.DETERMINERS or _NOT_EXPANSION.fullmatch(word):
            break
        found.insert(0, word)
    starts = (at for at, word in enumerate(found) if word[0].lower() == acronym[0].lower())
    return " ".join(found[next((at for at in starts if found[at] not in words.SMALL_WORDS), 0) :])


def _kind(before: str) -> str:
    """As "a fast planner" in "We propose a fast planner, called "."""
    naming = _NAMING.search(before[-60:])
    if not naming:
        return ""
    lead = before[: -len(naming[0])]
    statement = STATEMENT.search(lead)
    kind = _KIND.search(lead[statement.end() :] if statement else lead)
    return kind[1] if kind else ""


def _deeds(clause: str, merit: float) -> Iterator[Phrase]:
    """As "learning maps" from ", which learns maps"."""
    deed = _DEED.match(clause)
    if not deed or deed["verb"] in words.SMALL_WORDS or _RESULT.match(deed["rest"]):
        return
    follows_pronoun = deed["link"].endswith(("which", "that")) and deed["verb"].endswith("s")
    if follows_pronoun or words.is_verb(deed["verb"]):
        yield Phrase(deed["adverb"] + as_gerund(deed["verb"], deed["rest"]), merit)
