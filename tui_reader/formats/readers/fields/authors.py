"""Authors, however they are joined and ordered, as "Given Family" names."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tui_reader.formats.readers.fields.unlabelled import is_affiliation
from tui_reader.formats.readers.fields.values import line_of, text_of, unmarked, unpacked
from tui_reader.text.scripts import CJK, HAN

_LATIN = "[A-Za-zÀ-ÖØ-öø-ž]"
_ORDINARY = re.compile(rf"(?:{_LATIN}++(?:[-'’ ]|\. ?)){{1,4}}{_LATIN}++(?<![A-Z])")
_TELLTALE = re.compile(r" (?:and|al)\b|Anon|Universit|Institut|[¹²³⁰⁴-⁹]")
_BRACKETED = re.compile(r"\([^()]*\)|（[^（）]*）|\[[^\[\]]*\]|<[^<>]*@[^<>]*>")
_FOOTNOTES = re.compile(r"[*†‡§∗¹²³⁰⁴-⁹]+|(?<=[^\W\d]|[*†‡])\d(?:, ?\d)*\b(?![-.])| \d{4}$|(?<!\S)[^\s@]+@\S+")
_SEPARATOR = re.compile(rf"[;；|、•⋅\t]|·(?![{HAN}])| / |//")
_AND = re.compile(r"(?<!\S)(?:and|AND|&|und)(?!\S)")
_AND_OTHERS = re.compile(r"(?i)(?<!\w)(?:et\.? al\b\.?|and others$)|等$|…|\.\.\.")
_NOBODY = re.compile(r"(?i)others|anon(?:ymous)?\b.*|no authors?\b.*|(?:paper\w* )?authors?|\W*")
_SUFFIX = re.compile(r"(?:Jr|Sr)\.?|I{2,3}|IV")
_INITIALS = re.compile(r"(?:[^\W\d_a-z]\.[- ]*){1,4}[A-Z]?|[A-Z](?:-?[A-Z]){0,2}")
# Only in lower case: Di, Le and Da are given names too.
_PARTICLE = re.compile(r"(?:van|von|de|del|della|der|den|da|di|dos|la|le|el|al|ter|ten) ")
_CHINESE = re.compile(f"[{CJK}]+")
_GIVEN = ("given", "givenname", "firstname", "first", "forename")
_FAMILY = ("family", "familyname", "lastname", "last", "surname")
_WHOLE = ("fullname", "name", "displayname", "literal", "text", "value", "author", "authors", "rawauthorname")


def authors_of(value: object) -> tuple[str, ...]:
    """Some publishers' lists give all the authors twice over. One name twice may be two people."""
    names = _listed(value)
    half = len(names) // 2
    return names[:half] if half > 1 and names[:half] == names[half:] else names


def _listed(value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        names = value.replace("; ", ";").split(";") if ";" in value else value.split(", ")
        if len(names) > (1 if ";" in value else 2) and _are_ordinary(names):  # two may be the halves of one name
            return tuple(names)
    if isinstance(value, list) and len(value) > 1 and _are_ordinary(value):
        return tuple(value)
    return tuple(name for name in _names(unpacked(value)) if not _NOBODY.fullmatch(name))


def _are_ordinary(names: list[Any]) -> bool:
    """Most lists hold nothing but names such as "Ann B. Alpha", and need none of the work below."""
    try:
        return all(map(_ORDINARY.fullmatch, names)) and not _TELLTALE.search(" ".join(names))
    except TypeError:
        return False


def _names(value: object) -> list[str]:
    if isinstance(value, Mapping):
        return _from_object(value)
    if not isinstance(value, list | tuple):
        return _split(text_of(value))
    if len(value) == 1 and isinstance(value[0], str):
        return _split(value[0])
    return _initials_first([name for item in value for name in _from_item(item)])


def _from_item(item: object) -> list[str]:
    if isinstance(item, Mapping):
        return _from_object(item)
    if isinstance(item, list | tuple):  # arXiv's [family, given, suffix, affiliations...]
        family, given, suffix = (*map(text_of, item), "", "", "")[:3]
        return [_joined(given, family, suffix)]
    return [str(item) if _are_ordinary([item]) else _in_order(_cleaned(text_of(item)))]


def _from_object(person: Mapping[object, object]) -> list[str]:
    parts = {_folded(key): part for key, part in person.items() if part}
    if parts.get("creatortype", "author") in ("editor", "seriesEditor", "translator"):
        return []
    given, family = (next((text_of(parts[key]) for key in keys if key in parts), "") for keys in (_GIVEN, _FAMILY))
    if family:
        particles = (text_of(parts.get(key)) for key in ("middle", "droppingparticle", "nondroppingparticle"))
        return [_joined(given, " ".join((*particles, family)).strip(), text_of(parts.get("suffix")))]
    whole = next((parts[key] for key in _WHOLE if key in parts), given)
    return _from_item(whole) if isinstance(whole, str) else _names(whole)


@lru_cache(maxsize=256)
def _folded(key: object) -> str:
    return re.sub("[-_ ]", "", str(key)).lower()


def _joined(given: str, family: str, suffix: str = "") -> str:
    if _CHINESE.fullmatch(family + given):
        return family + given
    return unmarked(f"{given} {family} {suffix}")


def _cleaned(text: str) -> str:
    """The text without markup, affiliations and footnote signs."""
    text = unmarked(text)
    for _ in range(3):  # affiliations have brackets of their own
        text = _BRACKETED.sub("", text)
    return re.sub(r"(?<=[a-z]{3})\.$", "", line_of(_AND_OTHERS.sub("", _FOOTNOTES.sub("", text))).strip(" ,_"))


def _split(text: str) -> list[str]:
    # A line break parts names only where nothing else does; otherwise it is a wrapped line.
    is_wrapped = (
        text.count(",") > text.count("\n") + 1 or re.search(r"[;·]|,\s*\n|\band\b", text)
    ) and "\t" not in text
    text = _cleaned(text if is_wrapped else re.sub("[\n\t]", ";", text.strip())).replace("，", ",")
    if all(len(word) > 1 and _CHINESE.fullmatch(word) for word in text.split()):
        return text.split()
    parts = [part for part in _SEPARATOR.split(text) if not is_affiliation(part) or "," in part] or [text]
    groups = [group.strip("_ ") for part in parts for group in _AND.split(part) if group.strip(" ,")]
    if len(groups) > 1 and (len(parts) > 1 or all(len(_pieces(group)) == 2 for group in groups)):
        names = [name for group in groups for name in _one_or_more(group)]
    else:
        names = [name for group in groups for name in _split_at_commas(group)]
    return _initials_first(names)


def _one_or_more(group: str) -> list[str]:
    return [_in_order(group)] if len(_pieces(group)) <= 2 and not _CHINESE.match(group) else _split_at_commas(group)


def _pieces(text: str) -> list[str]:
    """What lies between commas, with "Jr." kept by the name before it."""
    pieces: list[str] = []
    for piece in filter(None, map(str.strip, text.split(","))):
        if pieces and _SUFFIX.fullmatch(piece):
            pieces[-1] += f" {piece}"
        else:
            pieces.append(piece)
    return pieces


def _split_at_commas(text: str) -> list[str]:
    """Commas part people in "Ann Alpha, Bo Beta", and the halves of a name in "Alpha, A., Beta, B."."""
    pieces = _pieces(text)
    families, givens = pieces[::2], pieces[1::2]
    if len(families) == len(givens) and all(map(_are_one_name, families, givens)):
        return list(map(_joined, givens, families))
    if len(pieces) > 2 and " " not in pieces[0] and all(" " in piece for piece in pieces[2:]) and " " not in pieces[1]:
        return [_joined(pieces[1], pieces[0]), *pieces[2:]]  # "Alpha, Ann, Bo Beta", as in MLA
    return pieces


def _are_one_name(family: str, given: str) -> bool:
    if _CHINESE.fullmatch(family):
        return len(family) == 1
    if _INITIALS.fullmatch(given) or _PARTICLE.match(family) or (" " not in given and "." not in given):
        return True
    return "." not in family and (" " not in family or bool(re.fullmatch(r"\w+(?: [A-Z]\.)+", given)))


def _in_order(name: str) -> str:
    pieces = _pieces(name)
    if len(pieces) != 2:
        return pieces[0] if pieces else ""
    return _joined(pieces[1], pieces[0])


def _initials_first(names: list[str]) -> list[str]:
    """Turns "Alpha A.B." and "Beta B" round. "Wei LI" looks the same, so most of a list must be written so."""
    parts = [re.fullmatch(r"(.{1,60}?[^\W\dA-Z]) ([^a-z]{1,12})", name) for name in names]
    turned = [f"{part[2]} {part[1]}" if part and _INITIALS.fullmatch(part[2]) else "" for part in parts]
    if sum(map(bool, turned)) <= len(names) / 2:
        return names
    return [new or name for new, name in zip(turned, names, strict=True)]
