"""What each passage seems to be: a title, authors, prose or a labelled value."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import pairwise

from tui_reader.formats.readers.fields import links, unlabelled
from tui_reader.formats.readers.fields.aliases import field_of
from tui_reader.formats.readers.fields.values import abstract_of
from tui_reader.formats.readers.prose import citations, inline
from tui_reader.formats.readers.prose.passages import Passage

# The styles of title beside headings and bullets, which go by their markers.
LABELLED, BOLD, FIRST_LINE, ANY_LINE = "label", "bold", "first line", "any line"


class Role(Enum):
    TITLE = auto()
    AUTHORS = auto()
    PROSE = auto()
    VALUE = auto()  # it has a label
    OTHER = auto()


@dataclass(slots=True)
class Part:
    """A passage, and what it seems to be."""

    passage: Passage
    role: Role
    cited: dict[str, object] = field(default_factory=dict)  # what it says if it is read as naming a paper
    styles: tuple[str, ...] = ()
    taken: bool = False

    @property
    def title(self) -> str:
        return str(self.cited.get("title", ""))

    @property
    def is_doubtful(self) -> bool:
        """It is worded as a title is, but has signs of code or of a sentence."""
        text = self.passage.text
        is_plain = self.role is Role.OTHER and self.passage.marker not in ("|", "`") and "](" not in text
        return is_plain and not re.search(r"[:。.]$|：|http", text) and unlabelled.is_on_research(text)

    @property
    def is_abstract(self) -> bool:
        return self.role is Role.PROSE or (field_of(self.passage.label) == "abstract" and bool(self.passage.text))


def classify(passages: list[Passage], report: Callable[[int, int], None]) -> list[Part]:
    parts = []
    for done, passage in enumerate(_titles_first(passages), 1):
        parts.append(_part(passage))
        report(done, len(passages))
    _mark_lone_authors(parts)
    _mend_cut_titles([part for part in parts if part.role is Role.TITLE])
    for above, part in zip([None, *parts], parts, strict=False):
        if part.role is Role.TITLE:
            part.styles = _styles(part.passage, above)
    return parts


def _mend_cut_titles(titles: list[Part]) -> None:
    """Where hardly a title has authors on its line, "Robots Driven by Servo Motors" has none either."""
    signed = [part for part in titles if "authors" in part.cited and "year" not in part.cited]
    for part in signed if 10 * len(signed) < len(titles) else ():
        part.cited = citations.parse(part.passage.text, is_whole=True)


def _mark_lone_authors(parts: list[Part]) -> None:
    """A line such as "Ann Alpha" could be a short title. It is an author where names usually follow a title."""
    names: list[Part] = []
    for before, part in pairwise(parts):
        if (
            part.role is before.role is Role.TITLE
            and not (names and names[-1] is before)
            and _is_name_under(part, before)
        ):
            names.append(part)
    titles = sum(part.role is Role.TITLE for part in parts) - len(names)
    if len(names) + sum(part.role is Role.AUTHORS for part in parts) >= 0.3 * titles:
        for part in names:
            part.role = Role.AUTHORS


def _titles_first(passages: list[Passage]) -> list[Passage]:
    """Where most papers have their authors above their title, as on DBLP, the two change places."""
    pairs = [
        index
        for index, (above, below) in enumerate(pairwise(passages))
        if above.opens and not (below.opens or below.marker or below.label or above.marker or above.label)
    ]
    turned = [
        index
        for index in pairs
        if unlabelled.count_names(passages[index].text.rstrip(":")) > 1
        and not unlabelled.is_prose(passages[index + 1].text)
    ]
    ordered = list(passages)
    for index in turned if len(turned) > len(pairs) / 2 else ():
        authors, title = passages[index : index + 2]
        ordered[index : index + 2] = (
            replace(title, opens=True),
            replace(authors, text=authors.text.rstrip(":"), opens=False),
        )
    return ordered


def _part(passage: Passage) -> Part:
    text = passage.text
    if passage.marker in ("|", "`"):
        return Part(passage, Role.OTHER)
    if passage.label:
        cited = citations.parse(text) if field_of(passage.label) == "title" else {}
        if "title" in cited and "](" not in text and "http" not in text:
            cited = {"title": inline.bare_title(text)}
        return Part(passage, Role.TITLE if "title" in cited else Role.VALUE, cited)
    may_list_people = not passage.is_heading and not (len(text) > 400 and " we " in text.lower())
    if may_list_people and unlabelled.count_names(people_in(text)) > 2:
        return Part(passage, Role.AUTHORS)
    is_long = (
        len(text) > 400
        and unlabelled.is_abstract(text)
        and not re.match(r"[^.]{0,200}\]\(|\*\*[^*]{9,200}\*\*\s?[-–—:：]", text)
    )
    cited = {} if is_long else citations.parse(text)
    title = str(cited.get("title", ""))
    is_cited = bool(passage.marker) or "authors" in cited or text.startswith(("[", "**"))
    if is_long or (not is_cited and unlabelled.is_prose(inline.LINK.sub(r"\1", text)) and "links" not in cited):
        return Part(passage, Role.PROSE)
    is_contents = "](" in text and "http" not in text and len(text) < 300
    if title and unlabelled.could_be_title(title) and not is_contents and (passage.marker or not _is_detail(title)):
        return Part(passage, Role.TITLE, cited)
    return Part(passage, Role.PROSE if unlabelled.is_prose(text) and not is_contents else Role.OTHER)


def people_in(text: str) -> str:
    """The text as a list of names would read. Words that link to a paper are its title, and so are no names."""
    if any(links.is_scholarly(link[2]) and " " in link[1] for link in inline.LINK.finditer(text)):
        return ""
    return inline.bare(citations.without_links(text)).removeprefix("By ").removeprefix("by ")


def _is_detail(text: str) -> bool:
    return (
        unlabelled.is_count(text)
        or (unlabelled.is_affiliation(text) and not unlabelled.count_names(text))
        or not abstract_of(text)
    )


def _is_name_under(part: Part, title: Part) -> bool:
    passage = part.passage
    is_marked = passage.is_heading or passage.label or passage.marker == title.passage.marker != ""
    return (
        not (is_marked or unlabelled.is_list_name(title.title)) and unlabelled.count_names(people_in(passage.text)) > 0
    )


def _styles(passage: Passage, before: Part | None) -> tuple[str, ...]:
    if passage.label or passage.marker:
        return (passage.marker or LABELLED,)
    if inline.undecorated(passage.text).lstrip("[").startswith("**"):
        return (BOLD,)
    is_first = passage.opens or not before or before.role is Role.PROSE or before.passage.is_heading
    return (FIRST_LINE, ANY_LINE) if is_first else (ANY_LINE,)
