"""Derives a title for an abstract that came without one."""

import re

from tui_reader.text.scripts import HAN
from tui_reader.text.typeset import typeset

METHOD = 1  # raise it when typesetting or deriving changes, and libraries redraw their stored titles
LONGEST = 100
_READ = 4000  # characters; an abstract that is longer still has long since said what it offers


def derive_title(abstract: str) -> str:
    """A plain title of at most LONGEST characters. It is empty only if the abstract shows no text."""
    # Loaded here because compiling their patterns would slow the start of every command.
    from tui_reader.text.titles import chinese, english

    shown = typeset(abstract)
    text = shown.text[:_READ]
    if "://" in text:
        text = re.sub(r" ?\(https?://[^\s)]*\)| ?https?://\S*[^\s.,)]", "", text)
    text = (
        re.sub(r'^"(?![^"]{1,80}")|^(?:Abstract|ABSTRACT)(?:[:.—]|\s(?=[A-Z]))', "", text[:100]).lstrip() + text[100:]
    )
    if not text.isascii() and len(re.findall(f"[{HAN}]", text)) > len(text) / 5:
        title = chinese.title(text, LONGEST)
    else:
        title = text.strip() and english.title(text, [span.link for span in shown.spans if span.link], LONGEST)
    return title or _opening(shown.text)


def _opening(text: str) -> str:
    """The last resort, for text in which no rule finds anything."""
    from tui_reader.text.titles.cutting import shorten

    text = " ".join(text[:_READ].split())
    if len(text) <= LONGEST:
        return text
    cut = shorten(text, LONGEST)
    return cut.text if cut else text[: LONGEST - 1].rstrip() + "…"
