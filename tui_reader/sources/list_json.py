"""The JSON in which conferences' lists come."""

import json
from typing import Any

from tui_reader.errors import PaperTuiError
from tui_reader.sources.failures import NotFoundError, PassingError


def parse(data: bytes) -> object:
    # Not the forgiving reader of files: half a list from a server is a failed download.
    try:
        return json.loads(data, strict=False)
    except (ValueError, RecursionError) as error:
        raise PassingError("what came is cut off, or is not JSON") from error


def rows(document: object, url: str, advice: str) -> list[Any]:
    found = document.get("results") if isinstance(document, dict) else document
    if not isinstance(found, list):
        raise PaperTuiError(f"{url} does not hold a list in the form expected. {advice}")
    if not found:
        raise NotFoundError(f"{url} holds no papers yet.")
    return found
