"""A year of daily updates, beside the same papers brought at once: `python -m tests.benchmarks.following`."""

import os
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from unittest.mock import patch

import click

from tests.benchmarks import lists, screen
from tests.benchmarks.commands import timed
from tests.servers import Arxiv, Site
from tests.terminal import PROGRAM, Terminal
from tui_reader.folders import Folders
from tui_reader.library import OpenLibrary

DAILY = 300  # papers
_TIMED_DAYS = 7  # so that one of them has the week's longer overlap


class _Mornings:
    """arXiv on this machine, and a clock that is moved by days."""

    def __init__(self, site, papers):
        self._arxiv, self._papers, self._hidden = Arxiv(site), enumerate(papers), {}
        self.now = datetime.now(UTC) - timedelta(days=len(papers) // DAILY)

    def next(self, *, alone=False):
        self.now += timedelta(days=1)
        if alone:
            self._hidden |= self._arxiv.announced
            self._arxiv.announced = {}
        for place in range(DAILY):
            number, paper = next(self._papers)
            age = 1 - place / DAILY
            self._arxiv.announce(number, age, self.now, title=paper["title"], abstract=paper["abstract"])

    def show_all(self):
        self._arxiv.announced |= self._hidden


def updating(papers):
    """The last week of the papers is timed in two libraries, which hold the same by then."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Site() as site,
        OpenLibrary(Folders.find(Path(folder, "daily"))) as daily,
        OpenLibrary(Folders.find(Path(folder, "at once"))) as at_once,
    ):
        libraries, mornings = {"after daily updates": daily, "brought at once": at_once}, _Mornings(site, papers)
        with (
            patch.dict(os.environ, PAPER_TUI_MIRROR=site.url),
            patch("tui_reader.sources.web.sleep"),
            patch("time.time", lambda: mornings.now.timestamp()),
        ):
            for library in libraries.values():
                library.following.follow(["arxiv", "cs.LG"])
            for _ in range(len(papers) // DAILY - _TIMED_DAYS):
                mornings.next(alone=True)  # an overlap leaves no trace, and a year of them takes long
                _update(daily)
            mornings.show_all()
            _update(at_once)
            times = {history: [] for history in libraries}
            for _ in range(_TIMED_DAYS):
                mornings.next()
                for history, library in libraries.items():
                    times[history].append(timed(_update, library))
        assert daily.shelf.count() == at_once.shelf.count()
        figures = {name: dict(_figures(each, times[name], lists.queries(papers))) for name, each in libraries.items()}
    for name in figures["brought at once"]:
        what, _, unit = name.rpartition(", ")
        yield from ((f"{what}, {history}, {unit}", each[name]) for history, each in figures.items())


def _update(library):
    """With all that must follow before the morning's papers can be ranked, and without the waits between requests."""
    assert not library.following.update().failures
    library.suggestions.suggester()


def _figures(library, times, queries):
    yield "A day's update, s", median(times)
    yield "The week's slowest update, s", max(times)
    with patch.dict(os.environ, PAPER_TUI_HOME=str(library.folders.data.parent)):
        yield "Start, ms", 1000 * median(screen.start(PROGRAM) for _ in range(7))
        with Terminal(PROGRAM, columns=160, rows=45) as terminal:
            terminal.wait_for(r"\d of \d")
            screen.answer(terminal, "/")
            yield "Filter key, ms", median(screen.answer(terminal, key) for query in queries for key in query + "\x15")
    yield "Cache, MB", _megabytes(library.folders.cache.rglob("*"))
    library.database.run("PRAGMA wal_checkpoint(TRUNCATE)")
    yield "Database, MB", _megabytes([library.folders.database])


def _megabytes(paths):
    return sum(path.stat().st_size for path in paths if path.is_file()) / 1e6


@click.command()
@click.option("--days", default=365, show_default=True, type=click.IntRange(min=_TIMED_DAYS + 1))
def main(days):
    """Time paper-tui after so many daily updates of 300 generated papers. Run it on an idle machine."""
    for name, figure in updating(lists.generate(days * DAILY)):
        click.echo(f"| {name} | {figure:,.{0 if figure >= 100 else 1}f} |")


if __name__ == "__main__":
    main()
