"""Splits displayed text into sentences."""

import re

# Python's re caches what it compiles, so this costs nothing until a text needs it. Each branch starts with its stop,
# which lets the search skip the letters between stops.
_STOP = (
    r"[.?!\n。！？](?:(?<=\n)\n*"
    r"|(?<=[。！？])[。！？”’」』）]*\s*"
    r"|[\"”’)]*(?:\n+| (?=[^a-z]|[a-z][\w-]*[A-Z]))"  # a name may start in lower case, as "iTide" does
    # The space is often lost with a line break.
    r"|(?<=[a-z)]{2}\.)(?=[A-Z][a-z]+,|(?:We|The|This|In|To|Our|[A-Z]\w* is) ))"
)
# A capital alone is an initial, unless what follows opens a sentence: "of size N. We show".
_ABBREVIATION = (
    r"(?<![\w-])(?:(?:e\.? ?g|i\.? ?e|cf|vs?|viz|resp|approx|incl|Figs?|Eqs?|Sec|Nos?|Dr|Prof|St|pp|[Vv]ol|Proc)\. "
    r"|(?:al|etc|Inc|[A-Z]|(?:[A-Za-z]\.)+[A-Za-z])\. (?!(?:We|Our|The|This|These|In|It|To|However|Here|An?|For)\b))"
)
_LOOK_BACK = 8  # characters, for the longest abbreviation


def spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends, without the space around it. A line break always ends one."""
    abbreviation = re.compile(_ABBREVIATION)
    found, start = [], 0
    for stop in re.finditer(_STOP, text):
        if stop[0] == ". ":
            last_word = text.rfind(" ", start, stop.start()) + 1 or start
            near = max(last_word, stop.start() - _LOOK_BACK) + (text[last_word] in "([")
            shortened = abbreviation.match(text, near)
            if (shortened and shortened.end() == stop.end()) or _is_numbering(text, start, last_word, stop.start()):
                continue
        found.append((start, stop.start() + len(stop[0].rstrip())))
        start = stop.end()
    found.append((start, len(text.rstrip())))
    return [(start, end) for start, end in found if start < end]


def _is_numbering(text: str, start: int, word: int, stop: int) -> bool:
    """Whether the word numbers an item, as in "two aims: 1. Speed"."""
    return stop - word <= 2 and text[word:stop].isdigit() and (word == start or text[word - 2] in ":;")


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in spans(text)]
