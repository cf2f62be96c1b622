"""Reads the years and days that a query names."""

import re
from contextlib import suppress
from datetime import date, timedelta

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
NEAR_DAYS = {"today": 0, "yesterday": -1, "tomorrow": 1}
_YEARS = re.compile(r"(?=.*\d{4})(\d{4})?(?:\.{0,2}|(\.\.|-)(\d{4}|\d{1,3})?)", re.ASCII)
_DATE = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?", re.ASCII)
_AGO = re.compile(r"(\d{1,4})([dw])", re.ASCII)


def years(value: str) -> tuple[int, int] | None:
    """The first and last year, if the value says so yet."""
    if not (match := _YEARS.fullmatch(value)):
        return None
    first, last = int(match[1] or 0), int(match[3]) if len(match[3] or "") == 4 else 9999
    return (first, first) if value.isdigit() else (min(first, last), max(first, last))


def days(value: str, today: date) -> tuple[date, date] | None:
    """The first and last day of `today`, `7d`, `2026-12`, `2026-12-01..` or `14d..7d`. None if it is no period."""
    if ".." not in value:
        period = _period(value, today)
        return (period[0], date.max) if period and _AGO.fullmatch(value) else period
    start, _, end = value.partition("..")
    first = _period(start, today) if start else (date.min, date.min)
    last = _period(end, today) if end else (date.max, date.max)
    if not (first and last and (start or end)):
        return None
    return (first[0], last[1]) if first[0] <= last[1] else (last[0], first[1])


def _period(value: str, today: date) -> tuple[date, date] | None:
    if value in NEAR_DAYS:
        return (day := today + timedelta(NEAR_DAYS[value])), day
    if match := _AGO.fullmatch(value):
        return (day := today - timedelta(int(match[1]) * (7 if match[2] == "w" else 1))), day
    if match := _DATE.fullmatch(value):
        with suppress(ValueError):
            first = date(*(int(part or 1) for part in match.groups()))
            if match[3]:
                return first, first
            if match[2] and first.month < 12:
                return first, (first + timedelta(31)).replace(day=1) - timedelta(1)
            return first, first.replace(month=12, day=31)
    return None
