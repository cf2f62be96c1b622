"""The command that lists, adds and removes interests."""

import json
import time
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

import click

from tui_reader.cli.arguments import json_option, open_library
from tui_reader.cli.console import emit, say
from tui_reader.folders import Folders
from tui_reader.library import OpenLibrary
from tui_reader.suggest import Standing
from tui_reader.text.wording import ago, count


@click.command()
@click.option("--add", nargs=2, multiple=True, metavar="NAME TEXT", help="Add an interest, or describe it anew.")
@click.option("--rename", nargs=2, metavar="OLD NEW", help="Give an interest another name.")
@click.option("--remove", multiple=True, metavar="NAME", help="Remove an interest. Its stars stay.")
@json_option
def interests(
    add: Sequence[tuple[str, str]], rename: tuple[str, str] | None, remove: Sequence[str], as_json: bool
) -> None:
    """List what you work on, with each interest's stars and recent yield."""
    with open_library() as library:
        for name in remove:
            removed = library.interests.remove(name)
            say(f"Removed “{removed.name}”, which was: {removed.description}")
        if rename:
            library.interests.rename(*rename)
            say(f"Renamed “{rename[0]}” to “{rename[1]}”.")
        for name, description in add:
            before = {each.name: each.description for each in library.interests.all()}
            name = library.interests.add(name, description).name
            say(f"Changed “{name}”, which was: {before[name]}" if name in before else f"Added “{name}”.")
        if library.is_sample and (add or rename or remove):
            with OpenLibrary(Folders.find()) as own:
                library.interests.copy_to(own)
        if as_json:
            emit([json.dumps(list(map(_fields, library.suggestions.standings())), ensure_ascii=False)])
        elif not (add or rename or remove):
            emit(_lines(standings := library.suggestions.standings()))
            if not standings:
                say('No interests yet. Add one: paper-tui interests --add rl "reinforcement learning for robots"')


def _fields(standing: Standing) -> dict[str, object]:
    last_star = datetime.fromtimestamp(standing.last_star, UTC).isoformat(timespec="seconds")
    return {
        "name": standing.name,
        "description": standing.description,
        "stars": standing.stars,
        "unread": standing.unread,
        "last_star": last_star if standing.last_star else None,
        "recent_stars": standing.recent.stars,
        "recent_verdicts": standing.recent.judged,
        "verdicts_since_star": standing.recent.since_star,
        "dry": standing.recent.is_dry,
    }


def _lines(standings: Sequence[Standing]) -> Iterator[str]:
    for name, description, stars, last_star, recent, unread in standings:
        last = f"last star {ago(time.time() - last_star)}" if last_star else ""
        facts = count(stars, "star"), f"{unread:,} unread", str(recent), last
        yield from (f"{name}: {description}", "    " + " · ".join(filter(None, facts)))
