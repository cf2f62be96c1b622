"""The commands that correct what imports have made."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime

import click

from tui_reader.cli.arguments import json_option, open_library
from tui_reader.cli.console import emit, progress, say
from tui_reader.errors import PaperTuiError
from tui_reader.folders import Folders
from tui_reader.library import OpenLibrary

_WAY_BACK = " `paper-tui restore` can bring back the library as it was."


@click.command()
@click.option("--undo", is_flag=True, help="Take back the latest. Papers that you have marked since stay.")
@click.option("--details", is_flag=True, help="Add each file's counts, thin merges and doubtful pairs.")
@json_option
def imports(undo: bool, details: bool, as_json: bool) -> None:
    """Print what each import, fetch or update did, newest first."""
    with OpenLibrary(Folders.find(), progress) as library:
        if undo:
            if library.housekeeping.latest_import():
                library.back_up("undo")
            done = library.housekeeping.undo_import()
            say("\n  ".join([done.message, *_lines(library, done.papers)]))
            library.refresh()
            progress.clear()
            return
        found = [
            one._asdict() | {"time": datetime.fromtimestamp(one.time).astimezone().isoformat(timespec="seconds")}
            for one in library.housekeeping.history()
        ]
    if as_json:
        emit([json.dumps(found)])
        return
    for one in found:
        counts = f"{one['new']:,} new, {one['merged']:,} merged{', taken back' if one['undone'] else ''}"
        emit([f"{one['time'][:16].replace('T', ' ')}  {one['command']}: {counts}"])
        emit(f"  {line}" for line in one["report"].splitlines() if details)
    if not found:
        say("No import has been recorded yet.")


@click.command()
@click.argument("paper_id", metavar="ID")
@click.option("--title", metavar="TEXT", help="The title.")
@click.option("--authors", metavar="NAMES", help="The authors, as in “Ann Tern; Bo Auk”.")
@click.option("--venue", metavar="TEXT", help="The conference or journal.")
@click.option("--year", metavar="YEAR", help="The year.")
def edit(paper_id: str, **fields: str | None) -> None:
    """Correct a paper, whatever later imports say. An empty value brings back the source's."""
    if all(value is None for value in fields.values()):
        raise click.UsageError("Say what to change: --title, --authors, --venue or --year.")
    with open_library() as library:
        say(library.housekeeping.edit(library.shelf.resolve(paper_id), **fields).message)
        library.refresh()
        if warning := library.back_up_daily():
            say(warning)


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def remove(ids: Sequence[str]) -> None:
    """Remove papers from the library and all its lists."""
    with open_library() as library:
        papers = [library.shelf.resolve(paper_id) for paper_id in ids]
        library.back_up("removal")
        say(library.housekeeping.remove(papers).message + _WAY_BACK * (not library.is_sample))
        library.refresh()


@click.command()
@click.argument("paper_id", metavar="ID")
def split(paper_id: str) -> None:
    """Part a merged paper for good, and print the papers that it was."""
    with open_library() as library:
        done = library.housekeeping.split(library.shelf.resolve(paper_id))
        say(done.message)
        emit(_lines(library, done.papers))
        library.refresh()


@click.command()
@click.argument("ids", metavar="ID ID...", nargs=-1, required=True)
def merge(ids: Sequence[str]) -> None:
    """Make one paper of several, with the marks of all, and print it."""
    if len(ids) < 2:
        raise click.UsageError("Give two or more ids.")
    with open_library() as library:
        papers = [library.shelf.resolve(paper_id) for paper_id in ids]
        if len(set(papers)) < 2:
            raise PaperTuiError("Those ids already name one paper.")
        library.back_up("merge")  # a split can't tell which paper had which mark
        done = library.housekeeping.merge(papers)
        say(done.message)
        emit(_lines(library, done.papers))
        library.refresh()


def _lines(library: OpenLibrary, numbers: Iterable[int]) -> list[str]:
    return [f"{paper.id}  {paper.title}" for paper in library.papers(numbers)]
