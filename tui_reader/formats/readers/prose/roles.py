"""What each block is: by its label, or else by its wording and by what stands in its place elsewhere."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise

from tui_reader.formats.readers.fields import links, unlabelled
from tui_reader.formats.readers.fields.aliases import field_of
from tui_reader.formats.readers.fields.headers import header_field
from tui_reader.formats.readers.fields.values import abstract_of
from tui_reader.formats.readers.prose import citations
from tui_reader.formats.readers.prose.blocks import CELL, Block, Role, Span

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
    pairs = zip(blocks, found, strict=True)
    counts = Counter(label[1] for block, label in pairs if label and label[2] and not _is_in_link(label, block))
    most = max((count for label, count in counts.items() if _field(label)), default=0)
    common = {label for label, count in counts.items() if most > len(blocks) / 50 and count >= max(2, most / 3)}
    columns = {block: header_field(block.name[1:]) for block in blocks if block.name[:1] == CELL}
    titled = {block.elements[block.tags.index("table")] for block, field in columns.items() if field == "title"}
    for index, (before, block, label) in enumerate(zip([None, *blocks], blocks, found, strict=False)):
        is_further = before and before.text and before.name == block.name and before.elements[-1] in block.elements
        is_named = block in columns and not block.name[1:].isdigit() and not titled.isdisjoint(block.elements)
        if (columns.get(block) or is_named) and not (is_further and columns[block] == "title"):
            block.label, block.field = block.name[1:], columns[block]
        elif label and _is_label(label, block, label[1] in common):
            blocks[index] = block = block.cut(label.end(), len(block.text))
            block.label, block.field = label[1], (header_field if block.text[:4] == "http" else _field)(label[1])
    return blocks


def _is_in_link(label: re.Match[str], block: Block) -> bool:
    """A link that runs on past the colon is a title's, however often a table of contents repeats it."""
    return any(span.link and span.start <= label.start(1) and span.end > label.end() + 20 for span in block.spans)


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


def assign(blocks: list[Block], report: Callable[[int, int], None]) -> None:
    repeats = Counter(block.text for block in blocks)
    for done, block in enumerate(blocks, 1):
        for link in links.links_in(block.text)[:50] if "http" in block.text else ():
            block.spans.append(Span(at := block.text.find(link), at + len(link), "a", link))
        block.role = _by_wording(block, is_repeated=repeats[block.text] > max(2, len(blocks) / 30))
        report(done, len(blocks))
    _by_place(blocks)


def _by_wording(block: Block, *, is_repeated: bool) -> Role:
    text = block.text
    apart = [span for span in block.spans[:9] if unlabelled.is_title(text[span.start : span.end].rstrip(".:"))]
    is_linked = any(links.is_scholarly(span.link) for span in apart)
    if block.label:
        is_title = block.field == "title" or (block.name[:1] == CELL and is_linked and block.field != "abstract")
        return Role.TITLE if is_title and citations.parse(block).title else Role.VALUE
    is_led = bool(block.heading) or any(span.start < 9 and span.style in ("a", "b") for span in apart)
    may_cite = len(text) < 700 and re.search(unlabelled.DATE, text)
    if not is_led and unlabelled.is_running_text(text) and not (may_cite and citations.parse(block).authors):
        return Role.PROSE
    people = citations.authors_in(words := citations.without_links(block))
    names = 0 if is_linked or unlabelled.is_list_name(text) else unlabelled.count_names(people)
    named = sum(s.end - s.start + 1 for s in block.spans if s.link and unlabelled.count_names(text[s.start : s.end]))
    is_byline = names == unlabelled.name_score(words.strip("\0 .:")) or (words.startswith(f"{people} · ") and not apart)
    if (names and is_byline) or (block.spans[1:] and named > len(text) > 0):
        return Role.NAMES
    title, _, authors = citations.parse(block)
    if (authors and title) or names:
        return Role.TITLE if authors and title else Role.NAMES
    if unlabelled.is_appearance(title) or unlabelled.is_affiliation(title) or text.startswith("@"):
        return Role.OTHER
    if not is_led and unlabelled.is_prose(title + "." * text.endswith(".")):
        return Role.PROSE
    is_title = unlabelled.could_be_title(title) and bool(abstract_of(title)) and not unlabelled.is_count(title)
    return Role.TITLE if is_title and (not is_repeated or unlabelled.is_research_title(title)) else Role.OTHER


def _by_place(blocks: list[Block]) -> None:
    """Between two titles, where other papers have their authors, "Deep Fern" is an author too."""
    roles = [Role.OTHER, *(block.role for block in blocks), Role.TITLE]
    rows, places = Counter[int](), list[tuple[object, int]]()
    votes = defaultdict[object, Counter[Role]](Counter)
    for index, block in enumerate(blocks):
        places.append((shape := (block.tags[-4:], block.name), row := min(rows[block.elements[-1]], 4)))
        rows[block.elements[-1]] += 1
        for key in ((shape, row), (shape, row > 0, roles[index], roles[index + 2])):
            votes[key][block.role] += 1
    for index, (block, (place, row)) in enumerate(zip(blocks, places, strict=True)):
        polls = ((votes[place, row], 0.85), (votes[place, row > 0, roles[index], roles[index + 2]], 0.65))
        winners = (role for poll, share in polls for role, n in poll.items() if n >= max(2, share * poll.total()))
        if (role := next(winners, block.role)) is not block.role and not block.label and _may_be(role, block):
            block.role = roles[index + 1] = role


def _may_be(role: Role, block: Block) -> bool:
    return {
        Role.NAMES: bool(citations.authors_in(citations.without_links(block)) or re.findall("[,·]", block.text)[2:]),
        Role.PROSE: unlabelled.length_in_words(block.text) >= 12 and not unlabelled.is_title_case(block.text),
        Role.TITLE: len(block.text) < 300 and bool(re.search(r"[^\W\d]", citations.parse(block).title)),
        Role.OTHER: block.role is Role.NAMES and unlabelled.count_names(block.text) < 2,
    }.get(role, False)
