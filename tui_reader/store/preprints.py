"""Tells a preprint from a published paper."""

import re

from tui_reader.paper import Record

# Some prefixes serve a publisher's journals too, and so are given with what follows them.
_DOIS = r"""10\.(?:
    (?:48550|64898|21203|2139|26434|36227|20944|22541|31223|31224|32942|33774|32388|51094|12074|13140|3386)/
    | 1101/\d | 1002/essoar | 5194/egusphere | 5281/zenodo | \d+/(?:osf\.io|\S*preprints?\b|\S*rxiv)
)"""
_SERVERS = r"(?i)^corr\b|xiv\b|preprint|\beprint|\bssrn\b|research ?square|authorea|zenodo"


def is_preprint(record: Record) -> bool:
    return bool(
        (record.doi and is_preprint_doi(record.doi))
        or (record.venue and re.search(_SERVERS, record.venue))
        or record.type.lower() in ("preprint", "posted-content")
    )


def is_preprint_doi(doi: str) -> bool:
    return bool(re.match(_DOIS, doi, re.X))


def without_version(doi: str) -> str:
    """Several servers give each version of a preprint a DOI of its own, and so does eLife."""
    if doi.startswith("10.7554/"):
        return re.sub(r"(?<=\d{5})\.\d$", "", doi)
    return re.sub(r"(?:[./_-]v\d+|(?<=\d{6})\.\d)$", "", doi) if is_preprint_doi(doi) else doi
