"""Outside text as LaTeX that compiles, runs nothing, and has its braces in pairs as BibTeX counts them."""

import re

from tui_reader.formats.writers import glyphs, maths
from tui_reader.text.controls import one_line
from tui_reader.text.typeset import plain

_ESCAPES = {character: f"\\{character}" for character in "&%#_$"} | {
    "\\": r"{\textbackslash}",
    "{": r"{$\lbrace$}",  # BibTeX counts an escaped brace like any other
    "}": r"{$\rbrace$}",
    "~": r"{\textasciitilde}",
    "^": r"{\textasciicircum}",
    # TeX's default font has other signs in these three places, and Zotero runs `\textless` into the next word.
    "<": "{$<$}",
    ">": "{$>$}",
    "|": "{$|$}",
}
_SPECIAL = re.compile(f"[{re.escape(''.join(_ESCAPES))}]")

# A dollar sign closes a formula unless a digit follows it, as in "from $5 to $10".
_FORMULA = r"(?<!\\)(?P<dollars>\$\$?)(?P<inline>(?:[^$\\]|\\.)+)(?P=dollars)(?!\d)|\\\((?P<bracketed>[^$]{1,400}?)\\\)"
_FORMULAS = re.compile(_FORMULA)
_FIRST_PLACEHOLDER = 0xF0000  # a private-use plane

# The macros that bibliographies use in text, and that need no package.
_KNOWN = r"""
      \\['`^"~=.] \{\}
    | \\(?: emph | text(?:bf|it|sc|tt|rm|sf|sl|up|superscript|subscript) | mbox ) (?=\{)
    | \\(?: ss | aa | AA | ae | AE | oe | OE | [oOlLijSP] | dj | DJ | dh | DH | th | TH | ng | NG
          | l?dots | (?:La)?TeX | relax | em | it | bf | sc | tt | rm
          | text(?: backslash | brace(?:left|right) | ascii(?:tilde|circum) | e[mn]dash
                  | quote(?:dbl)?(?:left|right) | quotesingle | underscore | dollar | registered | trademark | degree )
        ) (?![A-Za-z])
    | \\[&%\#_$\ ,/-] | ~
"""
_PIECE = re.compile(
    rf"(?P<known>{_KNOWN})|{_FORMULA}|\\url\{{(?P<url>[^{{}}]*)\}}|(?P<macro>\\[A-Za-z]+|\\.)|[\w\ ]+|.", re.X | re.S
)
_SIGNS = {"less": "<", "greater": ">", "bar": "|"}
_NAMED_SIGN = re.compile(r"\\text(less|greater|bar)(?![A-Za-z])(?: |\{\})?")
_DEEPEST = 20  # TeX allows 255 groups in all


def from_text(text: str) -> str:
    """Plain text, every character standing for itself."""
    return _escaped(one_line(text))


def from_markup(source: str) -> str:
    """A title or abstract as the screen shows it, but with its sound formulas as they were written."""
    formulas: dict[int, str] = {}

    def set_aside(found: re.Match[str]) -> str:
        if not (formula := _sound_formula(found)):
            return found[0]
        placeholder = _FIRST_PLACEHOLDER + len(formulas)
        formulas[placeholder] = formula
        return chr(placeholder)

    text = from_text(plain(_FORMULAS.sub(set_aside, source) if "$" in source or "\\(" in source else source))
    return text.translate(formulas) if formulas else text


def from_bibtex(value: str) -> str:
    """A field of someone else's entry: unchanged where it is sound, and made into text where it is not."""
    pieces: list[str] = []
    opened: list[int] = []
    value = _NAMED_SIGN.sub(lambda sign: _SIGNS[sign[1]], glyphs.compose(one_line(value)))
    for found in _PIECE.finditer(value):
        if found[0] == "{" and len(opened) < _DEEPEST:
            opened.append(len(pieces))
            pieces.append("{")
        elif found[0] == "}" and opened:
            opened.pop()
            pieces.append("}")
        elif piece := _piece(found):
            runs_into_macro = pieces and piece[0].isalpha() and re.fullmatch(r"\\[A-Za-z]+", pieces[-1])
            pieces.append(f" {piece}" if runs_into_macro else piece)
    for unclosed in opened:
        pieces[unclosed] = from_text("{")
    return "".join(pieces)


def outside_braces(latex: str) -> str:
    """The LaTeX with a star in place of each group."""
    while (shorter := re.sub(r"\{[^{}]*\}", "*", latex)) != latex:
        latex = shorter
    return latex


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ESCAPES[found[0]], text)


def _piece(found: re.Match[str]) -> str:
    if found["known"]:
        return found[0]
    if found["url"] is not None:
        return from_text(found["url"])
    if found["macro"] or found["inline"] or found["bracketed"]:
        return _sound_formula(found) or from_text(plain(found[0]))
    return _escaped(found[0])


def _sound_formula(found: re.Match[str]) -> str:
    formula = one_line(found["inline"] or found["bracketed"] or "")
    # BibTeX counts the braces in \{ and \} too, and they need not pair up in a formula.
    paired = re.sub(r"\\.", lambda sign: {r"\{": r"\lbrace ", r"\}": r"\rbrace "}.get(sign[0], sign[0]), formula)
    return f"${paired}$" if maths.is_sound(formula) else ""
