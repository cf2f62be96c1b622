"""A row of any format, and its values by the field that they fill."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from tui_reader.formats.readers.fields.headers import plan_for
from tui_reader.formats.readers.fields.values import line_of, unpacked

Row = Mapping[str, object]
T = TypeVar("T")


class Fields:
    def __init__(self, row: Row) -> None:
        self.row = row
        self.keys = tuple(row)
        self.plan = plan_for(self.keys)

    def values(self, field: str) -> list[object]:
        return [value for key in self.plan[field] if (value := self.row[key])] if field in self.plan else []

    def lines(self, field: str) -> list[str]:
        if field not in self.plan:
            return []
        return [line for key in self.plan[field] if (value := self.row[key]) and (line := line_of(unpacked(value)))]

    def line(self, field: str) -> str:
        return lines[0] if field in self.plan and (lines := self.lines(field)) else ""

    def first(self, field: str, convert: Callable[[object], T]) -> T | None:
        """What `convert` makes of the most trusted value that it makes anything of."""
        for key in self.plan.get(field, ()):
            if (value := self.row[key]) and (converted := convert(value)):
                return converted
        return None
