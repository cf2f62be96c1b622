"""Reads the markup in prose: LaTeX, Markdown and HTML in one pass, since abstracts mix them freely.

A LaTeX parser would eat everything after a bare %, and a Markdown parser would damage maths. Here a character is
markup only where it has the whole shape of markup, and is text everywhere else. Every look ahead stops at the next
mark of its own kind or at a fixed distance, so time grows with the length of the text.
"""

import re
from collections.abc import Callable

from tui_reader.text.markup import macros, maths
from tui_reader.text.markup.links import ADDRESS, open_link, write_address
from tui_reader.text.markup.styled import Draft, Typeset
from tui_reader.text.markup.tags import read_tag
from tui_reader.text.scripts import UNSPACED_TEXT

# One of the signs, or http, -- or ''. Starting with a single class lets the engine skip plain text quickly.
_MARK = re.compile(r"[\\$*_`<{}~^\[h'-](?:(?<![h'-])|(?<=h)ttp|(?<=-)-|(?<=')')")

_FORMULA = re.compile(r"\$\$((?:[^$\\]|\\.){1,2000}+)\$\$|\$((?:[^$\\]|\\\\\$|\\.){1,2000}+)\$", re.S)
_PROSE = re.compile(rf"(?:^|\s)[A-Za-z][a-z]+,? [a-z]{{2,}}\b|[{UNSPACED_TEXT}]")
_BEFORE_ANOTHER_DOLLAR = re.compile(r"(?: [a-z]{2,} |\(| US|[,;] )$")
# Web forms that take only maths make authors write $\textbf{Name}$.
_STYLED_WORDS = re.compile(r"(?:\s*\\(?:text[a-z]{2}|emph|underline|mathbf)\s*\{[^{}^_]*\})+\s*")
# A set, or words glued to a word: without its braces "min{a b}" would run together.
_KEPT_BRACES = re.compile(r"\{(?=[^{}\\]{0,200}[,|])[^{}\\]{1,400}+\}|(?<=[a-z]{3})\{\w*[ _:][^{}\\]{0,400}+\}")
# Text scraped from a MathJax page has each formula twice, and no dollars.
_ECHO = re.compile(r"(?<![^\s(\[-])(?!\\l(?:og|n))(?=[^\s\\^_]{0,20}+(?:\\[A-Za-z%]|[_^]\{))(\S.{2,99}?)\1")
_STARS = re.compile(r"\*+|_+")
_LINK = re.compile(r"\[([^\[\]]{1,300})\] ?\(((?:[^\s()\[\]]|\([^\s()]{0,99}\)){1,999}+)(?: \"[^\"]{0,99}\")?\)")
_CODE = re.compile(r"`([^\s`'’](?:[^`'’]{0,200}[^\s`'’])?)`")
_QUOTATION = re.compile(r"``([^`]{1,400}?)(?:''|``|[\"”]|’’)|`([^`]{1,400}?)['’](?!\w)")
_DASHES = re.compile(r"-+")
_SCRIPT = re.compile(
    rf"(?:[_^](?:{macros.GROUP}|\\[A-Za-z]+(?:{macros.GROUP})?)|\^(?:-?\d++(?:\.\d++)?+(?!/\d)|[a-zT*+](?!\w)))+"
)
_INDEX = re.compile(r"(?<=\b[^\W\d_])_\d\b")
_TIE = re.compile(r"(?<=[\w.,;:)}$])~(?=[^\s~])")
_RANGE = re.compile(r"(?:\d\w{0,3}~\d|\b[^\W\d]~\w)$")


def read(source: str) -> Typeset:
    if "$" not in source and ("\\" in source or "{" in source):
        source = _ECHO.sub(r"\1", source)
    draft = Draft()
    _scan(draft, source)
    return draft.finish()


def _scan(draft: Draft, source: str) -> None:
    """Each reader writes what the mark at its position stands for, and says where to go on; None leaves it as text."""
    written = at = 0
    while mark := _MARK.search(source, at):
        draft.write(source[written : mark.start()])
        written, at = mark.span()
        if end := _READERS[mark[0][0]](draft, source, written):
            written = at = end
    draft.write(source[written:])


def _dollar(draft: Draft, source: str, at: int) -> int | None:
    match = _FORMULA.match(source, at)
    if not match or (match[2] and _is_money(match[2], source[at - 1 : at], source[match.end() : match.end() + 1])):
        return None
    body = match[1] or match[2]
    if _STYLED_WORDS.fullmatch(body):
        _scan(draft, body)
    else:
        draft.write(f" {maths.formula(body)} " if match[1] else maths.formula(body), "math")
    return match.end()


def _is_money(between: str, before: str, after: str) -> bool:
    """Whether what stands between two dollar signs is the prose that follows a price, as in "$5 and $10"."""
    has_tex = any(sign in between for sign in "\\^_{=")
    has_words = bool(_PROSE.search(between.partition("{")[0]))
    if between.lstrip()[:1].isdigit():
        if before.isupper() and between[0] == " " and not has_tex:  # US$ 20
            return True
        if has_tex:
            return has_words and between[-1] in " ("
        return has_words or after.isdigit() or bool(_BEFORE_ANOTHER_DOLLAR.search(between[-12:]))
    follows_number = before.isdigit() and between[0] in " ,.)/"
    return (follows_number or (has_words and between[-1] == " ")) and (has_words or not has_tex)


def _opening_brace(draft: Draft, source: str, at: int) -> int:
    """Braces group, as around BibTeX's capitals, unless they list a set's members."""
    opening = draft.open("}", "{")
    members = _KEPT_BRACES.match(source, at)
    if members and len(members[0]) < len(source) and source[at - 1 : at] != "{":
        opening.before, opening.after = "{}"
    return at + 1


def _closing_brace(draft: Draft, source: str, at: int) -> int:
    draft.close("}", "}")
    return at + 1


def _emphasis(draft: Draft, source: str, at: int) -> int:
    """Markdown's stars and underscores; not those of A*, 2*3 or snake_case."""
    run = _STARS.match(source, at)
    assert run
    sign, before, after = source[at], source[at - 1 : at] or " ", source[run.end() : run.end() + 1] or " "
    marks = {1: [sign], 2: [sign * 2], 3: [sign * 2, sign]}.get(len(run[0]), [])
    in_word = before.isascii() and before.isalnum()
    closes = not before.isspace() and (sign == "*" or not (after.isascii() and after.isalnum()))
    opens = (after.isalnum() or after in "\\$\"“‘'`([_*+~") and (not in_word or (run[0] == "**" and after.isalpha()))
    if marks and closes and all(map(draft.waiting, marks)) and not (opens and before in "([“/"):
        for mark in marks:
            draft.close(mark)
    elif marks and opens and not (len(run[0]) == 1 and before in ")]}$^"):
        for mark in marks:
            draft.open(mark, mark, "bold" if len(mark) == 2 else "italic")
    else:
        draft.write(run[0])
    return run.end()


def _script(draft: Draft, source: str, at: int) -> int | None:
    """A superscript or subscript that was typed without dollars."""
    if not at or source[at - 1].isspace() or not (match := _SCRIPT.match(source, at) or _INDEX.match(source, at)):
        return None
    draft.write(maths.formula(match[0]))
    return match.end()


def _underscore(draft: Draft, source: str, at: int) -> int:
    return _script(draft, source, at) or _emphasis(draft, source, at)


def _backtick(draft: Draft, source: str, at: int) -> int | None:
    if source[at - 1 : at].isalpha() and source[at - 1].isascii() and not source.startswith("``", at):
        return None
    if code := _CODE.match(source, at):
        draft.write(code[1], "code")
        return code.end()
    if quotation := _QUOTATION.match(source, at):
        quotes = "“”" if quotation[1] else "‘’"
        draft.write(quotes[0])
        _scan(draft, quotation[1] or quotation[2])
        draft.write(quotes[1])
        return quotation.end()
    double = source.startswith("``", at)
    draft.write("“" if double else "‘")
    return at + 1 + double


def _apostrophes(draft: Draft, source: str, at: int) -> int | None:
    if source.startswith("(", at + 2):  # a second derivative
        return None
    draft.write("“" if source[at - 1 : at] in " \n(" else "”")
    return at + 2


def _dashes(draft: Draft, source: str, at: int) -> int:
    run = _DASHES.match(source, at)
    assert run
    before, after = source[at - 1 : at], source[run.end() : run.end() + 1]
    literal = after == ">" or before == "<" or (run[0] == "--" and before == " " and after.islower())  # --option
    draft.write(run[0] if literal else {"--": "–", "---": "—"}.get(run[0], run[0]))
    return run.end()


def _tilde(draft: Draft, source: str, at: int) -> int | None:
    """LaTeX's unbreakable space, but not the "about" of ~5, the range 1~5 or the x~N of statistics."""
    if not _TIE.match(source, at) or _RANGE.search(source, max(0, at - 4), at + 2):
        return None
    draft.write(" ")
    return at + 1


def _bracket(draft: Draft, source: str, at: int) -> int | None:
    link = _LINK.match(source, at)
    if not link or not link[2].startswith(("http://", "https://", "www.")):
        return None
    open_link(draft, "]", link[2], link[1])
    _scan(draft, link[1])
    draft.close("]")
    return link.end()


def _address(draft: Draft, source: str, at: int) -> int | None:
    address = ADDRESS.match(source, at)
    if not address:
        return None
    write_address(draft, address[0])
    return address.end()


_READERS: dict[str, Callable[[Draft, str, int], int | None]] = {
    "\\": macros.read_macro,
    "<": read_tag,
    "$": _dollar,
    "{": _opening_brace,
    "}": _closing_brace,
    "*": _emphasis,
    "_": _underscore,
    "^": _script,
    "`": _backtick,
    "'": _apostrophes,
    "-": _dashes,
    "~": _tilde,
    "[": _bracket,
    "h": _address,
}
