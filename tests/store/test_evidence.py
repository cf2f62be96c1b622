import re
from pathlib import Path

import pytest

from tests.examples import abstract, add, papers, revised
from tui_reader.paper import Record
from tui_reader.store.signs import Sign

ONE, TWO = abstract(1), abstract(2)
LONG = "Counting Gulls from Drones"
ANN, BO, BOTH = ("Ann Tern",), ("Bo Auk",), ("Ann Tern", "Bo Auk")
NOTICE = "The publisher has not given us an abstract for this item. Follow the link to read its first page."


def pair(shared, **differing):
    """Two records: the fields that they share, and for each other field its two values."""
    return tuple(Record(**shared, **{name: both[side] for name, both in differing.items()}) for side in (0, 1))


RETITLED = {"title": ("First name", "Second name")}
SAME = {
    "doi": pair({"doi": "10.1/a"}, **RETITLED),
    "doi and title": pair({"doi": "10.1/a", "title": LONG}, authors=(ANN, BO), abstract=(ONE, TWO)),
    "arxiv": pair({"arxiv": "2401.00001"}, **RETITLED),
    "arxiv and authors": pair({"arxiv": "2401.00001", "authors": ANN}, **RETITLED, abstract=(ONE, TWO)),
    "forum": pair({"openreview": "aB3"}, **RETITLED),
    "abstract": pair({"abstract": ONE}, title=("", "Named")),
    "short abstract without a title": pair({"abstract": "Drones count gulls."}, title=("", "Named")),
    "abstract in other markup": pair(
        {}, abstract=(f"{ONE} It is \\textbf{{fast}} &amp; $\\alpha$-fair.", f"{ONE.upper()}  It is **fast** & α-fair.")
    ),
    "abstract and authors": pair({"abstract": ONE, "authors": ANN}, **RETITLED, year=(2020, 2026), venue=("A", "B")),
    "abstract and a subtitle": pair({"abstract": ONE}, title=(LONG, f"{LONG}: A Field Trial")),
    "abstract that both titles are about": pair(
        {"abstract": f"Drones photograph colonies and count gulls. {ONE}"}, title=("Drones Count Gulls", "Colonies")
    ),
    "revised abstract": pair({}, title=("", "Named"), abstract=(ONE, revised(ONE))),
    "title": pair({}, title=("Naïve Bayes: A Return", "naive bayes - a return"), abstract=("", ONE)),
    "title with a footnote": pair({}, title=(LONG, f"{LONG}*")),
    "title with a symbol in other markup": pair({}, title=("Faster A* for Gulls", "Faster $A^*$ for Gulls")),
    "title with the first author alone": pair({"title": LONG}, authors=(BOTH, ("Tern et al.",))),
    "plain letters": pair({"title": "Nets"}, authors=(("A. Gałka Jr.",), ("Galka, Anna",))),
    "an umlaut spelled out": pair({"title": "Nets"}, authors=(("Jan Müller",), ("Jan Mueller",))),
    "turned names": pair({"title": "Nets"}, authors=(("Wei Li",), ("Li, Wei",))),
    "initials": pair({"title": "Nets"}, authors=(BOTH, ("Tern AB", "Auk B"))),
    "initials run together": pair({"title": "Nets"}, authors=(("Ann B. Tern", "Bo Auk"), ("AB Tern", "B Auk"))),
    "a surname in capitals": pair({"title": "Nets"}, authors=(("Wei LI", "AUK Bo"), ("W. Li", "B. Auk"))),
    "an abbreviated journal": pair({"title": "Nets", "authors": ANN}, venue=("J Gull Res", "Journal of Gull Research")),
    "short title and address": pair({"title": "Nets"}, url=("http://example.org/a/", "https://www.example.org/a")),
    "short title and page": pair({"title": "Nets", "volume": "3"}, pages=("12-19", "12")),
    "volume and issue swapped": pair({"title": LONG, "pages": "337-374"}, volume=("2", "28"), issue=("28", "2")),
    "a preprint's doi": pair({"title": LONG}, doi=("10.1101/2024.01.01.000001", "10.1/a"), year=(2024, 2026)),
    "a preprint server by its name": pair({"title": LONG}, doi=("10.9/a", "10.1/a"), venue=("GullRxiv", "Birds")),
    "a preprint's versions": pair({"title": LONG}, doi=("10.21203/rs.3.rs-1/v1", "10.21203/rs.3.rs-1/v2")),
    "a doi that was cut": pair({"title": LONG}, doi=("10.1/(sici)1:2", "10.1/(sici)1:2<3::aid>3.0.co;2-#")),
    "a part in other numerals": pair({"abstract": ONE, "authors": ANN}, title=("Gulls, Part 2", "Gulls. Part II")),
}
DIFFERENT = {
    "doi with other titles and authors": pair({"doi": "10.1/a"}, **RETITLED, authors=(ANN, BO)),
    "two chapters by one author": pair({"doi": "10.1/a", "authors": ANN}, **RETITLED, abstract=(ONE, TWO)),
    "two chapters' pages": pair({"doi": "10.1/a", "authors": ANN}, **RETITLED, pages=("5-9", "10-19")),
    "a link pasted twice": pair({"arxiv": "2401.00001"}, **RETITLED, abstract=(ONE, TWO), authors=(ANN, BO)),
    "title with other authors": pair({"title": LONG}, authors=(ANN, BO)),
    "title with other abstracts": pair({"title": LONG, "authors": ANN}, abstract=(ONE, TWO)),
    "title with one author of two": pair({"title": LONG}, authors=(BOTH, ("Ann Tern", "Cy Skua"))),
    "a Wang each": pair({"title": LONG}, authors=(("Yi Wang", *ANN), ("Hao Wang", *BO))),
    "the same initials": pair({"title": LONG}, authors=(("AB Tern",), ("AB Auk",))),
    "Xu and Xue": pair({"title": LONG}, authors=(("Li Xu",), ("Li Xue",))),
    "dois": pair({"title": LONG, "abstract": ONE, "authors": ANN}, doi=("10.1/a", "10.1/b")),
    "a journal of a preprint's publisher": pair({"title": LONG}, doi=("10.1101/gr.1", "10.1/a")),
    "dois that differ after a bracket": pair({"title": LONG}, doi=("10.1/1:2<3>", "10.1/1:2<4>")),
    "arxiv ids": pair({"title": LONG, "abstract": ONE}, arxiv=("2401.00001", "2401.00002")),
    "forums": pair({"title": LONG}, openreview=("aB3", "cD4")),
    "short title": pair({"title": "Editorial"}, keywords=(("a",), ("b",))),
    "short Chinese title": pair({"title": "编者按语"}, keywords=(("a",), ("b",))),
    "short title and a surname": pair({"title": "Nets"}, authors=(("Tern",), ANN)),
    "a column's years": pair({"title": "Editorial", "authors": BOTH}, year=(2025, 2026)),
    "a column's journals": pair({"title": "Editorial", "authors": ANN}, venue=("Journal of Law", "Journal of Moss")),
    "a column's pages": pair({"title": "Editorial", "authors": ANN, "volume": "3"}, pages=("5", "90")),
    "distant years": pair({"title": LONG}, year=(2011, 2026)),
    "parts": pair({"abstract": ONE, "authors": ANN}, title=(f"{LONG}, Part I", f"{LONG}, Part II")),
    "lettered parts": pair({"abstract": ONE, "authors": ANN}, title=("Gulls, Part A", "Gulls, Part B")),
    "yearly reports": pair({"abstract": ONE, "authors": ANN}, title=("Gulls in 2025", "Gulls in 2026")),
    "a plus sign": pair({}, title=(f"{LONG} with GullNet", f"{LONG} with GullNet++")),
    "a sharp sign": pair({}, title=(f"{LONG} in C", f"{LONG} in C#")),
    "a star": pair({}, title=(f"{LONG} with A", f"{LONG} with A*")),
    "boilerplate": pair({"abstract": ONE}, title=("Gulls", "Bridges")),
    "a notice under one author": pair({"abstract": NOTICE, "authors": ANN}, title=("Gulls", "Bridges")),
    "two titled near abstracts": pair({}, title=("Gulls", "Terns"), abstract=(ONE, revised(ONE))),
    "an address": pair({"url": "https://example.org", "authors": BOTH}, title=(LONG, f"{LONG} by Night")),
}


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("name", [*SAME, *DIFFERENT])
def test_two_records_in_either_order(library, name, step):
    for list_name, record in zip("AB", (SAME | DIFFERENT)[name][::step], strict=True):
        add(library, record, name=list_name)
    assert len(papers(library)) == (1 if name in SAME else 2)


def test_the_manual_gives_every_sign_its_points():
    page = (Path(__file__).parents[2] / "docs" / "data.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| ([+−]\d|Never) \| (.*?) \|", page)
    told = {(points, sign.strip().lower()) for points, signs in rows for sign in signs.split(";")}
    assert told == {
        ("Never" if sign.points < -9 else f"{sign.points:+}".replace("-", "−"), sign.told.lower()) for sign in Sign
    }
