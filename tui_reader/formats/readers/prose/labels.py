"""What values are called: "Authors:" before one, "Abstract" above one, or its column's header."""

import re
from collections import Counter
from itertools import pairwise

from tui_reader.formats.readers.fields import unlabelled
from tui_reader.formats.readers.fields.aliases import field_of
from tui_reader.formats.readers.fields.headers import header_field
from tui_reader.formats.readers.prose.blocks import CELL, Block

_LABEL = re.compile(
    rf"{unlabelled.DECORATION}*+[【\[]?(?!(?i:background|objectives?|aims?|purpose|methods?|results|conclusions?)\b"
    r"|目的|方法|结果|结论)([^\W\d_][\w /()'’;&.-]{0,28}?)\s{0,12}([:：](?!//)|】[:：]?|(?<=Abstract)[—.]|\Z)"
    r"\s*(?:[>|]-?$)?"  # YAML's signs that the text is below
)
_ASIDE = re.compile(r"(?i)project(?: page)?|homepage|demo|video|slides|notes?|tags|tl;?dr|(?:session )?chairs?|主页")
_CHIEF = ("title", "authors", "abstract", "keywords")


def labelled(blocks: list[Block]) -> list[Block]:
    """The blocks, with labels taken off their text. "Score:" differs from a title's "Name:" by coming often."""
    blocks = [piece for block in blocks for piece in _split(block)]
    found = [_LABEL.match(block.text) for block in blocks]
    counts = Counter(label[1] for label in found if label and label[2])
    most = max((count for label, count in counts.items() if _field(label)), default=0)
    common = {label for label, count in counts.items() if most > len(blocks) / 50 and count >= max(2, most / 3)}
    titled = {b.elements[b.tags.index("table")] for b in blocks if "table" in b.tags and _column(b) == "title"}
    for index, (before, block, label) in enumerate(zip([None, *blocks], blocks, found, strict=False)):
        is_further = before and before.text and before.name == block.name and before.elements[-1] in block.elements
        is_named = block.name[:1] == CELL and not block.name[1:].isdigit() and not titled.isdisjoint(block.elements)
        if (_column(block) or is_named) and not (is_further and _column(block) == "title"):
            block.label, block.field = block.name[1:], _column(block)
        elif label and _is_label(label, block, label[1] in common):
            blocks[index] = block = block.cut(label.end(), len(block.text))
            block.label, block.field = label[1], _field(label[1])
    return blocks


def _column(block: Block) -> str:
    return header_field(block.name[1:]) if block.name[:1] == CELL else ""


def _field(label: str) -> str:
    return field_of(label) if len(label) > 2 or not label.isascii() or label == "ID" else ""


def _split(block: Block) -> list[Block]:
    """A line may hold several values, each after a label in bold."""
    bold = (span for span in block.spans if span.style == "b" and ":" in block.text[span.end - 1 : span.end + 1])
    starts = [span.start for span in bold if _LABEL.match(block.text, span.start)]
    is_several = len(starts) > 1 and starts[0] < 4
    return [block.cut(*ends) for ends in pairwise([*starts, len(block.text)])] if is_several else [block]


def _is_label(label: re.Match[str], block: Block, is_common: bool) -> bool:
    name, value, field = label[1], block.text[label.end() :], _field(label[1])
    if not label[2]:  # a word alone may as well be a link or a heading
        return field in _CHIEF and name.lower()[:5] != "paper" and not any(span.link for span in block.spans)
    if is_common or (value.startswith("http") and len(name) < 15):
        return True
    # A paper may be called DEMO or ROOM, and then its title follows the colon.
    is_work = field not in _CHIEF and name.isupper() and unlabelled.is_title(value) and unlabelled.is_title_case(value)
    return bool(field or _ASIDE.fullmatch(name)) and not (is_work or (name.islower() and block.is_soft))


def attached(blocks: list[Block]) -> list[Block]:
    """The blocks, with each label that stands alone moved to the value after it."""
    for block, after in pairwise(blocks):
        is_value = not (after.label or after.heading) and (block.field != "abstract" or len(after.text) > 100)
        if is_value and not (block.text or block.spans) and block.field in (*_CHIEF, "venue", "url"):
            after.label, after.field = block.label, block.field
    return [block for block in blocks if block.text or block.spans]
