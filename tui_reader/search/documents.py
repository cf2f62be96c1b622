"""What each paper is indexed under."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from tui_reader.paper import Paper, Progress, Shelf
from tui_reader.parallel import in_batches
from tui_reader.text.folding import fold, inner_words
from tui_reader.text.typeset import searchable

# Where a PDF's line broke a word. The word is shown whole, and its second half is found as an inner word is.
_WORD_END = re.compile(r"\(cid:173\)\s*(\w+)")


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
        f'"venue":"{fold(record.venue)}","type":[{",".join(kinds)}],"status":"{fold(record.status)}"}}'
    )


def _values(texts: Iterable[str]) -> list[str]:
    """As JSON strings. Folding leaves nothing to escape, and `json` would take a quarter longer to find that out."""
    return [f'"{fold(text)}"' for text in texts]
