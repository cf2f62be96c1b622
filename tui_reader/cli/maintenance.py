"""The commands that look after the library and the installation."""

import sys
from pathlib import Path

import click

from tui_reader.cli import COMPLETING
from tui_reader.cli.arguments import open_library
from tui_reader.cli.console import emit, progress, say
from tui_reader.errors import PaperTuiError
from tui_reader.folders import Folders
from tui_reader.store import backups
from tui_reader.text.controls import one_line
from tui_reader.text.wording import count, meter


@click.command()
@click.option("--remove", metavar="NAME", help="Remove a list. Papers in another, or with a star, tag or note, stay.")
@click.option("--rename", nargs=2, metavar="OLD NEW", help="Rename a list.")
def lists(remove: str | None, rename: tuple[str, str] | None) -> None:
    """Print the lists, with how much of each is read."""
    if rename and remove is not None:
        raise click.UsageError("Give either --remove or --rename.")
    with open_library() as library:
        if rename:
            say(library.housekeeping.rename_list(one_line(rename[0]), rename[1]).message)
            library.refresh()
            return
        if remove is not None:
            ended = [follow.source for follow in library.following.all() if follow.list_name == one_line(remove)]
            gone, kept = library.remove_list(one_line(remove))
            way_back = "" if library.is_sample else " `paper-tui restore` can bring it back."
            say(f"Removed “{remove}” and {count(gone, 'paper')}; kept {kept:,}.{way_back}")
            for source in ended:
                say(f"No longer following {source}.")
            library.refresh()
            return
        library.refresh()
        for name in library.lists.names():
            papers = library.queries.scope(name).members
            read, starred = library.counts(papers)
            bar = meter(read / max(len(papers), 1), 10)
            emit([f"{bar}  {name}: {count(len(papers), 'paper')}, {read:,} read, {starred:,} starred"])


@click.command()
def paths() -> None:
    """Print where the library, backups, cache and settings are."""
    folders = Folders.find()
    places = {
        "data": folders.data,
        "library": folders.database,
        "backups": backups.folder(folders.database),
        "cache": folders.cache,
        "config": folders.settings,
    }
    emit(f"{name:8} {path}" for name, path in places.items())


@click.command()
@click.argument("backup", required=False, type=click.Path(path_type=Path))
def restore(backup: Path | None) -> None:
    """Put a backup in the library's place. Alone, print the backups, newest first."""
    database = Folders.find().database
    if backup is None:
        found = backups.existing(database)
        emit(f"{path.name:40}{backups.contents(path)}" if sys.stdout.isatty() else str(path) for path in found)
        say("`paper-tui restore BACKUP` restores one of these." if found else "There are no backups yet.")
        return
    if not (path := backup if backup.exists() else backups.folder(database) / backup).is_file():
        raise PaperTuiError(f"There is no backup “{backup}”. `paper-tui restore` lists them.")
    kept = backups.restore(path, database, progress)
    say(f"Restored {path.name}." + (f" The library as it was is kept as {kept}." if kept else ""))


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the completion script for a shell."""
    from click.shell_completion import shell_complete

    shell_complete(context.find_root().command, {}, "paper-tui", COMPLETING, f"{shell}_source")
