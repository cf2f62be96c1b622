"""What the user follows. Only `update` touches the network, or loads the code that does."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from tui_reader.errors import PaperTuiError, nearest
from tui_reader.paper import Listing, is_url
from tui_reader.store.follows import Follow, Follows
from tui_reader.text.controls import one_line

if TYPE_CHECKING:
    from tui_reader.library import OpenLibrary
    from tui_reader.library.updating import Update

_DAY = 24 * 3600


class Following:
    def __init__(self, library: "OpenLibrary") -> None:
        self._library, self._follows = library, Follows(library.database)

    def all(self) -> list[Follow]:
        """Oldest first."""
        return self._follows.all()

    def age(self) -> float | None:
        """The seconds since an update last succeeded: infinite if none has, and None if nothing is followed."""
        ages = [time.time() - follow.succeeded if follow.succeeded else math.inf for follow in self.all()]
        return min(ages, default=None)

    def follow(
        self,
        words: Sequence[str],
        *,
        list_name: str = "",
        days: int | None = None,
        rejected: bool = False,
        encoding: str | None = None,
        format: str | None = None,
    ) -> str:
        """Follow what `fetch` takes, or add these options to its own if it is followed. Returns what to say."""
        from tui_reader.sources import requests

        request = requests.parse(words)
        reach = requests.days_for(request, days)
        options = requests.options_for(request, rejected=rejected, encoding=encoding, format=format)
        self._library.reconnect()
        with self._library.database.transaction():
            old = self._find(request.words)
            if reach and (days or not old):
                options["since"] = int(time.time() - reach * _DAY)
            home = self._follows.list_fed_by(request.words) if is_url(request.words) else self._home_of(request.name)
            held = old or Follow(request.words, home, {})
            new = held._replace(list_name=one_line(list_name) or held.list_name, options=held.options | options)
            if new == old:
                return f"You already follow {new.source}."
            self._follows.put(new._replace(succeeded=None) if days else new)
        return f"Following {new.source}" + f", in the list “{new.list_name}”" * bool(new.list_name) + "."

    def follow_author(self, name: str) -> str:
        return self.follow(["arxiv", "author", name])

    def unfollow(self, words: Sequence[str]) -> str:
        """Stop following a source, named as it was followed or by its list. Returns what to say."""
        from tui_reader.sources import requests

        text = " ".join(words).strip()
        self._library.reconnect()
        with self._library.database.transaction():
            feeding = [follow for follow in self.all() if follow.list_name.casefold() == text.casefold()]
            if not (follow := self._find(text) or (feeding[0] if len(feeding) == 1 else None)):
                with suppress(PaperTuiError):
                    follow = self._find(text := requests.parse(words).words)
            if not follow:
                guess = nearest(text, [follow.source for follow in self.all()])
                raise PaperTuiError(f"You don't follow “{text}”. {guess or '`paper-tui follow` lists what you do.'}")
            self._follows.remove(follow.source)
        return f"No longer following {follow.source}. Its papers stay."

    def update(self) -> "Update":
        """Bring all that is followed up to date, as one import. A source that fails is named in the result."""
        from tui_reader.library.updating import update

        return update(self._library)

    def _find(self, source: str) -> Follow | None:
        spelling = str if is_url(source) else str.casefold
        return next((follow for follow in self.all() if spelling(follow.source) == spelling(source)), None)

    def _home_of(self, name: str) -> str:
        """Where a fetch would put the papers, which may be a list that the user has renamed."""
        return self._library.lists.home_of(Listing(source="", name=name, headed=True), set())
