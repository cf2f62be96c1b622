"""Keeps the papers' counts, weights and themes up to date with the shelf, at a cost that follows what has changed."""

from pathlib import Path

from tui_reader.paper import Progress, Shelf
from tui_reader.suggest import cache
from tui_reader.suggest.counts import Counts, count, joined
from tui_reader.suggest.threads import one_thread
from tui_reader.suggest.weighing import Weighing

# Until this many papers have changed, and this share of the library, the cache stays as it is: counting them again
# at each start is cheaper than rewriting it, and so few can't move the themes.
_STALE_PAPERS, _STALE_SHARE = 300, 0.1


class Features:
    """Decides how much to do again: nothing, the latecomers, the weights, or the themes and the cache too."""

    weighing: Weighing  # from the first `update` on

    def __init__(self, folder: Path, shelf: Shelf) -> None:
        self._folder, self._shelf = folder, shelf
        self._revision: str | None = None
        self._unsaved = 0  # papers that changed since the themes were learnt and saved

    def update(self, progress: Progress) -> bool:
        """Returns whether there was anything to do."""
        # Read first: a paper that arrives meanwhile is then counted twice, rather than never.
        if (revision := self._shelf.revision()) == self._revision:
            return False
        with one_thread():
            self._catch_up(revision, progress)
        self._revision = revision
        return True

    def _catch_up(self, revision: str, progress: Progress) -> None:
        saved = cache.load(self._folder) if self._revision is None else None
        since = saved.revision if saved else self._revision
        if since is None or (changed := self._shelf.changed_since(since)) is None:
            self._begin_anew(revision, count(self._shelf, self._shelf.numbers(), progress))
            return
        new = count(self._shelf, changed, progress)
        self._unsaved += len(changed)
        if not saved and self._unsaved <= _STALE_PAPERS and self.weighing.has_room_for(len(changed)):
            self.weighing.take_in(changed, new)
            return
        known, themes = (saved.counts, saved.themes) if saved else (self.weighing.all_counts(), self.weighing.themes)
        counts = joined(known.without(changed), new)
        if self._unsaved > min(_STALE_PAPERS, _STALE_SHARE * len(counts.numbers)):
            self._begin_anew(revision, counts)
        else:
            self.weighing = Weighing(counts, themes)

    def _begin_anew(self, revision: str, counts: Counts) -> None:
        self.weighing, self._unsaved = Weighing(counts, None), 0
        cache.save(self._folder, cache.Snapshot(revision, counts, self.weighing.themes))
