"""Derives a title for an abstract that came without one."""

import re

from tui_reader.text.scripts import HAN
from tui_reader.text.typeset import plain, typeset

METHOD = 2  # raise it when typesetting or deriving changes, and libraries redraw their stored titles
LONGEST = 100
_READ = 4000  # characters; an abstract that is longer still has long since said what it offers
_ADDRESS = r"(?:https?://|github\.com/)[^\s)]*[^\s.,)]"


def derive_title(abstract: str) -> str:
    """A plain title of at most LONGEST characters. It is empty only if the abstract shows no text."""
    # Loaded here because compiling their patterns would slow the start of every command.
    from tui_reader.text.titles import chinese, english

    text, addresses = prepared(abstract)
    if not text.isascii() and len(re.findall(f"[{HAN}]", text)) > len(text) / 5:
        title = chinese.title(text, LONGEST)
    else:
        title = english.title(text, addresses, LONGEST)
    return title or _opening(plain(abstract))


def prepared(abstract: str) -> tuple[str, list[str]]:
    """The displayed text without its label and its addresses, and those addresses."""
    shown = typeset(abstract)
    text = re.sub(r"^(?:Abstract|ABSTRACT)(?:[:.—]|\s(?=[A-Z]))", "", shown.text[:_READ])
    if "://" not in text and "github.com/" not in text:
        return text.strip(), []
    addresses = [*(span.link for span in shown.spans if span.link), *re.findall(_ADDRESS, text)]
    return re.sub(rf" ?\({_ADDRESS}\)| ?{_ADDRESS}", "", text).strip(), addresses


def _opening(text: str) -> str:
    """The last resort, for text in which no phrase is found."""
    text = " ".join(text[:_READ].split())
    return text if len(text) <= LONGEST else (text[:LONGEST].rpartition(" ")[0] or text[: LONGEST - 1]) + "…"
