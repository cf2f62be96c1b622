"""The papers of arXiv's categories or of an author, through its API."""

import math
import re
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import urlencode

from tui_reader.errors import PaperTuiError
from tui_reader.formats.readers import read
from tui_reader.paper import Listing, Record, Skipped
from tui_reader.sources import addresses
from tui_reader.sources.failures import DownloadError, PassingError
from tui_reader.sources.fetched import Fetched
from tui_reader.sources.requests import DIVIDED, Arxiv
from tui_reader.sources.web import Web
from tui_reader.text.controls import one_line
from tui_reader.text.folding import fold

_API = "https://export.arxiv.org/api/query"
_INTERVAL = 3  # seconds between requests, by arXiv's terms of use
_MOST_RESULTS = 10_000  # of one query: the server fails beyond this, though its manual allows 30,000
_MOST_PAPERS = 200_000  # of one fetch, which holds them all in memory
_PAGE_SIZE = 1_000  # half of what arXiv allows, since it is silent while it makes a page
_MINUTE = timedelta(minutes=1)  # the finest step of a period
_ADVICE = "Try again later, or save a feed from https://rss.arxiv.org in a browser and run: paper-tui import FILE"
CREDIT = "Thank you to arXiv for use of its open access interoperability."  # the wording that arXiv asks for

_TOTAL = re.compile(rb"totalResults[^<>]*>\s*([0-9]{1,12})\s*<")
_ERROR = re.compile(rb"<id>[^<]*/api/errors.*?<summary[^<>]*>([^<]*)", re.S)


class _Page(NamedTuple):
    total: int  # of the whole query
    records: tuple[Record, ...] = ()
    skipped: tuple[Skipped, ...] = ()


def last_days(web: Web, request: Arxiv, days: int) -> Fetched:
    now = datetime.now(UTC)
    fetched = between(web, request, now - timedelta(days=days), now)
    span = "the last day" if days == 1 else f"the last {days:,} days"
    if not fetched.papers:
        raise PaperTuiError(
            f"{request.name} has no papers from {span}. Check the {'name' if request.author else 'category'}, "
            "or ask for more --days: papers appear a day or more after they are submitted."
        )
    (listing,) = fetched.listings
    notices = (f"Fetched {span} from {addresses.host(addresses.mirrored(_API))}.", CREDIT, *listing.notices)
    return fetched._replace(listings=(listing._replace(notices=notices),))


def between(web: Web, request: Arxiv, since: datetime, until: datetime) -> Fetched:
    """What was submitted in the period, the newest first."""
    subjects = _subjects(request)
    search = _Search(web, f"({subjects})" if len(request.categories) > 1 else subjects)
    search.read(*(time.replace(second=0, microsecond=0) for time in (since, until)))
    given = list({record.arxiv or record: record for record in reversed(search.records)}.values())
    missing = max(0, search.total - len(given) - len(search.skipped))
    gap = f"arXiv announces {search.total:,} papers but gave {search.total - missing:,}. Ask again to get the rest."
    kept = [record for record in given if not request.author or _is_by(record, request.author)]
    listing = Listing(
        source=f"{_API}?{urlencode({'search_query': subjects})}",
        name=request.name,
        headed=True,
        records=tuple(record._replace(venue=record.venue or "arXiv") for record in kept),
        skipped=tuple(search.skipped),
        notices=(gap,) if missing else (),
        newest_first=True,
    )
    return Fetched((listing,), len(kept), len(kept) + missing)


def _subjects(request: Arxiv) -> str:
    if request.author:
        # arXiv finds "Muller" where it has "Müller", but not always the other way round.
        name = re.sub(r"[^\x00-\x7f]", lambda letter: fold(letter[0]).strip(), request.author.replace("’", "'"))
        return f'au:"{name}"'
    return " OR ".join(f"cat:{each}.*" if each in DIVIDED else f"cat:{each}" for each in request.categories)


def _is_by(record: Record, author: str) -> bool:
    """arXiv also answers with papers on which one author has the given name and another the family name."""
    *given, family = fold(author).split() or [""]
    for words in (fold(name).split() for name in record.authors):
        if family in words:
            words.remove(family)
            if not given or "".join(given) == "".join(words) or any(_is_alike(given[0], word) for word in words):
                return True
    return False


def _is_alike(one: str, other: str) -> bool:
    """The same given name, or a name and its initial."""
    return one in (other, other[0]) or other == one[0]


class _Search:
    """Gathers the results of one query over a period, the oldest first."""

    def __init__(self, web: Web, subjects: str) -> None:
        self._web, self._subjects, self._progress = web.paced(_INTERVAL, self._report), subjects, web.progress
        self.records: list[Record] = []
        self.skipped: list[Skipped] = []
        self.total = 0  # announced for the periods read so far
        self._whole = 0  # announced for the whole period

    def read(self, since: datetime, until: datetime) -> None:
        """Both ends belong to the period. One that has too many results for a query is read in pieces."""
        query = f"{self._subjects} AND submittedDate:[{since:%Y%m%d%H%M} TO {until:%Y%m%d%H%M}]"
        page = self._page(query, 0)
        self._whole = max(self._whole, page.total)
        if page.total > _MOST_PAPERS:
            raise PaperTuiError(
                f"That is {page.total:,} papers, and the limit is {_MOST_PAPERS:,} at once. Ask for fewer --days."
            )
        if page.total <= _MOST_RESULTS:
            self._read_on(query, page)
            return
        minutes = (until - since) // _MINUTE + 1
        pieces = math.ceil(1.25 * page.total / _MOST_RESULTS)  # with room to spare, as some weeks are busier
        if minutes < pieces:
            raise PaperTuiError(f"arXiv announces {page.total:,} papers however short the period. {_ADVICE}")
        for start, end in pairwise(since + minutes * piece // pieces * _MINUTE for piece in range(pieces + 1)):
            self.read(start, end - _MINUTE)

    def _read_on(self, query: str, page: _Page) -> None:
        start = 0
        while True:
            self.records += page.records
            after = f" after the first {start:,}" if start else ""
            self.skipped += [Skipped(where + after, why) for where, why in page.skipped]
            start += len(page.records) + len(page.skipped)
            if start >= min(page.total, _MOST_RESULTS):
                self.total += page.total
                return
            page = self._page(query, start)

    def _page(self, query: str, start: int) -> _Page:
        # Oldest first, so that a paper announced meanwhile is less likely to shift the pages already read.
        order = {"sortBy": "submittedDate", "sortOrder": "ascending"}
        size = min(_PAGE_SIZE, _MOST_RESULTS - start)
        url = f"{_API}?{urlencode({'search_query': query, 'start': start, 'max_results': size, **order})}"
        try:
            return self._web.get(url, partial(_parse, first=not start), advice=_ADVICE)
        except DownloadError as error:
            _refuse_error_feed(error.body)
            raise

    def _report(self, task: str, done: int, total: int | None) -> None:
        """One bar for all the pages, and the waits between them."""
        self._progress("Fetching from arXiv", min(len(self.records), self._whole), self._whole or None)


def _parse(feed: bytes, *, first: bool) -> _Page:
    _refuse_error_feed(feed)
    total = _TOTAL.search(feed)
    if not total or not feed.rstrip().endswith(b"</feed>"):
        raise PassingError("what came is cut off, or is not a feed")
    if b"<entry" in feed:
        listing = read(feed, source=_API, name="arXiv's answer", format="atom")
        return _Page(int(total[1]), listing.records, listing.skipped)
    if first and not int(total[1]):
        return _Page(0)
    raise PassingError("arXiv sent an empty page before the end of the list")


def _refuse_error_feed(feed: bytes) -> None:
    if error := _ERROR.search(feed):
        cause = one_line(error[1].decode(errors="replace"))
        raise PaperTuiError(f"arXiv answered with an error: {cause}. Check the category or name, and --days.")
