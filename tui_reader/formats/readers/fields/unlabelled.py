"""What a piece of text looks like when no label says what it is."""

import re
from functools import lru_cache

from tui_reader.text.scripts import CJK, HAN
from tui_reader.venues import VENUES

_CHINESE = re.compile(f"[{CJK}]")
_CAPITAL = re.compile(" [A-Z]")
_SENTENCE_END = re.compile(r"[.!?。！？][\"'”’)\]*_}]*$")
_SENTENCE_BREAK = re.compile(r"[a-z)]{2}\. [A-Z]|。.")
_CODE = re.compile(
    r"""[;{(=]$|^[})<]|\s[-+=!:]?=\s|\w\(\)|::|->|^(?:def|class|import|from|return|const|var|\#include)\ [\w.<]
    |^\$\ |`[^`']+`|\b\d\d:\d\d:\d\d|\b(?:INFO|DEBUG|ERROR|WARN(?:ING)?)\b|(?:^|\s)--\w|\s/\w+/""",
    re.X,
)
# How abstracts announce their work, and the words of research that other prose seldom has three of.
_CLAIM = re.compile(
    r"""\b(?:we\ (?:\w+\ )?(?:propos|present|introduc|show|stud|investigat|develop|demonstrat
    |prov|analy[sz]|consider|deriv|describ|examin|explor|evaluat|establish|report|address|argu|formulat|survey
    |review|conduct|measur|compar|construct)|(?:this|the\ present|our)\ (?:\w+\ )?(?:paper|study|article|thesis
    |survey)\b|in\ this\ work|(?:experiments|results)\ show)|本文|本研究|提出|结果表明|本論文|본\ 논문""",
    re.X,
)
_CARRIES_ON = re.compile(
    r"(?:To (?:this|address)|However|Moreover|Furthermore|Specifically|Finally|We (?:also|then|further)|Our)\b"
)
_RESEARCH = re.compile(
    r"""\b(?:learn|model|neural|network|method|algorithm|approach|framework|analy[sz]
    |theor|optimi[sz]|optimal|estimat|infer|predict|classif|detect|recogni|segment|generati|generali|represent
    |evaluat|benchmark|dataset|experiment|empirical|robust|efficien|scalab|adapt|stochast|bayes|probabili|causal
    |linear|convex|gradient|graph|diffusion|transformer|attention|language|reason|agent|reinforce|supervis|train
    |adversar|semantic|visual|vision|multi|spars|embedd|sampl|converg|bound|regress|survey|study|studies|effect
    |evidence|quantum|dynamic|simulat|protein|clinical|patient|hypothes|statistic|significan|propos|outperform
    |toward|via\b|deep\b|llm|retriev|align|synthe|distribut|latent|kernel|bandit|privacy|robot|translat|cluster
    |control|planning|recurrent|convolution|autonom|autoencod|policy|policies|knowledge|object|image|video|speech
    |3d\b)|方法|目的|结果|结论|探讨|模型|研究|分析|学习|网络|算法|实验|基于|影响""",
    re.X,
)
_CONFERENCES = "|".join(filter(None, (name for venue in VENUES for name in (venue.title, venue.alias))))
VENUE = re.compile(
    rf"\b({_CONFERENCES}|(?-i:\d?[A-Z]{{2,8}})(?=,? (?:19|20)\d\d))"
    r"[ ,_-]*(?:((?:19|20)\d\d)|['’]?([012]\d))\b(?![.]\d)",
    re.I,
)
DATE = r"(?:19|20)\d\d[a-z]?(?:[-./]\d\d?){0,2}(?!\d)|\d{4}\.\d{4,5}(?:v\d)?"
_PUBLISHED = re.compile(
    rf"(?:In:? )?(?:(?:{DATE})\W*$|(?i:{VENUE.pattern})(?=\W*$|[,.:;)\]\0]| [^A-Za-z]| \w+\W*$| Oral| Workshop)"
    r"|Proc(?:eedings|\.)|Journal of|(?:IEEE|ACM) (?:Trans|Conf|Int)|Transactions on|(?:International )?Conference on"
    r"|Advances in Neural|arXiv preprint|CoRR\b|To appear|(?:Accepted|Published|Presented) (?:at|in|to|by|as)\b)"
)
DECORATION = r"(?:[\u2190-\u21ff\u2300-\u2bff\U0001f000-\U0001faff\ufe0f\u200d\s]|:[a-z_]+:)"
_LIST_NAME = re.compile(
    rf"(?i)^(?:\S+ ){{0,5}}(?:papers|abstracts|list(?= of|$)|publications|bibliography)\b(?: \S+){{0,3}}$"
    r"|论文|列表|清单|汇总|合集"
    rf"|^\W*(?:\S+ )?(?:{_CONFERENCES})\W*\d\d(?:\S*(?: \S+){{0,4}})$|^(?:\S+ )?(?:session|part|page|day|track|week) \d"
)
_SECTION = re.compile(
    r"(?i)\W*(?:(?:table of )?contents|introduction|overview|about\b.*|install\w*|usage"
    r"|getting started|quick ?start|licen[cs]e|citations?|citing|references?|acknowledge?ments?|contribut\w+"
    r"|contact|news|updates?|related work|background|methods?|results|conclusions?|discussion|features"
    r"|(?:\w+ ){0,3}(?:chairs?|committee(?: members)?|organi[sz]ers|speakers|sponsors|reviewers)"
    r"|requirements|faq|to-?do|star history|total\b.{0,20}|目录|简介|致谢|引用|合计.*)\W*"
)
_INSTITUTION = re.compile(
    r"(?i)\b(?:universit|institut|department of|school of|college|laborator|inc\.)|大学|学院|研究所"
)
_TERM = re.compile(r"[a-z]{3}(?:[ts]ions?|ments|ness|ities|ized|ative)\b|-(?i:based|aware|free|oriented|driven|guided)")
_NAME = re.compile(
    r"(?:[^\W\d_a-z][\w'’.-]*)(?: (?:[^\W\d_a-z][\w'’.-]*|v[ao]n|de[rnl]?|d[aiu]|dos|l[ae]|el|al|bin)){1,4}"
    rf"|[{HAN}]{{2,3}}"
)
_BETWEEN_NAMES = re.compile(r"[,;·•，；、&|]|\band\b")
# The comma within "Alpha, A. B." or "Alpha, Ann and Beta, Bo", or within the first name alone as in MLA.
_TURNED = re.compile(
    r"(),(?= ?(?:[^\W\d_a-z]\.?[- ]?){1,4}(?:[,;]|$|&|and ))"
    r"|((?:^|and |; )[^\s,;]+),(?= [^\s,;]+(?: [^\s,;]+(?= and|;))?(?: and|[,;]|\s*$))"
)
_NO_NAMES = re.compile(rf'[:"“?。\t\0]|[a-z]{{3}}\. |\]\(|\s[-–—]\s|[{HAN}]{{5}}')
_JOINT = re.compile(r"\b(?:of|for|with|in|on|to|via|from|by|is|are|[Tt]he)\b")
_NEVER = 1000  # counts against a text that has what no list of names has


def length_in_words(text: str) -> int:
    return len(text.split()) + (0 if text.isascii() else len(_CHINESE.findall(text)) // 2)


def is_chinese(text: str) -> bool:
    return not text.isascii() and len(_CHINESE.findall(text)) > len(text) / 8


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))


def is_prose(text: str) -> bool:
    """Sentences, as against a title or a fragment."""
    words = length_in_words(text[:600])
    if words >= 35 or not ends_sentence(text) or text.endswith(("?", "!")):
        return words >= 35 or (words >= 24 and bool(_SENTENCE_BREAK.search(text)))
    return makes_claim(text) or (words >= 14 and not is_title_case(text))


def is_running_text(text: str) -> bool:
    """Several sentences' worth of words, which unlike a list of names or a reference are mostly in lower case."""
    start, spaces = text[:400], text.count(" ", 0, 400)
    return len(_CAPITAL.findall(start)) < 0.35 * spaces if spaces >= 35 else len(_CHINESE.findall(start)) >= 70


def is_abstract(text: str) -> bool:
    """Prose that reports research."""
    if not is_prose(text) or text.startswith(("{'", '{"')) or sum(map(text.count, '=;{}\t"')) > len(text) / 14:
        return False
    return makes_claim(text) or len(set(_RESEARCH.findall(text[:1200].lower()))) >= 3


def makes_claim(text: str) -> bool:
    return bool(_CLAIM.search(text.lower()))


def is_whole_abstract(text: str) -> bool:
    """More than a paragraph of one: it is long, does not open by carrying on, and makes a claim."""
    return len(text) > 600 and makes_claim(text) and not _CARRIES_ON.match(text)


def is_title_case(text: str) -> bool:
    long = re.findall(r"(?<![\w-])[^\W\d_]{4,}", text[:400])
    return sum(not word.islower() for word in long) > 0.7 * len(long)


def could_be_title(text: str) -> bool:
    return (
        len(text) < 350
        and bool(re.search(r"[^\W\d_]{2}", text))
        and not text.endswith((":", "：", "。", ","))
        and not (is_prose(text) or _CODE.search(re.sub(r"\$[^$]+\$", "x", text)) or is_section(text))
    )


def is_title(text: str) -> bool:
    """Long enough to be more than a topic, and not the name of a list."""
    return length_in_words(text) >= 3 and could_be_title(text) and not is_list_name(text)


def is_research_title(text: str) -> bool:
    return is_title(text) and is_on_research(text)


def is_on_research(text: str) -> bool:
    return length_in_words(text) >= 4 and bool(_RESEARCH.search(text.lower()))


def is_worded_as_title(text: str) -> bool:
    """In any field, a title has capitals, a subtitle, or the openings and joints of a phrase that lacks a verb."""
    is_phrase = re.match(r"(?:The|An?|On|Towards?|From|\w+ing) .* (?:of|in|and) |.*\w: \w|.* of .* in ", text)
    return is_title(text) and (is_on_research(text) or (text.count(" ") > 2 and bool(is_phrase or is_title_case(text))))


def is_section(text: str) -> bool:
    """A heading that many documents have, such as "Contents"."""
    return len(text) < 60 and bool(_SECTION.fullmatch(text))


def is_list_name(text: str) -> bool:
    return len(text) < 100 and bool(_LIST_NAME.search(text))


def is_count(text: str) -> bool:
    """A line such as "Paper 12" or "Poster", which stands above a paper and names nothing."""
    return bool(re.fullmatch(r"(?i)\W*(?:no\.?|paper|abstract|entry|poster|oral|spotlight|论文)? ?#?\d*\W*", text[:40]))


def is_affiliation(text: str) -> bool:
    return bool(_INSTITUTION.search(text)) and not _RESEARCH.search(text.lower())


def is_clause(text: str) -> bool:
    """Too short for prose, yet worded like it, as the question that opens an abstract is."""
    return length_in_words(text) >= 8 and not (is_title_case(text) or re.search(r"\0|\d{4}|,.*,", text))


def is_appearance(text: str) -> bool:
    """Whether the text opens by saying where or when a paper came out."""
    return bool(_PUBLISHED.match(text))


def appearance(text: str) -> dict[str, object]:
    """The venue and the year that a few words such as "(CVPR'24 Oral)" give."""
    if venue := VENUE.search(text):
        honour = re.search(r"(?i)\b(?:oral|spotlight|poster)\b", text)
        return {"venue": venue[1], "year": venue[2] or f"20{venue[3]}"} | ({"decision": honour[0]} if honour else {})
    year = re.search(r"(?<![\w./:–-])(?:19|20)\d\d(?!\d|\.\d{3})", text)
    return {"year": year[0]} if year else {}


def count_names(text: str) -> int:
    """How many people the text lists; 0 if it is anything but a list of people."""
    fitting, others = _names_in(text)
    return fitting if fitting >= (0.5 if " · " in text else 1.5) * others else 0


def name_score(text: str) -> float:
    """Higher the more names a text lists, and lower the more else."""
    fitting, others = _names_in(text)
    return fitting - 0.9 * others


def may_be_names(text: str) -> bool:
    """Short runs of words between commas, which in the place of the authors are authors."""
    return 0 < sum(_names_in(text)) < _NEVER


@lru_cache(maxsize=512)
def _names_in(text: str) -> tuple[int, int]:
    """How many of the pieces between commas are names, and how many are not."""
    for _ in range(2):
        text = re.sub(r"\([^()]*\)|[\u0300-\u036f]", "", text)
    text = re.sub(r"(?<=[a-z]) et\.? ?al\b\.?", " Al", text)  # after which a family name alone is a name
    text = re.sub(r"[*†‡∗\d{}\\]|</?sup>|\bet\.? ?al\b\.?|^[Bb]y ", "", text)
    pieces = [piece for part in _BETWEEN_NAMES.split(_TURNED.sub(r"\1\2 ", text)) if (piece := " ".join(part.split()))]
    others = [piece for piece in pieces if not _is_name(piece)]
    if _NO_NAMES.search(text) or any(
        piece.count(" ") > 4 or _JOINT.search(piece) for piece in others[: 1 + (len(pieces) < 4)]
    ):
        return 0, _NEVER
    return len(pieces) - len(others), len(others) + _NEVER * any(piece.count(" ") > 7 for piece in others)


@lru_cache(maxsize=4096)
def _is_name(words: str) -> bool:
    """Capitalised words such as "Feature Distillation" have the shape of a name too."""
    signs = (_RESEARCH, VENUE, _TERM, _INSTITUTION)
    return bool(_NAME.fullmatch(words)) and not any(sign.search(words.lower()) for sign in signs)
