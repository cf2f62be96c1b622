"""Downloads lists of papers. The network code is loaded when something is downloaded."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tui_reader.errors import PaperTuiError
from tui_reader.paper import Listing, Progress, is_url, no_progress
from tui_reader.sources import requests
from tui_reader.venues import VENUES

__all__ = ["Source", "catalogue", "download", "fetch"]


class Source(NamedTuple):
    name: str  # as it is typed after `fetch`
    title: str
    origin: str  # where its papers come from


def catalogue() -> list[Source]:
    """All that `fetch` knows by name."""
    conferences = [Source(venue.name, venue.title, venue.origin) for venue in VENUES if venue.can_be_fetched]
    return [*conferences, Source("arxiv", "arXiv", "export.arxiv.org, by category")]


def fetch(
    words: Sequence[str],
    *,
    cache: Path,
    days: int | None = None,
    rejected: bool = False,
    progress: Progress = no_progress,
) -> Listing:
    """The list that the words name, such as ("neurips", "2026") or ("arxiv", "cs.LG")."""
    from tui_reader.sources import arxiv, conferences

    request = " ".join(words).strip()
    if is_url(request):
        return download(request, cache=cache, progress=progress)
    if categories := re.fullmatch(r"arxiv(?:[\s:/]+(.*))?", request, re.I | re.S):
        return arxiv.fetch(categories[1] or "", days, progress)
    venue, year = requests.parse(request)
    if days is not None:
        raise PaperTuiError(f"--days is for arXiv. Leave it out to fetch {venue.title} {year}.")
    return conferences.fetch(venue, year, rejected=rejected, cache=cache, progress=progress)


def download(
    url: str,
    *,
    cache: Path,
    encoding: str | None = None,
    format: str | None = None,
    progress: Progress = no_progress,
) -> Listing:
    """The papers in the file at an http(s) address."""
    from tui_reader.formats.readers import read
    from tui_reader.sources import addresses
    from tui_reader.sources.web import Web

    url = addresses.file_behind(addresses.checked(url))
    source, name = addresses.public(url), addresses.file_name(url)
    with Web(progress, cache=cache) as web:
        return web.get(
            url,
            lambda data: read(data, source=source, name=name, encoding=encoding, format=format, progress=progress),
            advice="Open the address in a browser, save the list, and run: paper-tui import FILE",
        )
