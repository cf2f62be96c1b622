"""Markdown, to paste into a wiki."""

import re
from collections.abc import Iterable, Iterator

from tui_reader.formats.writers.layout import Item, Layout, Section
from tui_reader.formats.writers.publication import DERIVED, address, appearance, links
from tui_reader.formats.writers.schedule import describe, slot_order
from tui_reader.paper import Paper
from tui_reader.text.controls import one_line
from tui_reader.text.key_sentence import key_sentence

# Only what a renderer would act on is escaped, so that the file also reads well as it is.
_INLINE = re.compile(
    r"""(?=[h\\`*\[\]<$~|(&_]) (?:  # looking for the first character alone is several times faster
        (?P<url> https?://[!#-;=?-Z^_a-z~]* [A-Za-z0-9/] )
      | [\\`*\[\]<$~|] | (?<=\])\( | &(?=\#?\w+;)
      | (?<![^\W_])_ | _(?![^\W_])  # between letters an underscore means nothing
    )""",
    re.X,
)
_BLOCK_START = re.compile(r"^(?=[#>+=-])|^\d+(?=[.)](?: |$))")
_LINE_BREAK = "  \n"


def write(papers: Iterable[Paper], layout: Layout) -> Iterable[str]:
    yield f"# {_heading(layout.title)}\n"
    run = (_paper(Item(paper), 2, layout) for paper in papers)
    blocks = _sections(layout.sections, 2, layout) if layout.sections else run
    yield from (f"\n{block}\n" for block in blocks)


def _sections(sections: Iterable[Section], level: int, layout: Layout) -> Iterator[str]:
    for section in sections:
        yield f"{'#' * level} {_heading(section.heading)}\n<!-- paper-tui section -->"
        if lines := list(filter(None, (_line(section.description), _labelled("Clashes with", section.clash)))):
            yield _LINE_BREAK.join(lines)
        yield from (_paper(item, level + 1, layout) for item in section.items)
        yield from _sections(section.sections, level + 1, layout)


def _paper(item: Item, level: int, layout: Layout) -> str:
    paper, record = item.paper, item.paper.record
    anchors = [f"[{label}]({_destination(url)})" for label, url in links(record).items()]
    facts = [
        f"*{DERIVED}*" if paper.title_derived else "",
        _line(", ".join(record.authors)),
        " · ".join(filter(None, [_line(appearance(record)), *anchors])),
        *(_line(describe(slot, layout.timezone)) for slot in sorted(record.slots, key=slot_order)),
        _labelled("Where:", item.room),
        _labelled("Clashes with", item.clash),
        _labelled("Tags:", ", ".join(paper.tags)),
    ]
    label = f"**{_inline(item.label)}** " if item.label else ""
    blocks = [
        f"{'#' * level} {label}{_heading(paper.title)}\n"
        f"<!-- paper-tui:{paper.id}{' derived' if paper.title_derived else ''} -->",
        _LINE_BREAK.join(filter(None, facts)),
        _quoted(f"**Note:** {_paragraphs(paper.note)}") if paper.note else "",
        _labelled("Key sentence:", paper.text[slice(*key_sentence(paper.text))])
        if layout.brief
        else _paragraphs(paper.text),
    ]
    return "\n\n".join(filter(None, blocks))


def _labelled(label: str, text: str) -> str:
    return f"**{label}** {_line(text)}" if text else ""


def _heading(text: str) -> str:
    return re.sub(r"(?<!\S)(?=#+$)", r"\\", _inline(text))  # closing hashes would be dropped


def _paragraphs(text: str) -> str:
    paragraphs = re.split(r"\n\s*\n", text.strip())
    return "\n\n".join(_LINE_BREAK.join(map(_line, paragraph.split("\n"))) for paragraph in paragraphs)


def _quoted(markdown: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n"))


def _line(text: str) -> str:
    text = _inline(text)
    return f"{start[0]}\\{text[start.end() :]}" if (start := _BLOCK_START.match(text)) else text


def _inline(text: str) -> str:
    return _INLINE.sub(lambda found: f"<{found[0]}>" if found["url"] else f"\\{found[0]}", one_line(text))


def _destination(url: str) -> str:
    return re.sub(r"[()]|&(?=#?\w+;)", r"\\\g<0>", address(url))
