"""Turns the LaTeX, Markdown and HTML in titles and abstracts into styled Unicode, without losing a word."""

import re
import unicodedata

from tui_reader.text.controls import strip_controls
from tui_reader.text.markup.styled import Span, Typeset
from tui_reader.text.scripts import UNSPACED_TEXT

__all__ = ["Span", "Typeset", "plain", "searchable", "typeset"]

# Text without any of these needs no scanning, which is true of most abstracts.
_MARKS = ("\\", "$", "*", "_", "`", "<", "{", "~", "^", "--", "''", "://")
_HARMLESS = bytes(code for code in b"\n" + bytes(range(32, 127)) if code not in b"\\$*_`<{^&")

# Python's re caches what it compiles, so these cost nothing until a text needs them.
_ENTITY = r"&(?:amp;){0,3}(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});"
# Ligatures, and the bold, italic and script letters that pasted text has; double-struck ones are real notation.
_FANCY_LETTERS = "[\ufb00-\ufb06\U0001d400-\U0001d537\U0001d56c-\U0001d7d7\U0001d7e2-\U0001d7ff]+"
_LIST_ITEM = r"(?:[-*•]|\(?\d{1,2}[.)]) "
_UNSPACED_SCRIPT = f"[{UNSPACED_TEXT}]"
_SENTENCE_ENDS = (".", "!", "?", ":", "。", "！", "？", "：", ".*", ".**", ".}", '."', ".”", ".)")


def typeset(source: str) -> Typeset:
    """The text as it is displayed, with its styles. Markup that makes no sense stays as it was typed."""
    text = _tidied(source)
    if not any(map(text.__contains__, _MARKS)):
        return Typeset(text, ())
    # Loaded here because compiling its patterns would slow the start of every command.
    from tui_reader.text.markup.prose import read

    return read(text)


def plain(source: str) -> str:
    """The text as it is displayed, without its styles."""
    return typeset(source).text


def searchable(source: str) -> str:
    """Text with the same words as `plain` gives. Most abstracts are that already, and this tells so sooner."""
    if source.isascii() and not source.encode().translate(None, _HARMLESS) and "(cid:" not in source:
        return source
    return plain(source)


def _tidied(text: str) -> str:
    """The text with ordinary letters, single spaces, and line breaks only where its author meant one."""
    if "&" in text:
        text = re.sub(_ENTITY, _character, text)
    if "(cid:173)" in text:  # a soft hyphen, as text extracted from a PDF spells it
        text = re.sub(r"\(cid:173\)\s*", "", text)
    if not unicodedata.is_normalized("NFKC", text):
        text = re.sub(_FANCY_LETTERS, lambda letters: unicodedata.normalize("NFKC", letters[0]), text)
    if text.isprintable():
        return " ".join(text.split()) if "  " in text else text.strip()
    text = strip_controls(text).replace("\u00ad", "").replace("\u200b", "")  # invisible, yet they split a word
    return _unwrapped([" ".join(line.split()) for line in text.strip().split("\n")])


def _character(entity: re.Match[str]) -> str:
    from html import entities, unescape

    if entity[1].startswith("#"):
        return unescape(f"&{entity[1]};")
    return entities.html5.get(f"{entity[1]};", entity[0].replace("&amp;", "&"))


def _unwrapped(lines: list[str]) -> str:
    """The lines as one text. If any of them breaks off inside a sentence, they were all wrapped to a width."""
    starts_item = [bool(re.match(_LIST_ITEM, line)) for line in lines]
    wrapped = any(
        line and following and not item and not line.endswith(_SENTENCE_ENDS)
        for line, following, item in zip(lines, lines[1:], starts_item[1:], strict=False)
    )
    parts, blank = [lines[0]], False
    for line, item in zip(lines[1:], starts_item[1:], strict=True):
        if not line:
            blank = True
            continue
        previous = parts[-1]
        if blank and (previous.endswith(_SENTENCE_ENDS) or not line[0].islower()):
            gap = "\n\n"
        elif not blank and (not wrapped or (item and previous.endswith((*_SENTENCE_ENDS, ";")))):
            gap = "\n"
        else:
            gap = _wrap_gap(previous, line)
        parts += (gap, line)
        blank = False
    return "".join(parts)


def _wrap_gap(previous: str, line: str) -> str:
    hyphenated = previous.endswith("-") and previous[-2:-1].isalpha() and not line.startswith(("and ", "or "))
    return "" if hyphenated or re.fullmatch(_UNSPACED_SCRIPT * 2, previous[-1] + line[0]) else " "
