"""The conferences that are known by name."""

import re
from typing import NamedTuple

from tui_reader.errors import PaperTuiError, nearest


class Venue(NamedTuple):
    title: str
    site: str = ""  # its own host, if that runs the software that `conferences` can read
    alias: str = ""  # another name, under which Paper Copilot files it

    @property
    def name(self) -> str:
        return self.title.lower()

    @property
    def origin(self) -> str:
        return f"{self.site}, else Paper Copilot" if self.site else "Paper Copilot"


_WITHOUT_SITE = "AAAI ACL AISTATS COLING COLM COLT CoRL EMNLP ICCV ICRA IJCAI IROS KDD NAACL RSS SIGGRAPH UAI WACV WWW"
VENUES = (
    Venue("NeurIPS", "neurips.cc", alias="nips"),
    Venue("ICLR", "iclr.cc"),
    Venue("ICML", "icml.cc"),
    Venue("CVPR", "cvpr.thecvf.com"),
    Venue("ECCV", "eccv.ecva.net"),
    *map(Venue, _WITHOUT_SITE.split()),
)
_BY_NAME = {name: venue for venue in VENUES for name in (venue.name, venue.alias) if name}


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
