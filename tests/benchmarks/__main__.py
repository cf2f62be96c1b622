"""Measures the program at two sizes of library: `python -m tests.benchmarks [LIST]`. Run it on an idle machine."""

import gc
import os
import tempfile
from pathlib import Path

import click

from tests.benchmarks import commands, lists, queries, ranking, screen
from tests.examples import jsonl


def measure(papers, spare):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PAPER_TUI_HOME"] = folder
        yield from commands.importing(jsonl(Path(folder, "papers.jsonl"), papers), folder)
        yield from screen.reading(lists.queries(papers))
        yield from queries.searching()
        yield from commands.preparing()
        yield from ranking.asking()
        yield from commands.suggesting(jsonl(Path(folder, "ten.jsonl"), spare))
        yield from commands.exporting(Path(folder))


@click.command()
@click.argument("source", metavar="[LIST]", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--size", default=80_000, show_default=True, help="The larger library; the smaller is a tenth of it.")
def main(source, size):
    """Time paper-tui on the papers in LIST, which may have any format that it reads, or on generated ones."""
    papers = lists.read(source)[:size] if source else lists.generate(size)
    if len(papers) < 200:
        raise click.UsageError("The benchmark needs 200 papers or more.")
    gc.freeze()  # or the collector's walks over the list would count in the work that is timed here
    sizes = len(papers) // 10, len(papers)
    spare = lists.generate(10, seed=1)
    small, large = (dict(measure(papers[:count], spare)) for count in sizes)
    click.echo(f"| | {sizes[0]:,} papers | {sizes[1]:,} papers | Growth |\n|---|--:|--:|--:|")
    for name, figure in small.items():
        digits = 0 if figure >= 10 else 1
        click.echo(f"| {name} | {figure:,.{digits}f} | {large[name]:,.{digits}f} | {large[name] / figure:.1f}× |")


main()
