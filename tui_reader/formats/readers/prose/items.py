"""A title and the blocks that belong to it, as one row."""

import re
from itertools import pairwise
from typing import NamedTuple

from tui_reader.formats.readers.fields import links, unlabelled
from tui_reader.formats.readers.fields.aliases import VAGUE, known_name
from tui_reader.formats.readers.prose import citations
from tui_reader.formats.readers.prose.blocks import Block, Role

_TO_PAPER = re.compile(r"(?i)\W*(?:download |view |full )?(?:paper|pdf|abs|doi|arxiv|preprint|论文|原文)\W*")
_TO_CODE = re.compile(r"(?i)\W*(?:official |source )?(?:code|github|software|代码)\W*")
_IDENTIFIER = re.compile(r"(?:^|(?<=[Xx]iv:)|(?<=[Xx]iv: )|(?<=\[))\d{4}\.\d{4,5}|\b10\.\d{4,9}/\S+")


class Item(NamedTuple):
    """What may be one paper."""

    head: Block  # the one with the title
    blocks: list[Block]
    title: str
    row: dict[str, object]
    evidence: int  # 2: several authors, a link to a paper or a labelled abstract; 1: an author, a venue or an abstract
    spare: list[Block]  # titles and names that it had no use for

    @property
    def is_set_apart(self) -> bool:
        """Whether the title is a link, or in bold or the like."""
        apart = (self.head.text[span.start : span.end] for span in self.head.spans if span.style != "span")
        return any(self.title[:20] in words for words in apart)


def item_of(head: Block, blocks: list[Block], style: citations.Style) -> Item:
    title, rest, authors = citations.parse(head, style)
    values, spare, notes = dict[str, object](), list[Block](), [rest]
    prose = [rest.strip(" \0.:–—-") + "."] if unlabelled.is_running_text(rest) and unlabelled.is_abstract(rest) else []
    last, is_told, is_closed = head, False, False  # once closed, further prose is a comment, and no more abstract
    for block, after in pairwise([*(block for block in blocks if block is not head), head]):
        is_closed = is_closed or (bool(prose) and bool(block.label or block.heading))
        words = citations.without_links(block)
        if block.field == "abstract" and len(words.strip("\0")) > 9:
            if known_name(block.label) not in VAGUE or not is_told:
                prose = [*prose[: len(prose) * (block.name == last.name and last.field == "abstract")], block.marked()]
                is_told, is_closed = True, False
        elif (block.field == "authors" or block.role is Role.NAMES) and (not authors or _lists_more(last, block)):
            authors = ", ".join(filter(None, (authors.rstrip(",;"), people := _people(block, words))))
            notes.append(words.replace(people, ""))
        elif block.label or words.startswith("@"):
            is_linked = block.field in ("title", "abstract", "url", "pdf", "code") or not words.strip("\0 |")
            values = values if is_linked else {block.label or "bibtex": block.text} | values
        elif block.role is Role.PROSE or (after.role is Role.PROSE and after.is_soft and unlabelled.is_clause(words)):
            prose = prose if is_closed else [*(each for each in prose if each[:60] != words[:60]), block.marked()]
        elif last is head and unlabelled.is_chinese(title) and block.role is Role.TITLE:
            title = title if unlabelled.is_chinese(words) else citations.parse(block).title  # under its translation
        else:
            notes.append(words)
            spare += [block] * (block.role in (Role.TITLE, Role.NAMES))
        last = block if re.search(r"\w{4}", words) or block.role is Role.NAMES else last
    row, is_linked = _addresses([head, *blocks])
    for note in reversed(notes):
        row |= unlabelled.appearance(note[:400])
    is_abstract = unlabelled.is_abstract(abstract := "\n\n".join(prose))
    row = {"title": title} | {k: v for k, v in (("authors", authors), ("abstract", abstract)) if v} | row | values
    is_several = re.search("[,;·|、]| and ", authors) and any(authors[:30] in block.text for block in blocks)
    is_firm = is_linked or bool(authors and (is_several or head.label or unlabelled.makes_claim(abstract)))
    is_firm = is_firm or (is_told and (is_abstract or unlabelled.is_title(title)))
    is_placed = "venue" in row or any(block.field == "venue" for block in blocks)
    return Item(head, blocks, title, row, 2 if is_firm else int(bool(authors) or is_abstract or is_placed), spare)


def _people(block: Block, text: str) -> str:
    """The names in a block, where links that stand side by side are parted by commas."""
    for after, span in pairwise(reversed(block.spans[:300])):
        if re.fullmatch(r"\w\s?", text[span.end - 1 : after.start]) and " " in text[span.start : span.end]:
            text = f"{text[: span.end]}, {text[span.end :]}"
    return (not block.label and citations.authors_in(text)) or re.sub(r"<sup>[^<>]*</sup>|\0", "", text)


def _lists_more(last: Block, block: Block) -> bool:
    """Whether the authors go on here, as where each has a bullet or an element of their own."""
    is_alike = (last.tags, last.name) == (block.tags, block.name) and ("," not in last.text[:-1] or "(" in last.text)
    is_alike = is_alike and not (last.label and re.search(unlabelled.DATE, block.text))
    return (last.role is Role.NAMES or last.field == "authors") and (is_alike or last.text.endswith((",", " and")))


def _addresses(blocks: list[Block]) -> tuple[dict[str, object], bool]:
    """The fields that the links and identifiers fill, and whether one of them leads to a paper."""
    found, row, is_named = list[str](), dict[str, object](), False
    for block in (block for block in blocks if block.role is not Role.PROSE and block.field != "abstract"):
        for span in (span for span in block.spans if span.link and not span.link.startswith(("#", "javascript"))):
            link, words = links.web_link(span.link), block.text[span.start : span.end]
            is_person = block.role is Role.NAMES or block.field == "authors" or (span.start and " " in words)
            is_named = is_named or bool(_TO_PAPER.fullmatch(words))
            if _TO_CODE.fullmatch(words) or block.field == "code" or (links.code_in(link) and not links.is_pdf(link)):
                row = {"code": link} | row if link else row
            elif links.is_scholarly(link) or _TO_PAPER.fullmatch(words) or block.field in ("url", "pdf"):
                found.insert(sum(map(links.is_scholarly, found)), link)
            elif words and not is_person and (block is blocks[0] or not block.label):
                found.append(link)
        for name in _IDENTIFIER.findall(block.text[:2000]):
            row.setdefault("doi" if "/" in name else "arxiv", name)
    is_linked = is_named or any(map(links.is_scholarly, found)) or "arxiv" in row or "doi" in row
    return row | links.link_fields(list(dict.fromkeys(filter(None, found)))), is_linked
