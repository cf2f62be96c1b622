"""BibTeX and BibLaTeX. bibtexparser cuts the file into entries; macros, names and braces are dealt with here."""

import logging
import re
from collections.abc import Iterator

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Entry, ParsingFailedBlock, String

from tui_reader.formats.readers.collector import Collector
from tui_reader.formats.readers.fields import links
from tui_reader.formats.readers.fields.rows import Row
from tui_reader.formats.readers.fields.values import unmarked
from tui_reader.formats.readers.limits import MAX_ABSTRACT, UnreadableError
from tui_reader.formats.readers.own import exports

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # damaged entries are reported as skipped

Fields = dict[str, str]

_MONTH = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")
_KEYLESS = re.compile(r"(?m)^(\s?@\w+\s?\{)(?<!(?i:string)\{)(?<!(?i:comment)\{)(?=\s*\w+\s*=)")
_BRACES = re.compile(
    r"""\$[^$]*\$
    | (?P<argument> (?:\\[A-Za-z]+\ ?|\\['`^"~=.]|[_^])\{ | \{(?=\\[A-Za-z]) | (?<=\})\{(?=[^{}]*[a-z]{2}) )
    | \\. | (?P<guard>\{) | \}""",
    re.S | re.X,
)
_ADDRESSES = ("url", "doi", "pdf", "eprint", "ee", "howpublished", "note", "journal", "volume")


def read(text: str, collector: Collector) -> None:
    text = _KEYLESS.sub(r"\1nokey,", re.sub(r"(?m)^[ \t]*%(?=[^\n{}]*$|\s*@|\s*\w+\s*=).*", "", text))
    entries, macros = [], Fields()
    for block in parse_string(text, parse_stack=[]).blocks:
        where = f"line {(block.start_line or 0) + 1}"
        if isinstance(block, ParsingFailedBlock):  # a repeated key or field leaves the entry itself whole
            block = block.ignore_error_block or block
        if isinstance(block, String):
            macros[block.key.lower()] = _resolved(block.value, macros)
        elif isinstance(block, Entry):
            fields = {field.key.strip().lower(): _resolved(field.value, macros) for field in reversed(block.fields)}
            entries.append((where, block.entry_type.lower(), block.key, dict(reversed(fields.items()))))
        elif isinstance(block, ParsingFailedBlock):
            collector.skip(where, "a damaged entry: check its braces, quotes and commas")
    collector.trusting, collector.total = True, len(entries)
    parents = {key.lower(): fields for _, _, key, fields in entries}
    for where, kind, key, fields in entries:
        fields = _with_parent(fields, parents)
        collector.add(where, {**_row(kind, fields), "bibtex": _entry(kind, key, fields)})


def _resolved(value: str, macros: Fields) -> str:
    """The text of a value such as `acl # " 2024"`. An unknown macro keeps its name."""
    pieces = [
        piece[1:-1] if piece[:1] + piece[-1:] in ("{}", '""') else macros.get(piece.lower(), piece)
        for piece in map(str.strip, _outside_braces(value, "#"))
    ]
    if len(pieces) > 1 and sum(map(len, pieces)) > MAX_ABSTRACT:
        raise UnreadableError("its @string macros expand without bound. Write the values out.")
    return re.sub(r"\s*\n\s*|\s\s+|\t", lambda gap: "\n\n" if gap[0].count("\n") > 1 else " ", "".join(pieces))


def _outside_braces(text: str, separator: str) -> Iterator[str]:
    """The text cut at each separator that is not within braces, nor within the quotes of a value."""
    depth, quoted, start = 0, False, 0
    if re.search(separator, text):
        for sign in re.finditer(rf'\\.|[{{}}"]|({separator})', text):
            depth += (sign[0] == "{") - (sign[0] == "}")
            quoted ^= sign[0] == '"' and depth == 0 and separator == "#"
            if sign[1] and depth == 0 and not quoted:
                yield text[start : sign.start()]
                start = sign.end()
    yield text[start:]


def _with_parent(fields: Fields, parents: dict[str, Fields]) -> Fields:
    parent = parents.get(fields.get("crossref", "").lower())
    if not parent:
        return fields
    inherited = {
        name: parent[name]
        for name in ("booktitle", "year", "date", "editor", "publisher", "series", "volume")
        if name in parent
    }
    own = {name: value for name, value in fields.items() if name != "crossref"}
    return own | {
        name: value for name, value in ({"booktitle": parent.get("title", "")} | inherited).items() if name not in own
    }


def _entry(kind: str, key: str, fields: Fields) -> str:
    values = {
        name: value if name == "month" and _MONTH.fullmatch(value) else f"{{{value}}}" for name, value in fields.items()
    }
    return f"@{kind}{{{key},\n" + "".join(f"  {name} = {value},\n" for name, value in values.items()) + "}"


def _row(kind: str, fields: Fields) -> Row:
    addresses = {name: re.sub(r"\\url|\\(?=[_%&#~])|[{}]", "", fields.get(name, "")) for name in _ADDRESSES}
    venues = ("booktitle", "journal", "journaltitle", "eventtitle", "school", "institution")
    row: dict[str, object] = {name: _without_guards(fields.get(name, "")) for name in ("title", "subtitle", "abstract")}
    row |= links.link_fields(links.links_in(" ".join(addresses.values())))
    row |= {
        "type": kind,
        "authors": [name for name in map(_person, _outside_braces(fields.get("author", ""), r"(?i:\sand\s)")) if name],
        "keywords": fields.get("keywords") or fields.get("keyword"),
        "venue": next((_without_guards(fields[name]) for name in venues if fields.get(name)), ""),
        "year": fields.get("year") or fields.get("date"),
        "doi": addresses["doi"],
        "arxiv": links.arxiv_in([fields.get("arxivid", ""), *(addresses[name].strip() for name in _ADDRESSES)]),
    }
    if "papertui" in fields:
        row |= {"id": fields["papertui"], exports.SIGN: fields.get("titlederived", "")}
    return row


def _person(name: str) -> object:
    parts = [unmarked(part.replace("~", " ") if "\\~" not in part else part) for part in _outside_braces(name, ",")]
    if len(parts) == 3 and re.fullmatch(r"[JS]r\.?|[IV]+", parts[1]):
        return {"family": parts[0], "suffix": parts[1], "given": parts[2]}
    if len(parts) == 1:  # an organisation in braces keeps its commas
        return parts[0] and {"family": parts[0]}
    return {"family": parts[0], "given": parts[1]} if len(parts) == 2 else {"authors": [", ".join(parts)]}


def _without_guards(text: str) -> str:
    """The text without the braces that only protect capitals. Those of maths and of commands stay."""
    guards: list[bool] = []  # for each open brace, whether it is dropped

    def without_guard(found: re.Match[str]) -> str:
        if found[0] == "}":
            return "" if guards and guards.pop() else "}"
        if found["guard"] or found["argument"]:
            guards.append(bool(found["guard"]))
        return "" if found["guard"] else found[0]

    return _BRACES.sub(without_guard, text) if "{" in text else text
