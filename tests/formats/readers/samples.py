"""Three made-up papers, and short ways to read them."""

import json

import pytest

from tui_reader.errors import PaperTuiError
from tui_reader.formats.readers import read

TITLES = [
    "FernNet: Learning to Count Ferns with Sparse Attention",
    "Sorting pebbles by gradient descent",
    "Do Clouds Generalize? A Study of Weather Models",
]
AUTHORS = [("Ann Alpha", "Bo Beta", "Cy Gamma"), ("Di Delta", "Ed Épsilon"), ("Flo Zeta", "Gus van Eta", "Hal Theta")]
ABSTRACTS = [
    "Ferns overlap, so they are hard to count. We propose FernNet, a model that attends to one frond at a time and "
    "keeps a running tally. Experiments on three meadows show that it halves the error of earlier methods.",
    "A beach holds more pebbles than any algorithm can compare. In this paper we relax their order to a smooth "
    "objective, and prove that gradient descent converges to it. The bound is tight for round pebbles.",
    "Weather models are trained on clouds that have long since gone. We study how well they predict new ones, and "
    "find that accuracy falls with altitude. We release a benchmark of 4,000 labelled skies.",
]
IDS = ["2401.00001", "2401.00002", "2401.00003"]
URLS = [f"https://arxiv.org/abs/{arxiv}" for arxiv in IDS]
ROWS = [
    {"title": title, "authors": list(authors), "abstract": abstract}
    for title, authors, abstract in zip(TITLES, AUTHORS, ABSTRACTS, strict=True)
]


def listing(content, name="papers.dat", **options):
    return read(content.encode() if isinstance(content, str) else content, source="test", name=name, **options)


def column(content, field, **options):
    return [getattr(record, field) for record in listing(content, **options).records]


def titles(content, **options):
    return column(content, "title", **options)


def only(content, **options):
    (record,) = listing(content, **options).records
    return record


def refusal(content, **options):
    with pytest.raises(PaperTuiError) as error:
        listing(content, **options)
    return str(error.value)


def filled(template):
    """The template once for each paper: N is its number, T its title, A its authors, B its abstract, U its link."""
    return "".join(
        template.format(N=number, T=title, A=", ".join(authors), B=abstract, U=url, I=arxiv)
        for number, (title, authors, abstract, url, arxiv) in enumerate(
            zip(TITLES, AUTHORS, ABSTRACTS, URLS, IDS, strict=True), 1
        )
    )


def assert_whole(content, **options):
    found = listing(content, **options)
    assert [(record.title, record.authors, record.abstract) for record in found.records] == list(
        zip(TITLES, AUTHORS, ABSTRACTS, strict=True)
    )
    assert found.skipped == ()


def row(**fields):
    """The record of a paper that has these fields too."""
    return only(json.dumps([{"title": TITLES[0], "abstract": ABSTRACTS[0]} | fields]))
