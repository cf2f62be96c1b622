"""Ranking from a sentence, interests and marks; similar papers; topics.

Only the plain records live here, so that callers can name them without loading numpy. The work starts in `suggester`.
"""

from typing import NamedTuple

from tui_reader.suggest.yields import Yield

# A sentence's words and terms in order, each with all its names: (("cheap",), ("rl", "reinforcement learning")).
Concepts = tuple[tuple[str, ...], ...]


class Taste(NamedTuple):
    """What the user has said and judged. Papers go by number, oldest mark first, and those that are gone are ignored.

    An interest goes by its place in `interests`. The place after the last stands for the stars that are near none.
    """

    starred: tuple[int, ...]
    passed: tuple[int, ...]  # read, not in bulk, and given no star
    interests: tuple[Concepts, ...] = ()  # their descriptions
    chosen: tuple[tuple[int, int], ...] = ()  # a paper, and the interest that it was offered for or put under


class Answer(NamedTuple):
    """The papers on a subject."""

    numbers: list[int]  # closest first
    words: list[str]  # that brought them, as they stand in the papers


class Ranking(NamedTuple):
    numbers: list[int]  # best first
    interests: list[str]  # for each paper, the name of the one that it is offered for, or nothing


class Reason(NamedTuple):
    """Why a paper is suggested."""

    phrases: tuple[str, ...]  # as they stand in the paper, strongest first
    nearest: int | None  # the starred paper that it is most like
    interest: str  # the name of the one that it belongs to, or nothing


class Standing(NamedTuple):
    """How the search for one interest's papers is going."""

    name: str
    description: str
    stars: int
    last_star: float  # seconds since the epoch, or 0
    recent: Yield
    unread: int  # of the papers that belong to it


class Topic(NamedTuple):
    name: str
    numbers: tuple[int, ...]  # the most typical paper first
