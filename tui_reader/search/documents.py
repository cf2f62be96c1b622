"""What each paper is indexed under."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from tui_reader.paper import Paper, Progress, Record, Shelf
from tui_reader.parallel import in_batches
from tui_reader.search.acronyms import definitions
from tui_reader.search.facts import slot_token
from tui_reader.text.folding import fold, inner_words, signed_words
from tui_reader.text.typeset import searchable

# Where a PDF's line broke a word. The word is shown whole, and its second half is found as an inner word is.
_WORD_END = re.compile(r"\(cid:173\)\s*(\w+)")
_PARTS = ("abstract", "pdf", "code", "slot", "date")


def documents(shelf: Shelf, numbers: Sequence[int], progress: Progress) -> Iterator[str]:
    """As JSON, which passes between processes and into tantivy with no more work in Python."""
    return in_batches(partial(_documents, shelf), numbers, "Indexing", progress)


def _documents(shelf: Shelf, numbers: Sequence[int]) -> list[str]:
    return list(map(_document, shelf.papers(numbers)))


def _document(paper: Paper) -> str:
    """Each text is a value of its own, so that no phrase runs from one into the next."""
    record, text = paper.record, searchable(paper.record.abstract)
    title, authors = _values((paper.title, *inner_words(paper.title))), _values(record.authors)
    broken = _WORD_END.findall(record.abstract) if "(cid:" in record.abstract else ()
    rest = _values((text, *record.keywords, *inner_words(text), *broken))
    kinds = _values(filter(None, (record.type, *[slot.kind for slot in record.slots])))
    return (
        f'{{"number":{paper.number},"year":[{"" if record.year is None else record.year}],'
        f'"all":[{",".join(title + authors + rest)}],"title":[{",".join(title)}],"author":[{",".join(authors)}],'
        f'"venue":"{fold(record.venue)}","type":[{",".join(kinds)}],"status":"{fold(record.status)}"'
        f"{_tokens(record, f'{paper.title} {text}')}}}"
    )


def _tokens(record: Record, text: str) -> str:
    """The fields that hold no words. Most papers have nothing in most of them."""
    parts = zip(_PARTS, (record.abstract, record.pdf, record.code, record.slots, record.published), strict=True)
    fields = _listed("has", [name for name, part in parts if part]) + _listed("signed", signed_words(text))
    if defined := list(definitions(text)):
        acronyms, spelt_out = zip(*defined, strict=True)
        fields += _listed("acronym", acronyms) + _listed("spelt_out", spelt_out)
    if record.slots:
        fields += f',"slot":{json.dumps(list(map(slot_token, record.slots)))}'
    if published := record.published.replace("-", "") or record.year:  # 20261201, or only 2026
        fields += f',"published":{int(published)}'
    return fields


def _listed(field: str, tokens: Sequence[str]) -> str:
    joined = '","'.join(tokens)
    return f',"{field}":["{joined}"]' if tokens else ""


def _values(texts: Iterable[str]) -> list[str]:
    """As JSON strings. Folding leaves nothing to escape, and `json` would take a quarter longer to find that out."""
    return [f'"{fold(text)}"' for text in texts]
