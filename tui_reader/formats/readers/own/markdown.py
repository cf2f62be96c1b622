"""Our own Markdown export, whose layout is known and so need not be guessed."""

import re

from tui_reader.formats.readers.fields import links, unlabelled
from tui_reader.formats.readers.fields.rows import Row
from tui_reader.formats.readers.own import exports

# A wiki may change the level of the headings, or put a blank line under them. In a plan, a board or a time leads.
_SECTION = re.compile(
    r"^#{1,6} (?:\*\*[^*\n]*\*\* )?(.*)\n{1,3}<!-- paper-tui(?::(\w+)( derived)?| section) -->.*((?:\n(?!#).*)*)", re.M
)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|<(https?://[^\s<>]+)>")
_LINK = re.compile(r"(?<!\\)\[(\w+)\]\(((?:\\.|[^\s()\\])+)\)")
_APPEARANCE = re.compile(r"(?:Submitted to )?(.*?) ?(\d{4})?(?: ?\((rejected|withdrawn|under review)\))?")
_KEY_SENTENCE = "**Key sentence:** "


def take_papers(text: str) -> tuple[list[tuple[int, Row]], str]:
    """The exported papers with their lines, and the text with blank lines in their place."""
    papers: list[tuple[int, Row]] = []
    line, counted = 1, 0

    def take(section: re.Match[str]) -> str:
        nonlocal line, counted
        line, counted = line + text.count("\n", counted, section.start()), section.start()
        title, paper_id, derived, body = section.groups()
        if paper_id:
            row = {"id": paper_id, "title": _unescaped(title), exports.SIGN: bool(derived)}
            papers.append((line, row | _body(body, is_derived=bool(derived))))
        return "\n" * section[0].count("\n")

    return papers, _SECTION.sub(take, text) if "<!-- paper-tui" in text else text


def _body(text: str, *, is_derived: bool) -> dict[str, object]:
    """The facts, the user's note in a quotation, and the abstract; any of them may be missing."""
    blocks = [[line.strip() for line in block.split("\n")] for block in re.split(r"\n\s*\n", text.strip())]
    row = _facts_in(blocks.pop(0)) if _are_facts(blocks[0]) else {}
    abstract = "\n\n".join("\n".join(lines) for lines in blocks if not lines[0].startswith((">", _KEY_SENTENCE)))
    # A brief export has no abstracts, so its key sentence is all that there is of a paper without a title.
    sentence = text.partition(_KEY_SENTENCE)[2].partition("\n")[0] if is_derived else ""
    return row | {"abstract": _unescaped(abstract or sentence)}


def _are_facts(lines: list[str]) -> bool:
    if lines[0].startswith(">"):
        return False
    is_marked = any(line.startswith("*") or _LINK.search(line) for line in lines)
    is_sentence = unlabelled.ends_sentence(lines[-1]) or unlabelled.is_prose(lines[0])
    return is_marked or unlabelled.count_names(lines[0]) > 0 or not is_sentence


def _facts_in(lines: list[str]) -> dict[str, object]:
    """The authors, then the venue and the links."""
    found = [(link[1], _unescaped(link[2])) for line in lines for link in _LINK.finditer(line)]
    lines = [line for line in lines if not line.startswith("*")]
    is_signed = lines and not re.search(r"\]\(| · |\d{4}|\((?:rejected|withdrawn|under review)\)", lines[0])
    authors = {"authors": _unescaped(lines.pop(0))} if is_signed else {}
    return facts(_unescaped(_LINK.sub("", lines[0])) if lines else "", found) | authors


def facts(appearance: str, found: list[tuple[str, str]]) -> dict[str, object]:
    """The venue, and the links by their labels. Times and rooms are worded for people, and are not read back."""
    row = links.link_fields([link for label, link in found if label != "Code"])
    row |= {label: link for label, link in found if label == "Code"}
    if " · " not in (appearance := appearance.strip(" ·")) and (parts := _APPEARANCE.fullmatch(appearance)):
        row |= dict(zip(("venue", "year", "status"), parts.groups(), strict=True))
    return row


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: found[1] or found[2], text)
