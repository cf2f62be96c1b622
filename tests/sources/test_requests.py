import pytest

from tui_reader.errors import PaperTuiError
from tui_reader.sources.requests import parse, split


@pytest.mark.parametrize(
    ("typed", "words", "name"),
    [
        ("arXiv:STAT.ml,cs.lg", "arxiv cs.LG stat.ML", "arXiv cs.LG, stat.ML"),
        ("arxiv Author  Alpha, Ann", "arxiv author Ann Alpha", "arXiv Ann Alpha"),
        ("arxiv au:Alpha_A", "arxiv author Alpha A", "arXiv Alpha A"),
        ("NIPS'26", "neurips 2026", "NeurIPS 2026"),
        ("https://ann:secret@www.example.org/rss?j=2#top", "https://www.example.org/rss?j=2", "example.org/rss?j=2"),
    ],
)
def test_each_source_has_one_spelling_which_names_it_again(typed, words, name):
    request = parse(typed.split())
    assert (request.words, request.name) == (words, name)
    assert parse([words]).words == words


@pytest.mark.parametrize(
    "sources",
    [
        ["arxiv cs.LG stat.ML"],
        ["2024 corl"],
        ["arxiv cs.LG", "neurips 2026", "icml2026", "arxiv author Ann Colt"],
        ["https://example.org/a", "https://example.org/b", "2024 corl"],
    ],
)
def test_several_sources_in_one_command(sources):
    assert [" ".join(words) for words in split(" ".join(sources).split())] == sources


def test_a_category_without_arxiv():
    with pytest.raises(PaperTuiError, match=r"Did you mean “arxiv cs\.LG”"):
        parse(["cs.LG"])
