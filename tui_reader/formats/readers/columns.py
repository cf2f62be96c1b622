"""The columns of a file's tables that gave its papers nothing."""

from tui_reader.formats.readers.fields.rows import Fields

# A paper takes these from the first column that has them. Columns for any other field are all looked at.
_TAKEN_ONCE = frozenset({"title", "abstract", "authors", "keywords", "area", "venue", "comment"})
_MOST_NAMED = 25


class Columns:
    def __init__(self) -> None:
        self._filled: dict[str, None] = {}  # in order
        self._used: set[str] = set()

    def note(self, fields: Fields) -> None:
        self._filled |= {header: None for header, cell in fields.row.items() if cell}
        for field, headers in fields.plan.items():
            filled = [header for header in headers if fields.row[header]]
            if field != "other links" or not fields.values("url"):
                self._used.update(filled[:1] if field in _TAKEN_ONCE else filled)

    def notices(self) -> list[str]:
        left_out = [header for header in self._filled if header not in self._used and header != "#"]
        if not left_out:
            return []
        more = f", and {len(left_out) - _MOST_NAMED:,} more" if len(left_out) > _MOST_NAMED else ""
        return [f"Columns left out: {', '.join(header[:40] for header in left_out[:_MOST_NAMED])}{more}."]
