"""A paper named on one line. The line is read in each layout that it could have, and its siblings choose among them."""

import re
from collections import Counter
from typing import NamedTuple

from tui_reader.formats.readers.fields import unlabelled
from tui_reader.formats.readers.fields.unlabelled import DATE, VENUE, count_names
from tui_reader.formats.readers.prose.blocks import Block, Span
from tui_reader.venues import BY_NAME

_GAP = "\0"  # stands in for each character of a link such as [paper], so that the spans still fit
_EDGES = " \t,;:|·•-–—/\0"
_NOTE = re.compile(
    r"(?i)\W*+(?:(?:official|project|paper|source|full|arxiv|pdf|view|read|download) ){0,2}(?:paper|pdf|code|link|abs"
    r"|arxiv\S*+|html|doi\S*+|project|page|homepage|web(?:site)?|demo|video|slides|bib(?:tex)?|github|openreview|blog"
    r"|data(?:set)?|supp\w*(?: \w+)?|abstract|other|http\S++|论文|代码|链接|原文|主页|(?<=:)\w+:"
    rf"|{DATE}|(?:oral|spotlight|poster|talk|highlight)(?: #?\d+)?)?\W*+"
)
_TAG = re.compile(r"[\[(【]([^\[\]()【】]{0,50})[\])】]")
_LEAD = re.compile(
    rf"(?:{unlabelled.DECORATION}|[\0|•:–—-])++|\d{{1,6}}[.)、](?!\d)|#\d+[.:]?|(?i:paper(?: id)?|no\.):? ?#?\d+ ?[.:]?"
    rf"|[\[(](?:x|\d{{1,6}})[\])](?= )|\[\^[\w-]+\]:"
    rf"|[\w ]{{1,30}}: (?=\0+ ?\w)|(?:{DATE}|(?i:{VENUE.pattern}))(?: ?[:|]| [-–—])"
)
# This goes only where most siblings open so, for a title may be "[Re] Ferns" or "1001 Ferns".
_MARK = re.compile(rf"{_TAG.pattern}|[A-Z]{{0,3}}-?\d+(?:[-.:]\d+)*[.:]?\s")
_QUOTED = re.compile(r"(?:^|(?<=[\s\0.]))(?:[\"“][^\"“”]{10,300}[\"”]|\[[^\[\]\0]{20,300}\])")
_STOP = r"(?<!\b[A-Z])(?<!\bvs)(?<!\be\.g)(?<!\bi\.e)(?<!\b(?:[JSD]r|St|[CTP]h|Md))\.\s+"
_KIND = r"\[[A-Z]{1,2}(?:/OL)?\](?=\.| ?//)"  # follows the title in GB/T 7714, as [J] does for a journal's
_SEPARATORS = {
    "edge": None,  # where words are set apart
    "dash": re.compile(r"\s[-–—|]{1,2}\s|\s?—\s?|\t|(?<!\.)\s{2,}"),
    "date": re.compile(rf",?\s(?=\(?(?:{DATE})[).,])"),
    "stop": re.compile(rf"{_STOP}|(?<=[?!])\s+"),
    "colon": re.compile(r":\s+"),
    "by": re.compile(r",? by (?=[A-Z])"),
    "bracket": re.compile(r"\s(?=\((?!\d))"),
    "initial": re.compile(r"(?<=[A-Z]\.)\s+(?![A-Z]\.)"),
    "comma": re.compile(r"[,;]\s+"),
}
_LAST_STOP = re.compile(r"(?<=[a-z).])\.$")  # an initial keeps its own
_AFTER_NAMES = re.compile(
    rf"{_STOP}|\0|\s[-–—]\s|\s\[|, (?:In )?Proc"
    r"|(?:[,(|] ?\(?\b\S{0,30}| ?\(?\b\S{0,30}(?<!\.))\s?\d{4}\b"  # a year, with the venue or month before it
)
_DATED = re.compile(rf"[\s.:,]*(?:\(?(?:{DATE})(?:, [^()]*)?(?:\)[.,:]?|[.,:])\s+)?")


# By separator and whether the authors lead, the percentage of a run of lines that fit. "mark" is 1 or 0.
Style = Counter[tuple[str, bool]]


class Citation(NamedTuple):
    title: str
    rest: str = ""  # the venue, the year or a remark
    authors: str = ""


def style_of(blocks: list[Block]) -> Style:
    sample = blocks[:: len(blocks) // 40 + 1]
    is_marked = len({mark[0] for block in sample if (mark := _MARK.match(block.text))}) > max(1, 0.5 * len(sample))
    readings = (_readings(block, is_marked, set(_SEPARATORS))[1] for block in sample)
    found = [
        (key, reading.authors) for each in readings for key, reading in each.items() if count_names(reading.authors)
    ]
    # "Silent Spring: A Study" looks like one author and a title, so with such a separator some lines must have more.
    several = {key for key, authors in found if count_names(authors) > 1 or " et al" in authors}
    counts = Counter(key for key, _ in found if key in several or key[0] not in ("colon", "comma", "bracket"))
    return Style({key: 100 * count // len(sample) for key, count in counts.items()} | {("mark", True): is_marked})


def parse(block: Block, style: Style | None = None) -> Citation:
    layouts = style or Style()
    whole, readings = _readings(block, layouts["mark", True] > 0, {key[0] for key in layouts if layouts[key] > 60})
    scores = {key: unlabelled.name_score(each.authors) - 99 * (layouts[key] <= 60) for key, each in readings.items()}
    for key in sorted(readings, key=lambda key: (-scores[key], -layouts[key])):
        title, _, authors = readings[key]
        names = count_names(authors)
        is_whole = unlabelled.length_in_words(title) > 4 or (key == ("date", True) and "," in authors)
        is_firm = key[0] in ("dash", "stop", "edge", "date")  # a title seldom has these, so one line may stand alone
        is_in_order = not style or any(share > 60 for (_, leads), share in layouts.items() if leads == key[1])
        is_plain = (is_firm and names > 1) or (is_in_order and is_whole and names > (not (is_firm and key[1])))
        if layouts[key] > 60 or (names and layouts[key] > (25 if is_firm else 50)) or is_plain:
            return readings[key]
    return whole


def without_links(block: Block) -> str:
    text = block.text[:20_000]
    for start, end, _, link in block.spans[:300]:
        is_bracketed = "[" in text[max(start - 1, 0) : start + 1] and text.count(" ", start, end) < 2
        if link and (is_bracketed or _NOTE.fullmatch(text, start, end)):
            text = text[:start] + _GAP * len(text[start:end]) + text[end:]
    return re.sub(r"[\[(][\0\s|/,]*+[\])]", lambda found: _GAP * len(found[0]), text) if _GAP in text else text


def _readings(block: Block, is_marked: bool, usual: set[str]) -> tuple[Citation, dict[tuple[str, bool], Citation]]:
    """The line as a title that nobody signed, and as cut at each `usual` separator, or else at any that serves."""
    text = without_links(block)
    start = mark.end() if is_marked and (mark := _MARK.match(text)) else 0
    start = max([start, *(s.end for s in block.spans[:1] if s.start == 0 and s.end < 25 and _is_note(text[: s.end]))])
    while lead := _LEAD.match(text, start, 300) or ((tag := _TAG.match(text, start, 300)) and _is_note(tag[1]) and tag):
        start = lead.end()
    spans = [span for span in block.spans[:300] if span.start >= start and text[span.start : span.end].strip(_EDGES)]
    spans += [Span(*found.span(), "quote") for found in _QUOTED.finditer(text, start)]
    spans.sort(key=lambda span: (span.start, -span.end))
    whole, is_apart = _title_at(text, start, spans)
    whole = Citation(_tidy(text)) if block.field == "title" and not (spans or start or _GAP in text) else whole
    readings: dict[tuple[str, bool], Citation] = {}

    def add(key: tuple[str, bool], cited: Citation, authors: str, rest: str = "") -> None:
        is_title = unlabelled.name_score(cited.title) <= 1 and not unlabelled.is_appearance(cited.title)
        if authors and is_title and (" " in cited.title or key != ("comma", False)):
            readings[key] = Citation(cited.title, f"{cited.rest} {rest} {text[:start]}", _LAST_STOP.sub("", authors))

    add(("edge", False), whole, authors_in(whole.rest) if is_apart else "")
    for name in () if block.field == "title" else sorted(_SEPARATORS, key=lambda name: name not in usual):
        if name not in usual and any(key[0] in usual or count_names(readings[key].authors) > 1 for key in readings):
            break
        cuts = _cuts(text, start, name, spans)
        # A title has dashes and stops too, so the cut with the most names beside it is the one.
        end, at = max(cuts, key=lambda cut: unlabelled.name_score(text[start : cut[0]]), default=(start, 0))
        if name not in ("by", "bracket") and unlabelled.may_be_names(authors := text[start:end].strip(_EDGES)):
            after = dated.end() if (dated := _DATED.match(text, at)) else at
            add((name, True), _title_at(text, after, spans, is_cited=name != "dash")[0], authors, text[at:after])
        if cuts and not is_apart and name not in ("date", "initial"):
            end, at = max(cuts[7::-1], key=lambda cut: unlabelled.name_score(authors_in(text[cut[1] :])))
            add((name, False), _title_at(text[:end], start, [])[0], authors_in(text[at:]), text[at:])
    return whole._replace(rest=f"{whole.rest} {text[:start]}"), readings


def _is_note(words: str) -> bool:
    return bool(VENUE.search(words) or words.lower() in BY_NAME or _NOTE.fullmatch(words.replace("arXiv ", "")))


def _cuts(text: str, start: int, name: str, spans: list[Span]) -> list[tuple[int, int]]:
    """Where the separator stands outside brackets, in which affiliations have their own."""
    edges = [(s.start, s.start) for s in spans[:40] if not text.endswith((", ", "and ", "& "), 0, s.start)]
    cuts = [cut.span() for cut in sign.finditer(text, start, 3000)][:100] if (sign := _SEPARATORS[name]) else edges
    return [cut for cut in cuts if cut[0] > start and text.count("(", start, cut[0]) <= text.count(")", start, cut[0])]


def _title_at(text: str, start: int, spans: list[Span], *, is_cited: bool = False) -> tuple[Citation, bool]:
    """The title that starts here, and whether it is set apart. If not, it runs as far as a venue or a link."""
    for span in [span for span in spans if span.start >= start][:6]:
        before, words, after = text[start : span.start].strip(' "“'), text[span.start : span.end], text[span.end :]
        is_long = unlabelled.length_in_words(words) > 3 or span.style == "quote"
        is_nickname = is_long and len(before.split()) < 3 and not (before[-1:].islower() or span.style in ("i", "span"))
        goes_on = r"[:?]|\s+(?!In |by )\w" if span.style == "quote" else r"[-'’]?\w|\s+(?!by |in [A-Z])[a-z]"
        is_ended = not re.match(goes_on + r"|\s*[:：]|\s+[A-Z]" * (not is_long), after) or re.search(r"[.,]\W?$", words)
        if (not before or is_nickname) and (is_ended or count_names(authors_in(after))) and not _is_note(words[:22]):
            return _without_tags(words, after), True
    title, gap, rest = text[start:].partition(_GAP)
    for cut in re.finditer(rf"({_STOP}|(?<=\?)\s(?=In))|({_KIND})|,\s+|\s[-–—|]\s|\s(?=[\[(])", title[:600]):
        after = title[cut.end() :]
        is_stop = cut[1] and (is_cited or re.search(DATE, after)) and not re.match("[a-z]{2}[a-z ]", after)
        if is_stop or cut[2] or unlabelled.is_appearance(after.lstrip("[(")):
            title, rest = title[: cut.start()], after + gap + rest
            break
    return _without_tags(title, rest), False


def _without_tags(title: str, rest: str) -> Citation:
    """Moves what closes the title in brackets, such as "(ICML 2024)", to the rest."""
    while (tag := re.search(rf"{_TAG.pattern}[\s.,]*$", title[-60:])) and _is_note(tag[1]):
        title, rest = title[: -len(tag[0])], tag[0] + rest
    return Citation(_tidy(title), rest)


def _tidy(title: str) -> str:
    title = title.replace(_GAP, "").strip(" \t,;:|·•–—/").removesuffix(" -").rstrip(" [(")
    wrapped = re.fullmatch(r'["“]([^"“”]+?)[.,]?["”]\.?|\[([^\[\]]{20,})\]', title)
    return re.sub(r"(?<!\.[A-Z])(?<!\.)\.$", "", wrapped[1] or wrapped[2] if wrapped else title)


def authors_in(text: str) -> str:
    """What the text starts with, if that could be a list of people."""
    text = re.sub(
        r"(?<=[a-z])<sup>[^<>]*</sup> (?=[A-Z])", ", ", text[:8000]
    )  # footnote signs may be all that parts them
    text = re.sub(r"<sup>[^<>]*</sup>|^(?:[\s\0.,;:|·•\"”–—-]|[Bb]y:? |[(\[][^()]{0,20}\d\d[)\]])+", "", text)
    text = wrapped[1] if (wrapped := re.match(r"\(((?:[^()]|\([^()]*\))*+)\)", text)) else text
    first, *others = re.split(" [·|] ", text, maxsplit=1)
    text = first if others and count_names(first) > 1 else text  # where commas part the names, these part the fields
    hidden = re.sub(r"\((?![^()]*\d{4})[^()]*\)", lambda found: "(" * len(found[0]), text)
    end = _AFTER_NAMES.search(hidden)
    lead = _LAST_STOP.sub("", text[: end.start() if end else None].strip(_EDGES))
    return lead if unlabelled.may_be_names(lead) else ""
