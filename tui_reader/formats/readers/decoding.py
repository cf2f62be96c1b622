"""From a file's bytes to its text."""

import io
import re

import chardet

from tui_reader.formats.readers.limits import ADVICE, UnreadableError, check_size, read_limited

# With more to choose from, chardet misreads more of these.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252")
_SAMPLE = 1 << 20
_BINARY = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,30}m")  # a program that is piped in may print in colour
_FENCE = re.compile(r"```\w*(?=\n)")
_VARIABLE = re.compile(r"(?:(?:export )?(?:const|var|let) |window\.)\w+ ?= ?(?=[\[{])")
_NAME_THE_ENCODING = "name its encoding with --encoding, such as utf-8, gbk, big5, shift_jis or cp1251."


def unpack(data: bytes) -> bytes:
    """The content of a gzip or xz file, and any other as it is."""
    check_size(len(data))
    if not data.startswith((b"\x1f\x8b", b"\xfd7zXZ\x00")):
        return data
    import gzip
    import lzma
    import zlib

    packed = io.BytesIO(data)
    try:
        with gzip.GzipFile(fileobj=packed) if data[0] == 0x1F else lzma.LZMAFile(packed) as stream:
            return read_limited(stream)
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise UnreadableError(f"the archive is damaged or cut off ({error}). Download it again.") from error


def decode(data: bytes, encoding: str | None, notices: list[str]) -> str:
    """The text, with every line ending in a bare newline."""
    if data.startswith(b"%PDF-"):
        raise UnreadableError(f"it is a PDF, not a list of papers. {ADVICE}")
    text = _text(data, encoding, notices)
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    _refuse_binary(text[:_SAMPLE])
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    _report_damage(text, encoding, notices)
    text = _unwrapped(text)
    if not text or text.isspace():
        raise UnreadableError("it is empty. Check that it was saved or downloaded whole.")
    return text


def _unwrapped(text: str) -> str:
    """A list comes from a chat within a code fence, and from a web site as a script's variable."""
    if variable := _VARIABLE.match(text):
        return text[variable.end() :].rstrip("; \n")
    opening = _FENCE.match(text)
    if opening and (end := text.find("\n```", opening.end())) > 0 and text[end:].strip() == "```":
        return text[opening.end() : end]
    return text


def _refuse_binary(sample: str) -> None:
    if len(_BINARY.findall(sample)) > 5 + len(sample) / 50:
        raise UnreadableError(f"it is not text. {ADVICE}")


def _text(data: bytes, named: str | None, notices: list[str]) -> str:
    encoding = named or chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    try:
        # chardet names none for a binary file, nor for text that opens like one, as "BM25" does like a bitmap.
        text = data.decode(encoding or "utf-8", "replace")
    except (LookupError, UnicodeError):
        raise UnreadableError(f"{encoding!r} is not an encoding. Try utf-8, utf-16, gbk or cp1252.") from None
    if encoding and not named and not encoding.lower().startswith(("utf", "ascii")):
        notices.append(f"It is not Unicode, and was read as {encoding}. If letters look wrong, {_NAME_THE_ENCODING}")
    return text


def _report_damage(text: str, encoding: str | None, notices: list[str]) -> None:
    if not (damaged := text.count("\ufffd")):
        return
    line = text.count("\n", 0, text.find("\ufffd")) + 1
    if encoding and damaged > 5 + len(text) / 100:
        raise UnreadableError(f"it is not valid {encoding}, from line {line} on. Check and {_NAME_THE_ENCODING}")
    notices.append(f"Characters that are damaged show as \ufffd: {damaged:,}, the first on line {line}.")
