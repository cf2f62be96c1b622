"""Words as search sees them: without case, accents or punctuation, and with their singular and plural."""

import re
import unicodedata
from functools import lru_cache
from string import ascii_uppercase, digits

from tui_reader.text.scripts import CJK

_ASCII = bytes(ord(chr(n).lower()) if chr(n).isalnum() else 32 for n in range(128)) + bytes(range(128, 256))
_OTHER = re.compile("[^\x00-\x7f]")
# Letters that Unicode does not take apart, as people type them.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_CASES = bytes.maketrans((ascii_uppercase + digits).encode(), b"A" * 26 + b"0" * 10)
_INNER = re.compile(rb"A(?:(?<=[Aa-z0].)[a-z]{2,}|(?<=[a-z].)A+s?(?![a-z]))")
_ENDINGS = (
    ("y", "ies"), ("sis", "ses"), ("trix", "trices"), ("dex", "dices"), ("tex", "tices"), ("plex", "plices"),
    ("rion", "ria"), ("menon", "mena"), ("imum", "ima"), ("trum", "tra"), ("brium", "bria"), ("ulum", "ula"),
    ("ulus", "uli"), ("corpus", "corpora"), ("maton", "mata"), ("eaf", "eaves"),
)  # fmt: skip
STARS = "*∗⋆"
_SIGNED = re.compile(rf"\b(?:[A-Za-z][A-Za-z\d]*\+\+|[A-Za-z]#|[A-Za-z]*[A-Z][{STARS}](?![\w*]))", re.ASCII)
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau upsilon phi "
    "chi psi omega"
)
GREEK = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _GREEK_NAMES.split(), strict=True))
_LONE_GREEK = re.compile("[α-ω](?<![α-ω].)(?![α-ω])")  # a word of its own, even in TGFβ
_NO_PLURAL = re.compile(r"(?:ss|^news|^lens)$")


def fold(text: str) -> str:
    """The text's words, in lower case and without accents, with one or more spaces between them."""
    if not text.isascii():
        text = _OTHER.sub(lambda match: _fold_character(match[0]), unicodedata.normalize("NFC", text))
        text = _LONE_GREEK.sub(r" \g<0> ", text)
    return text.encode().translate(_ASCII).decode()


@lru_cache(maxsize=20_000)
def _fold_character(character: str) -> str:
    if is_unspaced(whole := unicodedata.normalize("NFKC", character)):
        return f" {whole} " if whole.isalnum() else " "
    parts = unicodedata.normalize("NFKD", character).casefold().translate(_PLAIN)
    return "".join(part if part.isalnum() else " " for part in parts if unicodedata.category(part)[0] != "M")


def is_unspaced(word: str) -> bool:
    """In these scripts each character counts as a word, so that a phrase matches anywhere in a run."""
    return word >= CJK[0] and re.match(f"[{CJK}]", word) is not None


def signed_words(text: str) -> list[str]:
    """The names that folding would reduce to their letters, in lower case: c++, c#, a*."""
    if not (("+" in text and "++" in text) or "#" in text or "*" in text or "∗" in text or "⋆" in text):
        return []
    return [word.lower() if word[-1] not in STARS else word[:-1].lower() + "*" for word in _SIGNED.findall(text)]


def inner_words(text: str) -> list[str]:
    """The later parts of compound names: Bench in RipBench, Gym in SREGym, LLM in VideoLLM."""
    return [text[found.start() : found.end()] for found in _INNER.finditer(_cases(text))]


def starts_inner_word(text: str, at: int) -> bool:
    return _INNER.match(_cases(text), at) is not None


def _cases(text: str) -> bytes:
    """With A for every capital and 0 for every digit: a pattern skips to one letter far faster than to any of 26."""
    return text.encode("ascii", "replace").translate(_CASES)


def forms(word: str) -> set[str]:
    """A folded word with what may be its singular and plural. A wrong guess is no word, so it matches nothing."""
    found = {word}
    if len(word) < 3:
        return found
    found.add(word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s"))
    if len(word) > 3 and word.endswith("s") and not _NO_PLURAL.search(word):
        found.add(word[:-1])
        if word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")) and len(word) > 4:
            found.add(word[:-2])
    for singular, plural in _ENDINGS:
        for ending, other in ((singular, plural), (plural, singular)):
            if word.endswith(ending) and len(word) > 3:
                found.add(word.removesuffix(ending) + other)
    return found
