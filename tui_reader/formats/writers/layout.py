"""What an export needs to know beyond its papers."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_reader.paper import Interest, Paper


class Section(NamedTuple):
    heading: str
    papers: Sequence[Paper]
    description: str = ""


class Layout(NamedTuple):
    """Each format takes from this what it has a place for."""

    title: str = ""
    sections: Sequence[Section] = ()  # if there are any, a page shows these in place of one run of papers
    is_plan: bool = False  # a page goes by day and session
    brief: bool = False  # a page gives the key sentence in place of the abstract
    timezone: str = ""
    interests: Sequence[Interest] = ()
