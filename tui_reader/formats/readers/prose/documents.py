"""Plain text and Markdown: titled papers, tables of papers, or abstracts alone."""

import re
from collections.abc import Iterator

from tui_reader.formats.readers.collector import Collector
from tui_reader.formats.readers.fields import links, unlabelled
from tui_reader.formats.readers.fields.aliases import VAGUE, field_of, known_name
from tui_reader.formats.readers.fields.rows import Row
from tui_reader.formats.readers.limits import ADVICE, MAX_TEXT_LINES, UnreadableError
from tui_reader.formats.readers.own import markdown
from tui_reader.formats.readers.prose import inline, markdown_tables, outline, passages
from tui_reader.formats.readers.prose.candidates import Entry
from tui_reader.formats.readers.prose.heading import take_heading
from tui_reader.formats.readers.prose.roles import Part, Role, classify
from tui_reader.paper import no_progress

_TRIAL = 150_000  # characters
_FRONT_MATTER = re.compile(r"---\n(?=[a-z]+:)(?:[^\n]+\n){1,40}?---\n")

# What stands on a line: a paper, or why it is not one.
Found = tuple[int, Row | str]


def read(text: str, collector: Collector) -> None:
    if text.count("\n") > MAX_TEXT_LINES:
        raise UnreadableError(f"it has more than the limit of {MAX_TEXT_LINES:,} lines of text. Split it into parts.")
    exported, text = markdown.take_papers(text.replace("\xa0", " "))
    if len(text) > 4 * _TRIAL and not (collector.trusting or exported):  # so that a long log is refused at once
        read(text[:_TRIAL], Collector("", no_progress))
    text, front_title = _without_front_matter(text)
    parts = classify(passages.split(inline.with_links_in_place(text)), collector.working)
    collector.heading = take_heading(parts, is_export=bool(exported)) or front_title
    found: list[Found] = [*exported, *markdown_tables.take_rows(parts)]
    if not found and _is_abstracts_alone(parts, collector.trusting):
        found = list(_abstracts(parts))
    else:
        entries = outline.find_entries(parts, trusting=collector.trusting and not exported)
        if not (collector.trusting or exported):
            _refuse_other_writing(parts, entries, len(found))
        found += [(entry.parts[0].passage.line, entry.row) for entry in entries]
    for line, row in sorted([*found, *_left_over(parts)], key=lambda item: item[0]):
        if isinstance(row, str):
            collector.skip(f"line {line}", row)
        else:
            collector.add(f"line {line}", row)
    collector.trusting = True


def _without_front_matter(text: str) -> tuple[str, str]:
    """A web page's settings become blank lines, so that line numbers hold. Its title is returned too."""
    front = _FRONT_MATTER.match(text)
    if not front or "abstract:" in front[0]:
        return text, ""
    title = re.search(r"^title:(.*)", front[0], re.M)
    return "\n" * front[0].count("\n") + text[front.end() :], title[1].strip(" '\"") if title else ""


def _is_abstracts_alone(parts: list[Part], trusting: bool) -> bool:
    prose = [part.passage.text for part in parts if part.is_abstract]
    titles = sum(
        part.role is Role.TITLE and (unlabelled.is_title(part.title) or bool(part.passage.label)) for part in parts
    )
    signed = sum(part.role is Role.AUTHORS or field_of(part.passage.label) == "authors" for part in parts)
    if not prose or 4 * max(titles, signed) >= len(prose):
        return False
    others = sum(len(part.passage.text) for part in parts if not part.is_abstract and not part.taken)
    sample = prose[:: len(prose) // 200 + 1]
    if len(prose) < 3 and not trusting and not any(map(unlabelled.makes_claim, prose)):
        return False
    return trusting or (
        sum(map(unlabelled.is_abstract, sample)) > len(sample) / 2 and others < sum(map(len, prose)) / 4
    )


def _abstracts(parts: list[Part]) -> Iterator[Found]:
    """An abstract a paragraph, or a line where no blank lines part them. The odd one may have a title above it."""
    for part in parts:  # among abstracts, so is one that opens in bold or breaks off
        if part.role is Role.TITLE and not (part.taken or part.passage.label) and _has_sentences(part.passage.text):
            part.role = Role.PROSE
    prose = [part for part in parts if part.is_abstract]
    blocks = sum(part.passage.opens for part in prose)
    by_paragraph = blocks > 1 and 2 * blocks >= len(prose)
    rows: list[tuple[int, dict[str, object]]] = []
    for before, part in zip([None, *parts], parts, strict=False):
        passage = part.passage
        follows_on = bool(rows and before and before.taken and before.role is not Role.OTHER and not passage.opens)
        if by_paragraph and follows_on and not passage.marker and not passage.label:
            rows[-1][1]["abstract"] = f"{rows[-1][1]['abstract']}\n{passage.text}"
        elif part.is_abstract:
            rows.append((passage.line, {"abstract": passage.text}))
            if (
                before
                and not before.taken
                and unlabelled.is_research_title(before.title)
                and _stands_apart(before, part)
            ):
                rows[-1][1]["title"], before.taken = before.title, True
            elif before and not (before.taken or passage.opens or before.passage.marker) and len(before.title) > 40:
                rows[-1][1]["abstract"], before.taken = f"{before.passage.text} {passage.text}", True
        else:
            continue
        part.taken = True
    yield from rows
    for part in parts:
        if not part.taken and not part.passage.is_heading and not unlabelled.is_count(part.passage.text):
            part.taken = True
            yield part.passage.line, "too short for an abstract"


def _has_sentences(text: str) -> bool:
    words = unlabelled.length_in_words(text)
    return words >= 30 or (words >= 12 and unlabelled.makes_claim(text))


def _stands_apart(title: Part, abstract: Part) -> bool:
    """Whether a line is a title, and not a section's heading or the first line of a wrapped abstract."""
    return not title.passage.is_heading and (abstract.passage.opens or unlabelled.is_title_case(title.title))


def _refuse_other_writing(parts: list[Part], entries: list[Entry], table_rows: int) -> None:
    """A README or an essay has headings too, and may cite a paper or two, but is mostly something else."""
    firm = table_rows + sum(map(_is_plainly_paper, entries))
    likely = table_rows + sum(_is_plainly_paper(entry) or _reads_as_paper(entry.row) for entry in entries)
    if firm >= 3:
        used = sum(len(part.passage.text) for part in parts if part.taken)
    else:
        used = sum(len(str(value)) for entry in entries for value in entry.row.values())
        used += sum(
            len(part.passage.text) for part in parts if part.taken and part.passage.marker == "|" and table_rows
        )
    is_mostly_papers = firm >= 8 or used > 0.45 * sum(len(part.passage.text) for part in parts)
    is_alone = likely == 1 and not firm and not unlabelled.makes_claim(" ".join(part.passage.text for part in parts))
    if not likely or is_alone or likely <= len(entries) / 2 - firm or not is_mostly_papers:
        raise UnreadableError(f"it does not look like a list of papers. {ADVICE}")


def _is_plainly_paper(entry: Entry) -> bool:
    labels = {field_of(part.passage.label) for part in entry.parts if known_name(part.passage.label) not in VAGUE}
    is_labelled = len(labels & {"title", "authors", "abstract", "doi", "arxiv", "venue"}) > 1
    return is_labelled or any(links.is_scholarly(str(entry.row.get(name))) for name in ("url", "pdf"))


def _reads_as_paper(row: Row) -> bool:
    title = str(row["title"])
    if "abstract" in row:
        abstract = str(row["abstract"])
        return unlabelled.makes_claim(abstract) or (
            unlabelled.is_abstract(abstract) and len(abstract) < 4000 and unlabelled.is_title(title)
        )
    is_signed = "," in str(row.get("authors")) or "venue" in row
    return unlabelled.is_research_title(title) or (is_signed and unlabelled.length_in_words(title) > 4)


def _left_over(parts: list[Part]) -> Iterator[Found]:
    """What became no paper and yet looks as if it might be one."""
    has_abstracts = any(part.taken and part.is_abstract for part in parts)
    for part in parts:
        text = part.passage.text
        if part.taken or part.passage.marker == "`":
            continue
        if part.role is Role.PROSE and has_abstracts and unlabelled.is_whole_abstract(text):
            yield part.passage.line, {"abstract": text}
        elif part.is_abstract and has_abstracts and unlabelled.is_abstract(text):
            yield part.passage.line, "prose with no title above it"
        elif any(map(links.is_scholarly, inline.targets(text))):
            yield part.passage.line, "a link to a paper, but no title"
        elif part.is_doubtful and not part.passage.is_heading:
            yield part.passage.line, "it does not read as a title"
        elif (
            part.role is Role.TITLE
            and not part.passage.is_heading
            and (
                part.passage.label or (unlabelled.is_research_title(part.title) and not unlabelled.ends_sentence(text))
            )
        ):
            yield part.passage.line, "no authors, abstract or link to show that this is a paper"
