"""Finds the items of a list. Blocks that share a shape are tried as its titles, and the best shape is read first."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile
from operator import eq

from tui_reader.formats.readers.fields import links, unlabelled
from tui_reader.formats.readers.prose import citations
from tui_reader.formats.readers.prose.blocks import CELL, Block, Role
from tui_reader.formats.readers.prose.items import Item, item_of

_SAMPLE = 30  # items, to judge a shape by
_MAX_SHAPES = 100  # a page has a few dozen, and each costs a pass over its blocks


class Outline:
    def __init__(self, blocks: list[Block]) -> None:
        self.blocks, self.taken = blocks, set[Block]()
        # How many elements each block shares with the one before.
        self._shared = [0, *(sum(takewhile(bool, map(eq, a.elements, b.elements))) for a, b in pairwise(blocks)), 0]

    def shapes(self) -> list[tuple[int, ...]]:
        """The sets of blocks that could be the titles, the likeliest first."""
        shapes, seen = defaultdict[object, list[int]](list), Counter[int]()
        for index, block in enumerate(self.blocks):
            child, row = (seen[element] for element in block.elements[-2:])
            seen.update(block.elements[-2:] if block.text else ())
            opening = next((span.style for span in block.spans if span.start < 4), "")
            keys = [block.label] if block.label else [None, row, (row, block.name), (row, "", opening), (child,)]
            keys = keys[: 1 if row > 4 else 4 if child > 4 else 5]
            is_placed = block.text and (block.tags[-1][:2] in ("li", "td", "dt") or block.tags[-2] == "li")
            for key in keys if block.role is Role.TITLE else keys[1:4] if is_placed or block.heading else ():
                shapes[block.tags[-4:], block.name[:1] == CELL and block.name, key].append(index)
        titles = {tuple(each): sum(self.blocks[n].role is Role.TITLE for n in each) for each in shapes.values()}
        likely = sorted((each for each in titles if 2 * titles[each] >= len(each)), key=len, reverse=True)
        return sorted(likely[:_MAX_SHAPES], key=lambda heads: (-self._score(list(heads)), heads[0]))

    def _score(self, heads: list[int]) -> float:
        # The sample is scattered by place, so that shapes which hardly differ are judged by the same items.
        sample = sorted(self._extents(heads), key=lambda extent: extent[0] * 0.618034 % 1)[:_SAMPLE]
        style = citations.style_of([self.blocks[head] for head, _, _ in sample])
        items = [item_of(self.blocks[n], self.blocks[start : min(end, n + 60)], style) for n, start, end in sample]
        alike = max(Counter(item.evidence for item in items).values()) / len(items)  # few, if it cuts papers in two
        return sum({item.title: _weight(item) for item in items}.values()) * alike * (len(heads) - 0.7) / len(items)

    def runs(self, shape: tuple[int, ...]) -> Iterator[tuple[str, list[Item]]]:
        """The items at these titles and at their siblings, in runs of one list or section, each with its heading."""
        if not (heads := [head for head in shape if self.blocks[head] not in self.taken]):
            return
        style, levels = citations.style_of([self.blocks[head] for head in heads]), self._levels(heads)
        run, section, done = list[Item](), "", 0
        for head, start, end in self._extents(self._with_siblings(heads, levels)):
            headings = [block.text for block in self.blocks[done:start] if block.heading]
            if run and (headings or min(self._shared[done : start + 1]) < len(self.blocks[head].tags) - levels):
                yield section, run
                run = []
            section, done = headings[-1] if headings else section, end
            item = item_of(self.blocks[head], self.blocks[start:end], style)
            is_usual = unlabelled.is_section(item.title) or (unlabelled.is_list_name(item.title) and item.evidence < 2)
            run += [] if item.head.heading and is_usual else [item]
        yield section, run

    def _levels(self, heads: list[int]) -> int:
        """How many elements lie between a title and the one that holds all the items."""
        found = sorted(len(self.blocks[b].tags) - min(self._shared[a + 1 : b + 1]) for a, b in pairwise(heads))
        around = enumerate(self.blocks[heads[0]].tags[:-5:-1], 1)
        return found[len(found) // 4] if found else next((n for n, tag in around if tag in ("li", "tr", "details")), 1)

    def _with_siblings(self, heads: list[int], levels: int) -> list[int]:
        """Where nearly all the children of an element have a title of this shape, the others are items too."""
        depth = len(self.blocks[heads[0]].tags) - levels
        parents = {(self.blocks[n].elements[:depth], self.blocks[n].tags[depth : depth + 1]) for n in heads}
        children = defaultdict[int, list[int]](list)
        for index, block in enumerate(self.blocks):
            if levels and block.tags[depth:] and (block.elements[:depth], block.tags[depth : depth + 1]) in parents:
                children[block.elements[depth]] += [index] * (bool(block.text) and block not in self.taken)
        others = list(filter(set(heads).isdisjoint, filter(None, children.values())))
        firsts = [min(each, key=lambda n: self.blocks[n].role is not Role.TITLE) for each in others]
        kept = [n for n in firsts if self.blocks[n].tags[depth] != "p" and not self.blocks[n].label]
        return sorted([*heads, *kept]) if 2 * len(others) <= len(heads) else heads

    def _extents(self, heads: list[int]) -> list[tuple[int, int, int]]:
        """Each title, and where its item starts and ends."""
        levels, starts, count = self._levels(heads), [], len(self.blocks)
        for last, start in pairwise([-1, *heads]):
            depth = max(len(self.blocks[start].tags) - levels, min(self._shared[last + 1 : start + 1]))
            while start > last + 1 and self._shared[start] > depth and self._lead(start - 1):
                start -= 1
            starts.append(start)
        # What stands before each title and does not follow the last one leads its item, as an id or the authors may.
        following = set(map(self._lead, range(heads[-1], self._end(heads[-1], count, levels))))
        while len(heads) > 1 and starts[0] and (lead := self._lead(starts[0] - 1)) and lead not in following:
            moves = [n - 1 > last and self._lead(n - 1) == lead for last, n in zip([-1, *heads], starts, strict=False)]
            if sum(moves) < 0.7 * len(moves):
                break
            starts = [start - move for start, move in zip(starts, moves, strict=True)]
        limits = zip(heads, starts, [*starts[1:], count], strict=True)
        extents = [(head, start, self._end(head, limit, levels)) for head, start, limit in limits]
        strays = [self._stray(head, end, levels) for head, _, end in extents]
        if len(heads) < 4 or sum(map(bool, strays)) > 0.4 * len(heads):
            return extents
        return [(head, start, stray or end) for (head, start, end), stray in zip(extents, strays, strict=True)]

    def _stray(self, head: int, end: int, levels: int) -> int:
        """Where a title follows the item's own element, or 0. Unless that is usual, it is no part of the item."""
        depth = len(self.blocks[head].tags) - levels
        after = next((n for n in range(head + 1, end) if self._shared[n] <= depth), end)
        return after if head + 1 < after < end and self.blocks[after].role is Role.TITLE else 0

    def _lead(self, index: int) -> object:
        """What kind of block this is, if it could stand before its item's title."""
        block = self.blocks[index]
        is_apart = block in self.taken or block.role is Role.PROSE or (block.heading and block.role is Role.TITLE)
        return None if is_apart else (block.tags[-2:], block.label, block.role)

    def _end(self, index: int, limit: int, levels: int) -> int:
        head, is_inside = self.blocks[index], True
        for end in range(index + 1, limit):
            last, block, beyond = *self.blocks[end - 1 : end + 1], self._shared[end] + levels - len(head.tags)
            is_inside = is_inside and beyond > 0
            is_section = block.heading and not (is_inside or block.label) and unlabelled.count_names(block.text) < 2
            is_peer = _is_paper(block) and block.text[:30] not in head.text and (_is_paper(head) or len(head.text) < 40)
            is_loose = not (is_inside or head.heading or head.label) and last.role is block.role is Role.PROSE
            is_untitled = is_loose and all(map(unlabelled.is_whole_abstract, (last.text, block.text)))
            is_higher = is_section and block.heading <= (head.heading or "h6")
            if beyond < 0 or block in self.taken or is_higher or is_peer or is_untitled:
                return end
        return limit


def _is_paper(block: Block) -> bool:
    """Whether it is a bullet or a cell with a title and a link of its own."""
    is_listed = block.role is Role.TITLE and not {"li", "td"}.isdisjoint(block.tags[-2:])
    is_linked = is_listed and any(links.is_scholarly(span.link) for span in block.spans)
    return is_linked and unlabelled.length_in_words(citations.parse(block).title) > 3


def _weight(item: Item) -> float:
    """How much an item speaks for its shape: by its evidence, and by how plainly its title is one."""
    head, words = item.head, unlabelled.length_in_words(item.title)
    is_section = sum(block.role is Role.NAMES or _is_paper(block) for block in item.spare) > 1
    is_apart = head.heading or any(span.start < 4 and span.style in ("a", "b") for span in head.spans)
    marking = 3 if head.label else 2 if "title" in head.name.lower() or _is_paper(head) else 1.3 if is_apart else 1
    is_second = any(block.role is Role.TITLE for block in item.blocks[: item.blocks.index(head)])
    wording = -0.5 if head.role is not Role.TITLE else 1 if words > 4 else 0.6 if words > 2 else 0.3
    return (0.15, 1, 2)[0 if is_section else item.evidence] * marking * wording * (0.8 if is_second else 1)
