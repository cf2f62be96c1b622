"""BibTeX's lists of authors and editors, which styles take apart and abbreviate."""

import re
from collections.abc import Iterable, Iterator

from tui_reader.formats.writers import family_names, glyphs, latex
from tui_reader.paper import Name
from tui_reader.text.scripts import CJK

_NOT_IN_A_NAME = re.compile(r"\$|\\(?:text|emph|[ ,/%#_-])")  # abbreviating would tear these apart
# Styles count bytes, so they would make half a letter of this initial.
_UNSPELLED_INITIAL = re.compile(r"(?:^|[ ~-])[!-@\[\]-`{-~]*[^\x00-\x7f]")


def from_names(people: Iterable[Name]) -> str:
    """As "Alpha, Ann and Beta, Bo"."""
    return " and ".join(map(_name, people))


def from_bibtex(value: str) -> str:
    """The list in someone else's entry, or nothing if BibTeX would stop at it, as at names joined by commas."""
    people = glyphs.spell(latex.from_bibtex(re.sub(r"\\relax\b ?", "", value)), formulas=False)
    if _NOT_IN_A_NAME.search(people):
        return ""
    names = [[part.strip() for part in _cut(name, ",")] for name in _cut(people, " and ")]
    if any(len(parts) > 3 or not all(part.strip("~-") for part in parts) for parts in names):
        return ""
    return " and ".join(map(_mended, names))


def _name(name: Name) -> str:
    family, given, suffix = map(_part, (name.family, name.given, name.suffix))
    if not given:
        whole = f"{family} {suffix}".strip()
        return whole if whole.isalpha() and whole.lower() != "and" and not name.is_organisation else _braced(whole)
    parts = [_braced(part) if re.search(r"(?i),|(?:^| )and(?: |$)", part) else part for part in (family, suffix, given)]
    return _inverted(list(filter(None, parts)))


def _mended(parts: list[str]) -> str:
    if len(parts) > 1:
        return _inverted(parts)
    [name] = parts
    exposed = latex.outside_braces(name)
    is_one_piece = family_names.is_organisation(exposed) or _UNSPELLED_INITIAL.search(name)
    return _braced(name) if is_one_piece and " " in exposed else name


def _inverted(parts: list[str]) -> str:
    """Family name, any suffix, given names. A name that can't be abbreviated stands whole, in its own order."""
    family, *suffix, given = parts
    if not _UNSPELLED_INITIAL.search(given):
        return ", ".join(parts)
    if re.fullmatch(f"[{CJK}]+", family + given):
        return _braced(" ".join([family + given, *suffix]))
    return _braced(" ".join([given, family, *suffix]))


def _braced(name: str) -> str:
    # BibTeX takes a group that opens with a macro for one accented letter.
    return f"{{{{{name}}}}}" if name.startswith("\\") else f"{{{name}}}"


def _part(text: str) -> str:
    """An escaped sign is put in a group, so that it is abbreviated whole."""
    escaped = latex.from_text(text.replace("{", "").replace("}", ""))
    return glyphs.spell(re.sub(r"\\[&%#_$]", r"{\g<0>}", escaped), formulas=False)


def _cut(text: str, separator: str) -> Iterator[str]:
    """At each separator that is not within braces."""
    depth = start = 0
    for sign in re.finditer(rf"(?i)[{{}}]|({separator})", text):
        depth += (sign[0] == "{") - (sign[0] == "}")
        if sign[1] and not depth:
            yield text[start : sign.start()]
            start = sign.end()
    yield text[start:]
