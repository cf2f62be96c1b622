"""The one table of a query's fields. A row says how the field's value is read, and which papers it stands for."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from tui_reader.flags import FLAGS
from tui_reader.paper import Slot
from tui_reader.search import periods
from tui_reader.search.clauses import TEXT_FIELDS
from tui_reader.search.facts import Facts, Selection
from tui_reader.text.folding import fold

STATES = (*FLAGS, "unread", "unstarred", "new")
_PARTS = ("code", "pdf", "abstract", "note")
_PERIODS = "today, 7d, 2026-12 or 2026-12-01..2026-12-07"


def _words(value: str) -> str:
    return value if fold(value).strip() else ""


def _choice(choices: Sequence[str], value: str) -> str | None:
    begun = [choice for choice in choices if choice.startswith(value.lower())]
    return begun[0] if len(begun) == 1 else "" if begun else None


def _years(value: str) -> str | None:
    return None if value.strip("0123456789.-") else value if periods.years(value) else ""


def _days(value: str, names: Sequence[str] = ("today", "yesterday")) -> str | None:
    if periods.days(value := value.lower(), date.today()):
        return value
    return "" if re.fullmatch(r"(?:\d+[dw]?|today|yesterday)?(?:[-/.][-/.\w]*)?", value) else _choice(names, value)


class Field(NamedTuple):
    # The value in its settled form, "" while it is unfinished, or None if no more typing could make it one.
    read: Callable[[str], str | None] = _words
    takes: str = ""  # for the hint about a value that it does not take
    select: Callable[[Facts, str], Selection] | None = None
    fits: Callable[[Facts, str, Slot], bool] | None = None  # it chooses papers by their slots
    is_asked: bool = False  # the suggestions answer it

    @property
    def holds_words(self) -> bool:
        return not (self.select or self.fits or self.is_asked)


FIELDS = {
    **dict.fromkeys(("", *TEXT_FIELDS), Field()),
    "year": Field(_years, "2024, 2023..2025 or 2023..", Facts.of_years),
    "is": Field(lambda value: _choice(STATES, value), ", ".join(STATES), Facts.in_state),
    "has": Field(lambda value: _choice(_PARTS, value), ", ".join(_PARTS), Facts.having),
    "tag": Field(str, select=Facts.tagged),
    "note": Field(str, select=Facts.noted),
    "list": Field(str, select=Facts.listed),
    "added": Field(_days, _PERIODS, Facts.added),
    "published": Field(_days, _PERIODS, Facts.published),
    "starred": Field(_days, _PERIODS, Facts.starred),
    "session": Field(fits=Facts.is_in_session),
    "day": Field(
        lambda value: _days(value, (*periods.WEEKDAYS, *periods.NEAR_DAYS)),
        "thu, today or 2026-12-10",
        fits=Facts.is_on_day,
    ),
    "about": Field(is_asked=True),
    "interest": Field(str, is_asked=True),
}
