"""Text that holds abstracts and no titles."""

from collections.abc import Iterator

from tui_reader.formats.readers.fields import unlabelled
from tui_reader.formats.readers.prose.blocks import Block, Role
from tui_reader.formats.readers.prose.selection import Found


def stand_alone(blocks: list[Block], trusting: bool) -> bool:
    prose = [block.text for block in blocks if block.role is Role.PROSE or block.field == "abstract"]
    titles = sum(block.role is Role.TITLE and bool(block.label or unlabelled.is_title(block.text)) for block in blocks)
    if 4 * max(titles, sum(block.role is Role.NAMES or block.field == "authors" for block in blocks)) >= len(prose):
        return False
    sample = prose[:: len(prose) // 200 + 1]
    is_most = sum(map(len, prose)) > 0.8 * sum(len(block.text) for block in blocks)
    is_plain = len(prose) > 3 and all(map(unlabelled.makes_claim, prose[:3]))
    is_research = is_most and (is_plain or 2 * sum(map(unlabelled.is_abstract, sample)) > len(sample))
    return trusting or (is_research and (len(prose) > 2 or any(map(unlabelled.makes_claim, prose))))


def read(blocks: list[Block]) -> Iterator[Found]:
    """An abstract a paragraph, or a line where no blank lines part them. The odd one may have a title above it."""
    prose = {block for block in blocks if block.role is Role.PROSE or block.field == "abstract" or _is_long(block)}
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


def _is_long(block: Block) -> bool:
    """Among abstracts, so is one that opens in bold or breaks off."""
    words = 0 if block.label else unlabelled.length_in_words(block.text)
    return words >= 30 or (words >= 12 and unlabelled.makes_claim(block.text))
