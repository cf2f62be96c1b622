"""One row, under any usual names, as a record."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from tui_reader.formats.readers.fields import links
from tui_reader.formats.readers.fields.aliases import VAGUE, has_plainly, known_name, plan_for
from tui_reader.formats.readers.fields.authors import authors_of
from tui_reader.formats.readers.fields.values import (
    abstract_of,
    keywords_of,
    line_of,
    text_of,
    unmarked,
    unpacked,
    unwrapped,
    year_of,
)
from tui_reader.formats.readers.limits import MAX_ABSTRACT, MAX_TITLE
from tui_reader.paper import Record, Slot
from tui_reader.text.controls import strip_controls

Row = Mapping[str, object]
T = TypeVar("T")

_PRESENTATIONS = ("Oral", "Spotlight", "Highlight", "Poster")  # the rarer honour first
_VENUE_OUTCOME = re.compile(
    r"(?i)^submitted to "
    r"|(?: (?:conference|oral|spotlight|poster|spotlightposter|(?:withdrawn|(?:desk )?rejected) submission))+$"
)
_STATUSES = (
    ("withdrawn", re.compile("withdr|撤稿")),
    ("rejected", re.compile("reject|not accepted|拒")),
    (
        "accepted",
        re.compile(r"accept|oral|spotlight|poster|highlight|\btalk|top.?\d|collector|录用|接收|^(?:long|short|main)\b"),
    ),
)
_EVENT = re.compile(
    r"(?i)(?:affinity |expo )?(?:workshop|tutorial|social|competition|panel|break|town ?hall|mentorship|remarks|session"
    r"|registration(?: desk)?|reception|keynote|invited talk|test of time|meetup|attachment|annotation|note)s?"
    r"|(?:expo|affinity) (?!poster).*"
)


class NotAPaperError(Exception):
    """Says what a row is instead."""


class Addresses(NamedTuple):
    """What a row's links and identifiers say."""

    url: str = ""
    pdf: str = ""
    doi: str = ""
    arxiv: str = ""
    openreview: str = ""
    venue: str = ""
    year: int | None = None


class Fields:
    """A row's values by the field that they fill."""

    def __init__(self, row: Row) -> None:
        self.row = row
        self.plan = plan_for(tuple(row))

    def values(self, field: str) -> list[object]:
        return [value for key in self.plan[field] if (value := self.row[key])] if field in self.plan else []

    def lines(self, field: str) -> list[str]:
        if field not in self.plan:
            return []
        return [line for key in self.plan[field] if (value := self.row[key]) and (line := line_of(unpacked(value)))]

    def line(self, field: str) -> str:
        return lines[0] if field in self.plan and (lines := self.lines(field)) else ""

    def first(self, field: str, convert: Callable[[object], T]) -> T | None:
        """What `convert` makes of the most trusted value that it makes anything of."""
        for key in self.plan.get(field, ()):
            if (value := self.row[key]) and (converted := convert(value)):
                return converted
        return None


def record_of(fields: Fields, site: str = "") -> Record:
    """The paper in a row. `site` is the conference site that relative links lead to, if that is known."""
    title = _title(fields)
    abstract = fields.first("abstract", abstract_of) or ""
    if fields.line("replyto") or ("openreview" in fields.plan and _is_reply(fields)):
        raise NotAPaperError("a review or a comment, not a paper")
    if not title and not abstract:
        raise NotAPaperError("no title and no abstract")
    if len(title) > MAX_TITLE or len(abstract) > MAX_ABSTRACT:
        raise NotAPaperError("too long for a title or an abstract")
    stated = fields.first("venue", _venue_of) or ""
    venue, venue_year, kind, status = _outcome(stated, fields.line("type"), " ".join(fields.lines("status")))
    keywords = (fields.first("keywords", keywords_of) or []) + [unmarked(area) for area in fields.lines("area")[:1]]
    found = _addresses(fields, site, venue)
    record = Record(
        title=title,
        abstract=abstract,
        authors=fields.first("authors", authors_of) or (),
        keywords=tuple(dict.fromkeys(keywords)),
        venue=venue or found.venue,
        year=fields.first("year", year_of) or venue_year or found.year,
        type=kind,
        status=status or ("accepted" if fields.row.get("accepted") is True else ""),
        url=found.url,
        pdf=found.pdf,
        doi=found.doi,
        arxiv=found.arxiv,
        openreview=found.openreview,
        bibtex=fields.first("bibtex", _entry_of) or "",
        slots=_slots(fields),
    )
    _refuse_other_things(record)
    return record


def _title(fields: Fields) -> str:
    keys = fields.plan.get("title", ())
    if len(keys) > 1 and has_plainly(fields.plan, "title") and known_name(keys[0]) not in VAGUE:
        keys = tuple(key for key in keys if known_name(key) not in VAGUE)
    for key in keys:
        title = "" if isinstance(fields.row[key], bool) else line_of(unwrapped(fields.row[key]))
        if " " in title or (title and not links.web_link(title)):
            subtitle = fields.line("subtitle")
            return title if subtitle in title else f"{title}: {subtitle}"
    return ""


def _is_reply(fields: Fields) -> bool:
    """On OpenReview only a forum's first note is the paper."""
    note, forum = fields.row.get("id"), fields.row.get("forum")
    is_note = "invitation" in fields.row or "invitations" in fields.row
    return bool(is_note and note and forum and note != forum and not fields.values("abstract"))


def _refuse_other_things(record: Record) -> None:
    if record.type.lower() == "proceedings":
        raise NotAPaperError("a proceedings volume, not a paper")
    # A row of type "Workshop" with a paper's identifiers is a paper given at a workshop.
    if _EVENT.fullmatch(record.type) and not (record.doi or record.arxiv or record.openreview or record.pdf):
        raise NotAPaperError(f"its type is {record.type}, not a paper")


def _venue_of(value: object) -> str:
    line = line_of(unpacked(value))
    return "" if links.web_link(line) else line


@lru_cache(maxsize=1024)  # a list has few of each
def _outcome(venue: str, kind: str, decision: str) -> tuple[str, int | None, str, str]:
    """The bare venue, its year, how the paper is presented, and whether it was accepted."""
    venue, kind = unmarked(venue), unmarked(kind)
    verdict = " ".join((decision, *_VENUE_OUTCOME.findall(venue[:100]), kind)).lower().strip()
    status = next((status for status, signs in _STATUSES if signs.search(verdict)), "")
    if status == "accepted" and not _EVENT.fullmatch(kind):
        kind = next((name for name in _PRESENTATIONS if re.search(rf"(?<![a-z]){name.lower()}", verdict)), kind)
    if len(venue) < 100 and re.search(r"\d{4}", venue):
        venue = _VENUE_OUTCOME.sub("", venue)
    return venue, year_of(venue), kind, status


def _entry_of(value: object) -> str:
    entry = strip_controls(text_of(value)).strip()
    return entry if entry.startswith("@") else ""


def _slots(fields: Fields) -> tuple[Slot, ...]:
    if fields.plan.keys().isdisjoint(("session", "start", "room", "position")):
        return ()
    session, start, end, room, position = map(fields.line, ("session", "start", "end", "room", "position"))
    start, end = (
        f"{day}T{time}" if (day := fields.line("day")) and 0 < len(time) < 9 else time for time in (start, end)
    )
    if not (session or start or room or position):
        return ()
    return (Slot(fields.line("type"), unmarked(session), start, end, unmarked(room), position),)


def _addresses(fields: Fields, site: str, venue: str) -> Addresses:
    if fields.plan.keys().isdisjoint(("url", "other links", "pdf", "doi", "arxiv", "openreview", "id")):
        return Addresses()
    pages, pdfs, ids, forums = fields.lines("url"), fields.lines("pdf"), fields.lines("id"), fields.lines("openreview")
    pages = [site + page if page.startswith("/virtual/") else page for page in pages]
    pages += [] if pages else filter(links.is_scholarly, fields.lines("other links"))
    dois, eprints = fields.lines("doi"), [line.partition(" [")[0] for line in fields.lines("arxiv")]
    found = [link for link in map(links.web_link, (*pages, *forums, *eprints, *pdfs)) if link]
    doi = links.doi_in((*dois, *found, *ids))
    # A number such as 2401.12345 in a column called "id" is an arXiv id only as text: as a number it loses zeros.
    ids = [line_of(value) for value in fields.values("id") if isinstance(value, str)]
    arxiv = links.arxiv_in((*eprints, *found, *ids, doi, venue))
    forum = links.forum_in(forums, found)
    pdfs = [
        f"https://openreview.net{pdf}" if forum and pdf.startswith(("/pdf", "/attachment")) else pdf for pdf in pdfs
    ]
    pdf = next(filter(None, map(links.web_link, pdfs)), "") or next(filter(links.is_pdf, found), "")
    made = (forum and f"https://openreview.net/forum?id={forum}", arxiv and f"https://arxiv.org/abs/{arxiv}")
    choices = (*(link for link in found if not links.is_pdf(link)), *made, doi and f"https://doi.org/{doi}", pdf)
    return Addresses(next(filter(None, choices), ""), pdf, doi, arxiv, forum, *links.conference_in(found))
