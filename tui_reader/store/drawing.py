"""Keeps each paper's displayed title, year and date in step with its records and the user's edits."""

from collections.abc import Sequence
from contextlib import suppress

from tui_reader.errors import PaperTuiError
from tui_reader.paper import Progress, no_progress
from tui_reader.store.database import Database
from tui_reader.store.papers import Papers
from tui_reader.text import titles
from tui_reader.text.controls import one_line
from tui_reader.text.typeset import plain


def display_title(title: str, abstract: str) -> str:
    return one_line(plain(title) if title else titles.derive_title(abstract))


def redraw(database: Database, numbers: Sequence[int], revision: int, progress: Progress = no_progress) -> None:
    """Within the caller's transaction. It tells the caches that these papers have changed."""
    rows = []
    for done, paper in enumerate(Papers(database).papers(numbers), 1):
        record = paper.record
        title = display_title(record.title, record.abstract)
        rows.append((title, not record.title, record.year, record.published or None, revision, paper.number))
        if done % 250 == 0:
            progress("Saving papers", done, len(numbers))
    database.run_many(
        "UPDATE papers SET title = ?, derived = ?, year = ?, published = ?, revision = ? WHERE number = ?", rows
    )


def follow_method(database: Database, progress: Progress) -> None:
    """Redraw the titles if they were stored by another method. Only those that change cost the caches anything."""
    if not database.is_writable or not _is_stale(database):
        return
    from tui_reader.parallel import in_batches

    # On a full disk, the old titles are better than no library.
    with suppress(PaperTuiError), database.transaction():
        if not _is_stale(database):  # another process was first
            return
        shelf, held, texts = Papers(database), [], []
        for done, paper in enumerate(shelf.papers(numbers := shelf.numbers())):
            if done % 1000 == 0:
                progress("Reading titles", done, len(numbers))
            held.append((paper.number, paper.title))
            texts.append((paper.record.title, "" if paper.record.title else paper.record.abstract))
        drawn = zip(held, in_batches(_display_titles, texts, "Redrawing titles", progress) if held else (), strict=True)
        if changed := [(new, number) for (number, old), new in drawn if new != old]:
            revision = shelf.next_revision()
            database.run_many(f"UPDATE papers SET title = ?, revision = {revision} WHERE number = ?", changed)
        database.run("UPDATE drawing SET method = ?", titles.METHOD)


def _is_stale(database: Database) -> bool:
    return bool(database.value("SELECT method FROM drawing") != titles.METHOD)


def _display_titles(batch: Sequence[tuple[str, str]]) -> list[str]:
    return [display_title(*texts) for texts in batch]
