"""What the words after `fetch` or `follow` name. Nothing here needs the network."""

import codecs
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tui_reader.errors import PaperTuiError, nearest
from tui_reader.paper import is_url
from tui_reader.sources import addresses
from tui_reader.text.controls import one_line
from tui_reader.venues import BY_NAME, Venue

_BY_NAME = {name: venue for name, venue in BY_NAME.items() if venue.can_be_fetched}
_ARXIV = re.compile(r"arxiv(?:[\s:/]+(?:(author|au)(?:[\s:]+|$))?(.*))?", re.I | re.S)
DIVIDED = ("astro-ph", "cond-mat", "cs", "econ", "eess", "math", "nlin", "physics", "q-bio", "q-fin", "stat")
_UNDIVIDED = ("gr-qc", "hep-ex", "hep-lat", "hep-ph", "hep-th", "math-ph", "nucl-ex", "nucl-th", "quant-ph")
_SUFFIX = re.compile(r"[\s,]+(?:Jr|Sr|II|III|IV)\.?(?=\s*(?:,|$))")
_LONGEST_NAME = 100
_MOST_DAYS = 20_000  # longer than arXiv has existed


# Each kind of request has `words`, one spelling for all the ways to type it, and `name`, that of its list.
class Arxiv(NamedTuple):
    categories: tuple[str, ...] = ()
    author: str = ""

    @property
    def words(self) -> str:
        return f"arxiv author {self.author}" if self.author else " ".join(("arxiv", *self.categories))

    @property
    def name(self) -> str:
        return f"arXiv {self.author or ', '.join(self.categories)}"


class Conference(NamedTuple):
    venue: Venue
    year: int

    @property
    def words(self) -> str:
        return f"{self.venue.name} {self.year}"

    @property
    def name(self) -> str:
        return f"{self.venue.title} {self.year}"


class Address(NamedTuple):
    url: str  # may hold a password, which the others leave out

    @property
    def words(self) -> str:
        return addresses.public(self.url)

    @property
    def name(self) -> str:
        """With the host, as many sites call their feed `rss`."""
        return self.words.partition("://")[2].removeprefix("www.").rstrip("/")


Request = Arxiv | Conference | Address


class Wishes(NamedTuple):
    """How a followed source is to be asked. The library stores these by name."""

    since: float = 0  # for arXiv: the earliest submission that is wanted, in seconds since the epoch
    rejected: bool = False
    encoding: str | None = None
    format: str | None = None
    address: str = ""  # with its password, if it has one


def parse(words: Sequence[str]) -> Request:
    text = " ".join(words).strip()
    if is_url(text):
        return Address(addresses.file_behind(addresses.checked(text)))
    if arxiv := _ARXIV.fullmatch(text):
        return Arxiv(author=_author(arxiv[2])) if arxiv[1] else Arxiv(_categories(arxiv[2] or ""))
    return _conference(text)


def split(words: Sequence[str]) -> list[Sequence[str]]:
    """The words of each of several sources. One begins at a URL, at `arxiv`, or at a conference and its year."""

    def begins(at: int) -> bool:
        conference = re.match(r"([a-z]+)\W*[0-9]", " ".join(words[at : at + 2]).lower())
        is_named = bool(_ARXIV.fullmatch(words[at]) or (conference and conference[1] in _BY_NAME))
        return is_named or is_url(words[at]) or is_url(words[at - 1])

    starts = [at for at in range(len(words)) if not at or begins(at)]
    return [words[start:end] for start, end in pairwise((*starts, len(words)))]


def days_for(request: Request, days: int | None) -> int:
    """How far back the request reaches; 0 for a list that comes whole."""
    if not isinstance(request, Arxiv):
        if days is not None:
            raise PaperTuiError(f"--days is for arXiv. Leave it out for {request.name}.")
        return 0
    if days is None:
        return 365 if request.author else 7
    if not 1 <= days <= _MOST_DAYS:
        raise PaperTuiError(f"--days must be between 1 and {_MOST_DAYS:,}.")
    return days


def options_for(request: Request, *, rejected: bool, encoding: str | None, format: str | None) -> dict[str, object]:
    """Those of the `Wishes` that are given. A wrong one is refused now, rather than at every update."""
    if (encoding or format) and not isinstance(request, Address):
        raise PaperTuiError(f"--format and --encoding are for a URL. Leave them out for {request.name}.")
    if rejected and not isinstance(request, Conference):
        raise PaperTuiError(f"--rejected is for a conference. Leave it out for {request.name}.")
    try:
        codecs.lookup(encoding or "utf-8")
    except LookupError:
        raise PaperTuiError(f"“{encoding}” is not an encoding. Try utf-8, utf-16, gbk or cp1252.") from None
    address = request.url if isinstance(request, Address) and request.url != request.words else ""
    given = {"rejected": rejected, "encoding": encoding, "format": format, "address": address}
    return {name: value for name, value in given.items() if value}


def _conference(text: str) -> Conference:
    """The conference and year in "neurips 2026", "NeurIPS2026" or "nips'26"."""
    name = " ".join(re.findall(r"[^\W\d_]+", text.lower()))
    if name not in _BY_NAME:
        is_category = re.split(r"[.\s]", text.lower())[0] in DIVIDED + _UNDIVIDED
        guess = f"Did you mean “arxiv {text}”?" if is_category else nearest(name, [*_BY_NAME, "arxiv"])
        raise PaperTuiError(
            f"There is no source called “{text if is_category else name or text}”. "
            + f"{guess} To see them all, run: paper-tui fetch".lstrip()
        )
    year = re.fullmatch(r"\D*((?:19|20)?[0-9]{2})\D*", text)
    if not year:
        raise PaperTuiError(f"Name one year of {_BY_NAME[name].title}, as in: {name} 2025")
    return Conference(_BY_NAME[name], int(year[1] if len(year[1]) == 4 else f"20{year[1]}"))


def _categories(text: str) -> tuple[str, ...]:
    if not (words := text.replace(",", " ").replace("+", " ").split()):
        raise PaperTuiError("Name a category of arXiv or an author, as in: arxiv cs.LG, or: arxiv author Ann Alpha")
    return tuple(sorted(set(map(_category, words))))


def _category(word: str) -> str:
    """The category as arXiv spells it: cs.LG, physics.optics, hep-th."""
    archive, _, subject = word.lower().partition(".")
    if archive not in DIVIDED + _UNDIVIDED or not re.fullmatch("[a-z-]*", subject):
        guess = nearest(archive, {*DIVIDED, *_UNDIVIDED} - {archive})
        raise PaperTuiError(
            f"“{word}” is not a category of arXiv, as cs.LG and stat.ML are. "
            + f"{guess} They are listed at https://arxiv.org/category_taxonomy".lstrip()
        )
    return f"{archive}.{subject.upper() if len(subject) == 2 else subject}".removesuffix(".")


def _author(text: str) -> str:
    """The name with the family name last, and with nothing that means something in arXiv's queries."""
    family, *given = _SUFFIX.sub("", one_line(text)).split(",")
    name = " ".join(re.findall(r"[^\W\d_][^\s\d_\"“”()\[\]{}:;*?^~\\/+&|!<>=]*", " ".join((*given, family))))
    if not name or len(name) > _LONGEST_NAME or len(given) > 1 or ";" in text:
        raise PaperTuiError("Name one author, as in: arxiv author Ann Alpha")
    return name
