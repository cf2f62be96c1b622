"""Our own Markdown export, whose layout is known and so need not be guessed."""

import re

from tui_reader.formats.readers.fields import links, unlabelled
from tui_reader.formats.readers.fields.rows import Row
from tui_reader.formats.readers.own import exports
from tui_reader.formats.readers.prose import inline

# A wiki may change the level of the headings, or put a blank line under them.
_SECTION = re.compile(r"^#{1,6} (.*)\n{1,3}<!-- paper-tui:(\w+)( derived)? -->.*((?:\n(?!#).*)*)", re.M)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|<(https?://[^\s<>]+)>")
_APPEARANCE = re.compile(r"(?:Submitted to )?(.*?) ?(\d{4})?(?: ?\((rejected|withdrawn)\))?")


def take_papers(text: str) -> tuple[list[tuple[int, Row]], str]:
    """The exported papers with their lines, and the text with blank lines in their place."""
    papers: list[tuple[int, Row]] = []
    line, counted = 1, 0

    def take(section: re.Match[str]) -> str:
        nonlocal line, counted
        line, counted = line + text.count("\n", counted, section.start()), section.start()
        title, paper_id, derived, body = section.groups()
        papers.append((line, {"id": paper_id, "title": _unescaped(title), exports.SIGN: bool(derived)} | _body(body)))
        return "\n" * section[0].count("\n")

    return papers, _SECTION.sub(take, text) if "<!-- paper-tui:" in text else text


def _body(text: str) -> dict[str, object]:
    """The facts, the user's note in a quotation, and the abstract; any of them may be missing."""
    blocks = [[line.strip() for line in block.split("\n")] for block in re.split(r"\n\s*\n", text.strip())]
    facts = _facts(blocks.pop(0)) if _are_facts(blocks[0]) else {}
    abstract = "\n\n".join("\n".join(lines) for lines in blocks if not lines[0].startswith(">"))
    return facts | {"abstract": _unescaped(abstract)}


def _are_facts(lines: list[str]) -> bool:
    if lines[0].startswith(">"):
        return False
    is_marked = any(line.startswith("*") or inline.LINK.search(line) for line in lines)
    is_sentence = unlabelled.ends_sentence(lines[-1]) or unlabelled.is_prose(lines[0])
    return is_marked or unlabelled.count_names(lines[0]) > 0 or not is_sentence


def _facts(lines: list[str]) -> dict[str, object]:
    """The authors, then the venue and the links. Times and rooms are worded for people, and are not read back."""
    row = links.link_fields([_unescaped(link[2]) for line in lines for link in inline.LINK.finditer(line)])
    lines = [line for line in lines if not line.startswith("*")]
    if lines and not re.search(r"\]\(| · |\d{4}|\((?:rejected|withdrawn)\)", lines[0]):
        row["authors"] = _unescaped(lines.pop(0))
    where = inline.LINK.sub("", lines[0]).strip(" ·") if lines else ""
    if " · " not in where and (found := _APPEARANCE.fullmatch(_unescaped(where))):
        row |= dict(zip(("venue", "year", "status"), found.groups(), strict=True))
    return row


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: found[1] or found[2], text)
