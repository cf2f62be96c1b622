"""Takes turns among the interests' queues of papers."""

from collections.abc import Iterator, Sequence
from itertools import cycle

# In a round, an interest has this many turns, and one that has run dry a single one, in which it can recover.
FULL, DRY = 4, 1


def take_turns(queues: Sequence[Sequence[int]], shares: Sequence[int], taken: int) -> Iterator[int]:
    """Every paper of every queue. A queue that has ended gives up its turns.

    The screen shows only the start of a ranking before it asks for the next. So the round goes on from the number of
    turns that were `taken`, one for each paper dealt with, or the first interest would have them all.
    """
    waiting = [iter(queue) for queue in queues]
    turns = _round([share if queue else 0 for queue, share in zip(queues, shares, strict=True)])
    while turns:
        for at in cycle(turns[taken % len(turns) :] + turns[: taken % len(turns)]):
            if (number := next(waiting[at], None)) is None:
                turns = [other for other in turns if other != at]
                break
            taken += 1
            yield number


def _round(shares: Sequence[int]) -> list[int]:
    """Each queue as often as its share, evenly spread."""
    times = [((turn + 0.5) / share, at) for at, share in enumerate(shares) for turn in range(share)]
    return [at for _, at in sorted(times)]
