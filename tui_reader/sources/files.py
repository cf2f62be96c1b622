"""The papers in the file at an address."""

import re

from tui_reader.errors import PaperTuiError
from tui_reader.formats.readers import read
from tui_reader.paper import Listing
from tui_reader.sources import addresses, failures
from tui_reader.sources.fetched import Fetched
from tui_reader.sources.requests import Address
from tui_reader.sources.web import Web

_ADVICE = "Open the address in a browser, save the list, and run: paper-tui import FILE"
# A web page that comes under such a name is an excuse or a site's front page, whatever it lists.
_DATA_FILE = re.compile(r"(?:^|\.)(?:jsonl?|[ct]sv|xlsx?|n?bib|ris|xml|rss|atom|feed|gz|xz)$", re.I)


def fetch(web: Web, request: Address, *, encoding: str | None = None, format: str | None = None) -> Fetched:
    name = addresses.file_name(request.url)

    def parse(data: bytes) -> Listing:
        try:
            return read(data, source=request.words, name=name, encoding=encoding, format=format, progress=web.progress)
        except PaperTuiError:
            failures.refuse_page(data, addresses.public(addresses.mirrored(request.url)), _ADVICE)
            raise

    may_be_page = format == "html" if format else not _DATA_FILE.search(name)
    listing = web.get(request.url, parse, advice=_ADVICE, may_be_page=may_be_page)
    return Fetched((listing,), len(listing.records), len(listing.records))
