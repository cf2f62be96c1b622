"""Keeps the papers' counts, weights and themes up to date with the shelf, at a cost that follows what has changed."""

from pathlib import Path

from tui_reader.paper import Progress, Shelf
from tui_reader.suggest import cache
from tui_reader.suggest.counts import Counts, count, joined
from tui_reader.suggest.themes import Themes
from tui_reader.suggest.threads import one_thread
from tui_reader.suggest.weighing import Weighing

# Until this many papers have changed, and this share of the library, the cache stays as it is: counting them again
# at each start is cheaper than rewriting it, and so few can't move the themes.
_STALE_PAPERS, _STALE_SHARE = 300, 0.1
# In a large library the themes stay for longer, so that a morning's papers cost less than a first start.
_UNLEARNT_SHARE = 0.02


class Features:
    """Decides how much to do again: nothing, the latecomers, the weights, the cache too, or the themes too."""

    weighing: Weighing  # from the first `update` on

    def __init__(self, folder: Path, shelf: Shelf) -> None:
        self._folder, self._shelf = folder, shelf
        self._revision: str | None = None
        self._unsaved = self._unlearnt = 0  # papers that changed since the cache was saved, and the themes learnt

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
            self._save(revision, count(self._shelf, self._shelf.numbers(), progress), None)
            return
        new = count(self._shelf, changed, progress)
        self._unsaved += len(changed)
        self._unlearnt = (saved.unlearnt if saved else self._unlearnt) + len(changed)
        if not saved and self._unsaved <= _STALE_PAPERS and self.weighing.has_room_for(len(changed)):
            self.weighing.take_in(changed, new)
            return
        known, themes = (saved.counts, saved.themes) if saved else (self.weighing.all_counts(), self.weighing.themes)
        counts = joined(known.without(changed), new)
        if self._unsaved > min(_STALE_PAPERS, _STALE_SHARE * len(counts.numbers)):
            self._save(revision, counts, themes if self._unlearnt <= _UNLEARNT_SHARE * len(counts.numbers) else None)
        else:
            self.weighing = Weighing(counts, themes)

    def _save(self, revision: str, counts: Counts, themes: Themes | None) -> None:
        """Without themes, they are learnt anew."""
        self.weighing, self._unsaved = Weighing(counts, themes), 0
        self._unlearnt = 0 if themes is None else self._unlearnt
        cache.save(self._folder, cache.Snapshot(revision, counts, self.weighing.themes, self._unlearnt))
