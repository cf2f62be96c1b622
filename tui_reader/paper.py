"""The frozen records that pass between the layers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol, TypeVar

from tui_reader.text.typeset import plain

_Item = TypeVar("_Item")

# Called during long work with what is being done, how much of it is done, and the total if that is known.
# It may raise to cancel the work.
Progress = Callable[[str, int, int | None], None]


def no_progress(task: str, done: int, total: int | None) -> None:
    """The `Progress` of work that nobody watches."""


def watched(items: Sequence[_Item], task: str, progress: Progress) -> Iterator[_Item]:
    """The items, with progress told as they are taken."""
    for done, item in enumerate(items):
        if done % 250 == 0:
            progress(task, done, len(items))
        yield item


def is_url(address: str) -> bool:
    return address.lower().startswith(("http://", "https://"))


# The names of marks. A tag's name is TAG followed by the tag.
READ, STARRED, NOTE, TAG = "read", "starred", "note", "tag:"
LATER = TAG + "later"
# These hold text: the name of the interest that a star belongs to, and the user's own value for a field after EDIT.
INTEREST, EDIT = "interest", "edit:"
# The values of marks. READ may also be BULK, and NOTE holds its text.
OFF, ON, BULK = "", "yes", "bulk"


def tags_among(names: Iterable[str]) -> list[str]:
    """The tags that these marks' names stand for, in order."""
    return sorted(name.removeprefix(TAG) for name in names if name.startswith(TAG))


class Mark(NamedTuple):
    """One judgement of one paper. A mark that was taken back stays, as OFF, so that the later change can win."""

    name: str
    value: str
    changed: float = 0.0  # seconds since the epoch; 0 when a file gives no time


class Slot(NamedTuple):
    """When and where a paper is presented. Times are ISO 8601, with the offset that the source gave."""

    kind: str = ""  # "Oral", "Poster"
    session: str = ""
    start: str = ""
    end: str = ""
    room: str = ""
    position: str = ""  # the poster board


class Name(NamedTuple):
    """An author's name in its parts. An organisation's whole name stands in `family`."""

    family: str
    given: str = ""
    suffix: str = ""
    is_organisation: bool = False


class Interest(NamedTuple):
    """Something that the user works on. One that was removed stays, with no description, so the later change wins."""

    name: str
    description: str
    changed: float = 0.0  # seconds since the epoch


class Record(NamedTuple):
    """What one source says about one paper. It has a title, an abstract or both, and no control characters."""

    title: str = ""  # on one line, with the source's LaTeX or Markdown; empty if the source has only a derived one
    abstract: str = ""  # with the source's markup; empty in place of "No abstract available" and the like
    authors: tuple[str, ...] = ()  # plain Unicode, a name each
    keywords: tuple[str, ...] = ()
    venue: str = ""
    year: int | None = None
    type: str = ""  # how it is presented or published: "Oral", "Poster", "article"
    status: str = ""  # "accepted", "submitted", "rejected", "withdrawn", or empty if unknown
    url: str = ""  # http(s) only, like `pdf`
    pdf: str = ""
    doi: str = ""  # bare and in lower case: "10.1000/xyz"
    arxiv: str = ""  # bare and without a version: "2401.01234", "astro-ph/0601001"
    openreview: str = ""  # a real forum id, never a placeholder
    bibtex: str = ""  # the source's own entry, complete in itself
    slots: tuple[Slot, ...] = ()
    names: tuple[Name, ...] = ()  # the parts of `authors`, one for one; empty if the source gives none
    published: str = ""  # YYYY-MM-DD
    code: str = ""  # http(s) only
    comment: str = ""  # as on arXiv: "12 pages, accepted at ICML"
    volume: str = ""
    issue: str = ""
    pages: str = ""
    # A new field goes here: the store relies on this order. Only our own exports carry the last three.
    paper_id: str = ""
    lists: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()


class Skipped(NamedTuple):
    """A part of a file that did not become a paper."""

    where: str  # "line 12", "row 7", "record 3"
    why: str


class Listing(NamedTuple):
    """All that was read from one file or download."""

    source: str  # an absolute path, a URL, or "-"; importing it again updates what it said
    name: str  # the list's name: the file's heading, or else the file's name without its endings
    headed: bool = False  # the name is a heading, so other files with that heading are parts of the same list
    records: tuple[Record, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    notices: tuple[str, ...] = ()  # anything else that the user should be told, a sentence each
    newest_first: bool = False  # the list stands by date of publication, not in the order that it came
    interests: tuple[Interest, ...] = ()  # only our own exports carry them


@dataclass(frozen=True, kw_only=True)
class Paper:
    """A paper as it is shown and cited: the best of its records, and the user's marks."""

    number: int  # small, never reused, and meaningful in one library only
    id: str
    title: str  # as displayed: typeset, or derived from the abstract
    title_derived: bool = False
    record: Record  # its records combined; `title` and `abstract` there keep their markup
    lists: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    added: str = ""  # YYYY-MM-DD; empty if the library did not yet record that
    interest: str = ""  # the one that it belongs to, where that has been worked out
    sources: int = 1  # how many different records it combines

    @cached_property
    def text(self) -> str:
        """The abstract as displayed, without styles."""
        return plain(self.record.abstract)

    def mark(self, name: str) -> str:
        return next((mark.value for mark in self.marks if mark.name == name), OFF)

    @property
    def read(self) -> bool:
        return bool(self.mark(READ))

    @property
    def starred(self) -> bool:
        return bool(self.mark(STARRED))

    @property
    def note(self) -> str:
        return self.mark(NOTE)

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(tags_among(mark.name for mark in self.marks if mark.value))


class Shelf(Protocol):
    """The papers of a library, as the caches that follow it see them."""

    def revision(self) -> str:
        """A token for the present content. Marks do not change it."""

    def changed_since(self, revision: str) -> Sequence[int] | None:
        """The papers added, changed or gone since then, or None if this library never had that revision."""

    def numbers(self) -> Sequence[int]:
        """Every paper, in list order."""

    def papers(self, numbers: Iterable[int]) -> Iterator[Paper]:
        """These papers in this order, leaving out those that are gone."""
