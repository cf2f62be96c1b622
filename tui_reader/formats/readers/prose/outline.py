"""Finds papers among passages. Each way of marking a title is tried, and the one with the most evidence wins."""

from collections.abc import Iterator

from tui_reader.formats.readers.fields import unlabelled
from tui_reader.formats.readers.prose import inline
from tui_reader.formats.readers.prose.candidates import Entry, entry_of
from tui_reader.formats.readers.prose.roles import ANY_LINE, BOLD, FIRST_LINE, LABELLED, Part, Role

# A title is more surely one the more plainly it is marked, so the plainer styles need more evidence to win.
_WEIGHTS = {LABELLED: 3.0, BOLD: 0.95, FIRST_LINE: 0.7, ANY_LINE: 0.45}


def find_entries(parts: list[Part], *, trusting: bool) -> list[Entry]:
    """The titled papers. Their parts are marked as taken."""
    tried = {style: list(_entries(parts, style)) for style in dict.fromkeys(s for part in parts for s in part.styles)}
    styles = sorted(tried, key=lambda style: (_score(style, tried[style]), len(tried[style])), reverse=True)
    if not styles:
        return []
    lists_of_titles = (tried[style] for style in sorted(tried, key=lambda style: -len(tried[style])))
    titles = next((entries for entries in lists_of_titles if _is_list_of_titles(entries, parts, trusting)), [])
    found = _believable(tried[styles[0]])
    found = _take(titles if len(found) < len(titles) / 2 else found)
    # Lists kept by hand mix styles, but a second style is believed only on firm evidence.
    for style in styles:
        firm = (entry for entry in tried[style] if entry.evidence > 1 and unlabelled.is_title(entry.parts[0].title))
        found += _take([entry for entry in firm if not any(part.taken for part in entry.parts) and style != ANY_LINE])
    return found


def _take(entries: list[Entry]) -> list[Entry]:
    for entry in entries:
        for part in entry.parts:
            part.taken = True
    return entries


def _score(style: str, entries: list[Entry]) -> float:
    """Titles that repeat, such as a "Key ideas" under each paper, count once, and mere topics count for less."""
    evidence = {entry.parts[0].title: entry.evidence for entry in entries}
    weight = _WEIGHTS.get(style, 1.0 if style.startswith("#") else 0.9)
    return weight * sum(count * (1 if unlabelled.is_title(title) else 0.5) for title, count in evidence.items())


def _believable(entries: list[Entry]) -> list[Entry]:
    """Those with firm evidence, and the others too if most entries have some, or nearly all have their form."""
    proper = [entry for entry in entries if entry.evidence or unlabelled.is_title(entry.parts[0].title)]
    is_list = sum(entry.evidence > 0 for entry in proper) > len(proper) / 2
    titled = sum(entry.evidence > 1 or unlabelled.length_in_words(entry.parts[0].title) > 1 for entry in proper)
    if not is_list or titled < 0.6 * len(proper):
        return [entry for entry in proper if entry.evidence > 1]
    is_uniform = sum(entry.evidence > 0 and "abstract" in entry.row for entry in proper) >= 0.9 * len(proper)
    return [
        entry
        for entry in proper
        if entry.evidence
        or unlabelled.is_research_title(entry.parts[0].title)
        or (is_uniform and "abstract" in entry.row)
    ]


def _is_list_of_titles(entries: list[Entry], parts: list[Part], trusting: bool) -> bool:
    """Whether there is little else in the file, and its lines read as titles of research."""
    lines = sum(not (part.passage.is_heading or part.passage.label or part.taken) for part in parts)
    research = sum(unlabelled.is_research_title(entry.parts[0].title) for entry in entries)
    sentences = sum(
        entry.parts[0].title.endswith(".") and not unlabelled.is_title_case(entry.parts[0].title) for entry in entries
    )
    return len(entries) >= 0.7 * lines and (trusting or (research >= max(2, 0.5 * len(entries)) > sentences))


def _entries(parts: list[Part], style: str) -> Iterator[Entry]:
    starts = [index for index, part in enumerate(parts) if style in part.styles and not part.taken]
    leads = _leading_labels(parts, starts) if style in (LABELLED, FIRST_LINE, ANY_LINE) else set()
    firsts = [_first_of(parts, start, leads) for start in starts]
    for first, start, limit in zip(firsts, starts, [*firsts[1:], len(parts)], strict=False):
        end = next((index for index in range(start + 1, limit) if _ends(style, parts[index - 1], parts[index])), limit)
        yield entry_of([parts[start], *parts[first:start], *parts[start + 1 : end]])


def _ends(style: str, before: Part, part: Part) -> bool:
    passage = part.passage
    if passage.is_heading:
        return len(passage.marker) <= len(style) or not style.startswith("#")
    if style in (FIRST_LINE, ANY_LINE):
        if part.is_doubtful and (passage.opens or style == ANY_LINE):
            return True
        # A whole abstract after another is a paper that has no title.
        return (
            passage.opens
            and before.role is part.role is Role.PROSE
            and all(unlabelled.is_whole_abstract(each.passage.text) for each in (before, part))
        )
    is_peer = style.endswith("-") and passage.marker.endswith("-") and len(passage.marker) <= len(style)
    return is_peer and part.role is not Role.AUTHORS and (bool(part.styles) or len(inline.bare(passage.text)) > 40)


def _leading_labels(parts: list[Part], starts: list[int]) -> set[str]:
    """The labels that come before the title in this file: those that its last paper lacks after the title."""
    before = {part.passage.label for part in parts[: starts[0]]} if starts else set()
    return before - {part.passage.label for part in parts[starts[-1] :]} - {""} if starts else before


def _first_of(parts: list[Part], start: int, leads: set[str]) -> int:
    while start and parts[start - 1].passage.label in leads:
        start -= 1
    return start
