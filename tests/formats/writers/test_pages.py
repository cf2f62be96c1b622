"""Markdown and HTML: outside text stays text."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tui_reader.formats.writers import write
from tui_reader.formats.writers.layout import Item, Section
from tui_reader.paper import NOTE, ON, Mark

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [
    *"\\`*_[]()<>$~|#+-=&!:. \na1",
    "<b>",
    "&amp;",
    "1.",
    "2)",
    "---",
    "[a](b)",
    "https://example.org/a_b",
    "\n\n",
]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(str.strip)


def words_shown(page):
    return html.unescape(re.sub("<[^>]*>", "", page)).split()


@given(texts)
def test_rendered_markdown_shows_the_very_text(paper, text):
    line = " ".join(text.split())
    noted = paper(derived=line, authors=(line,), marks=(Mark(NOTE, f"x\n{text}"),))
    page = RENDERER.render(write([noted], "markdown", title=line).decode())
    expected = f"{line} {line} Title derived from the abstract {line} Note: x {line}"
    assert words_shown(page) == expected.split()
    assert set(re.findall(r"<(\w+)", page)) <= {"h1", "h2", "p", "br", "em", "strong", "blockquote", "a"}


def test_markdown_leaves_harmless_signs_alone(paper):
    page = write([paper(derived="top_k in C#, R&D (v2.0) > 3-5%")], "markdown", title="").decode()
    assert "\n## top_k in C#, R&D (v2.0) > 3-5%\n" in page


def test_markdown_link_survives_brackets_and_spaces(paper):
    page = RENDERER.render(write([paper(title="T", url="https://example.org/a) b>")], "markdown", title="").decode())
    assert '<a href="https://example.org/a)%20b%3E">Paper</a>' in page


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_only_web_addresses_become_links(paper, format):
    assert b"javascript" not in write([paper(title="T", url="javascript:alert(1)")], format, title="")


def test_html_escapes_every_field(paper):
    text = "<img src=x onerror=alert(1)>"
    marks = (Mark(NOTE, text), Mark(f"tag:{text}", ON))
    odd = paper(derived=text, authors=(text,), venue=text, marks=marks, url='https://example.org/"><img')
    page = write([odd], "html", title=text).decode()
    assert "<img" not in page
    assert page.count(html.escape(text)) == 7


def test_html_nests_overlapping_styles(paper):
    page = write([paper(title="T", abstract=r"\textbf{a \emph{b}} 1 < 2")], "html", title="").decode()
    abstract = re.search('<p class="abstract">(.*)</p>', page)[1].replace("<em><strong>b</strong></em>", "BOTH")
    assert abstract.replace("<strong><em>b</em></strong>", "BOTH") == "<strong>a </strong>BOTH 1 &lt; 2"


def test_long_page_has_contents_and_loads_nothing(paper):
    page = write([paper(id=f"{n:012}", title=f"Paper {n}") for n in range(4)], "html", title="Four").decode()
    assert (
        re.findall('href="#(.*?)"', page) == re.findall('<article id="(.*?)"', page) == [f"{n:012}" for n in range(4)]
    )
    assert not re.search(r"<script|<link|src=|url\(|@import", page)


@pytest.mark.parametrize("is_plan", [False, True])
def test_sections_and_labels_stay_text(paper, is_plan):
    text = "<img src=x> *a* #"
    item = Item(paper(title="T"), text, text, text)
    layout = {
        "sections": [Section(text, [item], text, text), Section("B", [item._replace(label="")])],
        "is_plan": is_plan,
    }
    rendered = RENDERER.render(write([item.paper], "markdown", **layout).decode())
    for page, times in ((rendered, 8), (write([item.paper], "html", **layout).decode(), 9)):
        assert "<img" not in page
        assert page.count(html.escape(text)) == times


def test_a_paper_in_two_sections_has_its_id_once_and_every_section_a_link(paper):
    twice = paper(title="T")
    page = write([twice], "html", sections=[Section(name, [Item(twice)]) for name in "ab"]).decode()
    assert re.findall(' id="(.*?)"', page) == ["section-1", twice.id, "section-2"]
    assert re.findall('href="#(.*?)"', page) == ["section-1", "section-2"]
    assert "<p>1 paper</p>" in page


@pytest.mark.parametrize(
    ("format", "sentence"),
    [
        ("markdown", "\n**Key sentence:** We propose MossNet, a network that counts moss.\n"),
        ("html", '"sentence">We propose <strong>MossNet</strong>, a network that counts moss.</p>'),
    ],
)
def test_a_brief_page_has_only_the_key_sentence(paper, format, sentence):
    abstract = "Walls are *often* green. We propose **MossNet**, a network that counts moss. Our code is online."
    page = write([paper(title="T", abstract=abstract)], format, brief=True).decode()
    assert sentence in page
    assert not re.search("Walls|online", page)
