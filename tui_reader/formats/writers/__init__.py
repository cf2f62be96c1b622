"""Papers to bytes. Each format is a module of that name, loaded on use, whose `write` gives the text in pieces."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from tui_reader.errors import PaperTuiError
from tui_reader.paper import Paper

FORMATS = {
    "markdown": ".md",
    "bibtex": ".bib",
    "ris": ".ris",
    "csv": ".csv",
    "json": ".json",
    "html": ".html",
    "ics": ".ics",
}
_BY_ENDING = {ending: name for name, ending in FORMATS.items()} | {
    ".markdown": "markdown",
    ".bibtex": "bibtex",
    ".htm": "html",
}


def format_of(path: Path) -> str | None:
    """The format that the file's ending stands for."""
    return _BY_ENDING.get(path.suffix.lower())


def write(papers: Iterable[Paper], format: str, **layout: Any) -> bytes:
    """The papers as a UTF-8 file. The keywords are the fields of a `Layout`."""
    return b"".join(pieces(papers, format, **layout))


def pieces(papers: Iterable[Paper], format: str, **layout: Any) -> Iterable[bytes]:
    from tui_reader.formats.writers.layout import Layout

    if format not in FORMATS:
        raise PaperTuiError(f"There is no export format called {format!r}. Choose one of {', '.join(FORMATS)}.")
    texts = import_module(f"{__name__}.{format}").write(papers, Layout(**layout))
    return (text.encode(errors="replace") for text in texts)
