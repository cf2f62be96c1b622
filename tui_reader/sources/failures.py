"""What went wrong with a request, in the user's words, and whether asking again could help."""

import re
import time
from email.utils import mktime_tz, parsedate_tz
from urllib.parse import urlsplit

import httpx

from tui_reader.errors import PaperTuiError

_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}
_REFUSALS = {401, 403, 451}
_WEB_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<(?:\?xml|!--)[^>]*>\s*)*<(?:!doctype html|html|head|body)\b", re.I)
_CHALLENGE = re.compile(rb"captcha|just a moment|checking your browser|challenge-platform|you are (?:a )?human", re.I)
_CHALLENGE_HEADERS = ("cf-mitigated", "x-amzn-waf-action")
_LOGIN_PATH = re.compile(r"/(?:log|sign)[-_]?in(?:\.\w+)?/?$", re.I)
_PASSWORD = re.compile(rb"type=[\"']?password", re.I)
PAGE_START = 1 << 16  # bytes: enough of an answer to tell what kind it is


class DownloadError(PaperTuiError):
    """A failure that asking again would not mend."""

    def __init__(self, message: str, body: bytes = b"") -> None:
        super().__init__(message)
        self.body = body


class NotFoundError(DownloadError):
    """The source has no such list. Another may."""


class RefusedError(DownloadError):
    """The server does not give this to a program, or not to a guest."""


class PassingError(Exception):
    """A failure that may be over in a while. `wait` is how many seconds the server asked for."""

    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


def check(response: httpx.Response, body: bytes, address: str, advice: str) -> None:
    """Raises unless the request succeeded. `advice` tells the user another way to get the file."""
    status = response.status_code
    answer = f"HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip()
    if status in (404, 410):
        raise NotFoundError(f"There is nothing at {address} ({answer}). Check the address.")
    if any(header in response.headers for header in _CHALLENGE_HEADERS) or (status != 200 and _is_challenge(body)):
        raise _challenged(address, advice)
    if status in _REFUSALS:
        raise RefusedError(f"The server refused {address} ({answer}). {advice}")
    if status in _PASSING_STATUSES:
        raise PassingError(f"the server answered {answer}", _retry_after(response.headers.get("retry-after", "")))
    if status != 200:
        raise DownloadError(f"{address} answered {answer}. {advice}", body)


def check_redirect(target: str, address: str, advice: str) -> None:
    if _LOGIN_PATH.search(urlsplit(target).path):
        raise _sent_to_log_in(address, advice)


def refuse_page(body: bytes, address: str, advice: str) -> None:
    """Raises if this is a web page, and says what kind it is."""
    refuse_challenge(body, address, advice)
    if is_page(body):
        if _PASSWORD.search(body):
            raise _sent_to_log_in(address, advice)
        raise DownloadError(f"{address} answered with a web page, not a list of papers. {advice}")


def refuse_challenge(body: bytes, address: str, advice: str) -> None:
    if _is_challenge(body):
        raise _challenged(address, advice)


def is_page(body: bytes) -> bool:
    return bool(_WEB_PAGE.match(body[:PAGE_START]))


def _is_challenge(body: bytes) -> bool:
    return is_page(body) and bool(_CHALLENGE.search(body[:PAGE_START]))


def _challenged(address: str, advice: str) -> RefusedError:
    return RefusedError(f"{address} answered with a challenge that only a browser can pass. {advice}")


def _sent_to_log_in(address: str, advice: str) -> RefusedError:
    return RefusedError(f"{address} asks you to log in. {advice}")


def cause_of(error: httpx.RequestError) -> str:
    if isinstance(error, httpx.TimeoutException):
        return "the server did not answer in time"
    if isinstance(error, httpx.ProxyError):
        return f"the proxy failed ({error})"
    if isinstance(error, httpx.ConnectError):
        return f"no connection could be made ({error})"
    return "the download was cut off or damaged"


def _retry_after(header: str) -> float:
    """The header holds either seconds or a date."""
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", header):
        return float(header)
    try:
        date = parsedate_tz(header)
        return mktime_tz(date) - time.time() if date else 0
    except (ValueError, OverflowError):
        return 0
