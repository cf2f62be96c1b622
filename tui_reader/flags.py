"""The one table of marks that are on or off. A row gives a mark its `is:`, its sign and its view."""

from typing import NamedTuple

from tui_reader.paper import READ, STARRED, TAG


class Flag(NamedTuple):
    mark: str  # its name as stored
    sign: str
    style: str
    described: str  # to follow "is"
    has_view: bool = True
    # With a key, the flag sets a paper aside: it gets an action that moves on, and the paper is no verdict, is
    # passed over by Space and is not suggested.
    aside_key: str = ""


FLAGS = {
    "starred": Flag(STARRED, "★", "star", "starred"),
    "read": Flag(READ, "✓", "good", "read", has_view=False),
    "later": Flag(TAG + "later", "◷", "accent", "left for later", aside_key="l"),
}
ASIDE = {name: flag for name, flag in FLAGS.items() if flag.aside_key}
