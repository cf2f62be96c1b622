"""The command that changes marks."""

from collections.abc import Sequence

import click

from tui_reader.cli.arguments import open_library, search
from tui_reader.cli.console import say
from tui_reader.search.hints import slips
from tui_reader.search.parser import parse
from tui_reader.store.marks import changes_for
from tui_reader.text.wording import count


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1)
@click.option("--query", metavar="QUERY", help="Mark every paper that matches, in place of ids.")
@click.option("--star/--unstar", "starred", default=None, help="Star or unstar.")
@click.option("--read/--unread", default=None, help="Mark as read or unread.")
@click.option("--tag", metavar="TAG", multiple=True, help="Add this tag. May be repeated.")
@click.option("--untag", metavar="TAG", multiple=True, help="Remove this tag. May be repeated.")
@click.option("--note", metavar="TEXT", help="Replace the note. An empty one removes it.")
def mark(
    ids: Sequence[str],
    query: str | None,
    starred: bool | None,
    read: bool | None,
    tag: Sequence[str],
    untag: Sequence[str],
    note: str | None,
) -> None:
    """Star, tag or note papers, or mark them as read."""
    if bool(ids) == (query is not None):
        raise click.UsageError("Give either ids or --query.")
    if (starred, read, note) == (None, None, None) and not tag and not untag:
        raise click.UsageError("Say what to change, such as --star, --read, --tag TAG or --note TEXT.")
    if query:
        _check(query)
    with open_library() as library:
        if query is None:
            papers = {library.shelf.resolve(paper_id) for paper_id in ids}
        else:
            papers = set(search(library, query, "list").numbers)
        changes = changes_for(sorted(papers), starred=starred, read=read, tag=tag, untag=untag, note=note, bulk=not ids)
        if query is not None and (note is not None or untag or False in (starred, read)):
            library.back_up("marks")  # one slip in the query could wipe weeks of them
        changed = {change.paper for change in library.mark(changes)}
        say(f"Changed {len(changed):,} of {count(len(papers), 'paper')}.")
        if warning := library.back_up_daily():
            say(warning)


def _check(query: str) -> None:
    """Refuse a query that may take in other papers than were meant."""
    terms = parse(query).terms
    if found := slips(query) or (not terms and query.split()):
        raise click.UsageError(f"“{found[0]}” is unfinished or mistyped, so nothing was changed.")
    if any(term.field == "about" for term in terms):
        raise click.UsageError(
            "about: has no sharp edge, so nothing was changed. `list` its papers, and give their ids."
        )
