"""HTTP with manners: one connection, spaced retries, conditional requests and a limit on size."""

import copy
import io
import math
from collections.abc import Callable, Mapping
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from time import sleep
from typing import Self, TypeVar
from urllib.parse import urljoin

import httpx

from tui_reader.formats.readers.limits import MAX_BYTES
from tui_reader.paper import Progress
from tui_reader.sources import addresses, copies, failures
from tui_reader.sources.copies import Copy
from tui_reader.sources.failures import DownloadError, PassingError

T = TypeVar("T")

_HEADERS = {
    "User-Agent": f"paper-tui/{version('paper-tui')} (a terminal reader for lists of papers; run by its user)",
    "Accept": "application/json, application/atom+xml, */*;q=0.8",  # arXiv answers 406 to a request without one
}
_TIMEOUT = httpx.Timeout(30, connect=10)  # seconds of silence, not of the whole download
_FORM_TIMEOUT = httpx.Timeout(600, connect=10)  # a site is silent while it builds what a form asks for
_RETRY_WAITS = (1, 2, 4)  # seconds
_LONGEST_WAIT = 120  # seconds; if a server asks for more, the user is better off being told
_TICKS = 10  # a second, at each of which a wait can be cancelled
_MOST_REDIRECTS = 10
_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


class Web:
    """The requests of one command."""

    def __init__(self, progress: Progress, cache: Path) -> None:
        self.progress, self.cache = progress, cache
        self._interval = 0.0
        self._asked: set[str] = set()  # the services, each named by its address without the query
        self._away: dict[str, DownloadError] = {}  # those of them that it would be rude or useless to ask again
        this_machine = {f"all://{host}": None for host in ("localhost", "127.0.0.1", "[::1]")}  # beyond a proxy's reach
        try:
            self._client = httpx.Client(headers=_HEADERS, timeout=_TIMEOUT, mounts=this_machine)
        except (ImportError, OSError, ValueError, httpx.InvalidURL) as error:
            raise DownloadError(
                f"The network settings cannot be used ({error}). Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE."
            ) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._client.close()

    def paced(self, interval: float, progress: Progress) -> Self:
        """The same connection for an API: its requests are so many seconds apart, and its answers are not kept."""
        paced = copy.copy(self)
        paced._interval, paced.progress = interval, progress
        return paced

    def get(self, url: str, parse: Callable[[bytes], T], *, advice: str, may_be_page: bool = False) -> T:
        """The file, parsed. `parse` may raise `PassingError` to have it fetched again.

        `advice` tells the user another way to get the file, should the server refuse.
        """
        target, service = addresses.mirrored(url), url.partition("?")[0]
        if service in self._away:
            raise self._away[service]
        waits = iter(_RETRY_WAITS)
        self._pause(self._interval if service in self._asked else 0, f"Waiting for {addresses.host(target)}")
        self._asked.add(service)
        while True:
            try:
                return self._attempt(url, parse, advice, may_be_page)
            except PassingError as error:
                is_long = error.wait > _LONGEST_WAIT
                if not is_long and (wait := next(waits, None)):
                    self._pause(max(wait, error.wait, self._interval), f"Trying again soon: {error}")
                    continue
                later = f"Try again in {math.ceil(error.wait / 60):,} minutes."
                failure = DownloadError(
                    f"Could not download {addresses.public(target).partition('?')[0]}: {error}. "
                    + (later if is_long else "Check your connection, or try again later.")
                )
                if is_long or isinstance(error.__cause__, httpx.ConnectError | httpx.ConnectTimeout):
                    self._away[service] = failure
                raise failure from error

    def post(self, url: str, form: Mapping[str, str], *, task: str, advice: str) -> bytes:
        """The answer to the form on this page. It is sent once, whatever goes wrong, as it makes the server work."""
        target = addresses.mirrored(url)
        request = self._client.build_request("POST", target, data=form, headers={"Referer": target})
        request.extensions["timeout"] = _FORM_TIMEOUT.as_dict()
        try:
            return self._send(request, None, task, advice, may_be_page=False).body
        except PassingError as error:
            raise DownloadError(f"Could not download {addresses.public(target)}: {error}. {advice}") from error

    def _attempt(self, url: str, parse: Callable[[bytes], T], advice: str, may_be_page: bool) -> T:
        target = addresses.mirrored(url)
        old = None if self._interval else copies.load(self.cache, target)
        task = f"Downloading {addresses.file_name(target)}"
        new = self._send(self._request(target, old), old, task, advice, may_be_page)
        if new.body.startswith(_LFS_POINTER):
            if large_file := addresses.large_file(url):
                return self._attempt(large_file, parse, advice, may_be_page)
            raise DownloadError(f"{addresses.public(target)} holds a Git LFS pointer, not the file itself. {advice}")
        parsed = parse(new.body)
        # Only now: a damaged file that was kept would be confirmed as unchanged ever after.
        if not self._interval and new.conditions and new is not old:
            copies.keep(self.cache, target, new)
        return parsed

    def _request(self, url: str, old: Copy | None) -> httpx.Request:
        try:
            return self._client.build_request("GET", url, headers=old.conditions if old else None)
        except (httpx.InvalidURL, UnicodeError) as error:
            raise DownloadError(f"{addresses.public(url)} is not a valid address ({error}). Check it.") from error

    def _send(self, request: httpx.Request, old: Copy | None, task: str, advice: str, may_be_page: bool) -> Copy:
        # Redirects are followed here, since httpx would leave the mirror and read their bodies without a limit.
        address = addresses.public(str(request.url))
        self.progress(task, 0, None)
        try:
            for _ in range(_MOST_REDIRECTS):
                with closing(self._client.send(request, stream=True)) as response:
                    if response.has_redirect_location:
                        url = addresses.checked(urljoin(str(request.url), response.headers["location"]))
                        failures.check_redirect(url, address, advice)
                        request = self._request(addresses.mirrored(url), old)
                        continue
                    if old and response.status_code == httpx.codes.NOT_MODIFIED:
                        return old
                    body = self._receive(response, address, task)
                failures.check(response, body, address, advice)
                if not may_be_page:
                    failures.refuse_page(body, address, advice)
                return Copy(body, _conditions(response))
        except httpx.RequestError as error:
            raise PassingError(failures.cause_of(error)) from error
        except (httpx.InvalidURL, ValueError) as error:
            raise DownloadError(f"{address} is not a valid address, or leads to none ({error}). Check it.") from error
        raise DownloadError(f"{address} redirects without end. {advice}")

    def _receive(self, response: httpx.Response, address: str, task: str) -> bytes:
        if not response.is_success:
            return _start_of(response)
        length = response.headers.get("content-length", "")
        total = int(length) if length.isdecimal() else None
        _check_size(total or 0, address)
        body = io.BytesIO()
        for chunk in response.iter_bytes():
            body.write(chunk)
            _check_size(body.tell(), address)
            self.progress(task, response.num_bytes_downloaded, total)
        return body.getvalue()

    def _pause(self, seconds: float, task: str) -> None:
        ticks = math.ceil(seconds * _TICKS)
        for tick in range(ticks):
            self.progress(task, tick // _TICKS, math.ceil(seconds))
            sleep(1 / _TICKS)


def _start_of(response: httpx.Response) -> bytes:
    """An error's body only helps to explain it: a refusal stays one even if its page is cut off."""
    try:
        return next(response.iter_bytes(failures.PAGE_START), b"")
    except httpx.RequestError:
        return b""


def _check_size(size: int, address: str) -> None:
    if size > MAX_BYTES:
        raise DownloadError(
            f"{address} is larger than the limit of {MAX_BYTES // 1_000_000} MB. Download it, and import it in parts."
        )


def _conditions(response: httpx.Response) -> dict[str, str]:
    given = {condition: response.headers.get(header, "") for header, condition in _CONDITIONS.items()}
    return {condition: value for condition, value in given.items() if value and value.isascii()}
