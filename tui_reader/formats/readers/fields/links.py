"""Links, and the identifiers inside them."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from tui_reader.venues import BY_NAME

_WEB = re.compile(r"https?://[^\s<>\"]+", re.I)
_DOI = re.compile(r"(?:^|doi\.org/|doi:\s*|/doi/(?:abs/|full/|pdf/)?)(10\.\d{4,9}/[^\s\"?#]+)", re.I)
_ARXIV_ID = r"(\d\d[01]\d\.\d{4,5}|[a-z]+(?:-[a-z]+)?(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?(?!\d)"
_ARXIV = re.compile(r"(?i:arxiv(?:\.org/(?:abs/|pdf/|html/)|\.org:|[:.] ?)|\babs/|huggingface\.co/papers/)" + _ARXIV_ID)
_BARE_ARXIV = re.compile(_ARXIV_ID)
_FORUM = re.compile(r"openreview\.net/(?:forum|pdf)\?(?:[^\s]*&)?id=([^&#\s]+)")
_FORUM_ID = re.compile(r"(?!\d{4}-[A-Za-z]+-)[\w-]{6,16}", re.A)  # placeholders read 2025-Oral--4871-1a2b3c4d
_WITH_SITE = "|".join(name for name, venue in BY_NAME.items() if venue.site)
_SCHOLARLY = re.compile(
    rf"""arxiv\.org/(?:abs|pdf|html)|openreview\.net/(?:forum|pdf)|doi\.org/|/doi/|aclanthology\.|aclweb\.org|mlr\.press
    |thecvf\.com|ecva\.net|(?:{_WITH_SITE})\.cc/.*(?:paper|poster|oral|spotlight)\w*/|ieeexplore|dl\.acm\.org
    |springer\.com|sciencedirect|nature\.com|science\.org|(?:bio|med|chem)rxiv|semanticscholar\.org/|pubmed|jmlr\.org
    |aaai\.org|ijcai\.org|usenix\.org|ssrn\.com|iacr\.org|huggingface\.co/papers|\.pdf\b""",
    re.I | re.X,
)
_CONFERENCE_SITE = re.compile(rf"https?://(?:www\.|virtual\.)?({_WITH_SITE})\.[\w.]+/+virtual/(\d{{4}})/", re.I)


def web_link(text: str) -> str:
    """The http(s) link that the text starts with, or nothing."""
    found = _WEB.match(f"https://{text}" if text.startswith(("www.", "arxiv.org/", "doi.org/")) else text)
    if not found or ((forum := _FORUM.search(found[0])) and not _FORUM_ID.fullmatch(forum[1]) and len(forum[1]) > 12):
        return ""
    return found[0].rstrip(";,")


def links_in(text: str) -> list[str]:
    return [link.rstrip(".,;)]") for link in _WEB.findall(text)]


def is_scholarly(link: str) -> bool:
    return bool(_SCHOLARLY.search(link))


def is_pdf(link: str) -> bool:
    return bool(re.search(r"(?i)\.pdf(?:$|[?#])|/pdf[/?]", link))


def link_fields(found: list[str]) -> dict[str, object]:
    """A row's fields for links that came without names: those to the paper itself go first."""
    pdfs = list(filter(is_pdf, found))
    pages = [link for link in found if is_scholarly(link) and link not in pdfs] or ([] if pdfs else found[:1])
    return {
        key: link
        for key, link in zip(("url", "link", "links", "pdf"), [*(pages + [""] * 3)[:3], *pdfs], strict=False)
        if link
    }


def doi_in(texts: Iterable[str]) -> str:
    found = next(filter(None, (_DOI.search(unquote(text)) for text in texts)), None)
    return "".join(filter(str.isprintable, found[1])).rstrip(".,;").lower() if found else ""


def arxiv_in(texts: Iterable[str]) -> str:
    found = next(filter(None, (_BARE_ARXIV.fullmatch(text) or _ARXIV.search(text) for text in texts)), None)
    return found[1] if found else ""


def forum_in(ids: Iterable[str], links: Iterable[str]) -> str:
    """The first real OpenReview forum id among bare ids and links."""
    linked = (found[1] for found in map(_FORUM.search, links) if found)
    return next((forum for forum in (*ids, *linked) if _FORUM_ID.fullmatch(forum)), "")


def conference_in(links: Iterable[str]) -> tuple[str, int | None]:
    """The conference and the year that a link to a conference's own site gives away."""
    found = next(filter(None, map(_CONFERENCE_SITE.match, links)), None)
    if not found:
        return "", None
    return BY_NAME[found[1].lower()].title, int(found[2])


def site_of(text: str) -> str:
    """The conference site that an address or a file name such as iclr-2025-orals-posters.json belongs to."""
    names = re.findall(rf"(?<![a-z])({_WITH_SITE})(?![a-z])", text.lower())
    return f"https://{BY_NAME[names[-1]].site}" if names else ""
