"""What the papers are. Siblings are judged together, and each becomes a paper or is reported."""

import re
from collections.abc import Iterator

from tui_reader.formats.readers.fields import links, unlabelled
from tui_reader.formats.readers.fields.rows import Row
from tui_reader.formats.readers.prose.blocks import Block, Role
from tui_reader.formats.readers.prose.items import Item
from tui_reader.formats.readers.prose.outline import Outline

_NO_PAPERS = re.compile(r"(?i)\W*(?:(?:table of )?contents|(?:\S+ )?news|updates?|change ?log|目录|更新)\W*")
_OTHER_THINGS = re.compile(
    r"(?i)\b(?:(?:blog|post|data ?set|tool\w*|tutorial|course|video|talk|software|code|librarie|resource|workshop|link"
    r"|project|keynote|feature|topic|date)s?\W*(?:$|and |& )|related|call for|topics of)|博客|数据集|工具|教程"
)

# What stands at a block: a paper, or why it is not one.
Found = tuple[Block, Row | str]


def select(outline: Outline, *, trusting: bool, is_named: bool) -> tuple[list[Item], list[Item]]:
    """The papers, whose blocks are marked as taken, and the items beside them that were passed over."""
    papers, passed = list[Item](), list[Item]()
    for shape in outline.shapes():
        runs = [(name, run) for name, run in outline.runs(shape) if run and not _NO_PAPERS.fullmatch(name)]
        items = [item for _, run in runs for item in run]
        is_bare = 2 * sum(item.evidence > 0 for item in papers or items) < len(papers or items)
        head, first = outline.blocks[shape[0]], papers[0].head if papers else outline.blocks[shape[0]]
        is_alike = (head.tags[-2:], head.field) == (first.tags[-2:], first.field)
        # Lists kept by hand mix shapes, but a second shape is believed only on firm evidence, or if it is much alike.
        is_first = not papers or (is_bare and is_alike)
        has_titles = is_first and (trusting or _are_titles(items, is_named and is_bare))
        is_proven = is_first and len(items) > 3 and _are_papers(items, 2)  # which vouches for its short sections
        is_formal = sum(i.is_set_apart and "authors" in i.row for i in papers or items) > max(
            2, 0.7 * len(papers or items)
        )
        for name, run in runs:
            is_other = _OTHER_THINGS.search(name) and not (run[0].head.label or unlabelled.is_list_name(name))
            is_list = has_titles and not is_other and ((trusting and is_bare) or _are_titles(run, is_bare, 2 - is_bare))
            is_list = is_list or _are_papers(run, 2 - is_first) or (is_proven and all(i.evidence > 1 for i in run))
            chosen = [
                item for item in run if _is_paper(item, is_list, is_bare) and not (is_formal and _is_remark(item))
            ]
            outline.taken.update(block for item in chosen for block in item.blocks)
            papers += chosen
            passed += [item for item in run if chosen or (is_alike and not head.heading and _may_be_title(item))]
    return papers, passed


def _are_papers(run: list[Item], evidence: int) -> bool:
    """Whether most have a title, and something to show that it is a paper's."""
    shown = [item for item in run if item.evidence >= evidence and item.head.role is Role.TITLE]
    tests = (unlabelled.is_worded_as_title, unlabelled.is_title)  # the firmer the evidence, the less is asked
    titled = sum(tests[item.evidence - 1](item.title) or item.row.keys() >= {"authors", "abstract"} for item in shown)
    return 2 * len(shown) >= len(run) and 3 * titled >= len(shown) > 0


def _is_remark(item: Item) -> bool:
    """Among titles that are set apart and signed, a plain sentence with no authors is one, whatever it links to."""
    return not (item.is_set_apart or item.row.keys() & {"authors", "abstract"} or unlabelled.is_title_case(item.title))


def _are_titles(items: list[Item], is_expected: bool, fewest: int = 2) -> bool:
    """Whether items that have nothing else to show are worded as titles, in whatever field."""
    sample = {item.title: item for item in items[:: len(items) // 200 + 1]}
    titles = [title for title, item in sample.items() if _may_be_title(item)]
    return sum(is_expected or unlabelled.is_worded_as_title(title) for title in titles) >= max(fewest, len(sample) / 2)


def _may_be_title(item: Item) -> bool:
    head = item.head
    is_sentence = head.text.endswith((".", "!", "。")) and not (head.spans or unlabelled.is_title_case(item.title))
    is_sentence = is_sentence or "pre" in head.tags or item.title.partition(" ")[0].islower()
    is_contents = any(span.link.startswith("#") for span in head.spans) or len(str(item.row.get("abstract"))) > 4000
    return unlabelled.is_title(item.title) and (item.evidence > 1 or not (is_sentence or is_contents))


def _is_paper(item: Item, is_list: bool, is_bare: bool) -> bool:
    title, is_title = item.title, item.head.role is Role.TITLE
    if not is_list:
        return item.evidence > 1 and is_title and unlabelled.is_worded_as_title(title)
    if item.evidence > 1 or "authors" in item.row or item.head.label:
        return bool(re.search(r"[^\W\d_]", title)) and item.head.role is not Role.PROSE
    is_like = ("url" in item.row or "abstract" in item.row) and unlabelled.is_title(title)
    return is_title and bool(is_bare or item.evidence or is_like or unlabelled.is_worded_as_title(title))


def left_over(outline: Outline, papers: list[Item], passed: list[Item]) -> Iterator[Found]:
    """What became no paper and yet might be one, within the papers or around them."""
    doubts = {item.head: unlabelled.is_title(item.title) for item in passed}
    if sum(bool(item.spare) for item in papers) <= max(1, len(papers) / 4):
        spare = (block for item in papers for block in item.spare[:1] if block.tags == item.head.tags)
        yield from ((block, "it may be another paper, but is not laid out like the rest") for block in spare)
    has_abstracts = any("abstract" in item.row for item in papers)
    for block in (block for block in outline.blocks if block.text and block not in outline.taken):
        is_abstract = block.field == "abstract" or (block.role is Role.PROSE and unlabelled.is_abstract(block.text))
        if doubts.get(block):
            yield block, "no authors, abstract or link to show that this is a paper"
        elif is_abstract and has_abstracts:
            is_whole = unlabelled.is_whole_abstract(block.text)
            yield block, {"abstract": block.marked()} if is_whole else "prose with no title above it"
        elif "pre" not in block.tags and any(links.is_scholarly(span.link) for span in block.spans):
            yield block, "a link to a paper, but no title"
        elif block in doubts or block.field == "title":
            yield block, "it does not read as a title"


def are_abstracts_alone(blocks: list[Block], trusting: bool) -> bool:
    prose = [block.text for block in blocks if block.role is Role.PROSE or block.field == "abstract"]
    titles = sum(block.role is Role.TITLE and bool(block.label or unlabelled.is_title(block.text)) for block in blocks)
    if 4 * max(titles, sum(block.role is Role.NAMES or block.field == "authors" for block in blocks)) >= len(prose):
        return False
    sample = prose[:: len(prose) // 200 + 1]
    is_most = sum(map(len, prose)) > 0.8 * sum(len(block.text) for block in blocks)
    is_plain = len(prose) > 3 and all(map(unlabelled.makes_claim, prose[:3]))  # which spares testing them all
    is_research = is_most and (is_plain or 2 * sum(map(unlabelled.is_abstract, sample)) > len(sample))
    return trusting or (is_research and (len(prose) > 2 or any(map(unlabelled.makes_claim, prose))))


def abstracts_in(blocks: list[Block]) -> Iterator[Found]:
    """An abstract a paragraph, or a line where no blank lines part them. The odd one may have a title above it."""
    prose = {block for block in blocks if block.role is Role.PROSE or block.field == "abstract"}
    for block in (block for block in blocks if block not in prose and not block.label):  # it may open in bold
        prose |= {block} if block.text.count(" ") > (10 if unlabelled.makes_claim(block.text) else 28) else set()
    by_paragraph = max(2, len(prose) / 2) <= len({block.elements for block in prose})
    rows, row, short = dict[Block, dict[str, str]](), None, list[Block]()
    for last, block in zip([None, *blocks], blocks, strict=False):
        is_within = last and last.elements == block.elements
        if by_paragraph and row and is_within and not block.label:
            row["abstract"] += f"\n{block.marked()}"
        elif block in prose:
            row = rows[block] = {"abstract": block.marked()}
            above = last.text if last and short[-1:] == [last] and not last.heading else ""
            if unlabelled.is_research_title(above) and (not is_within or unlabelled.is_title_case(above)):
                row["title"] = short.pop().text
            elif is_within and len(above) > 40:
                row["abstract"] = f"{short.pop().text} {row['abstract']}"
        else:
            row = None
            short.append(block)
    yield from rows.items()
    yield from ((b, "too short for an abstract") for b in short if not (b.heading or unlabelled.is_count(b.text)))
