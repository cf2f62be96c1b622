"""The other end of `jobs`: reads a job a line, and writes its progress and then its result or error."""

import gc
import json
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tui_reader.errors import PaperTuiError
from tui_reader.folders import Folders
from tui_reader.library import OpenLibrary
from tui_reader.paper import Listing
from tui_reader.triage import exporting


def catch_up(library: OpenLibrary) -> None:
    library.refresh()


def prepare(library: OpenLibrary) -> None:
    library.suggestions.suggester()


def rank(library: OpenLibrary, list_name: str) -> list[int]:
    return library.suggestions.rank(library.queries.scope(list_name).numbers)


def explain(library: OpenLibrary, number: int) -> tuple[tuple[str, ...], str]:
    phrases, nearest = library.suggestions.suggester().explain(library.suggestions.taste(), number)
    return phrases, "".join(paper.title for paper in library.papers([nearest] if nearest else []))


def similar(library: OpenLibrary, number: int, list_name: str) -> list[int]:
    return library.suggestions.suggester().similar(number, library.queries.scope(list_name).numbers)


def topics(library: OpenLibrary, list_name: str) -> object:
    return library.suggestions.topics(library.queries.scope(list_name).numbers)


def back_up(library: OpenLibrary) -> None:
    if warning := library.back_up_daily():
        raise PaperTuiError(warning)


def export(library: OpenLibrary, numbers: list[int], title: str, path: str) -> str:
    return exporting.export(library, numbers, title, Path(path))


def fetch(library: OpenLibrary, words: list[str]) -> object:
    return _store(library, [library.sources.fetch(words)])


def read(library: OpenLibrary, place: str) -> object:
    return _store(library, library.sources.read(place))


def _store(library: OpenLibrary, listings: list[Listing]) -> list[tuple[str, list[str]]]:
    outcomes = library.add(listings)
    library.refresh()
    return [(outcome.list_name, outcome.report()) for outcome in outcomes]


_JOBS: dict[str, Callable[..., object]] = {
    job.__name__: job for job in (catch_up, prepare, rank, explain, similar, topics, back_up, export, fetch, read)
}


def _serve(folders: Folders) -> None:
    answers, sys.stdout = sys.stdout, sys.stderr  # whatever a library prints must not pass for an answer
    told = 0.0

    def tell(**news: Any) -> None:
        print(json.dumps(news), file=answers, flush=True)

    def progress(*state: object) -> None:
        nonlocal told
        if time.monotonic() - told > 0.1:
            told = time.monotonic()
            tell(progress=state)

    library = None
    for line in sys.stdin:
        job, arguments = json.loads(line)
        try:
            library = library or OpenLibrary(folders, progress)
            library.refresh()
            tell(result=_JOBS[job](library, *arguments))
        except Exception as error:
            tell(error=str(error) if isinstance(error, PaperTuiError) else f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)  # the screen comes first when cores are few
    gc.set_threshold(100_000)  # papers hold no cycles, and it loads many
    _serve(Folders(*map(Path, sys.argv[1:])))
