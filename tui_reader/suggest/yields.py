"""How many stars the latest verdicts brought, and whether they have stopped coming."""

from collections.abc import Sequence
from typing import NamedTuple

_WINDOW = 20
# A run of passes is a drought once the yield before it would give so long a run less often than this.
_CHANCE = 0.02
# However rich the yield was, a shorter run means little.
_SHORTEST = 10


class Yield(NamedTuple):
    stars: int
    judged: int  # how many of the latest verdicts those stars are among
    since_star: int  # passes
    is_dry: bool

    def __str__(self) -> str:
        if self.is_dry:
            return f"run dry: no star in the last {self.since_star:,}"
        return f"{self.stars} star{'' if self.stars == 1 else 's'} in the last {self.judged}" if self.judged else ""


def recent_yield(verdicts: Sequence[bool]) -> Yield:
    """From whether each judged paper was starred, oldest first."""
    since = next((count for count, starred in enumerate(reversed(verdicts)) if starred), len(verdicts))
    end = len(verdicts) - since
    before, latest = verdicts[max(0, end - _WINDOW) : end], verdicts[-_WINDOW:]
    rate = sum(before) / (len(before) + 1)
    is_dry = since >= _WINDOW or (since >= _SHORTEST and (1 - rate) ** since < _CHANCE)
    return Yield(sum(latest), len(latest), since, is_dry)
