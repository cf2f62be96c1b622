"""Keeps the latest topics in the cache, as grouping takes seconds and gives the same each time."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from tui_reader.suggest import Topic

_METHOD = 3  # raise this when the same papers would be grouped or named otherwise


def remembered(file: Path, revision: str, numbers: Sequence[int], group: Callable[[], list[Topic]]) -> list[Topic]:
    key = [_METHOD, revision, crc32(repr(list(numbers)).encode())]
    with suppress(OSError, ValueError, TypeError):
        stored, topics = json.loads(file.read_bytes())
        if stored == key:
            return [Topic(name, tuple(members)) for name, members in topics]
    found = group()
    with suppress(OSError):
        file.write_text(json.dumps([key, found]))
    return found
