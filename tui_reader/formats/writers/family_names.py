"""Authors' names, as reference managers file them."""

import re
from collections.abc import Iterator

from tui_reader.paper import Name, Record

_ORGANISATION = re.compile(
    r"""\b(?: and | of | for | team | group | consortium | collaboration | collaborators | committee | commission
      | institute | university | organi[sz]ation | association | society | foundation | agency | ministry | department
      | laboratory | labs | network | project | initiative | investigators | research | corporation | inc | ltd | llc
      )\b | & | \ .*\ (?: council | board | bank | service | cent(?:er|re) | office )$  # these are surnames too
    """,
    re.I | re.X,
)
# Documents cite by key, so this rule stays as it is, however the others improve.
_WHOLE_IN_KEY = re.compile(
    r"\b(and|team|group|consortium|collaboration|committee|institute|university|inc)\b|[&()]", re.I
)
_SUFFIX = re.compile(r"(.+?),? (Jr\.?|Sr\.?|II|III|IV)")
_PARTICLES = (
    "Van",
    "Von",
    "De",
    "Del",
    "Della",
    "Di",
    "Da",
    "Dos",
    "El",
)  # they begin a family name, though capitalised


def of(record: Record) -> Iterator[Name]:
    """The parts that the source gave, and a guess where it gave none."""
    given = record.names if len(record.names) == len(record.authors) else [Name("")] * len(record.authors)
    return (_spaced(name) if name.family else _guess(whole) for whole, name in zip(record.authors, given, strict=True))


def is_organisation(name: str) -> bool:
    return bool(_ORGANISATION.search(name))


def for_key(name: str) -> str:
    """The part of the name that a citation key begins with."""
    return name if _WHOLE_IN_KEY.search(name) else _split(name).family


def _guess(name: str) -> Name:
    if is_organisation(name):
        return Name(name, is_organisation=True)
    parts = _split(re.sub(r"(?<=\S) ?\([^()]*\)$", "", name))
    words = parts.given.split()
    start = next((at for at, word in enumerate(words) if at and word in _PARTICLES), len(words))
    return parts._replace(family=" ".join([*words[start:], parts.family]), given=" ".join(words[:start]))


def _split(name: str) -> Name:
    """The parts of "Ann van Alpha Jr." or "van Alpha, Ann". A name that cannot be taken apart stands in `family`."""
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


def _spaced(name: Name) -> Name:
    """PubMed runs initials together, and a style would shorten "JA" to "J."."""
    is_initials = re.fullmatch("[A-Z]{1,3}", name.given) and not name.family.isupper()
    return name._replace(given=" ".join(f"{letter}." for letter in name.given)) if is_initials else name


def _has_letters(part: str) -> bool:
    return any(map(str.isalpha, part))
