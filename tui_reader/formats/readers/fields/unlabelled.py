"""What a piece of text looks like when no label says what it is."""

import re

from tui_reader.text.scripts import CJK, HAN
from tui_reader.venues import VENUES

_CHINESE = re.compile(f"[{CJK}]")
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
_LIST_NAME = re.compile(
    rf"(?i)^(?:\S+ ){{0,5}}(?:papers|abstracts|list|publications|bibliography)\b(?: \S+){{0,3}}$"
    r"|论文|列表|清单|汇总|合集"
    rf"|^\W*(?:\S+ )?(?:{_CONFERENCES})\W*\d\d(?:\S*(?: \S+){{0,4}})$|^(?:\S+ )?(?:session|part|page|day|track|week) \d"
)
_SECTION = re.compile(
    r"(?i)\W*(?:(?:table of )?contents|introduction|overview|about\b.*|install\w*|usage"
    r"|getting started|quick ?start|licen[cs]e|citations?|citing|references?|acknowledge?ments?|contribut\w+"
    r"|contact|news|updates?|related work|background|methods?|results|conclusions?|discussion|features"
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
        and not (is_prose(text) or _CODE.search(re.sub(r"\$[^$]+\$", "x", text)) or _SECTION.fullmatch(text))
    )


def is_title(text: str) -> bool:
    """Long enough to be more than a topic, and not the name of a list."""
    return length_in_words(text) >= 3 and could_be_title(text) and not is_list_name(text)


def is_research_title(text: str) -> bool:
    return is_title(text) and is_on_research(text)


def is_on_research(text: str) -> bool:
    return length_in_words(text) >= 4 and bool(_RESEARCH.search(text.lower()))


def is_list_name(text: str) -> bool:
    return len(text) < 100 and bool(_LIST_NAME.search(text))


def is_count(text: str) -> bool:
    """A line such as "Paper 12" or "Poster", which stands above a paper and names nothing."""
    return bool(re.fullmatch(r"(?i)\W*(?:no\.?|paper|abstract|entry|poster|oral|spotlight|论文)? ?#?\d*\W*", text[:40]))


def is_affiliation(text: str) -> bool:
    return bool(_INSTITUTION.search(text)) and not _RESEARCH.search(text.lower())


def count_names(text: str) -> int:
    """How many people the text lists; 0 if it is anything but a list of people."""
    if len(text) > 300 and text.count(". ") > 2 and " the " in text and " the " in re.sub(r"\([^()]*\)", "", text):
        return 0
    for _ in range(2):
        text = re.sub(r"\([^()]*\)|[\u0300-\u036f]", "", text)
    if text.count(" ") > 8 + 6 * sum(map(text.count, ",;·•")):
        return 0
    text = re.sub(r"[*†‡\d{}\\]|\bet al\b\.?|^[Bb]y ", "", text)
    text = re.sub(r", ?(?=(?:[A-Z]\.[- ]?)+(?:[,;]|$|&|and ))", " ", text)
    names = [name for part in re.split(r"[,;·•，；、&]|\band\b", text) if (name := " ".join(part.split()))]
    fitting = sum(bool(_NAME.fullmatch(name)) and not _is_term(name) for name in names)
    is_more = re.search(r'[:"“]|[a-z]{3}\. |\]\(', text) or any(name.count(" ") > 5 for name in names)
    return fitting if fitting >= (0.3 if " · " in text else 0.6) * len(names) and not is_more else 0


def _is_term(words: str) -> bool:
    """Capitalised words such as "Feature Distillation" have the shape of a name."""
    return bool(_RESEARCH.search(words.lower()) or VENUE.search(words) or _TERM.search(words))
