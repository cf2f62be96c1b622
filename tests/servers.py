"""A server on this machine that stands in for every site, and what arXiv would answer."""

import json
import re
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape

from tests.examples import abstract
from tui_reader.sources import web

API = "/api/query"


class Request(NamedTuple):
    path: str  # after "POST " if it is one
    query: dict  # or the form
    headers: dict
    time: float  # the seconds that the client has waited in all


class Site(ThreadingHTTPServer):
    """Gives each path its answers in turn, and the last one ever after."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.requests, self.waited = {}, [], 0
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.001,)).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def serve(self, path, body=b"", status=200, headers=None, fault=None):
        """`fault` is "cut" (half the announced body), "unannounced" (no length) or "silence".

        `body` may be a function from the query to the status and the body.
        """
        data = body if isinstance(body, bytes) or callable(body) else json.dumps(body).encode()
        self.answers.setdefault(path, []).append((data, status, headers or {}, fault))

    def change(self, path, *arguments, **options):
        self.answers.pop(path, None)
        self.serve(path, *arguments, **options)

    def sleep(self, seconds):
        self.waited += seconds

    @property
    def paths(self):
        return [request.path for request in self.requests]

    @property
    def times(self):
        return [request.time for request in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(*urlsplit(self.path)[2:4])

    def do_POST(self):
        self._answer(f"POST {self.path}", self.rfile.read(int(self.headers["Content-Length"])).decode())

    def _answer(self, path, parameters):
        site, query = self.server, dict(parse_qsl(parameters))
        site.requests.append(Request(path, query, dict(self.headers), round(site.waited, 3)))
        answers = site.answers.get(path, [(b"", 404, {}, None)])
        body, status, headers, fault = answers.pop(0) if len(answers) > 1 else answers[0]
        if fault == "silence":
            site.closing.wait()
            return
        if callable(body):
            status, body = body(query)
        self.send_response(status)
        if fault != "unannounced":
            self.send_header("Content-Length", str(len(body)))
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    def log_message(self, *arguments):
        pass


@contextmanager
def mirror(monkeypatch):
    """The only server that the program can then reach. Its waits are counted, not made."""
    with Site() as site:
        monkeypatch.setenv("PAPER_TUI_MIRROR", site.url)
        for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
            monkeypatch.delenv(name.upper(), raising=False)
        monkeypatch.setattr(web, "sleep", site.sleep)
        yield site


class Submission(NamedTuple):
    time: datetime
    number: int
    title: str
    abstract: str
    category: str = "cs.LG"
    authors: tuple[str, ...] = ("Ann Alpha",)
    version: int = 1

    @property
    def entry(self):
        authors = "".join(f"<author><name>{name}</name></author>" for name in self.authors)
        month, number = divmod(self.number, 100_000)
        return (
            f"<entry><id>http://arxiv.org/abs/26{month + 1:02}.{number:05}v{self.version}</id>"
            f"<title>{escape(self.title)}</title><summary>{escape(self.abstract)}</summary>"
            f"<published>{self.time:%Y-%m-%dT%H:%M:%SZ}</published>{authors}</entry>"
        )


class Arxiv:
    """Answers with the submissions that have been announced. Like the real one, it fails past a limit."""

    def __init__(self, site, limit=10_000):
        self.announced, self.broken, self.limit = {}, set(), limit
        site.serve(API, self._answer)

    def announce(self, number, days_ago, now=None, **fields):
        time = (now or datetime.now(UTC)) - timedelta(days=days_ago)
        self.announced[number] = Submission(time, number, f"Study {number}", abstract(number))._replace(**fields)

    def _answer(self, query):
        start, size, words = int(query["start"]), int(query["max_results"]), query["search_query"]
        categories = set(re.findall(r"cat:([\w.-]+)", words))
        if start + size > self.limit or categories & self.broken:
            return 500, b"Internal Server Error"
        since, until = (datetime.strptime(f"{end}Z", "%Y%m%d%H%M%z") for end in re.findall(r"\d{12}", words))
        until += timedelta(minutes=1)
        found = sorted(
            each
            for each in self.announced.values()
            if since <= each.time < until and (each.category in categories or not categories)
        )
        entries = "".join(each.entry for each in found[start : start + size])
        return 200, f"<feed><totalResults>{len(found)}</totalResults>{entries}</feed>".encode()
