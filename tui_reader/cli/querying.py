"""The commands that print papers."""

import json
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from tui_reader.cli.arguments import QueryCommand, json_option, open_library, query_argument, search
from tui_reader.cli.console import emit, progress, say, write
from tui_reader.config import load_config
from tui_reader.errors import PaperTuiError
from tui_reader.formats import writers
from tui_reader.library import OpenLibrary
from tui_reader.library.sorts import SORTS
from tui_reader.paper import STARRED, Paper, watched
from tui_reader.text.wording import DERIVED, count, meter


@click.command("list", cls=QueryCommand)
@query_argument
@click.option("--sort", type=click.Choice(list(SORTS)), help="Default: relevance if the query has words, else list.")
@click.option("--limit", type=click.IntRange(min=0), help="Print at most this many. Default: all.")
@json_option
def list_(query: str, sort: str | None, limit: int | None, as_json: bool) -> None:
    """Print the papers that match a query."""
    with open_library() as library:
        numbers = search(library, query, sort).numbers
        if sort == "suggested" and not library.held(STARRED):
            say("Star a paper or two first: suggestions learn from stars. These are in list order.")
        _print(library, numbers[:limit], as_json)
        if not numbers:
            say("No paper matches.")


@click.command()
@click.argument("paper_id", metavar="ID")
def show(paper_id: str) -> None:
    """Print one paper in full."""
    with open_library() as library:
        [paper] = library.papers([library.shelf.resolve(paper_id)])
        lines = list(_described(paper))
    if sys.stdout.isatty():
        from textwrap import fill

        width = min(shutil.get_terminal_size().columns, 100)
        lines = [fill(part, width, break_long_words=False) for line in lines for part in line.split("\n")]
    emit(lines)


@click.command(cls=QueryCommand)
@query_argument
@click.option("--all", "everything", is_flag=True, help="Export every paper, not only the starred.")
@click.option("--format", type=click.Choice(list(writers.FORMATS), False), help="Default: by the file's ending.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write this file. Default: standard output.")
def export(query: str, everything: bool, format: str | None, output: Path | None) -> None:
    """Export the starred papers, or those that match a query."""
    output = None if str(output) == "-" else output
    format = format or (writers.format_of(output) if output else None)
    if not format and output and output.suffix.lower() not in ("", ".txt"):
        endings = ", ".join(writers.FORMATS.values())
        raise click.UsageError(f"“{output.suffix}” names no format. Use one of {endings}, or give --format.")
    with open_library() as library:
        if not format:
            config = load_config(library.folders.settings)
            config.require("export.format", format := config.export_format, writers.FORMATS)
        papers = list(library.papers(search(library, query or ("" if everything else "is:starred")).numbers))
    if not papers and output and output.is_file() and output.stat().st_size:
        raise PaperTuiError(f"There is no paper to export, so {output} has been left as it is.")
    title = f"Papers matching {query}" if query else "All papers" if everything else "Starred papers"
    data = writers.write(watched(papers, "Exporting", progress), format, title=title)
    if output:
        from tui_reader.formats.writers.files import save

        save(output, data)
        say(f"Exported {count(len(papers), 'paper')} to {output}.")
    else:
        write([data])
    if not papers:
        say("No paper matches." if query or everything else "No paper is starred yet. --all exports every paper.")
    if warning := writers.warning(papers, format):
        say(warning)


@click.command()
@click.argument("paper_id", metavar="ID")
@click.option("--limit", type=click.IntRange(min=0), default=20, show_default=True, help="Print at most this many.")
@json_option
def similar(paper_id: str, limit: int, as_json: bool) -> None:
    """Print the papers most like one paper."""
    with open_library() as library:
        number = library.shelf.resolve(paper_id)
        _print(
            library, library.suggestions.suggester().similar(number, library.queries.scope().numbers)[:limit], as_json
        )


@click.command(cls=QueryCommand)
@query_argument
@json_option
def topics(query: str, as_json: bool) -> None:
    """Group the papers, or those that match a query, by topic."""
    with open_library() as library:
        numbers = list(search(library, query, "list").numbers)
        groups = library.suggestions.topics(numbers)
        if as_json:
            ids = library.shelf.ids()
            named = [{"name": name, "ids": [ids[number] for number in group]} for name, group in groups]
            emit([json.dumps(named, ensure_ascii=False)])
            return
        rows = [(name, len(group), *library.counts(set(group))) for name, group in groups]
        emit(f"{size:6,}  {meter(read / size, 10)}  {stars:3,} ★  {name}" for name, size, read, stars in rows)


def _print(library: OpenLibrary, numbers: Sequence[int], as_json: bool) -> None:
    if as_json:
        write(writers.pieces(library.papers(numbers), "json", title=""))
    else:
        emit(map(_row, library.papers(numbers)))


def _row(paper: Paper) -> str:
    state = ("★" if paper.starred else " ") + ("✓" if paper.read else " ")
    return f"{paper.id} {state} {paper.title}" + ("  (derived title)" if paper.title_derived else "")


def _described(paper: Paper) -> Iterator[str]:
    from tui_reader.formats.writers.publication import billing
    from tui_reader.formats.writers.schedule import describe

    record = paper.record
    about = [", ".join(record.authors), " · ".join(billing(record)), *map(describe, record.slots)]
    yield from filter(None, (paper.title, f"({DERIVED})" * paper.title_derived, *about))
    yield from ("", paper.text, "") if paper.text else ("",)
    facts = {
        "Keywords": ", ".join(record.keywords),
        "Link": record.url,
        "PDF": record.pdf,
        "DOI": record.doi,
        "Lists": ", ".join(paper.lists),
        "Marks": ("starred, " if paper.starred else "") + ("read" if paper.read else "unread"),
        "Tags": ", ".join(paper.tags),
        "Note": paper.note,
        "Id": paper.id,
    }
    yield from (f"{label + ':':10}{value}" for label, value in facts.items() if value)
