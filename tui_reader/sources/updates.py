"""What a followed source has to offer since it was last asked."""

from datetime import UTC, datetime, timedelta

from tui_reader.errors import PaperTuiError
from tui_reader.formats.readers.limits import EmptyFeedError
from tui_reader.paper import Listing
from tui_reader.sources import arxiv, conferences, files
from tui_reader.sources.fetched import Fetched
from tui_reader.sources.requests import Arxiv, Conference, Request, Wishes
from tui_reader.sources.web import Web

# arXiv finds papers by when they were submitted, but shows them once they are announced: up to four days later, a
# week over holidays, and weeks later if they are held for moderation. Few are, so those are looked for once a week.
_OVERLAP = timedelta(days=7)
_WEEKLY_OVERLAP = timedelta(days=21)


def fetch(web: Web, request: Request, wishes: Wishes, succeeded: float | None, now: float) -> Fetched:
    """Times are in seconds since the epoch. Having nothing to offer is no failure."""
    today = _time(now)
    if isinstance(request, Arxiv):
        fetched = arxiv.between(web, request, _start(_time(wishes.since), succeeded, today), today)
        if fetched.expected or succeeded:
            return fetched
        return _nothing(request, "arXiv has no recent papers for it. Check its spelling.")
    if isinstance(request, Conference):
        try:
            return conferences.fetch(web, request, rejected=wishes.rejected, is_routine=True)
        except conferences.NotOutError:
            if request.year < today.year:
                raise
            return _nothing(request, "Its list is not out yet.")
    try:
        return files.fetch(web, request, encoding=wishes.encoding, format=wishes.format)
    except PaperTuiError as error:
        if not isinstance(error.__cause__, EmptyFeedError):
            raise
        return _nothing(request)


def is_whole(request: Request, fetched: Fetched) -> bool:
    """Whether the next update may go on from here. The other sources give all that they have every time."""
    return not isinstance(request, Arxiv) or fetched.papers == fetched.expected


def _start(earliest: datetime, succeeded: float | None, now: datetime) -> datetime:
    if succeeded is None:
        return min(earliest, now)
    last = min(_time(succeeded), now)  # the clock may have been set back
    is_same_week = last.isocalendar()[:2] == now.isocalendar()[:2]
    return min(max(earliest, last - (_OVERLAP if is_same_week else _WEEKLY_OVERLAP)), now)


def _nothing(request: Request, *notices: str) -> Fetched:
    return Fetched((Listing(source=request.words, name=request.name, notices=notices),), 0, 0)


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(0, UTC) + timedelta(seconds=seconds)
