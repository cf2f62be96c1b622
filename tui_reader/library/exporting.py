"""Makes an export of some of the library's papers, for the command and the screen alike."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from tui_reader.formats import writers
from tui_reader.formats.writers.layout import Item, Section, papers_in
from tui_reader.paper import EDIT, Paper, Record, Slot, watched
from tui_reader.search.parser import parse
from tui_reader.store import records
from tui_reader.store.interests import Interests
from tui_reader.text.wording import count, uncitable

if TYPE_CHECKING:
    from tui_reader.library import OpenLibrary

_PAGES = ("markdown", "html")


class Export(NamedTuple):
    data: bytes
    papers: int  # how many it holds
    notices: tuple[str, ...]  # what the user should be told, a sentence each


def export(
    library: "OpenLibrary",
    numbers: Sequence[int],
    format: str,
    *,
    title: str,
    group: str | None = None,
    brief: bool = False,
    query: str = "",
) -> Export:
    """`query` is the one that chose the papers: its `session:` and `day:` also choose among each paper's slots."""
    papers = list(library.papers(numbers))
    if format == "json" or group == "interest":
        papers = list(library.suggestions.with_interests(papers))
    if format != "json":  # which must lose nothing
        is_wanted = library.queries.slot_filter(parse(query))
        papers = [_narrowed(paper, is_wanted) for paper in papers]
    sections = GROUPS[group](library, papers) if group and papers else []
    if sections:
        by_number = {paper.number: paper for paper in papers}
        papers = list({shown.number: by_number[shown.number] for shown in papers_in(sections)}.values())
    data = writers.write(
        watched(papers, "Exporting", library.progress),
        format,
        title=title,
        sections=sections,
        is_plan=group == "session",
        brief=brief,
        timezone=library.config.timezone,
        interests=Interests(library.database).stored(),
        unedited=_unedited(library, papers),
    )
    untimed = _count_untimed(papers) if format == "ics" or group == "session" else 0
    notices = [*_about_papers(papers, format, untimed), *_about_options(format, group, brief)]
    return Export(data, len(papers) - (untimed if format == "ics" else 0), tuple(notices))


def _narrowed(paper: Paper, is_wanted: Callable[[Slot], bool]) -> Paper:
    """A paper that none of its slots brought into the export keeps them all."""
    slots = tuple(filter(is_wanted, paper.record.slots))
    return paper if slots in ((), paper.record.slots) else replace(paper, record=paper.record._replace(slots=slots))


def _unedited(library: "OpenLibrary", papers: Iterable[Paper]) -> dict[int, Record]:
    edited = (
        paper.number for paper in papers if any(mark.name.startswith(EDIT) and mark.value for mark in paper.marks)
    )
    return {number: records.combine(library.shelf.records(number)) for number in edited}


def _count_untimed(papers: Iterable[Paper]) -> int:
    from tui_reader.formats.writers.plan import is_timed

    return sum(not is_timed(paper) for paper in papers)


def _about_papers(papers: Sequence[Paper], format: str, untimed: int) -> Iterator[str]:
    if untimed:
        has, stands = ("has", "is") if untimed == 1 else ("have", "are")
        place = "not in the calendar" if format == "ics" else "at the end"
        yield f"{count(untimed, 'paper')} {has} no time, and {stands} {place}."
    if format in ("bibtex", "ris") and (derived := sum(paper.title_derived for paper in papers)):
        yield uncitable(derived)


def _about_options(format: str, group: str | None, brief: bool) -> Iterator[str]:
    if format in _PAGES:
        return
    if group and format != "ics":
        yield f"Only Markdown and HTML have sections. Here the papers are in order of {group}."
    if brief:
        yield "Only Markdown and HTML give the key sentence in place of the abstract."


def _by_session(library: "OpenLibrary", papers: Sequence[Paper]) -> list[Section]:
    from tui_reader.formats.writers import plan

    return plan.sections(papers, library.config.timezone)


def _by_tag(library: "OpenLibrary", papers: Sequence[Paper]) -> list[Section]:
    tags = sorted({tag for paper in papers for tag in paper.tags}, key=lambda tag: (tag.casefold(), tag))
    return _filled(dict.fromkeys(tags, ""), papers, lambda paper: paper.tags, rest="No tag")


def _by_interest(library: "OpenLibrary", papers: Sequence[Paper]) -> list[Section]:
    described = {interest.name: interest.description for interest in library.interests.all()}
    return _filled(described, papers, lambda paper: [paper.interest], rest="Other papers")


def _by_topic(library: "OpenLibrary", papers: Sequence[Paper]) -> list[Section]:
    items = {paper.number: Item(paper) for paper in papers}
    topics = library.suggestions.topics(list(items))
    return [Section(name, [items[number] for number in numbers]) for name, numbers in topics]


def _filled(
    described: dict[str, str], papers: Iterable[Paper], headings: Callable[[Paper], Iterable[str]], *, rest: str
) -> list[Section]:
    """A section for each described heading that has papers, and a last one for the papers that have no heading."""
    items: dict[str, list[Item]] = {heading: [] for heading in (*described, "")}
    for paper in papers:
        for heading in [each for each in headings(paper) if each in described] or [""]:
            items[heading].append(Item(paper))
    return [Section(heading or rest, held, described.get(heading, "")) for heading, held in items.items() if held]


GROUPS = {"session": _by_session, "tag": _by_tag, "topic": _by_topic, "interest": _by_interest}
