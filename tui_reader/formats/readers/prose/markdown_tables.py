"""Tables of papers within Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby

from tui_reader.formats.readers import tables
from tui_reader.formats.readers.fields import links, unlabelled
from tui_reader.formats.readers.fields.aliases import field_of, known_name
from tui_reader.formats.readers.fields.rows import Row
from tui_reader.formats.readers.prose import citations, inline
from tui_reader.formats.readers.prose.roles import Part


def take_rows(parts: list[Part]) -> Iterator[tuple[int, Row]]:
    """The papers in tables, with their lines. Their parts are marked as taken."""
    for table in _tables(parts):
        header = _header(table)
        if not tables.is_header(header):
            continue
        rows = [(part.passage.line, _table_row(header, _cells(part))) for part in table[1:]]
        if any(_is_paper_row(row) for _, row in rows):
            yield from rows
            for part in table:
                part.taken = True


def _header(table: list[Part]) -> list[str]:
    """The columns' names. One that links titles to their papers holds the titles, whatever it is called."""
    header = [inline.bare(cell) for cell in _cells(table[0])]
    if "title" not in map(known_name, header):
        rows = [_cells(part) for part in table[1:30]]
        for index in range(min(len(header), 30)):
            if sum(_is_linked_title(cells[index]) for cells in rows if index < len(cells)) > len(rows) / 2:
                header[index] = "title"
                break
    return header


def _is_linked_title(cell: str) -> bool:
    return any(links.is_scholarly(link[2]) and unlabelled.is_title(link[1]) for link in inline.LINK.finditer(cell))


def _tables(parts: list[Part]) -> Iterator[list[Part]]:
    number = 0

    def table_number(part: Part) -> int:
        nonlocal number
        number += part.passage.opens or part.passage.marker != "|"
        return number if part.passage.marker == "|" else 0

    return (list(table) for is_table, table in groupby(parts, table_number) if is_table)


def _cells(part: Part) -> list[str]:
    cells = re.split(r"(?<!\\)\|", part.passage.text.removeprefix("|").removesuffix("|"))
    return [cell.strip().replace("\\|", "|") for cell in cells]


def _table_row(header: list[str], cells: list[str]) -> Row:
    if len(cells) > len(header):  # bars in maths, which are likeliest in the longest cell
        at = max(range(len(header)), key=lambda index: (field_of(header[index]) == "abstract", len(cells[index])))
        end = at + len(cells) - len(header) + 1
        cells[at:end] = ["|".join(cells[at:end])]
    row: dict[str, object] = {}
    for name, cell in zip(header, cells, strict=False):
        if field_of(name) == "title":
            cited = citations.parse(cell) if re.search(r"\]\(|<br|http", cell) else {"title": inline.bare_title(cell)}
            row = {key: value for key, value in cited.items() if key not in ("title", "links")} | row
            row[name] = cited.get("title", "")
        elif cell and field_of(name) not in ("url", "pdf", "arxiv"):
            row[name] = inline.bare(cell)
        elif "http" not in cell:
            row[name] = cell
    return row | links.link_fields(inline.targets(" ".join(cells)))


def _is_paper_row(row: Row) -> bool:
    texts = {field_of(key): str(value) for key, value in reversed(list(row.items())) if value}
    is_linked = any(links.is_scholarly(texts.get(name, "")) for name in ("url", "pdf"))
    is_told = "authors" in texts or "venue" in texts or unlabelled.is_abstract(texts.get("abstract", ""))
    return is_linked or is_told or unlabelled.is_research_title(texts.get("title", ""))
