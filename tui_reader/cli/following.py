"""The commands that keep lists up to date."""

import time
from collections.abc import Sequence
from typing import Any

import click

from tui_reader.cli.console import emit, progress, say
from tui_reader.folders import Folders
from tui_reader.formats.readers import FORMATS
from tui_reader.library import OpenLibrary


@click.command()
@click.argument("source", nargs=-1)
@click.option("--remove", is_flag=True, help="Stop following it. Its papers stay.")
@click.option("--list", "list_name", metavar="NAME", default="", help="Put its papers in this list.")
@click.option("--days", type=click.IntRange(min=1), help="For arXiv: how many days back to begin.")
@click.option("--rejected", is_flag=True, help="For a conference: keep rejected and withdrawn submissions too.")
@click.option("--encoding", metavar="NAME", help="For a URL: the file's encoding, if it is not recognised.")
@click.option("--format", type=click.Choice(FORMATS, False), help="For a URL: its format, if it is not recognised.")
def follow(source: Sequence[str], remove: bool, **options: Any) -> None:
    """Follow `arxiv cs.LG`, `arxiv author NAME`, `neurips 2026` or URLs. Alone, list what is followed."""
    if not source and (remove or any(options.values())):
        raise click.UsageError("Name a source, as in: arxiv cs.LG")
    if remove and any(options.values()):
        raise click.UsageError("--remove takes no other option.")
    with OpenLibrary(Folders.find(), progress) as library:
        if not source:
            _list(library)
            return
        from tui_reader.sources import requests

        several = requests.split(source)
        for words in () if remove else several:
            requests.parse(words)  # so that a mistake in one follows none
        for words in several:
            say(library.following.unfollow(words) if remove else library.following.follow(words, **options))
    if not remove:
        say("`paper-tui update` brings the papers.")


@click.command()
@click.option("--quiet", "-q", is_flag=True, help="Report only failures, as suits cron.")
def update(quiet: bool) -> int:
    """Bring all that is followed up to date."""
    with OpenLibrary(Folders.find(), progress) as library:
        _, (*lines, summary), failures = library.following.update()
    progress.clear()
    for line in failures if quiet else (*lines, *failures, summary):
        say(line)
    return 1 if failures else 0


def _list(library: OpenLibrary) -> None:
    if not (follows := library.following.all()):
        say("Nothing is followed yet. Begin with: paper-tui follow arxiv cs.LG")
        return
    width = max(len(follow.source) for follow in follows)
    emit(f"{each.source:{width}}  {_when(each.succeeded):16}  {each.list_name}".rstrip() for each in follows)


def _when(seconds: float | None) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds)) if seconds else "not updated yet"
