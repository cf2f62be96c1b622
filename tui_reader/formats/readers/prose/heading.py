"""Whether the first line of a text names the list, or its first paper."""

import re

from tui_reader.formats.readers.fields import unlabelled
from tui_reader.formats.readers.fields.aliases import field_of
from tui_reader.formats.readers.prose import inline
from tui_reader.formats.readers.prose.roles import BOLD, Part, Role


def take_heading(parts: list[Part], *, is_export: bool) -> str:
    """The list's name, if the text opens with one. Its part is marked as taken."""
    if not parts or parts[0].passage.label or parts[0].passage.marker[:1] not in ("", "#"):
        return ""
    text = parts[0].passage.text
    name = inline.bare(text)
    if not (parts[0].passage.is_heading if is_export else _names_list(name, parts[0], parts[1:])):
        return ""
    for part in parts:  # files joined end to end repeat it
        if part.passage.text == text and not part.passage.label:
            part.taken, part.styles, part.role = True, (), Role.OTHER
    return name if re.search(r"[^\W\d]", name) else ""


def _names_list(name: str, first: Part, rest: list[Part]) -> bool:
    if not rest or len(name) > 120 or unlabelled.is_count(name):
        return False
    second = rest[0]
    if first.role in (Role.PROSE, Role.AUTHORS) or second.role is Role.AUTHORS:
        return False
    is_list_name, is_research = unlabelled.is_list_name(name), unlabelled.is_research_title(name)
    peers = [part for part in rest if part.styles[-1:] == first.styles[-1:]]
    if field_of(second.passage.label) in ("abstract", "authors"):
        heads_several = not peers and sum(part.passage.label == second.passage.label for part in rest) > 1
        if not heads_several and (is_research or not is_list_name):
            return False
    if is_list_name and (second.role is not Role.PROSE or not is_research or unlabelled.VENUE.search(name)):
        return True
    if second.role is Role.TITLE and not first.passage.marker:
        if first.styles == (BOLD,) and not second.passage.opens:
            return False
        return not unlabelled.is_title(name) or (second.passage.opens and not is_research)
    if first.styles and any(part.title != first.title for part in peers):
        return False
    return sum(part.is_abstract or part.role is Role.TITLE or part.passage.marker == "|" for part in rest) > 1
