"""Unicode for pdfLaTeX, which stops at any character that it has no glyph for."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from pylatexenc.latexencode import get_builtin_uni2latex_dict

from tui_reader.formats.writers import maths

_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0307\u0308", "`'^~=.\"", strict=True))
_NAMED_ACCENTS = dict(zip("\u0306\u030a\u030b\u030c\u0323\u0327\u0328\u0331", "urHvdckb", strict=True))
_MARKS = {accent: mark for mark, accent in (_ACCENTS | _NAMED_ACCENTS).items()}
_LETTERS = dict(zip("ßæÆœŒøØłŁıđĐðÐþÞŋŊ", "ss ae AE oe OE o O l L i dj DJ dh DH th TH ng NG".split(), strict=True))  # noqa: SIM905
_PUNCTUATION = {"–": "--", "—": "---", "‐": "-", "‑": "-", "‘": "`", "’": "'", "“": "``", "”": "''"}

# LaTeX knows these characters, by these names, but its default font lacks them.
_NOT_IN_DEFAULT_FONT = {
    r"\dj": ("dj", "d"), r"\DJ": ("DJ", "D"), r"\dh": ("dh", "d"), r"\DH": ("DH", "D"), r"\th": ("th", "th"),
    r"\TH": ("TH", "Th"), r"\ng": ("ng", "ng"), r"\NG": ("NG", "Ng"),
    "ħ": ("hwithstroke", "h"), "Ħ": ("Hwithstroke", "H"), "˛": ("k", r"\c"),
    "«": ("guillemetleft", "``"), "»": ("guillemetright", "''"), "„": ("quotedblbase", ",,"),
    "‹": ("guilsinglleft", "`"), "›": ("guilsinglright", "'"), "‚": ("quotesinglbase", ","), r"\k": ("k", r"\c"),
}  # fmt: skip

# An accent's macro with its letter, and a group that holds only those, unless that is a longer macro's argument.
_ACCENTED = re.compile(
    r"""(?P<argument_of> \\[A-Za-z]{2,} \{ )
      | (?P<group> \{ )? \\(?P<accent> ['`^"~=.] | [uvHcdbrk](?![A-Za-z]) ) \ ?
        (?P<open> \{ )? (?P<letter> \\[ij](?![A-Za-z])\ ? | [^\W\d_] ) (?(open) \} ) (?(group) \} )""",
    re.X,
)
_ACCENTED_DOTLESS_I = re.compile(r"(?:ı|\{\\i\})(?=[\u0300-\u036f])")  # as lists made from BibTeX have it
_MOST_ACCENTS = 2  # on one letter, as in Vietnamese
_CHARACTER = re.compile(r"[A-Za-z][\u0300-\u036f]+|[^\x00-\x7f]")
_RARE_LETTER = re.compile("[^\x00-\u017f]")  # biber turns macros back into letters, of which LaTeX knows few past these
_MACRO_OR_CHARACTER = re.compile(r"\\[A-Za-z]+|[^\x00-\x7f]")


def compose(latex: str) -> str:
    """The LaTeX with accented letters as Unicode, for `spell` to write in the one way that every program takes."""
    for _ in range(_MOST_ACCENTS if "\\" in latex else 0):
        latex = _ACCENTED.sub(lambda found: found["argument_of"] or _composed(found), latex)
    return latex


def spell(latex: str, *, formulas: bool) -> str:
    """The LaTeX with accents as macros, and with `formulas` Greek letters and signs too. Other scripts stay."""
    if latex.isascii():
        return latex
    latex = _ACCENTED_DOTLESS_I.sub("i", latex)
    return _CHARACTER.sub(lambda found: _spelling(found[0], formulas), unicodedata.normalize("NFC", latex))


def stand_ins(latex: str) -> set[str]:
    """Definitions for what the LaTeX uses and a document may lack. Each gives way to the document's own."""
    used = {*_MACRO_OR_CHARACTER.findall(latex), *_RARE_LETTER.findall(compose(latex))}
    return {definition for each in used for definition in _definitions(each)}


def _composed(found: re.Match[str]) -> str:
    letter = found["letter"].strip("\\ ").replace("ı", "i")  # biber can't put an accent on a dotless i
    return unicodedata.normalize("NFC", letter + _MARKS[found["accent"]])


@cache
def _spelling(character: str, formulas: bool) -> str:
    # biber makes a mess of stacked accents, so a letter that has them stays, with a stand-in.
    if len(unicodedata.normalize("NFD", character)) == 2 and (accented := _accented(character)):
        return accented
    if character in _LETTERS:
        return f"{{\\{_LETTERS[character]}}}"
    if formulas and (formula := _formula(character)):
        return f"{{${formula}$}}"
    return _PUNCTUATION.get(character, character)


def _accented(character: str) -> str:
    """The letter with its first accent. TeX's default font would set a second one beside it."""
    decomposed = unicodedata.normalize("NFD", character)
    letter, mark = decomposed[:1], decomposed[1:2]
    if not (letter.isascii() and letter.isalpha()):
        return ""
    if mark in _NAMED_ACCENTS:
        return f"{{\\{_NAMED_ACCENTS[mark]} {letter}}}"  # Zotero knows "{\H o}", but not "{\H{o}}"
    return f"{{\\{_ACCENTS[mark]}{letter}}}" if mark in _ACCENTS else ""


def _formula(character: str) -> str:
    if len(character) > 1:
        return ""
    position = {"<super>": "^", "<sub>": "_"}.get(unicodedata.decomposition(character).partition(" ")[0])
    if position:
        base = unicodedata.normalize("NFKC", character).replace("−", "-")
        formula = f"{position}{{{base if base.isascii() else _formula(base) or base}}}"
    else:
        formula = _signs().get(ord(character), "").removeprefix(r"\ensuremath")
        formula = formula[1:-1] if formula.startswith("{") else ""
    return formula if maths.is_sound(formula) else ""


@cache
def _signs() -> dict[int, str]:
    return {**get_builtin_uni2latex_dict(), ord("−"): r"\ensuremath{-}"}


def _definitions(used: str) -> Iterator[str]:
    if used in maths.STAND_INS:
        yield rf"\providecommand{{{used}}}{{{maths.STAND_INS[used]}}}"
    if used in _NOT_IN_DEFAULT_FONT:
        name, instead = _NOT_IN_DEFAULT_FONT[used]
        yield rf"\ProvideTextCommandDefault{{\{name}}}{{{instead}}}"
    if not used.isascii():
        # pdfLaTeX looks a character up under this name. XeLaTeX and LuaLaTeX print the character itself.
        instead = _accented(used) or _nearest_ascii(used)
        yield rf"\expandafter\providecommand\csname u8:\detokenize{{{used}}}\endcsname{{{instead}}}"
        if r"\k" in instead:
            yield from _definitions(r"\k")


def _nearest_ascii(character: str) -> str:
    if unicodedata.category(character) in ("Mn", "Cf"):  # no width of its own
        return ""
    nearest = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return nearest if re.fullmatch(r"[A-Za-z0-9 .,:;!()/+-]+", nearest) else "?"
