"""Cuts text and Markdown into headings, bullets, labelled values and paragraphs, with wrapped lines joined."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from tui_reader.formats.readers.fields import unlabelled
from tui_reader.formats.readers.fields.aliases import field_of
from tui_reader.formats.readers.prose import inline
from tui_reader.text.scripts import UNSPACED_TEXT

_RULE = re.compile(r"(?:[-=*_~#+—─━═]\s?){3,}")
_HEADING = re.compile(r"(#{1,6})(?:\s+|(?=[^\x00-\x7f])|(?<=##)(?=\w))(.*?)(?:\s#+)?|[=-]{3,} (.{1,200}?) [=-]{3,}")
_BULLET = re.compile(r"[-*+•·▪●◦]\s+|(?:\d{1,6}[.)]|\[\d{1,6}\]|\(\d{1,5}\))\s+|\d{1,6}[、．]")
_LABEL = re.compile(
    r"([*_]{0,2})([^\W\d_][\w /()'’;&.-]{0,28}?)\s{0,12}[*_]{0,2}\s?(?:[:：](?!//)|—(?<=Abstract—))[*_]{0,2}\s*"
    r"|()[【\[](\w{2,12})[】\]](?!\()[:：]?\s*"
)
_NEXT_LABEL = re.compile(r"\s[|·]\s(?=\*\*[^*]{1,30}(?:[:：]\*\*|\*\*[:：]))")
_ASIDE = re.compile(
    r"(?i)code|project(?: page)?|homepage|github|demo|video|slides|comments?|notes?|tags|tl;?dr|代码|主页|备注"
)
_ABSTRACT_PART = re.compile(
    r"(?i)background|objectives?|aims?|purpose|methods?|results|collector|conclusions?|目的|方法|结果|结论"
)
_CITATION = re.compile(r"(?:\(?(?:19|20)\d\d\)|\[\d+\]) [a-z]+ [a-z]")
_RUNS_ON = re.compile(r"[a-z]+(?:[ ,.;)]|-[a-z]|$)")
_OPENS_SENTENCE = re.compile(r"(?:We|This|The|In|Recent(?:ly)?|While|Although|Despite|Many|Existing|Our|An?)\b,? [a-z]")
_SENTENCE = re.compile(r"\b(?:[Ww]e|is|are|ha(?:s|ve)|[Tt]his|that|which)\b|[a-z]{2}\.(?: |$)")
_UNFOLDING = re.compile(r"(?:<details[^<>]*>\s*)?<summary>(.*)</summary>")
_MID_PHRASE = re.compile(r" (?:[A-Z][a-z]+|of|the|an?|in|on|for|to|with|as|by|from)$")
_TABLE_RULE = re.compile(r"(?=.*\|)[\s:|]*-[\s:|-]*")

_MAX_INDENT = 16  # each depth of bullets costs a pass over the text

ASIDE = "aside"  # the label of something about a paper that we do not keep


@dataclass(slots=True)
class Passage:
    line: int
    text: str
    marker: str = ""  # "#" to "######", "-" after a bullet's indent, "|" for a row of a table, "`" for code
    label: str = ""  # the name that a value goes by, such as "Authors"
    opens: bool = True  # it follows a blank line or a rule
    prefix: int = 0  # the length of its marker or label
    lines: list[str] = field(default_factory=list)  # those that follow it with no marker or label of their own

    @property
    def is_heading(self) -> bool:
        return self.marker.startswith("#")


def split(text: str) -> list[Passage]:
    lines = text.split("\n")
    runs = list(_runs(lines, _other_labels(lines)))
    width = _wrapping_width(runs)
    return [passage for run in runs for passage in _unwrapped(run, width)]


def _other_labels(lines: list[str]) -> set[str]:
    """An unknown label, such as "Score", differs from the "Name:" of a title by coming as often as known ones."""
    found = (_LABEL.match(_BULLET.sub("", line.strip()[:60], count=1)) for line in lines[:20_000])
    counts = Counter(label[2] or label[4] for label in found if label)
    known = max((count for label, count in counts.items() if _is_known(label)), default=0)
    return {label for label, count in counts.items() if known and count >= max(2, known / 3)}


def _is_known(label: str) -> bool:
    return bool(field_of(label)) and (len(label) > 2 or not label.isascii() or label == "ID")


def _runs(lines: list[str], other_labels: set[str]) -> Iterator[Passage]:
    """Each marked or labelled line, and each line after a blank one, with the plain lines that follow it."""
    run: Passage | None = None
    opens, fence, in_table = True, "", False
    for number, raw in enumerate(lines, 1):
        line = raw.strip().lstrip("\ufeff")
        follows = lines[number] if number < len(lines) else ""
        in_table = "|" in line and (in_table or line[0] == line[-1] == "|" or bool(_TABLE_RULE.fullmatch(follows)))
        if fence or (line.startswith(("```", "~~~")) and not _RULE.fullmatch(line)):
            fence = ("" if line.startswith(fence) else fence) if fence else line[:3]
            found = [Passage(number, line, "" if len(line) > 150 and unlabelled.is_abstract(line) else "`")]
        elif in_table:
            found = [] if _TABLE_RULE.fullmatch(line) else [Passage(number, inline.without_html(line), "|")]
        elif not (line := _content(line)) or _RULE.fullmatch(line):
            opens = True
            continue
        elif run and not opens and _is_mid_sentence(run, line):
            found = [Passage(number, line)]
        else:
            found = list(_marked(number, line, len(raw) - len(raw.lstrip()), other_labels))
        for passage in found:
            if run and not (opens or passage.marker or passage.label or run.marker[:1] in ("#", "|", "`")):
                run.lines.append(passage.text)
                continue
            if run:
                yield run
            run, passage.opens, opens = passage, opens, False
    if run:
        yield run


def _is_mid_sentence(run: Passage, line: str) -> bool:
    """Wrapping can bring "(2)" or "code:" to the start of a line, where it is no bullet or label."""
    if _CITATION.match(line) and not run.marker and len(run.text) > 40:
        return True
    if not run.lines or (run.marker.endswith("-") and not re.match(r"\(?\d\) [a-z]", line)):
        return False
    is_unfinished = len(run.lines[-1]) > 25 and not unlabelled.ends_sentence(run.lines[-1])
    is_dash = line.startswith("- ") and not run.label and run.lines[-1][:1].islower() and run.lines[-1][-1].isalpha()
    carries_on = is_dash or re.match(r"[a-z\d[+]|- [^A-Z[*]", line)
    return bool(re.match(r"\(?\d\) ", line) or (is_unfinished and len(run.lines) > 1 and carries_on))


def _content(line: str) -> str:
    if (title := _UNFOLDING.fullmatch(line)) and not re.match(
        r"(?i)\W*(?:<\w+>)?(?:abstract|show|click|more|details|摘要)", title[1]
    ):
        line = f"###### {title[1]}"
    return inline.without_html(line.lstrip("> ").removesuffix(" \\")).strip()


def _marked(number: int, line: str, indent: int, other_labels: set[str]) -> Iterator[Passage]:
    marker, length = "", len(line)
    if heading := _HEADING.fullmatch(line[2:] if line.startswith(("- #", "* #")) else line):
        marker, line = heading[1] or "##", heading[2] or heading[3] or ""
    elif bullet := _BULLET.match(line):
        marker, line = (
            " " * (min(indent // 2 * 2, _MAX_INDENT) if bullet[0][0] in "-*+" else 0) + "-",
            line[bullet.end() :],
        )
    for part in _NEXT_LABEL.split(line):
        label, value = _labelled(inline.undecorated(part), other_labels)
        text = value if label else part
        yield Passage(number, text, "" if label else marker, label, prefix=length - len(text))


def _labelled(line: str, other_labels: set[str]) -> tuple[str, str]:
    found = _LABEL.match(line)
    if not found:
        word = line.strip("*_ ") if len(line) < 20 else ""
        return (
            (word, "")
            if field_of(word) in ("title", "abstract", "authors", "keywords") and _is_known(word)
            else ("", "")
        )
    label, value = (found[2] or found[4]).strip(), line[found.end() :]
    if found[1] and found[0].count(found[1]) == 1:  # the emphasis closes at the end of the line, or around a title
        if not _is_known(label):
            return "", ""
        value = value.removesuffix(found[1])
    if _is_name_of_work(label, value) and label not in other_labels:
        return "", ""
    if _is_known(label):
        return label, "" if value in (">", ">-", "|", "|-") else value  # YAML's signs that the text is below
    is_aside = _ASIDE.fullmatch(label) or label in other_labels or (value.startswith("http") and len(label) < 15)
    return (ASIDE, value) if is_aside and not _ABSTRACT_PART.fullmatch(label) else ("", "")


def _is_name_of_work(label: str, value: str) -> bool:
    """A paper may be called DEMO or TLDR, and then a title follows the colon."""
    is_odd = label.isupper() and bool(_ASIDE.fullmatch(label))
    return is_odd and "http" not in value and unlabelled.is_title(value) and unlabelled.is_title_case(value)


def _wrapping_width(runs: list[Passage]) -> int:
    """The length that the file's lines were wrapped at; 0 if they were not."""
    pairs = [pair for run in runs for pair in pairwise([run.text, *run.lines])]
    lengths = sorted(len(line) for line, after in pairs if _runs_on(line, after))
    return lengths[len(lengths) * 9 // 10] if len(lengths) > len(pairs) / 5 else 0


def _unwrapped(run: Passage, width: int) -> Iterator[Passage]:
    """The run as passages: a line break ends one, unless the line was only wrapped."""
    passage, parts = run, [run.text]
    is_list = not width and len(run.lines) > 20  # an item a line, even if one starts in lower case
    for number, line in enumerate(run.lines, run.line + 1):
        room = width - (passage.prefix if len(parts) == 1 else 0)
        if parts[-1] and (is_list or not _continues(parts, line, room if width else 0, passage)):
            yield replace(passage, text=_joined(parts), lines=[])
            passage, parts = Passage(number, "", opens=False), []
        parts.append(line)
    yield replace(passage, text=_joined(parts), lines=[]) if run.lines else run


def _runs_on(line: str, after: str) -> bool:
    if not 0 < len(line) < 250 or len(after) > 250 or unlabelled.ends_sentence(line) or line.endswith("**"):
        return False
    is_chinese_prose = re.search("[，。]", line) and unlabelled.is_chinese(after)
    return line.endswith((",", " and")) or bool(_RUNS_ON.match(after) or is_chinese_prose)


def _continues(parts: list[str], line: str, width: int, passage: Passage) -> bool:
    last, is_labelled = parts[-1], bool(passage.label)
    if line.startswith(("http", "[")) and (len(parts) == 1 or unlabelled.ends_sentence(last)) and len(line.split()) < 3:
        return False
    if _runs_on(last, line):  # but the first author under a title may be written in lower case
        return len(parts) > 1 or is_labelled or not _is_signed(last, line)
    # A title is often left on one line above a wrapped abstract.
    if not width or len(last) > width * (1.1 if passage.opens and len(parts) == 1 and not is_labelled else 1.3):
        return False
    # The line was full if the next word would not have fitted. The margin is for proportional type.
    is_full = len(last) + len(line.split(" ", 1)[0][:30]) > 0.9 * width
    so_far = " ".join(parts[:12])
    if len(parts) > 1 and unlabelled.count_names(so_far):
        return is_full and unlabelled.count_names(f"Ann {line}") > 0
    if (
        len(so_far) > 200
        or re.match("(?:We|This) [a-z]", so_far)
        or (_SENTENCE.search(so_far) and not unlabelled.is_title_case(so_far))
    ):
        is_title = (
            unlabelled.is_title_case(line) and unlabelled.is_research_title(line) and not re.search("[,.(]", line)
        )
        return not unlabelled.ends_sentence(last) or (is_full and not is_title)
    if not is_full or is_labelled:
        return is_full
    if unlabelled.count_names(last):
        return unlabelled.count_names(f"Ann {line}") > 0
    is_unfinished = _MID_PHRASE.search(last) or not (passage.opens or passage.marker)  # or it is under the title
    if line[0] in "(\\$" or (is_unfinished and not unlabelled.is_title_case(last) and not _OPENS_SENTENCE.match(line)):
        return True
    starts_abstract = len(line) > 0.7 * width and not unlabelled.is_title_case(line) and not line[0].islower()
    return not (starts_abstract or _OPENS_SENTENCE.match(line) or unlabelled.count_names(line) > 1)


def _is_signed(title: str, line: str) -> bool:
    return not title.endswith((",", " and")) and unlabelled.count_names(line) > 1 and unlabelled.count_names(title) < 2


def _joined(lines: list[str]) -> str:
    """Chinese has no spaces between words, and a word wrapped at its hyphen has none either."""
    text = "\n".join(filter(None, lines))
    return re.sub(rf"(?<=[{UNSPACED_TEXT}])\n(?=[{UNSPACED_TEXT}])|(?<=\w-)\n(?!and |or )", "", text).replace("\n", " ")
