"""From a file's bytes to its text."""

import codecs
import io
import re
from contextlib import suppress

from tui_reader.formats.readers.limits import ADVICE, UnreadableError, check_size, read_limited

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's, which it begins with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAMPLE = 1 << 20
_BINARY = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,30}m")  # a program that is piped in may print in colour
_FENCE = re.compile(r"```\w*(?=\n)")
_VARIABLE = re.compile(r"(?:(?:export )?(?:const|var|let) |window\.)\w+ ?= ?(?=[\[{])")
_NOT_ASCII = re.compile(rb"[\x80-\xff]+")
_NAME_THE_ENCODING = "Name its encoding with --encoding (such as gbk, big5, shift_jis or cp1251), or save it as UTF-8."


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
    text = _decode_as(data, encoding) if encoding else _decode_unaided(data, notices)
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    _refuse_binary(text[:_SAMPLE])
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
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


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        raise UnreadableError(f"{encoding!r} is not an encoding. Try utf-8, utf-16, gbk or cp1252.") from None
    except ValueError as error:
        raise UnreadableError(f"it is not valid {encoding} ({error}). {_NAME_THE_ENCODING}") from error


def _decode_unaided(data: bytes, notices: list[str]) -> str:
    marked = next((name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)
    unicode = marked or _unmarked_utf16(data[:4096]) or "utf-8"
    try:
        return data.decode(unicode)
    except UnicodeDecodeError:
        text = data.decode(unicode, "replace")
    _refuse_binary(text[:_SAMPLE])
    broken = text.count("\ufffd")
    whole = len(text) - len(text.encode("ascii", "ignore")) - broken
    # Chinese in GBK makes a valid UTF-8 character by chance, but about once to every five broken ones.
    if unicode != "utf-8" or whole >= broken:
        line = text.count("\n", 0, text.find("\ufffd")) + 1
        notices.append(f"Characters that are damaged show as \ufffd: {broken}, the first on line {line}.")
        return text
    if declared := re.match(rb"""<\?xml[^<>]* encoding=["'](?![Uu][Tt][Ff])([\w-]+)""", data):
        return _decode_as(data, declared[1].decode())
    return _decode_legacy(data, notices)


def _unmarked_utf16(head: bytes) -> str | None:
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 50 + 5 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_legacy(data: bytes, notices: list[str]) -> str:
    start = _NOT_ASCII.search(data)
    runs = _NOT_ASCII.findall(data, start.start(), start.start() + _SAMPLE) if start else []
    for encoding, is_likely in (("gb18030", _is_chinese), ("cp1252", _is_western)):
        with suppress(UnicodeDecodeError):
            if is_likely(runs):
                text = data.decode(encoding)
                notices.append(f"It is not UTF-8 and was read as {encoding}; if letters look wrong, give --encoding.")
                return text
    raise UnreadableError(f"its encoding is not UTF-8 or UTF-16, and cannot be told. {_NAME_THE_ENCODING}")


def _is_chinese(runs: list[bytes]) -> bool:
    """Whether the bytes beyond ASCII are mostly pairs for GBK's everyday characters, punctuation and accents."""
    leads = [lead for run in runs for lead, trail in zip(run[::2], run[1::2], strict=False) if trail > 0xA0]
    everyday = [lead for lead in leads if 0xB0 <= lead <= 0xD7]
    signs = sum(lead in b"\xa1\xa2\xa3\xa6\xa8" for lead in leads)
    is_korean = len(everyday) > 30 and max(everyday) <= 0xC8  # EUC-KR fills only the first part of that range
    return 2 * (len(everyday) + signs) > 0.7 * sum(map(len, runs)) and not is_korean


def _is_western(runs: list[bytes]) -> bool:
    """Accents and curly quotes mostly stand alone among ASCII letters."""
    return max(map(len, runs), default=0) <= 4 or sum(len(run) == 1 for run in runs) > 0.8 * len(runs)
