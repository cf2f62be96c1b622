"""What an export needs to know beyond its papers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tui_reader.paper import Interest, Paper, Record


class Item(NamedTuple):
    """A paper as it stands on a page, where it may stand more than once."""

    paper: Paper
    label: str = ""  # in a plan: its board, or the time of its talk
    room: str = ""  # in a plan, where its section has several
    clash: str = ""


class Section(NamedTuple):
    heading: str
    items: Sequence[Item] = ()
    description: str = ""
    clash: str = ""
    sections: "Sequence[Section]" = ()  # they follow the items
    short_heading: str = ""  # for a row of links on a narrow screen


class Layout(NamedTuple):
    """Each format takes from this what it has a place for."""

    title: str = ""
    sections: Sequence[Section] = ()  # if there are any, a page shows these in place of one run of papers
    is_plan: bool = False
    brief: bool = False  # a page gives the key sentence in place of the abstract
    timezone: str = ""
    interests: Sequence[Interest] = ()
    unedited: Mapping[int, Record] = {}  # by number, the records of the papers that the user has edited


def papers_in(sections: Iterable[Section]) -> Iterator[Paper]:
    for section in sections:
        yield from (item.paper for item in section.items)
        yield from papers_in(section.sections)
