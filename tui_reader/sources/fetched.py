"""What one source gave."""

from typing import NamedTuple

from tui_reader.paper import Listing


class Fetched(NamedTuple):
    # The parts of one list. The first has all the notices, and the others fill its gaps.
    listings: tuple[Listing, ...]
    papers: int  # each counted once
    expected: int  # as the source announces them
