"""Our own HTML export, whose layout is known and so need not be worked out."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from tui_reader.formats.readers.own import exports, markdown


def papers_in(tree: LexborHTMLParser) -> list[dict[str, object]]:
    is_ours = tree.css_first('meta[name="generator"][content="paper-tui"]')
    return [_row(article) for article in tree.css("article")] if is_ours else []


def _row(article: LexborNode) -> dict[str, object]:
    def text(selector: str) -> str:
        return node.text() if (node := article.css_first(selector)) else ""

    is_derived, facts = bool(text(".derived")), article.css_first(".facts")
    anchors = facts.css("a") if facts else []
    links = [(anchor.text(), anchor.attributes.get("href") or "") for anchor in anchors]
    for anchor in anchors:
        anchor.decompose()
    return markdown.facts(text(".facts"), links) | {
        "id": article.attributes.get("data-paper") or article.id,
        "title": text("h1, h2, h3, h4, h5, h6"),
        "authors": text(".authors"),
        "abstract": text(".abstract") or text(".sentence") * is_derived,
        exports.SIGN: is_derived,
    }
