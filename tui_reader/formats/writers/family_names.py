"""Authors' names, as reference managers file them."""

import re
from typing import NamedTuple

_GROUP = re.compile(r"\b(and|team|group|consortium|collaboration|committee|institute|university|inc)\b|[&()]", re.I)
_SUFFIX = re.compile(r"(.+?),? (Jr\.?|Sr\.?|II|III|IV)")


class Name(NamedTuple):
    family: str  # the whole name, if it is a group's or cannot be taken apart
    given: str = ""
    suffix: str = ""


def split(name: str) -> Name:
    """The parts of "Ann van Alpha Jr." or "van Alpha, Ann"."""
    if _GROUP.search(name):
        return Name(name)
    person, suffix = match.groups() if (match := _SUFFIX.fullmatch(name)) else (name, "")
    if "," in person:
        parts = [part.strip() for part in person.split(",")]
        return Name(parts[0], parts[1], suffix) if len(parts) == 2 and all(map(_has_letters, parts)) else Name(name)
    words = person.split()
    if len(words) < 2 or not _has_letters(words[0]) or not _has_letters(words[-1]):
        return Name(name)
    # The family name starts at the first particle ("van", "de"), or else is the last word.
    start = next((at for at, word in enumerate(words) if at and word.islower()), -1)
    return Name(" ".join(words[start:]), " ".join(words[:start]), suffix)


def _has_letters(part: str) -> bool:
    return any(map(str.isalpha, part))
