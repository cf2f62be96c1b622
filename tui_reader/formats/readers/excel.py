"""Excel and OpenDocument workbooks. Every sheet that lists papers is read."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from tui_reader.formats.readers import tables
from tui_reader.formats.readers.collector import Collector
from tui_reader.formats.readers.fields.values import text_of
from tui_reader.formats.readers.limits import MAX_CELLS, UnreadableError, check_size

_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^<>/]*>')


def read(data: bytes, collector: Collector) -> None:
    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [book.get_sheet_by_name(name) for name in book.sheet_names]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError) as error:
        raise UnreadableError(
            f"it is not a workbook that can be opened ({error}). "
            "If it is an archive, unpack it; if not, save it as CSV."
        ) from error
    filled = [sheet for sheet in sheets if sheet.start is not None]
    others = [sheet.name for sheet in filled if not tables.read(_grid(sheet, is_named=len(filled) > 1), collector)]
    if len(others) == len(filled):
        raise UnreadableError(tables.NO_HEADER)
    collector.notices += [
        f"Sheet {name!r} has no column of titles or abstracts, and was passed over." for name in others
    ]


def _check_size(data: bytes) -> None:
    """Calamine holds every cell between a sheet's corners, and ends the process if it runs out of memory."""
    if not data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            if "worksheets/" in name and _area(archive.read(name)) > MAX_CELLS:
                raise UnreadableError(f"a sheet spans more than the limit of {MAX_CELLS:,} cells. Save it as CSV.")


def _area(sheet: bytes) -> int:
    columns, rows = {b"A"}, 0
    for cell in _CELL.finditer(sheet):
        columns.add(cell[1])
        rows = max(rows, int(cell[2]))
    return rows * max(sum((letter - 64) * 26**place for place, letter in enumerate(name[::-1])) for name in columns)


def _grid(sheet: CalamineSheet, *, is_named: bool) -> Iterator[tuple[str, list[str]]]:
    prefix = f"sheet {sheet.name!r}, " if is_named else ""
    for number, cells in enumerate(sheet.to_python(skip_empty_area=False), 1):
        yield f"{prefix}row {number}", list(map(text_of, cells))
