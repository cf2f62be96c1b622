"""What an import did with one file, and how that is told."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from tui_reader.paper import Listing
from tui_reader.text.wording import count

SHOWN = 5  # thin merges, and doubtful pairs, in what an import prints
KEPT = 1000  # and in the history


@dataclass(frozen=True, kw_only=True)
class Outcome:
    listing: Listing
    list_name: str  # empty if the file brought nothing that needed a list
    new: int
    merged: int
    marks_left: int  # papers whose marks in the file were not taken
    titled: int = 0  # untitled papers that gained a title
    thin: Sequence[str] = ()  # a line for each merge that rests on little
    doubtful: Sequence[str] = ()  # and for each pair that was nearly merged

    def report(self, most: int = SHOWN) -> list[str]:
        """A line of counts, then a line for each thing that the user should know."""
        listing = self.listing
        source = listing.name if "://" in listing.source else PurePath(listing.source).name
        counts = f"{self.new:,} new, {self.merged:,} merged, {len(listing.skipped):,} skipped"
        lines = [f"{'standard input' if source == '-' else source}: {counts}"]
        lines[0] += f", in the list “{self.list_name}”" if self.list_name else ""
        places = defaultdict(list)
        for where, why in listing.skipped:
            places[why].append(where)
        lines += [f"  skipped {', '.join(wheres)}: {why}" for why, wheres in places.items()]
        lines += self.close_calls(most)
        lines += [f"  {notice}" for notice in listing.notices]
        if self.marks_left:
            lines.append(
                f"  The file has marks on {count(self.marks_left, 'paper')}, and yours are unchanged."
                " --marks takes them as your own; --as-tag NAME takes the stars as a tag."
            )
        return lines

    def close_calls(self, most: int = SHOWN) -> list[str]:
        """The lines of the report that name thin merges and doubtful pairs."""
        lines = []
        for found, heading in (
            (self.thin, f"{count(len(self.thin), 'merge')} on thin evidence; `paper-tui split ID` parts one:"),
            (
                self.doubtful,
                f"{count(len(self.doubtful), 'pair')} left apart in doubt; `paper-tui merge ID ID` joins one:",
            ),
        ):
            if found:
                lines += [f"  {heading}", *(f"    {line}" for line in found[:most])]
            if len(found) > most:
                where = "; `paper-tui imports --details` names them" if most < KEPT else ""
                lines.append(f"    and {len(found) - most:,} more{where}")
        return lines
