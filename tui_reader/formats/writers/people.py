"""BibTeX's lists of authors and editors, which styles take apart and abbreviate."""

import re
from collections.abc import Iterable

from tui_reader.formats.writers import family_names, glyphs, latex

_NOT_IN_A_NAME = re.compile(r"\$|\\(?:text|emph|[ ,/%#_-])")  # abbreviating would tear these apart
_BARE_ACCENT = re.compile(r"""(?<!\{)\\(?:['`^"~=.](?:[A-Za-z]|\{\\?[A-Za-z]\})|[uvHcdbrk]\{\\?[A-Za-z]\})""")


def from_names(people: Iterable[str]) -> str:
    """Plain names as "Alpha, Ann and Beta, Bo"."""
    return _whole_letters(" and ".join(map(_name, people)))


def from_bibtex(value: str) -> str:
    """The list in someone else's entry, or nothing if BibTeX would stop at it, as at names joined by commas."""
    people = latex.from_bibtex(value)
    if _NOT_IN_A_NAME.search(people):
        return ""
    for name in re.split(r"(?i) and ", latex.outside_braces(people)):
        parts = name.split(",")
        if len(parts) > 3 or not all(part.strip(" ~-") for part in parts):
            return ""
    return _whole_letters(_BARE_ACCENT.sub(r"{\g<0>}", people))


def _name(name: str) -> str:
    family, given, suffix = map(_part, family_names.split(name.replace("{", "").replace("}", "")))
    if given:
        return ", ".join(filter(None, (family, suffix, given)))
    if family.isalpha() and family.lower() != "and":
        return family
    # Braces keep a group's name in one piece, but a style that shortens it could then cut a macro in two.
    return f"{{{family}}}" if family.isascii() and "\\" not in family else rf"{{\relax {family}}}"


def _part(text: str) -> str:
    """An escaped sign is put in a group, so that it is abbreviated whole."""
    return re.sub(r"\\[&%#_$]", r"{\g<0>}", part) if "\\" in (part := latex.from_text(text)) else part


def _whole_letters(people: str) -> str:
    """Styles count bytes, and would cut a Chinese letter in two. A group that opens with a macro counts as one."""
    return re.sub(r"[^\x00-\x7f]+", r"{\\relax \g<0>}", glyphs.spell(people, formulas=False))
