"""Small pieces of the messages that both the commands and the screen show."""

DERIVED = "title derived from the abstract"
EVERYTHING = "All papers"  # in the place of a list's name


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ago(seconds: float) -> str:
    units = (("day", 86400), ("hour", 3600), ("minute", 60))
    return next((f"{count(int(seconds // size), unit)} ago" for unit, size in units if seconds >= size), "just now")


def meter(share: float, width: int) -> str:
    """A bar that is full only at the end, and empty only at the start."""
    filled = min(max(round(share * width), share > 0), width - (share < 1))
    return "█" * filled + "░" * (width - filled)


def uncitable(derived: int) -> str:
    """The warning for citing so many papers whose titles are derived."""
    subject = "This title is" if derived == 1 else f"{derived:,} titles are"
    return f"{subject} derived, not real. `paper-tui fetch VENUE YEAR` brings the real ones."
