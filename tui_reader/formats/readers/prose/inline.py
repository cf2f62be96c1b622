"""The Markdown and HTML within a line. Maths is left as it is, for the typesetter."""

import re

from tui_reader.formats.readers.fields.links import links_in

_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|<summary>[^<>]*</summary>|<sup>[^<>]*</sup>|<!--[^<>]*-->")
_ANCHOR = re.compile(r"""<a\s[^<>]*?href=["']([^"'<>]*)["'][^<>]*>([^<>]*)</a>""")
_BOLD_TAG = re.compile(r"</?(?:b|strong)>")
_TAG = re.compile(
    r"(?<!\\)</?(?:a|details|summary|p|div|span|img|font|center|i|em|u|small|sub|blockquote|ul|li|h\d)(?:\s[^<>]*)?/?>"
)
_ESCAPE = re.compile(r"(\$[^$\s](?:[^$\n]{0,300}[^$\s\\])?\$)|\\([!-/:-@\[-`{-~])|<(https?://[^\s<>]+)>")
_LATEX = re.compile(r"(?<!\\)\\[A-Za-z]{2}|\\\([^()]{0,80}[^\\][_^=]")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`)(?=\S)((?:(?!\1).)+)\1[.,]?", re.S)
_DECORATION = re.compile(r"^(?:[\u2190-\u21ff\u2300-\u2bff\U0001f000-\U0001faff\ufe0f\u200d\s]|:[a-z_]+:)+")
_WRAPPED = re.compile(r'["“]([^"“”]+?)[.,]?["”]|\[([^\[\]]{20,})\]')
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n]{1,400})\]: +<?(https?://[^\s<>]{1,2000}).*", re.M)
_REFERENCE = re.compile(r"\[([^\[\]\n]{1,400})\]\[([^\[\]\n]{0,100})\]")

LINK = re.compile(
    r"""(?<!\\)\[((?:\\.|[^\[\]\\]|\[[^\[\]]{0,100}\]){0,600})\]"""
    r"""\(\s?<?((?:\\.|[^\s()<>\\]|\([^\s()]*\)){0,2000})>?(?: "[^"]*")?\s?\)"""
)
LINE_BREAK = re.compile(r"</?br ?/?>")


def without_html(text: str) -> str:
    """The text without images and layout tags, and with HTML's links and bold as Markdown's."""
    if "<" not in text and "![" not in text:
        return text
    text = _BOLD_TAG.sub("**", _IMAGE.sub("", text))
    return _TAG.sub("", _ANCHOR.sub(r"[\2](\1)", text.replace("</p><p>", " ")))


def targets(text: str) -> list[str]:
    """Where the text's links lead, bare ones included."""
    if "http" not in text:
        return []
    return links_in(unescaped(LINK.sub(r" \2 ", text)))


def unescaped(text: str) -> str:
    """The text without Markdown's backslashes. Where it has LaTeX commands, the backslashes are LaTeX's."""
    if ("\\" not in text and "<" not in text) or _LATEX.search(text):
        return text
    return _ESCAPE.sub(lambda found: found[1] or found[2] or found[3], text)


def undecorated(text: str) -> str:
    return _DECORATION.sub("", text).strip()


def unemphasised(text: str) -> str:
    """The text without the emphasis that wraps the whole of it."""
    text = text.strip()
    for _ in range(2):
        if found := _EMPHASIS.fullmatch(text):
            text = found[2].strip()
    return text


def bare(text: str) -> str:
    """What a short value reads as: no links, wrapping emphasis, leading emoji or escapes."""
    text = LINK.sub(r"\1", LINE_BREAK.sub(" ", text)) if "](" in text or "<" in text else text
    return unescaped(undecorated(unemphasised(undecorated(text))))


def bare_title(text: str) -> str:
    """As `bare`, and without quotes or brackets around the whole."""
    text = bare(text)
    wrapped = _WRAPPED.fullmatch(text)
    return wrapped[wrapped.lastindex or 0] if wrapped else text


def with_links_in_place(text: str) -> str:
    """The text with each [words][name] as [words](link), and with blank lines where the names were defined."""
    defined = {name.lower(): link for name, link in _DEFINITION.findall(text)} if "]: " in text else {}
    used = set()

    def in_place(found: re.Match[str]) -> str:
        name = (found[2] or found[1]).lower()
        used.add(name)
        return f"[{found[1]}]({defined[name]})" if name in defined else found[0]

    if not defined:
        return text
    text = _REFERENCE.sub(in_place, text)
    return _DEFINITION.sub(lambda found: "" if found[1].lower() in used else found[0], text)
