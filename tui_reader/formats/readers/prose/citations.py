"""A paper named on one line, as in a bullet, a heading or a list of references."""

import re

from tui_reader.formats.readers.fields import unlabelled
from tui_reader.formats.readers.prose import inline

_NUMBER = re.compile(
    r"(?i)^(?:\[\d{1,6}\]|\*\*\[?\d{1,6}[\].]\*\*|\(\d{1,5}\)|\d{1,6}\\?[.)、](?=\s|[^\x00-\x7f])"
    r"|#\d+[.:]?|(?:paper|no\.) ?#?\d+ ?[.:]|\[[ x]\])\s*"
)
_TAG = re.compile(r"[*_`]{0,2}\\?[\[(【`]([^\[\]()【】`]{2,40}?)\\?[\])】`](?!\()[*_`]{0,2}")
_DATE = re.compile(r"(?:19|20)\d\d(?:[-./]\d\d?){0,2}|\d{4}\.\d{4,5}(?:v\d)?")
_NOTE = re.compile(rf"(?i)(?:arxiv,? ?)?(?:{_DATE.pattern})|(?:oral|spotlight|poster|talk|pdf)(?: \\?#?\d+)?")
_LINK_WORD = re.compile(
    r"(?i)\W*+(?:(?:official|project|paper|source|full|arxiv|pdf|view|read) )?"
    r"(?:paper|pdf|code|link|arxiv\S*+|abs|html|doi\S*+"
    r"|project|page|homepage|website|web|demo|video|slides|poster|bib(?:tex)?|github|openreview|data(?:set)?|blog|supp\w*"
    r"|论文|代码|链接|原文|主页|(?<=:)\w+:)?\W*+"
)
_BARE_LINK = re.compile(r"[<(]?https?://\S+")
_SET_APART = re.compile(
    r"(?<!\\)\*\*(.{3,400}?)\*\*(?![\w:-]*\w)"
    r"|(?:^|(?<=[.,:] ))[\"“]([^\"“”]{10,300})[\"”](?=[.,]| [Ii]n |\s*$)"
    r"|(?<=[.,] )[\"“]([^\"“”]{10,300}),[\"”]"
)
_STOP = re.compile(r"(?<!\b[A-Z])(?<!\bvs)(?<!\be\.g)(?<!\bi\.e)\.\s+|\s\((?=(?:19|20)\d\d[a-z]?\)\.)|\.\s+(?=\*)")
_DASH = re.compile(r"\s[-–—|]{1,2}\s|,? by (?=[A-Z])|\t")
_EDGES = " \t,;:|·-–—/\\"


def parse(text: str, *, is_whole: bool = False) -> dict[str, object]:
    """The title, and whatever else the line gives. With `is_whole`, a title that is not set apart is all its words."""
    row: dict[str, object] = {}
    if found := inline.targets(text):
        row["links"] = found
    first, *more = [part for part in inline.LINE_BREAK.split(text) if part.strip()] or [""]
    first, leading = _without_tags(_NUMBER.sub("", inline.undecorated(first)))
    title, rest = _title_and_rest(first, is_whole)
    title, tags = _without_tags(_NUMBER.sub("", inline.bare_title(title)))
    if title:
        row["title"] = title
    for part in filter(None, map(_remark, (*rest, *more))):
        if authors := authors_in(part):
            row.setdefault("authors", authors)
        elif unlabelled.is_abstract(part + ".") and unlabelled.length_in_words(part) >= 35:
            row.setdefault("abstract", part + "." * part[-1].isalnum())
    return row | appearance(" ".join((*leading, *tags, *rest, *more))[:400])


def _remark(text: str) -> str:
    return inline.bare(_without_tags(without_links(text))[0].strip(_EDGES + '."”'))


def appearance(text: str) -> dict[str, object]:
    """The venue and the year that a few words such as "(CVPR'24 Oral)" give."""
    text = _BARE_LINK.sub("", text)
    if venue := unlabelled.VENUE.search(text):
        honour = re.search(r"(?i)\b(?:oral|spotlight|poster)\b", text)
        return {"venue": venue[1], "year": venue[2] or f"20{venue[3]}", "decision": honour and honour[0]}
    year = re.search(r"(?<![\w./])(?:19|20)\d\d(?!\d|\.\d{3})", text)
    return {"year": year[0]} if year else {}


def _title_and_rest(text: str, is_whole: bool) -> tuple[str, list[str]]:
    """A title is the first thing set apart as a link, in bold or in quotes, or else the first phrase of the line."""
    spans = sorted([*inline.LINK.finditer(text), *_SET_APART.finditer(text)], key=re.Match.start)
    for span in spans[:20]:
        inner = span[1] or (span[span.lastindex or 0] if span.re is _SET_APART else "")
        before, after = text[: span.start()].strip('*_ "“'), text[span.end() :].lstrip("*_")
        words = _without_tags(inline.bare(inner))[0].rstrip(".")
        stands_first = not _without_tags(without_links(before))[0] or authors_in(before) or len(before.split()) == 1
        is_name = len(words.split()) < 3 and span.re is _SET_APART and not inner.endswith((".", ","))
        is_lead_in = is_name and re.match(r"\s*[:：]|\s+[a-z]", after) and unlabelled.could_be_title(after[1:])
        if stands_first and _is_title_span(words, after) and not is_lead_in:
            return inner.rstrip(" ,").removesuffix("."), [before, after]
    text = inline.unemphasised(without_links(text).replace("**", ""))
    return (text, []) if is_whole else _first_phrase(text)


def _is_title_span(words: str, after: str) -> bool:
    if _LINK_WORD.fullmatch(words) or words.startswith("http") or unlabelled.count_names(words) > 2:
        return False
    return bool(words) and not (unlabelled.VENUE.match(words) and len(words) < 25 and after)


def _first_phrase(text: str) -> tuple[str, list[str]]:
    """Cuts a line only where a part is plainly authors or a venue, since titles have stops and dashes too."""
    for cutter in (_STOP, _DASH, re.compile(r",\s+|:\s+(?=\S+ \S+ \S)")):
        cuts = list(cutter.finditer(text[:2000]))
        if cutter is _STOP and cuts and _opens_with_authors(text[: cuts[0].start()], text[cuts[0].end() :]):
            rest = text[cuts[0].end() :]
            dated = re.match(r"\(?(?:19|20)\d\d[a-z]?\)?\.\s+", rest)
            title, *tail = re.split(
                r"(?<!\b[A-Z])(?<!\bvs)\.\s+(?![a-z]{2}[a-z ])|(?<=\?)\s+(?=In )",
                rest[dated.end() if dated else 0 :],
                maxsplit=1,
            )
            return title.removesuffix("."), [text[: cuts[0].start()], *tail, dated[0] if dated else ""]
        for cut in cuts[:8]:
            title, rest = text[: cut.start()], text[cut.end() :].lstrip("*_ ")
            is_venue = unlabelled.VENUE.match(rest.removeprefix("In ").lstrip("*_")) or _DATE.fullmatch(
                rest.rstrip(".")
            )
            people = unlabelled.count_names(authors_in(rest)) > (
                0 if cutter in (_STOP, _DASH) and "by" not in cut[0] else 1
            )
            if (len(title.split()) > 2 or cutter is _STOP) and (
                is_venue or (people and (cutter in (_STOP, _DASH) or _is_author_list(rest)))
            ):
                return title, [rest]
    return text, []


def _opens_with_authors(first: str, rest: str) -> bool:
    is_before_title = (
        not authors_in(rest)
        and unlabelled.is_title(rest.split(". ")[0])
        and not unlabelled.VENUE.match(rest.removeprefix("In "))
    )
    return _is_author_list(first) or (unlabelled.count_names(first) > 0 and is_before_title)


def _is_author_list(text: str) -> bool:
    names = unlabelled.count_names(text)
    return names > 2 or (names > 0 and bool(re.search(r"\b[A-Z]\.|et al|, ", text)))


def authors_in(text: str) -> str:
    """The list of people that the text starts with."""
    lead = re.split(
        r"(?<![A-Z])\.[\s*_]|(?<=\w)[*_]+(?:\.|\s[^,]|$)|\s[-–—|]\s|[,(]? ?\(?(?=\S{0,30}\s?\d{4})", text[:3000]
    )[0]
    lead = lead.strip(_EDGES + "*_").removeprefix("by ")
    lead = lead.strip("()") if lead.startswith("(") else lead
    return lead if unlabelled.count_names(lead) else ""


def without_links(text: str) -> str:
    """The text without links such as [paper], and with the words of the others."""

    def words(link: re.Match[str]) -> str:
        return "" if _LINK_WORD.fullmatch(link[1]) or link[1].startswith(("http", "[")) else link[1]

    if "](" not in text and "http" not in text:
        return text.strip(_EDGES)
    text = re.sub(r"\\?\[[\s|/,]*\\?\]|\([\s|/,]*\)", "", _BARE_LINK.sub("", inline.LINK.sub(words, text)))
    return "" if _LINK_WORD.fullmatch(text) else text.strip(_EDGES)


def _without_tags(text: str) -> tuple[str, list[str]]:
    """Takes "[CVPR 2024]" and "(2023)" off the ends of a title, and leaves "[Re]" and "(Almost)"."""
    tags = []
    for tag in reversed(list(_TAG.finditer(text[:1000]))):
        at_edge = tag.start() == 0 or not text[tag.end() :].strip(_EDGES + ".")
        if at_edge and (unlabelled.VENUE.search(tag[1]) or _NOTE.fullmatch(tag[1])):
            tags.append(tag[1])
            text = text[: tag.start()] + text[tag.end() :]
    return text.strip(_EDGES) if tags else text.strip(), tags
