"""A title and the parts under it as one row, and how sure it is that they are a paper."""

from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from tui_reader.formats.readers.fields import links, unlabelled
from tui_reader.formats.readers.fields.aliases import VAGUE, field_of, known_name
from tui_reader.formats.readers.prose import citations, inline
from tui_reader.formats.readers.prose.passages import ASIDE, Passage
from tui_reader.formats.readers.prose.roles import Part, Role, people_in


@dataclass(slots=True)
class Entry:
    """A title and the parts under it."""

    parts: list[Part]
    row: dict[str, object]
    evidence: int  # 2: authors, a labelled abstract or a link to a paper; 1: only prose that reads as an abstract


def entry_of(parts: list[Part]) -> Entry:
    row = {key: value for key, value in parts[0].cited.items() if key != "links"}
    found = inline.targets(parts[0].passage.text)
    if len(parts) > 1 and unlabelled.is_chinese(parts[0].title) and _is_original(parts[1]):
        row["title"] = parts[1].title
    prose: list[str] = []
    label = ""  # the last one, which the prose after it belongs to
    is_closed = "abstract" in row  # further prose is a comment on the paper, and no more of its abstract
    for part, after in zip_longest(parts[1:], parts[2:]):
        passage = part.passage
        is_closed = is_closed or (bool(prose) and bool(passage.label or passage.is_heading))
        if field_of(passage.label) == "abstract" and (known_name(passage.label) not in VAGUE or "abstract" not in row):
            label, prose = "abstract", [passage.text]
            row["abstract"] = ""
        elif passage.label:
            label = _add_value(row, passage, found)
        elif label not in ("", "abstract") and not passage.is_heading:  # a label on a line of its own
            row[label] = "; ".join(filter(None, (str(row.get(label, "")), inline.bare(passage.text))))
            label = label if after and after.passage.marker == passage.marker != "" else ""  # a bullet an item
            found += inline.targets(passage.text)
        elif part.role is Role.AUTHORS and not prose:
            row.setdefault("authors", people_in(passage.text))
            found += filter(links.is_scholarly, inline.targets(passage.text))
        elif (
            (label == "abstract" and prose == [""])
            or (part.role is Role.PROSE and (label or not is_closed))
            or (not is_closed and part.title != row["title"] and _opens_abstract(part, after))
        ):
            prose.append(passage.text)
        elif passage.marker != "|":
            found += inline.targets(passage.text)
            row = _details(passage.text) | row
            label = "" if passage.is_heading or passage.opens else label
    is_labelled = "abstract" in row
    abstract = "\n\n".join(filter(None, prose))
    if abstract and (
        is_labelled or row.get("authors") or unlabelled.is_abstract(abstract) or unlabelled.is_title(parts[0].title)
    ):
        row["abstract"] = inline.unescaped(inline.unemphasised(abstract))
    row |= links.link_fields(found)
    return Entry(parts, row, _evidence(parts, row, found, is_labelled))


def _opens_abstract(part: Part, after: Part | None) -> bool:
    """Whether a line that is too short for prose, such as a question, belongs to the prose right under it."""
    if not after or after.role is not Role.PROSE or after.passage.opens or after.passage.marker or part.passage.marker:
        return False
    text = part.passage.text
    is_detail = unlabelled.is_affiliation(text) or "http" in text or any(_details(text).values())
    return unlabelled.length_in_words(text) >= 8 and not is_detail and text.count(",") < 2


def _is_original(part: Part) -> bool:
    """Whether this is the English title under its Chinese translation."""
    is_plain = part.role is Role.TITLE and not part.passage.marker and not part.passage.label
    return is_plain and unlabelled.is_title(part.title) and not unlabelled.is_chinese(part.title)


def _add_value(row: dict[str, object], passage: Passage, found: list[str]) -> str:
    """Returns the label if its value is still to come."""
    targets = inline.targets(passage.text)
    found += targets
    if passage.label == ASIDE or field_of(passage.label) in ("title", "url", "pdf", "abstract"):
        return ASIDE if not passage.text else ""
    row.setdefault(passage.label, inline.bare(passage.text))
    return "" if passage.text else passage.label


def _details(text: str) -> dict[str, object]:
    """What a short line under a title, such as "Ann Alpha, Bo Beta. ICML 2025", adds."""
    if len(text) > 600:
        return {}
    authors = citations.authors_in(inline.bare(text))
    return citations.appearance(text) | ({"authors": authors} if unlabelled.count_names(authors) > 1 else {})


def _evidence(parts: list[Part], row: dict[str, object], found: list[str], is_labelled: bool) -> int:
    title = str(row["title"])
    fields = Counter(field_of(key) for key, value in row.items() if value)
    if parts[0].passage.label and known_name(parts[0].passage.label) not in VAGUE:
        is_paper = unlabelled.is_research_title(title) or fields.keys() & {
            "authors",
            "abstract",
            "doi",
            "arxiv",
            "venue",
        }
        return 2 if is_paper or any(map(links.is_scholarly, found)) else 0
    if unlabelled.is_list_name(title) and not fields["authors"]:
        return 0
    papers = set(filter(links.is_scholarly, found))
    is_linked = (0 < len(papers) < 6 or fields["doi"] or fields["arxiv"]) and (
        " " in title or unlabelled.is_chinese(title)
    )
    is_abstract = unlabelled.is_abstract(str(row.get("abstract", "")))
    is_signed = fields["authors"] and (is_abstract or " " in title or fields["venue"] or "," in str(row.get("authors")))
    if is_linked or is_signed or (is_labelled and (is_abstract or unlabelled.is_title(title))):
        return 2
    return int(is_abstract or bool(papers) or bool(unlabelled.is_title(title) and (found or fields["venue"])))
