"""The papers in the file at an address."""

from tui_reader.formats.readers import read
from tui_reader.paper import Listing
from tui_reader.sources import addresses
from tui_reader.sources.fetched import Fetched
from tui_reader.sources.requests import Address
from tui_reader.sources.web import Web

_ADVICE = "Open the address in a browser, save the list, and run: paper-tui import FILE"


def fetch(web: Web, request: Address, *, encoding: str | None = None, format: str | None = None) -> Fetched:
    name = addresses.file_name(request.url)

    def parse(data: bytes) -> Listing:
        return read(data, source=request.words, name=name, encoding=encoding, format=format, progress=web.progress)

    listing = web.get(request.url, parse, advice=_ADVICE)
    return Fetched((listing,), len(listing.records), len(listing.records))
