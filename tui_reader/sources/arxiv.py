"""The latest papers in arXiv's categories, through its API."""

import re
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from tui_reader.errors import PaperTuiError, nearest
from tui_reader.formats.readers import read
from tui_reader.paper import Listing, Progress, Record, Skipped
from tui_reader.sources import addresses
from tui_reader.sources.failures import DownloadError, PassingError
from tui_reader.sources.web import Web
from tui_reader.text.controls import one_line

_API = "https://export.arxiv.org/api/query"
_INTERVAL = 3  # seconds between requests, by arXiv's terms of use
_MOST_RESULTS = 30_000  # that arXiv gives for one query
_PAGE_SIZE = 1_000  # half of what arXiv allows, since it is silent while it makes a page
_USUAL_DAYS = 7
_MOST_DAYS = 20_000  # longer than arXiv has existed
_DIVIDED = ("astro-ph", "cond-mat", "cs", "econ", "eess", "math", "nlin", "physics", "q-bio", "q-fin", "stat")
_UNDIVIDED = ("gr-qc", "hep-ex", "hep-lat", "hep-ph", "hep-th", "math-ph", "nucl-ex", "nucl-th", "quant-ph")
_ADVICE = "Try again later, or save a feed from https://rss.arxiv.org in a browser and run: paper-tui import FILE"
_CREDIT = "Thank you to arXiv for use of its open access interoperability."  # the wording that arXiv asks for

_TOTAL = re.compile(rb"totalResults[^<>]*>\s*([0-9]{1,12})\s*<")
_ERROR = re.compile(rb"<id>[^<]*/api/errors.*?<summary[^<>]*>([^<]*)", re.S)


class _Page(NamedTuple):
    total: int  # of the whole query
    records: tuple[Record, ...] = ()
    skipped: tuple[Skipped, ...] = ()


def fetch(request: str, days: int | None, progress: Progress) -> Listing:
    """What was submitted to any of the categories in the last days, the newest first."""
    categories = sorted({_category(word) for word in request.replace(",", " ").split()})
    if not categories:
        raise PaperTuiError("Name a category of arXiv, as in: paper-tui fetch arxiv cs.LG")
    days = _USUAL_DAYS if days is None else days
    if not 1 <= days <= _MOST_DAYS:
        raise PaperTuiError(f"--days must be between 1 and {_MOST_DAYS:,}.")
    name = f"arXiv {', '.join(categories)}"
    subjects = " OR ".join(f"cat:{each}.*" if each in _DIVIDED else f"cat:{each}" for each in categories)
    now = datetime.now(UTC)
    period = f"submittedDate:[{now - timedelta(days=days):%Y%m%d%H%M} TO {now:%Y%m%d%H%M}]"
    found = _all_pages(f"({subjects}) AND {period}" if len(categories) > 1 else f"{subjects} AND {period}", progress)
    span = "the last day" if days == 1 else f"the last {days:,} days"
    if not found.records:
        raise PaperTuiError(
            f"{name} has no papers from {span}. Check the category, or ask for more --days: "
            "papers appear a day or more after they are submitted."
        )
    records = {record.arxiv or record: record for record in reversed(found.records)}
    notices = [f"Fetched {span} from {addresses.host(addresses.mirrored(_API))}.", _CREDIT]
    if (given := len(records) + len(found.skipped)) < found.total:
        notices.append(f"arXiv announces {found.total:,} papers but gave {given:,}. Fetch again to get the rest.")
    return Listing(
        source=f"{_API}?{urlencode({'search_query': subjects})}",
        name=name,
        headed=True,
        records=tuple(record._replace(venue=record.venue or "arXiv") for record in records.values()),
        skipped=found.skipped,
        notices=tuple(notices),
    )


def _category(word: str) -> str:
    """The category as arXiv spells it: cs.LG, physics.optics, hep-th."""
    archive, _, subject = word.lower().partition(".")
    if archive not in _DIVIDED + _UNDIVIDED or not re.fullmatch("[a-z-]*", subject):
        guess = nearest(archive, {*_DIVIDED, *_UNDIVIDED} - {archive})
        raise PaperTuiError(
            f"“{word}” is not a category of arXiv, as cs.LG and stat.ML are. "
            + f"{guess} They are listed at https://arxiv.org/category_taxonomy".lstrip()
        )
    return f"{archive}.{subject.upper() if len(subject) == 2 else subject}".removesuffix(".")


def _all_pages(query: str, progress: Progress) -> _Page:
    records: list[Record] = []
    skipped: list[Skipped] = []
    total = None

    def report(task: str, done: int, size: int | None) -> None:
        """One bar for all the pages, and the waits between them."""
        progress("Fetching from arXiv", len(records), total)

    with Web(report, interval=_INTERVAL) as web:
        while total is None or len(records) + len(skipped) < total:
            start = len(records) + len(skipped)
            page = _page(web, query, start, report)
            total = page.total
            if total > _MOST_RESULTS:
                raise PaperTuiError(
                    f"That is {total:,} papers, and arXiv gives at most {_MOST_RESULTS:,}. Ask for fewer --days."
                )
            records += page.records
            skipped += [
                Skipped(f"{where} after the first {start:,}" if start else where, why) for where, why in page.skipped
            ]
    return _Page(total, tuple(records), tuple(skipped))


def _page(web: Web, query: str, start: int, progress: Progress) -> _Page:
    # Oldest first, so that a paper announced meanwhile is less likely to shift the pages already read.
    parameters = {"start": start, "max_results": _PAGE_SIZE, "sortBy": "submittedDate", "sortOrder": "ascending"}
    url = f"{_API}?{urlencode({'search_query': query, **parameters})}"
    try:
        return web.get(url, partial(_parse, first=not start, progress=progress), advice=_ADVICE)
    except DownloadError as error:
        _refuse_error_feed(error.body)
        raise


def _parse(feed: bytes, *, first: bool, progress: Progress) -> _Page:
    _refuse_error_feed(feed)
    total = _TOTAL.search(feed)
    if not total or not feed.rstrip().endswith(b"</feed>"):
        raise PassingError("what came is cut off, or is not a feed")
    if b"<entry" in feed:
        listing = read(feed, source=_API, name="arXiv's answer", format="atom", progress=progress)
        return _Page(int(total[1]), listing.records, listing.skipped)
    if first and not int(total[1]):
        return _Page(0)
    raise PassingError("arXiv sent an empty page before the end of the list")


def _refuse_error_feed(feed: bytes) -> None:
    if error := _ERROR.search(feed):
        cause = one_line(error[1].decode(errors="replace"))
        raise PaperTuiError(f"arXiv answered with an error: {cause}. Check the category and --days.")
