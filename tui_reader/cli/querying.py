"""The commands that print papers."""

import json
import shutil
import sys
from collections.abc import Iterator, Sequence

import click

from tui_reader.cli.arguments import QueryCommand, json_option, no_match, open_library, query_argument, search
from tui_reader.cli.console import emit, say, write
from tui_reader.formats import writers
from tui_reader.library import OpenLibrary
from tui_reader.library.sorts import SORTS
from tui_reader.paper import Paper
from tui_reader.text.wording import DERIVED, meter


@click.command("list", cls=QueryCommand)
@query_argument
@click.option("--sort", type=click.Choice(list(SORTS)), help="Default: relevance if the query has words, else list.")
@click.option("--limit", type=click.IntRange(min=0), help="Print at most this many. Default: all.")
@json_option
def list_(query: str, sort: str | None, limit: int | None, as_json: bool) -> None:
    """Print the papers that match a query."""
    with open_library() as library:
        numbers = search(library, query, sort).numbers
        if sort == "suggested" and not library.suggestions.has_taste():
            say("Star a paper or two first, or add one of your `paper-tui interests`. These are in list order.")
        _print(library, numbers[:limit], as_json)
        if not numbers:
            say(no_match(library, query))


@click.command()
@click.argument("paper_id", metavar="ID")
def show(paper_id: str) -> None:
    """Print one paper in full."""
    with open_library() as library:
        [paper] = library.suggestions.with_interests(library.papers([library.shelf.resolve(paper_id)]))
        lines = list(_described(paper, library.config.timezone))
    if sys.stdout.isatty():
        from textwrap import fill

        width = min(shutil.get_terminal_size().columns, 100)
        lines = [fill(part, width, break_long_words=False) for line in lines for part in line.split("\n")]
    emit(lines)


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
        if not numbers:
            say(no_match(library, query))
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
        write(writers.pieces(library.suggestions.with_interests(library.papers(numbers)), "json", title=""))
    else:
        emit(map(_row, library.papers(numbers)))


def _row(paper: Paper) -> str:
    state = ("★" if paper.starred else " ") + ("✓" if paper.read else " ")
    return f"{paper.id} {state} {paper.title}" + ("  (derived title)" if paper.title_derived else "")


def _described(paper: Paper, timezone: str) -> Iterator[str]:
    from tui_reader.formats.writers.publication import billing
    from tui_reader.formats.writers.schedule import describe

    record = paper.record
    about = [
        ", ".join(record.authors),
        " · ".join(billing(record)),
        *(describe(slot, timezone) for slot in record.slots),
    ]
    yield from filter(None, (paper.title, f"({DERIVED})" * paper.title_derived, *about))
    yield from ("", paper.text, "") if paper.text else ("",)
    facts = {
        "Keywords": ", ".join(record.keywords),
        "Comment": record.comment,
        "Date": record.published,
        "Link": record.url,
        "PDF": record.pdf,
        "Code": record.code,
        "DOI": record.doi,
        "Lists": ", ".join(paper.lists),
        "Added": paper.added,
        "Interest": paper.interest,
        "Marks": ("starred, " if paper.starred else "") + ("read" if paper.read else "unread"),
        "Tags": ", ".join(paper.tags),
        "Note": paper.note,
        "Id": paper.id,
    }
    yield from (f"{label + ':':10}{value}" for label, value in facts.items() if value)
