"""A conference's papers: from its own site, and from Paper Copilot where that has none or too few."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tui_reader.errors import PaperTuiError
from tui_reader.formats.readers import read_rows
from tui_reader.paper import Listing, Record
from tui_reader.sources import addresses, list_json, sites
from tui_reader.sources.failures import NotFoundError
from tui_reader.sources.fetched import Fetched
from tui_reader.sources.filling import Filling
from tui_reader.sources.requests import Conference
from tui_reader.sources.web import Web

_COPILOT = "papercopilot/paperlists"
_FORM = "its download form"
_ACCEPTED = ("accepted", "")  # a list that names no decisions is one of accepted papers
# The site's count has a second row for each talk. At most this share of its rows is put down to that.
_TALKS = 0.1


class NotOutError(PaperTuiError):
    """No source has accepted papers for that year, as before the decisions."""


def fetch(web: Web, conference: Conference, *, rejected: bool = False, is_routine: bool = False) -> Fetched:
    """The list from the first source that has it. Any failure but its absence is final."""
    sources: list[tuple[str, Callable[[], Fetched]]]
    sources = [("Paper Copilot", lambda: _whole(_copilot(web, conference, rejected=rejected)))]
    if site := conference.venue.site:  # which shows only what it accepted
        sources.insert(1 if rejected else 0, (site, lambda: _from_site(web, conference, is_routine)))
    lacking: list[str] = []
    for origin, get in sources:
        try:
            fetched = get()
        except NotFoundError:
            lacking.append(origin)
            continue
        first, *others = fetched.listings
        notices = [f"Fetched from {origin}: {addresses.public(addresses.mirrored(first.source))}"]
        notices += [f"{other} has no list for {conference.name}." for other in lacking]
        notices += first.notices
        if rejected and all(record.status in _ACCEPTED for record in first.records):
            notices.append("This source names no rejected or withdrawn papers.")
        return fetched._replace(listings=(first._replace(notices=tuple(notices)), *others))
    raise NotOutError(
        f"There is no list for {conference.name} at {' or '.join(lacking)}. Check the year: the list may not be out "
        "yet. If you have it as a file, run: paper-tui import FILE"
    )


def _from_site(web: Web, conference: Conference, is_routine: bool) -> Fetched:
    url, rows, announced = sites.programme(web, conference)
    listed = _accepted(_read(web, conference, url, rows))
    if announced == len(rows):
        return _whole(listed)

    def from_form() -> Listing:
        rows = sites.download(web, conference, announced, is_routine=is_routine)
        return _accepted(_read(web, conference, sites.form_url(conference), rows))

    short = _noting(listed, f"The site announces {announced:,} rows but its list has {len(rows):,}.")
    others = {_FORM: from_form, "Paper Copilot": lambda: _copilot(web, conference, rejected=False)}
    return _filled(short, announced - len(rows), others, sites.advice(conference))


def _filled(listed: Listing, unseen: int, others: Mapping[str, Callable[[], Listing]], advice: str) -> Fetched:
    """What each of the others adds is a part of its own, so that a poorer answer from one later takes nothing away."""
    filling, fillers, notices = Filling(listed.records), [], []
    expected = len(filling.papers) + unseen
    for origin, get in others.items():
        try:
            other = get()
        except PaperTuiError as error:
            cause = "it has no list" if isinstance(error, NotFoundError) else str(error).strip().removesuffix(".")
            notices.append(f"Nothing came from {origin}: {cause}.")
            continue
        before = len(filling.papers)
        if added := filling.take(other.records):
            fillers.append(other._replace(records=tuple(added), notices=()))
        notices.append(f"Filled in {len(filling.papers) - before:,} more from {origin}, which gives no sessions.")
        if origin == _FORM and (talks := expected - len(filling.papers)) <= _TALKS * expected:
            notices += [f"The rows still unseen, {talks:,}, are taken to be talks on these papers."] * (talks > 0)
            expected = len(filling.papers)
            break
    if len(filling.papers) < expected:
        notices.append(f"Papers may be missing. {advice}")
    listed = _noting(listed._replace(records=tuple(map(filling.completed, listed.records))), *notices)
    return _counted(listed, fillers, filling.papers, expected)


def _whole(listing: Listing) -> Fetched:
    return _counted(listing, [], Filling(listing.records).papers, 0)


def _counted(first: Listing, others: Sequence[Listing], papers: Sequence[Record], expected: int) -> Fetched:
    if bare := sum(not record.abstract for record in papers):
        first = _noting(first, f"The source has no abstract for {bare:,} of {len(papers):,} papers.")
    return Fetched((first, *others), len(papers), max(expected, len(papers)))


def _copilot(web: Web, conference: Conference, *, rejected: bool) -> Listing:
    folder = conference.venue.alias or conference.venue.name
    path = f"main/{folder}/{folder}{conference.year}.json"
    url = f"https://raw.githubusercontent.com/{_COPILOT}/{path}"
    advice = (
        f"Save the list from https://github.com/{_COPILOT}/blob/{path} in a browser, and run: paper-tui import FILE"
    )
    listing = _read(web, conference, url, list_json.rows(web.get(url, list_json.parse, advice=advice), url, advice))
    return listing if rejected else _accepted(listing)


def _read(web: Web, conference: Conference, url: str, rows: list[Any]) -> Listing:
    listing = read_rows(rows, source=url, name=conference.name, progress=web.progress)
    records = (record._replace(venue=conference.venue.title, year=conference.year) for record in listing.records)
    return listing._replace(headed=True, records=tuple(records))


def _accepted(listing: Listing) -> Listing:
    kept = tuple(record for record in listing.records if record.status in _ACCEPTED)
    if not kept:
        raise NotOutError(f"{listing.name} has no accepted papers so far. To get the others, add --rejected.")
    undecided = sum(record.status == "submitted" for record in listing.records)
    counts = {"rejected or withdrawn": len(listing.records) - len(kept) - undecided, "under review": undecided}
    left_out = " and ".join(f"{count:,} {kind}" for kind, count in counts.items() if count)
    return (
        _noting(listing._replace(records=kept), f"Left out {left_out}; --rejected keeps them.") if left_out else listing
    )


def _noting(listing: Listing, *notices: str) -> Listing:
    return listing._replace(notices=listing.notices + notices)
