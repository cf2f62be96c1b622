"""The one table of names that keys, column headers and labels go by."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from tui_reader.text.scripts import HAN

# Folded names for each field, the most trusted first. A row's value is the first of them that it fills.
_TABLE = {
    "title": """title papertitle articletitle documenttitle itemtitle primarytitle titleen englishtitle ti 标题
        论文标题 题目 论文题目 题名 篇名 论文名称 论文名 文章标题 文献标题 文章题目 文章名称 英文标题 中文标题
        標題 題目 タイトル 제목 titel titre titulo titolo название papername originaltitle name displayname paper
        article 论文 文章 文献 名称 shorttitle""",
    "subtitle": "subtitle",
    "abstract": """abstract abstractnote paperabstract abstracttext abstracten abstractinvertedindex ab abs 摘要
        论文摘要 文章摘要 英文摘要 中文摘要 内容摘要 要旨 概要 초록 zusammenfassung resumen resumo resume
        аннотация originalabstract summary description 简介 内容简介 text""",
    "authors": """authorsparsed authorfullnames af authors author authornames authorname authorlist authorships
        speakersauthors paperauthors authorstring creators creator au 作者 论文作者 作者列表 著者 저자 autoren
        autor auteurs auteur autores autori авторы firstauthor 第一作者 speakers presenters presenter""",
    "keywords": """keywords keyword authorkeywords keyphrases indexterms de 关键词 关键字 關鍵詞 manualtags
        automatictags indexkeywords categories subjects""",
    "area": "primaryarea topic area subjectarea primarysubjectarea 领域 主题",
    "venue": """venue booktitle journal journaltitle journalname containertitle publicationtitle proceedingstitle
        sourcetitle conference conferencename conf publicationvenue publicationname publication publishedin
        journalbook primarylocation hostvenue so 会议 期刊 会议名称 期刊名称 刊名 会议期刊 期刊会议 文献来源 来源
        journalref""",
    "year": """year publicationyear pubyear yearpublished py 年份 年 发表年份 出版年 jahr annee ano issued
        published publicationdate publisheddate datepublished publishedat pubdate coverdate date 发表时间 发表日期
        日期 时间 versions submitted created pdate updated updatedate""",
    "type": """eventtype presentationtype presentation itemtype type papertype documenttype publicationtype
        entrytype dt 类型 文献类型""",
    "status": "decision status acceptance accepted finaldecision venueid 状态 录用情况",
    "url": """url link paperurl paperlink forumurl forumlink openreviewurl openreviewlink absurl abslink arxivurl
        arxivlink virtualsiteurl site ee html htmlurl entryid href uri links urls fulltextlink doilink doiurl 链接
        论文链接 原文链接 网址 地址 论文地址 paper""",
    "pdf": "pdf pdfurl pdflink urlpdf paperpdf paperpdfurl openaccesspdf pdf链接",
    "doi": "doi di",
    "arxiv": "arxiv arxivid eprint",
    "openreview": "forum forumid openreview openreviewid",
    "bibtex": "bibtex bib",
    "id": "id paperid",
    "replyto": "replyto",
    "related": "relatedeventsids",
    "session": "session sessionname sessiontitle",
    "day": "sessiondate",
    "start": "starttime sessionstart",
    "end": "endtime sessionend",
    "room": "roomname room",
    "position": "posterposition posterboard",
}
NAMES = {field: tuple(names.split()) for field, names in _TABLE.items()}

# These mean a paper's field only beside other signs of a paper: every catalogue has a name and a description.
VAGUE = frozenset({"name", "displayname", "名称", "summary", "description", "简介", "resume", "abs", "text", "creator"})

# Words that leave a name's meaning as it is: "Submission Title", "clean_abstract".
_QUALIFIERS = re.compile(
    """all|arxiv|clean|cleaned|cn|content|doc|document|en|eng|english|full|list|main|manuscript|names|of|original
    |paper|poster|presentation|primary|pub|raw|str|study|submission|talk|text|the|work|zh""",
    re.X,
)

_RANKS: dict[str, list[tuple[str, int]]] = {}
for _field, _names in NAMES.items():
    for _rank, _name in enumerate(_names):
        _RANKS.setdefault(_name, []).append((_field, _rank))

# For each field, the keys that can fill it, in the order to try them.
Plan = Mapping[str, tuple[str, ...]]


@lru_cache(maxsize=4096)
def known_name(label: str) -> str:
    """The table's name for a label such as "Author(s)", "dc:title" or "Title-题名"; empty if it has none."""
    if len(label) > 60:
        return ""
    label = unicodedata.normalize("NFKC", label).casefold()
    plain = re.sub(r"^(?:dc|dcterms|prism|content|citation|paper|metadata)[:._]|\.value$|\(.*\)", "", label)
    halves = re.fullmatch(rf"([ -~]+?)\W*([{HAN}]+)\W*|([{HAN}]+)([ -~]+)", label)
    readings = [label, plain, plain.removesuffix("s"), *filter(None, halves.groups()[::-1] if halves else ())]
    words = re.findall(r"[^\W_]+", plain)
    core = "".join(word for word in words if not _QUALIFIERS.fullmatch(word))
    qualified = [core] if core in ("title", "abstract", "author", "authors", "keywords", "url", "link", "doi") else []
    return next((name for name in map(_fold, readings + qualified) if name in _RANKS), "")


def _fold(label: str) -> str:
    return unicodedata.normalize("NFC", "".join(filter(str.isalnum, unicodedata.normalize("NFD", label))))


def field_of(label: str) -> str:
    """The field that a label names; empty if it names none."""
    name = known_name(label)
    return _RANKS[name][0][0] if name else ""


@lru_cache(maxsize=1024)
def plan_for(keys: tuple[str, ...]) -> Plan:
    """Which of a row's keys fill which field. Rows of one file share their keys, so this is worked out once."""
    ranked: dict[str, list[tuple[int, bool, int, str]]] = {}
    for index, key in enumerate(keys):
        for field, rank in _RANKS.get(known_name(str(key)), ()):
            ranked.setdefault(field, []).append((rank, _fold(str(key)).casefold() not in _RANKS, index, key))
        if not known_name(str(key)) and re.search(r"(?i)url|link", str(key)):
            ranked.setdefault("other links", []).append((0, True, index, key))
    return {field: tuple(key for *_, key in sorted(found)) for field, found in ranked.items()}


def has_plainly(plan: Plan, field: str) -> bool:
    """Whether the field is there under a name that is not vague."""
    return any(known_name(key) not in VAGUE for key in plan.get(field, ()))


@lru_cache(maxsize=1024)
def describes_paper(keys: tuple[str, ...]) -> bool:
    """Whether a row with these keys could be a paper."""
    plan = plan_for(keys)
    if has_plainly(plan, "title") or has_plainly(plan, "abstract"):
        return True
    beside = {"doi", "arxiv", "pdf", "venue", "openreview"} & plan.keys() or has_plainly(plan, "authors")
    return bool(beside) and ("title" in plan or "abstract" in plan)
