"""Downloads lists of papers. The network code is loaded when something is downloaded."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tui_reader.paper import Listing, Progress, no_progress
from tui_reader.sources import addresses, requests
from tui_reader.sources.fetched import Fetched
from tui_reader.venues import VENUES

__all__ = ["Known", "catalogue", "download", "fetch"]


class Known(NamedTuple):
    name: str  # as it is typed after `fetch`
    title: str
    origin: str  # where its papers come from


def catalogue() -> list[Known]:
    """All that `fetch` knows by name."""
    conferences = [Known(venue.name, venue.title, venue.origin) for venue in VENUES if venue.can_be_fetched]
    return [*conferences, Known("arxiv", "arXiv", "export.arxiv.org, by category or author")]


def fetch(
    words: Sequence[str],
    *,
    cache: Path,
    days: int | None = None,
    rejected: bool = False,
    progress: Progress = no_progress,
) -> Fetched:
    """The list that the words name, such as ("neurips", "2026") or ("arxiv", "cs.LG")."""
    request = requests.parse(words)
    days = requests.days_for(request, days)
    from tui_reader.sources import arxiv, conferences, files
    from tui_reader.sources.web import Web

    with Web(progress, cache) as web:
        if isinstance(request, requests.Arxiv):
            return arxiv.last_days(web, request, days)
        if isinstance(request, requests.Conference):
            return conferences.fetch(web, request, rejected=rejected)
        return files.fetch(web, request)


def download(
    url: str,
    *,
    cache: Path,
    encoding: str | None = None,
    format: str | None = None,
    progress: Progress = no_progress,
) -> Listing:
    """The papers in the file at an http(s) address."""
    from tui_reader.sources import files
    from tui_reader.sources.web import Web

    request = requests.Address(addresses.file_behind(addresses.checked(url)))
    with Web(progress, cache) as web:
        return files.fetch(web, request, encoding=encoding, format=format).listings[0]
