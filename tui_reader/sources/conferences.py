"""A conference's papers, from its own site or else from Paper Copilot."""

import json
from pathlib import Path
from typing import Any

from tui_reader.errors import PaperTuiError
from tui_reader.formats.readers import read_rows
from tui_reader.formats.writers.publication import accepted
from tui_reader.paper import Listing, Progress
from tui_reader.sources import addresses
from tui_reader.sources.failures import NotFoundError, PassingError
from tui_reader.sources.web import Web
from tui_reader.venues import Venue

_COPILOT = "papercopilot/paperlists"
_ABSTRACTS_APART_SINCE = 2026


def fetch(venue: Venue, year: int, *, rejected: bool, cache: Path, progress: Progress) -> Listing:
    """The list from the first source that has it. Any failure but its absence is final."""
    name = f"{venue.title} {year}"
    sources = [(venue.site, _from_site)] if venue.site else []
    # A conference's own site shows only what it accepted.
    sources.insert(0 if rejected else len(sources), ("Paper Copilot", _from_copilot))
    lacking: list[str] = []
    with Web(progress, cache=cache) as web:
        for origin, get in sources:
            try:
                url, rows, gaps = get(web, venue, year)
            except NotFoundError:
                lacking.append(origin)
                continue
            listing = read_rows(rows, source=url, name=name, progress=progress)
            notices = [f"Fetched from {origin}: {addresses.public(addresses.mirrored(url))}"]
            notices += [f"{other} has no list for {name}." for other in lacking]
            listing = listing._replace(
                headed=True,
                records=tuple(record._replace(venue=venue.title, year=year) for record in listing.records),
                notices=(*notices, *gaps, *listing.notices),
            )
            return _noting_abstracts(_selected(listing, rejected))
    raise PaperTuiError(
        f"There is no list for {name} at {' or '.join(lacking)}. Check the year: the list may not be out yet. "
        "If you have it as a file, run: paper-tui import FILE"
    )


def _from_site(web: Web, venue: Venue, year: int) -> tuple[str, list[Any], list[str]]:
    """The address, the rows, and notices of what they lack."""
    stem = f"https://{venue.site}/static/virtual/data/{venue.name}-{year}"
    url = f"{stem}-orals-posters.json"
    advice = f"Save the list from https://{venue.site}/Downloads/{year} in a browser, and run: paper-tui import FILE"
    programme = web.get(url, _json, advice=advice)
    # The file repeats rows. Its `next` page is not asked for, because the site refuses that.
    rows = list({_identity(row): row for row in _rows(programme, url, advice)}.values())
    bare = [row for row in rows if isinstance(row, dict) and not row.get("abstract")]
    if bare and (year >= _ABSTRACTS_APART_SINCE or len(bare) == len(rows)):
        abstracts = _abstracts(web, f"{stem}-abstracts.json", advice)
        for row in bare:
            row["abstract"] = abstracts.get(str(row.get("id")))
    count = programme.get("count") if isinstance(programme, dict) else None
    if isinstance(count, int) and count > len(rows):
        gap = f"The site announces {count:,} rows but gave {len(rows):,}, so papers may be missing. {advice}"
        return url, rows, [gap]
    return url, rows, []


def _identity(row: object) -> str:
    return str(row["id"]) if isinstance(row, dict) and row.get("id") else repr(row)


def _abstracts(web: Web, url: str, advice: str) -> dict[str, object]:
    try:
        abstracts = web.get(url, _json, advice=advice)
    except NotFoundError:
        return {}
    if not isinstance(abstracts, dict):
        raise PaperTuiError(f"{url} does not hold abstracts in the form expected. {advice}")
    return abstracts


def _from_copilot(web: Web, venue: Venue, year: int) -> tuple[str, list[Any], list[str]]:
    folder = venue.alias or venue.name
    path = f"main/{folder}/{folder}{year}.json"
    url = f"https://raw.githubusercontent.com/{_COPILOT}/{path}"
    advice = (
        f"Save the list from https://github.com/{_COPILOT}/blob/{path} in a browser, and run: paper-tui import FILE"
    )
    return url, _rows(web.get(url, _json, advice=advice), url, advice), []


def _json(data: bytes) -> object:
    # Not the forgiving reader of files: half a list from a server is a failed download.
    try:
        return json.loads(data, strict=False)
    except (ValueError, RecursionError) as error:
        raise PassingError("what came is cut off, or is not JSON") from error


def _rows(document: object, url: str, advice: str) -> list[Any]:
    rows = document.get("results") if isinstance(document, dict) else document
    if not isinstance(rows, list):
        raise PaperTuiError(f"{url} does not hold a list in the form expected. {advice}")
    if not rows:
        raise NotFoundError(f"{url} holds no papers yet.")
    return rows


def _selected(listing: Listing, rejected: bool) -> Listing:
    kept = tuple(filter(accepted, listing.records))
    others = len(listing.records) - len(kept)
    if rejected:
        return listing if others else _noting(listing, "This source names no rejected or withdrawn papers.")
    if not kept:
        raise PaperTuiError(f"{listing.name} has no accepted papers so far. To get the others, add --rejected.")
    if not others:
        return listing
    return _noting(listing._replace(records=kept), f"Left out {others:,} rejected or withdrawn; --rejected keeps them.")


def _noting_abstracts(listing: Listing) -> Listing:
    bare = sum(not record.abstract for record in listing.records)
    notice = f"The source has no abstract for {bare:,} of {len(listing.records):,} papers."
    return _noting(listing, notice) if bare else listing


def _noting(listing: Listing, notice: str) -> Listing:
    return listing._replace(notices=(*listing.notices, notice))
