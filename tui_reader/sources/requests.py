"""Which conference and year a request names."""

import re

from tui_reader.errors import PaperTuiError, nearest
from tui_reader.venues import BY_NAME, Venue

_BY_NAME = {name: venue for name, venue in BY_NAME.items() if venue.can_be_fetched}


def parse(request: str) -> tuple[Venue, int]:
    """The conference and year in "neurips 2026", "NeurIPS2026" or "nips'26"."""
    name = " ".join(re.findall(r"[^\W\d_]+", request.lower()))
    if name not in _BY_NAME:
        raise PaperTuiError(
            f"There is no source called “{name or request}”. "
            + f"{nearest(name, [*_BY_NAME, 'arxiv'])} To see them all, run: paper-tui fetch".lstrip()
        )
    year = re.fullmatch(r"\D*((?:19|20)?[0-9]{2})\D*", request)
    if not year:
        raise PaperTuiError(f"Name one year of {_BY_NAME[name].title}, as in: paper-tui fetch {name} 2025")
    return _BY_NAME[name], int(year[1] if len(year[1]) == 4 else f"20{year[1]}")
