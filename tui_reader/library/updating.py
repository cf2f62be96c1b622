"""Brings all that is followed up to date."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from filelock import FileLock, Timeout

from tui_reader.errors import PaperTuiError
from tui_reader.library.sources import combined
from tui_reader.sources import arxiv, requests, updates
from tui_reader.sources.fetched import Fetched
from tui_reader.sources.web import Web
from tui_reader.store.follows import Follow, Follows
from tui_reader.store.importing import Options, Outcome
from tui_reader.text.wording import count

if TYPE_CHECKING:
    from tui_reader.library import OpenLibrary

_PATIENCE = 60  # minutes to wait for another update; or cron would pile them up behind one that hangs
_GLANCE = 0.2  # seconds between two reports meanwhile


class Update(NamedTuple):
    new: int  # papers
    lines: list[str]  # on each source that answered; the last sums up
    failures: list[str]  # a line for each source that did not, with its name and the cause


class _Answer(NamedTuple):
    follow: Follow
    request: requests.Request
    fetched: Fetched


def update(library: "OpenLibrary") -> Update:
    follows = Follows(library.database)
    library.reconnect()
    if not follows.all():
        return Update(0, ["Nothing is followed yet. Begin with: paper-tui follow arxiv cs.LG"], [])
    with _alone(library):
        now = time.time()
        answers, failures = _ask(library, follows.all(), now)
        outcomes = _store(library, answers)
        # Only now, and apart: were this lost, the next update would merely ask for the same period again.
        with library.database.transaction():
            follows.note_success((answer.follow for answer in answers if updates.is_whole(*answer[1:])), now)
    library.refresh()
    for outcome in outcomes.values():  # a long list takes a moment to sort by date, which the next start is spared
        library.queries.scope(outcome.list_name)
    lines = [line for answer in answers for line in _report(answer, outcomes.get(answer.follow.source))]
    lines += [arxiv.CREDIT] * any(isinstance(answer.request, requests.Arxiv) for answer in answers)
    new, titled = (sum(getattr(outcome, name) for outcome in outcomes.values()) for name in ("new", "titled"))
    summary = count(new, "new paper") if new else "Nothing new"
    summary += f", and {titled:,} of your untitled abstracts gained a title" * bool(titled)
    summary += f"; {len(failures):,} of {count(len(answers) + len(failures), 'source')} failed" * bool(failures)
    return Update(new, [*lines, f"{summary}."], failures)


@contextmanager
def _alone(library: "OpenLibrary") -> Iterator[None]:
    """Waits for any other update to end, as arXiv allows one connection. The lock goes with its process."""
    lock = FileLock(library.folders.data / "update.lock")
    for _ in range(round(60 * _PATIENCE / _GLANCE)):
        with suppress(Timeout):
            lock.acquire(timeout=_GLANCE)
            break
        library.progress("Waiting for another update", 0, None)
    else:
        raise PaperTuiError(f"Another update has been running for over {_PATIENCE} minutes. End it, or try later.")
    try:
        yield
    finally:
        lock.release()


def _ask(library: "OpenLibrary", follows: list[Follow], now: float) -> tuple[list[_Answer], list[str]]:
    answers, failures, step = [], [], ""

    def progress(task: str, done: int, total: int | None) -> None:
        library.progress(f"{step}{task}", done, total)

    with Web(progress, library.folders.cache) as web:
        for number, follow in enumerate(follows, 1):
            step = f"{number} of {len(follows)}: " if len(follows) > 1 else ""
            wishes = requests.Wishes(**follow.options)
            try:
                request = requests.parse([wishes.address or follow.source])
                answers.append(_Answer(follow, request, updates.fetch(web, request, wishes, follow.succeeded, now)))
            except PaperTuiError as error:
                failures.append(f"{follow.source} failed: {error}")
    return answers, failures


def _store(library: "OpenLibrary", answers: list[_Answer]) -> dict[str, Outcome]:
    """Returns the outcome of each source that gave papers."""
    homes = _homes(library, [answer for answer in answers if answer.fetched.papers])
    given = [(follow.source, fetched) for follow, _, fetched in answers if follow.source in homes]
    listings = [
        listing._replace(name=homes[source], headed=True, newest_first=True)
        for source, fetched in given
        for listing in fetched.listings
    ]
    outcomes = iter(library.add(listings, Options(command="update", revive=False)) if listings else ())
    return {source: combined(list(islice(outcomes, len(each.listings))), each.papers) for source, each in given}


def _homes(library: "OpenLibrary", answers: list[_Answer]) -> dict[str, str]:
    """Each source's list. During the downloads the user may have renamed one, or stopped following."""
    follows, homes = Follows(library.database), {}
    library.reconnect()
    with library.database.transaction():
        present = {follow.source: follow for follow in follows.all()}
        for asked, request, fetched in answers:
            if follow := present.get(asked.source):
                listing = fetched.listings[0]
                name = follow.list_name or (listing.name if listing.headed else request.name)
                homes[follow.source] = home = library.lists.home_of(listing._replace(name=name, headed=True), set())
                if home != follow.list_name:
                    follows.put(follow._replace(list_name=home))
    return homes


def _report(answer: _Answer, outcome: Outcome | None) -> list[str]:
    """A source that has given all that it has, and nothing new, is worth one line."""
    follow, request, fetched = answer
    if not outcome:
        notices = (f"  {notice}" for notice in fetched.listings[0].notices)
        return [f"{follow.list_name or request.name}: nothing new", *notices]
    details = outcome.report()[1:] if outcome.new or outcome.thin or fetched.papers < fetched.expected else []
    return [f"{outcome.listing.name}: {f'{outcome.new:,} new' if outcome.new else 'nothing new'}", *details]
