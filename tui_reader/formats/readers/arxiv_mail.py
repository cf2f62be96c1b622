"""arXiv's daily e-mail: a header and an abstract for each paper, between lines of two backslashes."""

import re

from tui_reader.formats.readers.collector import Collector

_START = re.compile(r"^\\\\[ \t]*\n\s*(?i:arXiv|Paper):\s*(\S+)", re.M)
_DIVIDER = re.compile(r"^\\\\.*|^[-%]{20}.*", re.M)
_FIELD = re.compile(r"^([A-Za-z-]+):(.*(?:\n(?![A-Za-z-]+: ).+)*)", re.M)


def read(text: str, collector: Collector) -> None:
    pieces = _START.split(text)[1:]
    for number, (arxiv, body) in enumerate(zip(pieces[::2], pieces[1::2], strict=True), 1):
        header, *rest = _DIVIDER.split(body, maxsplit=2)
        row = {name: " ".join(value.split()) for name, value in _FIELD.findall(header)}
        divider = _DIVIDER.search(body)
        # A replaced paper has no abstract, and goes straight on to the line with its link.
        if divider and divider[0].strip() == "\\\\":
            row["abstract"] = "\n\n".join(" ".join(part.split()) for part in rest[0].strip().split("\n  "))
        collector.add(f"record {number}", row | {"arxiv": arxiv})
