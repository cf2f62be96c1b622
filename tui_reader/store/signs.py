"""The rule by which two records are one paper: each sign for or against has points, and three are enough."""

from enum import Enum
from typing import NamedTuple

_ENOUGH = 3
_FIRM = 5
_NEVER = -100


class Sign(Enum):
    """A piece of evidence: how it is told, and its points."""

    PREPRINT_ID = "the same arXiv or OpenReview id", 8
    DOI = "the same DOI", 7
    ABSTRACT = "the same abstract", 5
    TITLE = "the same title", 4
    NEAR_ABSTRACT = "nearly the same abstract", 3
    AUTHORS = "the same authors", 2
    PLACE = "the same address or page", 2
    REVISED = "the same source", 2
    SHORT_TITLE = "the same short or common title", 1
    SHORT_ABSTRACT = "the same short abstract", 1
    RELATED_TITLES = "related titles", -1
    OTHER_DATES = "different dates", -1
    OTHER_VENUES = "different venues", -1
    DISTANT_YEARS = "distant years", -2
    OTHER_FORUMS = "different OpenReview ids", -2
    FEW_AUTHORS = "few authors in common", -2
    OTHER_TITLES = "different titles", -3
    OTHER_AUTHORS = "different authors", -4
    OTHER_ABSTRACTS = "unrelated abstracts", -4
    OTHER_PAGES = "different volumes or pages", -4
    OTHER_ARXIV_IDS = "different arXiv ids", _NEVER
    OTHER_DOIS = "different DOIs", _NEVER
    OTHER_NUMBERS = "different numbers in their titles", _NEVER
    RESPONSE = "one is a correction or a reply", _NEVER

    def __init__(self, told: str, points: int) -> None:
        self.told, self.points = told, points


class Evidence(NamedTuple):
    signs: tuple[Sign, ...]

    @property
    def points(self) -> int:
        return sum(sign.points for sign in self.signs)

    @property
    def joins(self) -> bool:
        return self.points >= _ENOUGH

    @property
    def is_thin(self) -> bool:
        rests_on_an_id = Sign.OTHER_TITLES in self.signs and not {Sign.ABSTRACT, Sign.NEAR_ABSTRACT} & {*self.signs}
        return (self.points < _FIRM or rests_on_an_id) and Sign.REVISED not in self.signs

    @property
    def is_doubtful(self) -> bool:
        """They nearly joined, or would have but for a sign that forbids it."""
        return self.points > 0 or sum(sign.points for sign in self.signs if sign.points != _NEVER) >= _ENOUGH

    def __str__(self) -> str:
        return ", ".join(sign.told for sign in sorted(self.signs, key=lambda sign: -sign.points))
