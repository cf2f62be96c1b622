"""Which items are papers. Siblings are judged together, and each becomes a paper or is reported."""

import re
from collections.abc import Iterator

from tui_reader.formats.readers.fields import links, unlabelled
from tui_reader.formats.readers.fields.rows import Row
from tui_reader.formats.readers.prose.blocks import Block, Role
from tui_reader.formats.readers.prose.items import Item
from tui_reader.formats.readers.prose.outline import Outline

_NO_PAPERS = re.compile(
    r"(?i)\W*(?:(?:table of )?contents|(?:latest |what's )?news?|updates?|change ?log|目录|更新)\W*"
)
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
        runs = [(name, list(filter(_is_no_section, run))) for name, run in outline.runs(shape)]
        runs = [(name, run) for name, run in runs if run and not _NO_PAPERS.fullmatch(name)]
        items = [item for _, run in runs for item in run]
        is_bare = _are_bare(papers or items)
        # Lists kept by hand mix shapes, but a second shape is believed only on firm evidence, or if it is much alike.
        is_first = not papers or (is_bare and _are_alike(outline.blocks[shape[0]], papers[0].head))
        has_titles = is_first and (trusting or _are_titles(items, is_named and is_bare))
        for name, run in runs:
            is_other = _OTHER_THINGS.search(name) and not (run[0].head.label or unlabelled.is_list_name(name))
            is_list = has_titles and not is_other and ((trusting and is_bare) or _are_titles(run, is_bare, 2 - is_bare))
            is_list = is_list or _are_papers(run, 2 - is_first)
            chosen = [item for item in run if _is_paper(item, is_list, is_bare)]
            outline.taken.update(block for item in chosen for block in item.blocks)
            papers += chosen
            is_beside = not run[0].head.heading and (is_first or _are_alike(run[0].head, papers[0].head))
            passed += [item for item in run if chosen or (is_beside and _may_be_title(item))]
    return papers, passed


def _are_alike(block: Block, other: Block) -> bool:
    return (block.tags[-2:], block.field) == (other.tags[-2:], other.field)


def _is_no_section(item: Item) -> bool:
    is_usual = unlabelled.is_section(item.title) or (unlabelled.is_list_name(item.title) and item.evidence < 2)
    return not (item.head.heading and is_usual)


def _are_bare(items: list[Item]) -> bool:
    return 2 * sum(item.evidence > 0 for item in items) < len(items)


def _are_papers(run: list[Item], evidence: int) -> bool:
    """Whether most have a title, and something to show that it is a paper's."""
    shown = [item for item in run if item.evidence >= evidence and item.head.role is Role.TITLE]
    tests = (unlabelled.is_worded_as_title, unlabelled.is_title)
    titled = sum(tests[item.evidence - 1](item.title) or item.row.keys() >= {"authors", "abstract"} for item in shown)
    return 2 * len(shown) >= len(run) and 3 * titled >= len(shown) > 0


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
