"""Plain text and Markdown, and the way from any document's blocks to its papers."""

import re

from tui_reader.formats.readers.collector import Collector
from tui_reader.formats.readers.fields import links, unlabelled
from tui_reader.formats.readers.fields.aliases import field_of
from tui_reader.formats.readers.limits import MAX_TEXT_LINES, UnreadableError
from tui_reader.formats.readers.own import markdown as own
from tui_reader.formats.readers.prose import plain, roles, selection
from tui_reader.formats.readers.prose.blocks import CELL, Block, Role
from tui_reader.formats.readers.prose.items import Item
from tui_reader.formats.readers.prose.outline import Outline
from tui_reader.paper import no_progress

_TRIAL = 150_000  # characters
_FRONT_MATTER = re.compile(r"---\n(?=[a-z]+:)(?:[^\n]*\n){1,40}?---\n")
# Signs of Markdown that an abstract's own markup does not give.
_MARKDOWN = re.compile(
    r"#{1,6}[ \w]|[ :|]*-[ :-]*\|[ :|-]*$|\|[ :-]+\|$|<[a-z!]|(?:[-*+>]\s|\d+\.|\[).{0,400}?(?:\]\(|\]\[|\*\*|<a )"
    r"|(?=.{1,400}$)(?:.*(?:\]\(http|\*\*)|(?:[-*+] |\d+\. )?([*_])[^*_]{9,}\1)"
)


def read(text: str, collector: Collector) -> None:
    if text.count("\n") > MAX_TEXT_LINES:
        raise UnreadableError(f"it has more than the limit of {MAX_TEXT_LINES:,} lines of text. Split it into parts.")
    exported, text = own.take_papers(text.replace("\xa0", " "))
    if len(text) > 4 * _TRIAL and not (collector.trusting or exported):  # so that a long log is refused at once
        read(text[:_TRIAL], Collector("", no_progress))
    text, collector.heading = without_front_matter(text)
    lines = text.split("\n")
    sample = [line for line in map(str.strip, lines[:5000]) if line]
    if sum(bool(_MARKDOWN.match(line)) for line in sample) > len(sample) / 50:
        from tui_reader.formats.readers.prose import markdown

        blocks = markdown.blocks_of(text)
    elif any(map(_is_header, sample[:5])):
        raise UnreadableError("it is a table, but where each cell ends cannot be told. Save it as CSV or with tabs.")
    else:
        blocks = plain.blocks_of(lines)
    found: list[selection.Found] = [(Block(line, "", [], (), ()), row) for line, row in exported]
    if not add_papers(plain.unwrapped(roles.labelled(blocks), lines), collector, found):
        advice = "" if collector.trusting else " If it has a title on each line, add --format text."
        raise UnreadableError(f"it does not look like a list of papers.{advice}")


def without_front_matter(text: str) -> tuple[str, str]:
    """A web page's settings become blank lines, so that line numbers hold. Its title is returned too."""
    if not (front := _FRONT_MATTER.match(text)) or "abstract:" in front[0]:
        return text, ""
    title = re.search(r"^title:(.*)", front[0], re.M)
    body = re.sub(r"\{%[^%\n]*%\}", "", text[front.end() :])  # the site generator's instructions
    return "\n" * front[0].count("\n") + body, title[1].strip(" '\"") if title else ""


def _is_header(line: str) -> bool:
    words = re.findall(r"[^\s,;|\"]+", line) if len(line) < 400 and not re.search(r":|, | and ", line) else []
    fields = set(map(field_of, words)) - {""}
    return "title" in fields and len(fields) > max(1, 0.4 * len(words)) and not unlabelled.is_list_name(line)


def add_papers(blocks: list[Block], collector: Collector, found: list[selection.Found]) -> bool:
    """Adds the papers among the blocks to those already `found`, and says whether there were any."""
    roles.assign(blocks := roles.attached(blocks), collector.working)
    if blocks and (blocks[0].heading if found else _opens_with_name(blocks)):
        collector.heading = re.sub(rf"^{unlabelled.DECORATION}+|^[\W\d]+$", "", blocks[0].text)
        blocks = [b for b in blocks if (b.text, b.tags) != (blocks[0].text, blocks[0].tags)]  # joined files repeat it
    if not found and selection.are_abstracts_alone(blocks, collector.trusting):
        found = list(selection.abstracts_in(blocks))
    else:
        outline, is_named = Outline(blocks), re.search(r"(?i)papers|publications|reading|论文", collector.heading)
        papers, passed = selection.select(outline, trusting=collector.trusting and not found, is_named=bool(is_named))
        if not (found or (papers and (_are_its_subject(papers, blocks) or collector.trusting))):
            return False
        found += [*((item.head, item.row) for item in papers), *selection.left_over(outline, papers, passed)]
    for block, row in sorted(found, key=lambda each: each[0].line):
        if isinstance(row, str):
            collector.skip(f"line {block.line}", row)
        else:
            (collector.add_cells if block.name[:1] == CELL else collector.add)(f"line {block.line}", row)
    collector.trusting = True
    return True


def _opens_with_name(blocks: list[Block]) -> bool:
    """Whether the first block is the list's name, and not its first paper."""
    first, second, name = blocks[0], blocks[:2][-1], blocks[0].text
    if first.label or first.role is Role.PROSE or len(name) > 120 or re.search(r"\b(?:li|td)", str(first.tags)):
        return False
    has_peers = any(b.tags == first.tags and not b.is_soft for b in blocks[1:] if b.role is Role.TITLE)
    is_several = sum(b.role in (Role.TITLE, Role.PROSE) or b.field == "abstract" for b in blocks[1:]) > 1
    is_signed = second.role is Role.NAMES or (second.field in ("authors", "abstract") and (has_peers or not is_several))
    is_apart = second.elements != first.elements and not (first.spans or unlabelled.is_worded_as_title(name))
    is_apart = is_apart and not (second.label or (has_peers and (first.name or second.role is not Role.TITLE)))
    is_other = not has_peers if first.heading else is_apart and not unlabelled.is_count(name)
    is_paper = first is second or (is_signed and unlabelled.is_title(name))
    return not is_paper and (unlabelled.is_list_name(name) or (is_several and is_other))


def _ends_in_author(item: Item) -> bool:
    """Whether only a comma ends the title, whose last words could as well be the first author's name."""
    authors = str(item.row.get("authors"))
    is_cut = f"{item.title}, {authors}" in item.head.text and not item.is_set_apart and " et al" not in authors
    return is_cut and unlabelled.count_names(" ".join(item.title.split()[-2:])) > 0


def _are_its_subject(papers: list[Item], blocks: list[Block]) -> bool:
    """A README or an essay has headings too, and may cite a paper or two, but is mostly something else."""
    if sum(map(_ends_in_author, papers)) > max(2, 0.7 * len(papers)):
        raise UnreadableError("only a space parts each title from its first author. Put ' - ' between them.")
    firm, total = sum(item.evidence > 1 for item in papers), sum(len(block.text) for block in blocks)
    if sum(links.is_scholarly(str(item.row.get("url") or item.row.get("pdf"))) for item in papers) > 2:
        return True
    is_title = unlabelled.is_title if firm == len(papers) > 1 else unlabelled.is_worded_as_title
    is_titled = 2 * sum(bool(is_title(item.title) or item.head.label) for item in papers[:200]) >= len(papers[:200])
    told = (item for item in papers if item.evidence or unlabelled.length_in_words(item.title) > 4)
    lengths = ((len(str(value)), 3000 if item.evidence else 1500) for item in told for value in item.row.values())
    share = sum(length for length, most in lengths if length < most or firm > len(papers) / 2) / total
    is_alone = len(papers) == 1 and not firm and not unlabelled.makes_claim(str(papers[0].row.get("abstract")))
    return is_titled and not is_alone and share > (0.15 if firm > 2 else 0.3 if len(papers) > 7 else 0.45)
