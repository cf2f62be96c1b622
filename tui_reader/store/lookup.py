"""Finds papers by what the world calls them: a DOI, an arXiv id or an address."""

from tui_reader.formats.readers.fields import links
from tui_reader.paper import Record, is_url
from tui_reader.store import identity, records
from tui_reader.store.database import Database


def papers_named(database: Database, text: str) -> list[int]:
    """Those with this address, or else with the id that it is or contains."""
    named = Record(
        url=text if is_url(text) else f"https://{text}",
        doi=links.doi_in([text]),
        arxiv=links.arxiv_in([text]),
        openreview=links.forum_in([], [text]),
    )
    for kind, key in _keys(named).items():
        rows = database.run(
            "SELECT current, record FROM keys JOIN papers ON papers.number = keys.paper"
            " JOIN entries ON entries.paper = current WHERE key = ?",
            key,
        )
        # A key stays with a paper that no longer has the record.
        if found := {paper for paper, stored in rows if _keys(records.decode(stored)).get(kind) == key}:
            return sorted(found)
    return []


def _keys(record: Record) -> dict[str, int]:
    return identity.keys(address=identity.address(record.url)) | identity.outside_keys(record)
