"""Puts a title together from a name, a phrase and a subject, so that it has the words that a real title would."""

from math import fsum, inf, log

from tui_reader.text.titles.abstract import Abstract
from tui_reader.text.titles.acronyms import spelt_out
from tui_reader.text.titles.endings import endings
from tui_reader.text.titles.method_names import find_name
from tui_reader.text.titles.parsing import Phrase
from tui_reader.text.titles.phrases import phrases
from tui_reader.text.titles.subjects import find_subject

IN_VIEW = 70  # the characters that a row of the list shows
_MOST_WORDS = 14  # that fit in a title
_OWN_PURPOSE = frozenset({"for", "of", "on", "in", "to", "as", "and", "or"})

# A title's worth is the number of the real title's words that it can expect to have, less these costs. They were set by
# reading titles, since the overlap with real ones does not see grammar.
_WORD = 0.025  # for each word
_OUT_OF_VIEW = 0.008  # for each character
_ODD_ENDING = 0.32  # for each factor of e by which its stop is less likely than a natural one
_REPETITION = 0.2  # for each word said twice
_JOINT = 0.5  # for setting the subject beside the phrase, which misleads if it is the wrong one
_NO_SUBJECT = 2.6  # for leaving the subject out of view, times the chance that it is the right one
_SUBJECT_ALONE = 2  # times the chance that it is the wrong one
_THIN, _TOO_FEW = 4, 0.25  # for each telling word fewer than four, with which a title hardly tells papers apart
_DOUBTFUL = 0.14  # a subject with less chance than this is added only to a thin phrase


def title(text: str, addresses: list[str], room: int) -> str:
    """A title of at most `room` characters, or "" if no phrase will do."""
    abstract = Abstract(text)
    name = find_name(abstract, addresses)
    drafts = _Drafts(abstract, name.text if name else "", *find_subject(abstract, name), room)
    for phrase in sorted(phrases(abstract, name), key=lambda phrase: -phrase.merit):
        drafts.try_phrase(phrase)
    return drafts.best


class _Drafts:
    """Keeps the best of the titles that it tries, starting from the subject alone."""

    def __init__(self, abstract: Abstract, name: str, subject: Phrase, sureness: float, room: int) -> None:
        self._abstract, self._name, self._sureness, self._room = abstract, name, sureness, room
        self._subject = spelt_out(subject, abstract.meanings).words
        self._wanted = set(abstract.stems(self._subject))
        self.best, self._worth = "", -inf
        if self._subject:
            is_task = subject.classes.lstrip("R").startswith("G")  # "counting fish" reads as a title already
            self._try([], self._subject, _SUBJECT_ALONE * (1 - sureness) / (1 + is_task))

    def try_phrase(self, phrase: Phrase) -> None:
        every = self._wanted.union(self._abstract.stems(phrase.words[:_MOST_WORDS]))
        if phrase.merit + self._expected(every) - 2 * _WORD * len(every) < self._worth:
            return  # it could hardly win, so it is spared the work of cutting
        phrase = spelt_out(phrase, self._abstract.meanings)
        for count, natural in endings(phrase, self._room - len(self._name)):
            words, odd = phrase.words[:count], -_ODD_ENDING * log(natural)
            missing = self._try([], words, odd - phrase.merit)
            if missing >= 0.5 and (self._sureness >= _DOUBTFUL or len(self._abstract.stems(words)) < _THIN):
                self._try(self._subject, words, odd + _JOINT - phrase.merit)
                # A bare noun phrase takes "for" and the subject, unless its author went on to say more of it.
                is_bare = not phrase.classes[:count].strip("EANSDQC,") and not phrase.is_claim
                if is_bare and _OWN_PURPOSE.isdisjoint(phrase.words[count : count + 1]):
                    self._try([], [*words, "for", *self._subject], (odd + _JOINT) / 2 - phrase.merit)

    def _try(self, subject: list[str], words: list[str], cost: float) -> float:
        """Weighs "Name for subject: words". Returns the share of the paper's subject that this leaves out of view."""
        lead = " for ".join(filter(None, [self._name, " ".join(subject)]))
        text = (f"{lead}: " if lead else "") + " ".join(words).replace(" , ", ", ")
        if not self._name and text.partition(" ")[0].islower() and text[0].isascii():
            text = text[0].upper() + text[1:]
        stems = self._abstract.stems(subject + words)
        said = set(stems)
        seen = self._abstract.stems(text[:IN_VIEW].replace(":", "").split()) if len(text) > IN_VIEW else said
        missing = len(self._wanted.difference(seen)) / (len(self._wanted) or 1)
        cost += _WORD * len(words) + _OUT_OF_VIEW * max(0, len(text) - IN_VIEW) + _REPETITION * (len(stems) - len(said))
        cost += _NO_SUBJECT * self._sureness * missing + _TOO_FEW * max(0, _THIN - len(said))
        if len(text) <= self._room and (worth := self._expected(said) - cost) > self._worth:
            self.best, self._worth = text, worth
        return missing

    def _expected(self, stems: set[str]) -> float:
        """An exact sum, since a set's order differs from run to run and rounding would then decide ties."""
        return fsum(map(self._abstract.chances.__getitem__, stems))
