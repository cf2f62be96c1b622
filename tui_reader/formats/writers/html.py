"""One web page, with no scripts and nothing loaded from elsewhere."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise

from tui_reader.formats.writers.layout import Item, Layout, Section
from tui_reader.formats.writers.publication import DERIVED, address, appearance, links
from tui_reader.formats.writers.schedule import describe, slot_order
from tui_reader.paper import Paper
from tui_reader.text.key_sentence import key_sentence
from tui_reader.text.typeset import Span, typeset
from tui_reader.text.wording import count

_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="generator" content="paper-tui">
<title>{title}</title>
<style>
{style}</style>
</head>
<body{kind}>
<header>
<h1>{title}</h1>
<p>{count}</p>
</header>
{contents}<main>
{articles}</main>
</body>
</html>
"""
_ELEMENTS = {"bold": "strong", "italic": "em", "code": "code", "math": "var", "underline": "u"}
_FEWEST_FOR_CONTENTS = 4


def write(papers: Iterable[Paper], layout: Layout) -> Iterable[str]:
    papers = list(papers)
    articles = _Articles(layout)
    if layout.sections:
        main = "".join(_section(each, 2, f"section-{n}", articles) for n, each in enumerate(layout.sections, 1))
    else:
        main = "".join(articles.make(Item(paper), 2) for paper in papers)
    yield _PAGE.format(
        title=escape(layout.title),
        style=files(__package__).joinpath("page.css").read_text(encoding="utf-8"),
        kind=' class="plan"' if layout.is_plan else "",
        count=count(len(papers), "paper"),
        contents=_navigation(layout) if layout.sections else _contents(papers),
        articles=main,
    )


def _contents(papers: Sequence[Paper]) -> str:
    if len(papers) < _FEWEST_FOR_CONTENTS:
        return ""
    items = "".join(f'<li><a href="#{paper.id}">{escape(paper.title)}</a></li>\n' for paper in papers)
    return f'<details class="contents">\n<summary>Contents</summary>\n<ol>\n{items}</ol>\n</details>\n'


def _navigation(layout: Layout) -> str:
    anchors = [
        f'<a href="#section-{n}">{escape(section.short_heading or section.heading)}'
        + ("</a>\n" if layout.is_plan else f" <small>{len(section.items):,}</small></a>\n")
        for n, section in enumerate(layout.sections, 1)
    ]
    return f"<nav>\n{''.join(anchors)}</nav>\n" if len(anchors) > 1 else ""


def _section(section: Section, level: int, anchor: str, articles: "_Articles") -> str:
    heading = (
        f"<h{level}>{escape(section.heading)}</h{level}>\n{_paragraph('description', escape(section.description))}"
    )
    body = [
        *(articles.make(item, level + 1) for item in section.items),
        *(_section(inner, level + 1, f"{anchor}-{n}", articles) for n, inner in enumerate(section.sections, 1)),
    ]
    return f'<section id="{anchor}">\n<header>\n{heading}</header>\n{_clash(section.clash)}{"".join(body)}</section>\n'


class _Articles:
    """Remembers the papers that it has set, because only one element may have a paper's id."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._seen: set[str] = set()

    def make(self, item: Item, level: int) -> str:
        paper = item.paper
        anchor = "" if paper.id in self._seen else f' id="{paper.id}"'
        self._seen.add(paper.id)
        heading = f"{_paragraph('place', escape(item.label))}<h{level}>{escape(paper.title)}</h{level}>\n"
        return f'<article{anchor} data-paper="{paper.id}">\n{heading}{_body(item, self._layout)}</article>\n'


def _body(item: Item, layout: Layout) -> str:
    paper, record = item.paper, item.paper.record
    anchors = [_anchor(url, label) for label, url in links(record).items()]
    derived = _paragraph("derived", DERIVED if paper.title_derived else "")
    source = _paragraph("authors", escape(", ".join(record.authors)))
    source += _paragraph("facts", " · ".join(filter(None, [escape(appearance(record)), *anchors])))
    where = [item.room, *(describe(slot, layout.timezone) for slot in sorted(record.slots, key=slot_order))]
    slots = "".join(_paragraph("slot", escape(line)) for line in where) + _clash(item.clash)
    marks = _paragraph("tags", " ".join(f"<span>{escape(tag)}</span>" for tag in paper.tags))
    marks += _paragraph("note", escape(paper.note))
    text = _paragraph("sentence" if layout.brief else "abstract", _styled(record.abstract, brief=layout.brief))
    if not layout.is_plan:
        return derived + source + slots + marks + text
    # In the hall one looks for the next board, so the rest waits behind a tap.
    shown, folded = (text, source) if layout.brief else ("", source + text)
    summary = "Abstract and links" if text and not layout.brief else "Details"
    return (
        derived + slots + marks + shown + (folded and f"<details>\n<summary>{summary}</summary>\n{folded}</details>\n")
    )


def _paragraph(name: str, content: str) -> str:
    return f'<p class="{name}">{content}</p>\n' if content else ""


def _clash(others: str) -> str:
    return _paragraph("clash", others and f"<strong>Clashes with</strong> {escape(others)}")


def _styled(source: str, *, brief: bool) -> str:
    """Spans may overlap and elements may not, so each stretch between two edges is wrapped by itself."""
    text, spans = typeset(source)
    first, last = key_sentence(text) if brief else (0, len(text))
    edges = sorted({first, last, *(edge for span in spans for edge in (span.start, span.end) if first < edge < last)})
    return "".join(
        _wrapped(escape(text[start:end]), [span for span in spans if span.start <= start < span.end])
        for start, end in pairwise(edges)
    )


def _wrapped(content: str, spans: list[Span]) -> str:
    for span in spans:
        if span.link:
            content = _anchor(span.link, content)
        elif element := _ELEMENTS.get(span.style):
            content = f"<{element}>{content}</{element}>"
    return content


def _anchor(url: str, content: str) -> str:
    return f'<a href="{escape(address(url))}">{content}</a>'
