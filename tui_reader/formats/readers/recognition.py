"""Which format a file is in, going by its content alone, since endings mislead."""

import re

from tui_reader.formats.readers import csv, tagged
from tui_reader.formats.readers.limits import ADVICE, UnreadableError

_JSON = re.compile(
    r"""(?:(?:\#|//).*\n|\s)*+(?:\[\s*)*+(?:\{\s*["'}]|(?<=[\[\s])"[^\n]*"\s*[,\]]|(?<=\[)[\]\[]|(?<=\[)[\d.]+,|\Z)""",
    re.X,
)
_JSON_LINE = re.compile(r'^\{".*\}[ \t]*$', re.M)
_FEED = re.compile(r"<(?:\w+:)?(?:feed|rss|RDF)[\s>]")
_PAGE = re.compile(r"(?i)<!doctype html|<html[\s>]|<head>|<body[\s>]")
_BIBTEX = re.compile(r"^[ \t]*@[A-Za-z]+\s*[{(]\s*(?:[^\s,={}()]*(?: [^\s,={}]+)*\s*,\s*(?:%.*\s*)?)?[\w-]+\s*=", re.M)
_ARXIV_MAIL = re.compile(r"^\\\\[ \t]*\n\s*(?:arxiv|paper):", re.M | re.I)
_MARKDOWN_TABLE = re.compile(r"^[ :|]*-[ :-]*\|[ :|-]*$|^\|[ :-]+\|$", re.M)


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def recognise(text: str) -> str:
    head = text[:100_000]
    lines = [line for line in map(str.strip, head.split("\n")[:300]) if line] or [""]
    if head.startswith("version https://git-lfs"):
        raise UnreadableError("it is a Git LFS pointer, not the file itself. Download the file with its Raw button.")
    if _JSON.match(head) or len(_JSON_LINE.findall("\n".join(lines))) > len(lines) / 2:
        return "json"
    if any(line.startswith("<") and _FEED.search(line) for line in lines[:30]):
        return "atom"
    if _ARXIV_MAIL.search(head):
        return "arxiv-mail"
    if _is_markup(lines):
        raise UnreadableError(
            "it is a web page or XML, whose layout cannot be read reliably. "
            "Save the list from the site as JSON, CSV, BibTeX or RIS, or try `paper-tui fetch`."
        )
    if tagged.dialect_of(head):
        return "ris"
    layout = csv.layout_of(head)
    if layout and not (layout.is_headed and layout.delimiter != "|") and _MARKDOWN_TABLE.search(head):
        return "markdown"
    entry = _BIBTEX.search(head)
    # Tables and READMEs quote entries too: in a cell, or in a fence.
    if entry and "```" not in head[: entry.start()] and not (layout and layout.is_headed):
        return "bibtex"
    if layout:
        return "csv"
    if lines[0].startswith(("#!", "{\\rtf", "\\documentclass")):
        raise UnreadableError(f"it is a program or a document's source, not a list of papers. {ADVICE}")
    return "text"


def _is_markup(lines: list[str]) -> bool:
    if not lines[0].startswith("<"):
        return False
    if _PAGE.search(" ".join(lines[:5])) or lines[0].startswith("<?xml"):
        return True
    # Markdown often opens with some HTML, but goes on with headings, bullets or tables.
    return not any(re.match(r"#+ |[-*] |\||\*\*|\d+\. ", line) for line in lines)
