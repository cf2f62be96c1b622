"""The software that serves the sites of NeurIPS, ICLR, CVPR and others: its list, and its download form."""

from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser

from tui_reader.errors import PaperTuiError
from tui_reader.sources import addresses, copies, failures, list_json
from tui_reader.sources.copies import Copy
from tui_reader.sources.failures import DownloadError, NotFoundError, PassingError, RefusedError
from tui_reader.sources.requests import Conference
from tui_reader.sources.web import Web

_ABSTRACTS_APART_SINCE = 2026
_TOKEN = "csrfmiddlewaretoken"
_CHOICES = {"format": "5", "resource": "0", "posters": "on", "submitaction": "Download Data"}  # format 5 is JSON


class Programme(NamedTuple):
    url: str
    rows: list[Any]
    announced: int  # rows; a paper with a talk has two


def form_url(conference: Conference) -> str:
    return f"https://{conference.venue.site}/Downloads/{conference.year}"


def advice(conference: Conference) -> str:
    return f"Save the list from {form_url(conference)} in a browser, and run: paper-tui import FILE"


def programme(web: Web, conference: Conference) -> Programme:
    """The list with the sessions, which may lack many papers."""
    stem = f"https://{conference.venue.site}/static/virtual/data/{conference.venue.name}-{conference.year}"
    url = f"{stem}-orals-posters.json"
    document = web.get(url, list_json.parse, advice=advice(conference))
    # The file repeats rows. Its `next` page is not asked for, because the site refuses that.
    rows = list({_identity(row): row for row in list_json.rows(document, url, advice(conference))}.values())
    bare = [row for row in rows if isinstance(row, dict) and not row.get("abstract")]
    if bare and (conference.year >= _ABSTRACTS_APART_SINCE or len(bare) == len(rows)):
        abstracts = _abstracts(web, f"{stem}-abstracts.json", advice(conference))
        for row in bare:
            row["abstract"] = abstracts.get(str(row.get("id")))
    count = document.get("count") if isinstance(document, dict) else None
    return Programme(url, rows, max(len(rows), count if isinstance(count, int) else 0))


def download(web: Web, conference: Conference, announced: int, *, is_routine: bool) -> list[Any]:
    """The rows of the download form: every paper, without sessions.

    The site builds them anew for each request. So a routine one takes the last answer, or the last refusal, for as
    long as the site announces as many rows as it did then.
    """
    url = form_url(conference)
    key, conditions = f"POST {addresses.mirrored(url)}", {"announced": str(announced)}
    kept = copies.load(web.cache, key) if is_routine else None
    if kept and kept.conditions == conditions:
        if not kept.body:
            raise RefusedError(f"{url} refused before. To ask again, run: paper-tui fetch {conference.words}")
        return _rows(kept.body, url)
    try:
        token = web.get(url, lambda page: _token(page, url), advice="", may_be_page=True)
        task = f"Waiting for {conference.venue.site} to build its whole list, which can take ten minutes"
        body = web.post(url, {_TOKEN: token, **_CHOICES}, task=task, advice="")
    except RefusedError:
        copies.keep(web.cache, key, Copy(b"", conditions))
        raise
    rows = _rows(body, url)
    copies.keep(web.cache, key, Copy(body, conditions))
    return rows


def _identity(row: object) -> str:
    return str(row["id"]) if isinstance(row, dict) and row.get("id") else repr(row)


def _abstracts(web: Web, url: str, advice: str) -> dict[str, object]:
    try:
        abstracts = web.get(url, list_json.parse, advice=advice)
    except NotFoundError:
        return {}
    if not isinstance(abstracts, dict):
        raise PaperTuiError(f"{url} does not hold abstracts in the form expected. {advice}")
    return abstracts


def _token(page: bytes, url: str) -> str:
    """A form for logging in has a token too, and is not to be sent."""
    tree = LexborHTMLParser(page)
    if tree.css_first("input[type=password]") and not tree.css_first("input[name=posters]"):
        raise RefusedError(f"{url} asks you to log in.")
    if (field := tree.css_first(f"input[name={_TOKEN}]")) and (token := field.attributes.get("value")):
        return token
    failures.refuse_challenge(page, url, "")
    raise DownloadError(f"{url} has no download form.")


def _rows(body: bytes, url: str) -> list[Any]:
    try:
        return list_json.rows(list_json.parse(body), url, "")
    except PassingError as error:
        raise DownloadError(f"Could not download {url}: {error}.") from error
