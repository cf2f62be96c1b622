"""Cuts what a terminal sends into keys, pastes and clicks, by the grammar of its escape sequences.

Textual's parser sends the characters of a sequence that it doesn't know on as keys, which here would mark papers. It
also holds Esc back for 100 ms. Only its table of known sequences is used.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

_ESC, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
_STRING = r"[]P^_X][^\x00-\x1f\x9c]*"  # such as a terminal's report of its colours
_CONTROL = r"\[\[[A-E]|\[M[^\x1b]{3}|\[\d+\$|\[(?![\[M])[ -?]*[@-~]"  # the Linux console, an old mouse, rxvt, the rest
_WHOLE = re.compile(rf"(\x1b?)(\x1b(?:{_CONTROL}|O[0-?]*[@-~]|{_STRING}(?:\x07|\x9c|\x1b\\)))")
_BEGUN = re.compile(rf"\x1b?\x1b(?:\[\[|\[M[^\x1b]{{0,2}}|\[[ -?]*|O[0-?]*|{_STRING}(?:\x1b\Z)?)")
_MOUSE = re.compile(r"\x1b\[<(\d{1,3});(-?\d{1,5});(-?\d{1,5})([Mm])")
_NO_KEY = re.compile(r"\x1b\[(?:[<?].*|[IO]|200~)")  # which Alt never goes before
_CODED = re.compile(r"\x1b\[(?:(\d{1,7})(?::[\d:]*)?(?:;(\d{1,3})(?::[12])?)?u|27;(\d{1,3});(\d{1,7})~)")
_BUTTONS = {(0, "M"): "press", (0, "m"): "release", (64, "M"): "up", (65, "M"): "down"}
_SHIFT, _ALT, _CTRL, _LOCKS = 1, 2, 4, 64 | 128
_MOUSE_MODIFIERS = 4 | 8 | 16

# Seconds of silence. An introducer alone may have been a key, such as Alt+[, so it must not swallow the next for long.
_AFTER_INTRODUCER, _AFTER_MORE = 0.3, 1.5


class Pasted(NamedTuple):
    text: str


class Mouse(NamedTuple):
    kind: str  # "press" or "release" of the main button, or the wheel's "up" or "down"
    x: int
    y: int


class Reply(NamedTuple):
    """The terminal's answer to a question."""

    sequence: str


Input = str | Pasted | Mouse | Reply  # a key is the character that it types, or else Textual's name for it


class Decoder:
    def __init__(self) -> None:
        self._held = ""  # a sequence or a paste whose end has not come
        self._last_read = 0.0
        self._paste_was_cut = self._ended_in_escape = False

    def feed(self, text: str, now: float) -> list[Input]:
        """What one read completes. Call it with no text too, as time passes."""
        silence, found = now - self._last_read, []
        if self._held and silence > (_AFTER_MORE if len(self._held.lstrip(_ESC)) > 1 else _AFTER_INTRODUCER):
            found = self._give_up()
        if not text:
            return found
        if self._ended_in_escape and silence < _AFTER_INTRODUCER and text[0] == "[" and _WHOLE.match(_ESC + text):
            text = _ESC + text  # too late to take that Esc back, but the rest is still no letters
        if self._paste_was_cut and _PASTE_END in text.partition(_PASTE_START)[0]:
            text, self._paste_was_cut = _PASTE_START + text, False
        text, self._held, self._last_read = self._held + text, "", now
        found += self._cut(text)
        self._ended_in_escape = text.endswith(_ESC) and not self._held
        return found

    def _give_up(self) -> list[Input]:
        held, self._held = self._held, ""
        self._paste_was_cut = held.startswith(_PASTE_START)
        text = held.removeprefix(_PASTE_START).partition(_ESC)[0]
        return [Pasted(text)] if self._paste_was_cut and text else []

    def _cut(self, text: str) -> Iterator[Input]:
        at = 0
        while at < len(text):
            if text.startswith(_PASTE_START, at):
                if (end := text.find(_PASTE_END, at)) < 0:
                    self._held = text[at:]
                    return
                yield from [Pasted(pasted)] if (pasted := text[at + len(_PASTE_START) : end]) else []
                at = end + len(_PASTE_END)
            elif (whole := _WHOLE.match(text, at)) and not (whole[1] and _NO_KEY.fullmatch(whole[2])):
                yield from _meaning(whole[2], alt=bool(whole[1]))
                at = whole.end()
            elif not whole and (begun := _BEGUN.match(text, at)):  # it is held, or dropped if something broke it off
                self._held, at = begun[0] * (begun.end() == len(text)), begun.end()
            elif text[at] == _ESC and (following := text[at + 1 : at + 2]) not in ("", _ESC, "\x03"):
                yield from _known(following, alt=True)
                at += 2
            else:
                yield from _known(text[at])
                at += 1


def _meaning(sequence: str, *, alt: bool) -> list[Input]:
    if mouse := _MOUSE.fullmatch(sequence):
        kind = _BUTTONS.get((int(mouse[1]) & ~_MOUSE_MODIFIERS, mouse[4]))
        return [Mouse(kind, int(mouse[2]) - 1, int(mouse[3]) - 1)] if kind else []
    if sequence.endswith("$y"):
        return [Reply(sequence)]
    if coded := _CODED.fullmatch(sequence):
        return _coded(int(coded[1] or coded[4]), (int(coded[2] or coded[3] or 1) - 1) & ~_LOCKS)
    return _known(sequence, alt=alt)


def _coded(code: int, modifiers: int) -> list[Input]:
    """A key sent as its number, as Ghostty sends Ctrl+[. It means what other terminals send for it."""
    if code > 0x7F or modifiers & ~(_SHIFT | _ALT | _CTRL):
        return []
    character, alt = chr(code), bool(modifiers & _ALT)
    if character.isprintable() and modifiers & _CTRL:
        return _known(chr(code & 0x1F), alt=alt) if character == " " or "@" <= character.upper() <= "_" else []
    if character in "\r\t\x7f" and modifiers in (_SHIFT, _CTRL):
        return [f"{'shift' if modifiers == _SHIFT else 'ctrl'}+{key}" for key in _known(character)]
    return _known(character.upper() if modifiers & _SHIFT else character, alt=alt)


def _known(sequence: str, *, alt: bool = False) -> list[Input]:
    known = ANSI_SEQUENCES_KEYS.get(sequence, sequence)
    if isinstance(known, tuple):  # with Alt, the table has Esc and then the key
        key, alt = known[-1].value, alt or len(known) > 1
    elif isinstance(known, str) and len(known) == 1 and (known.isprintable() or known.isspace()):
        key = known
    else:
        return []
    return [f"alt+{key}" if alt else key]
