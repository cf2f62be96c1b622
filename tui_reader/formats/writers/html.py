"""One web page, with no scripts and nothing loaded from elsewhere."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files
from itertools import pairwise

from tui_reader.formats.writers.layout import Layout
from tui_reader.formats.writers.publication import DERIVED, address, appearance, links
from tui_reader.formats.writers.schedule import describe
from tui_reader.paper import Paper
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
<body>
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
    items, articles = [], []
    for paper in papers:
        items.append(f'<li><a href="#{paper.id}">{escape(paper.title)}</a></li>\n')
        articles.append(_article(paper))
    contents = f"<details>\n<summary>Contents</summary>\n<ol>\n{''.join(items)}</ol>\n</details>\n"
    yield _PAGE.format(
        title=escape(layout.title),
        style=files(__package__).joinpath("page.css").read_text(encoding="utf-8"),
        count=count(len(articles), "paper"),
        contents=contents if len(articles) >= _FEWEST_FOR_CONTENTS else "",
        articles="".join(articles),
    )


def _article(paper: Paper) -> str:
    record = paper.record
    anchors = [_anchor(url, label) for label, url in links(record).items()]
    paragraphs = [
        ("derived", DERIVED if paper.title_derived else ""),
        ("authors", escape(", ".join(record.authors))),
        ("facts", " · ".join(filter(None, [escape(appearance(record)), *anchors]))),
        *(("facts", escape(describe(slot))) for slot in record.slots),
        ("tags", " ".join(f"<span>{escape(tag)}</span>" for tag in paper.tags)),
        ("note", escape(paper.note)),
        ("abstract", _styled(record.abstract)),
    ]
    body = "".join(f'<p class="{name}">{content}</p>\n' for name, content in paragraphs if content)
    return f'<article id="{paper.id}">\n<h2>{escape(paper.title)}</h2>\n{body}</article>\n'


def _styled(source: str) -> str:
    """Spans may overlap and elements may not, so each stretch between two edges is wrapped by itself."""
    text, spans = typeset(source)
    edges = sorted({0, len(text), *(edge for span in spans for edge in (span.start, span.end))})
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
