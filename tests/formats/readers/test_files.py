"""Encodings, archives, folders, streams, limits and refusals."""

import gzip
import io
import json
import lzma
import re

import pytest

from tests.formats.readers.samples import ROWS, TITLES, assert_whole, filled, listing, refusal, titles
from tui_reader.errors import PaperTuiError
from tui_reader.formats.readers import collector, limits, read_path, read_stream
from tui_reader.formats.readers.prose import documents

BLOCKS = filled("Title: {T}\nAuthors: {A}\nAbstract: {B}\n\n")
JSON = json.dumps(ROWS)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_line_ends(encoding, line_end):
    assert_whole(BLOCKS.replace("\n", line_end).encode(encoding))


def test_an_encoding_that_is_not_unicode_is_named_with_the_way_to_change_it():
    found = listing("标题,摘要\n蕨类植物的计数方法,本文提出一种计数草地上蕨类植物的方法。\n".encode("gbk"))
    assert found.records[0].title == "蕨类植物的计数方法"
    assert re.search("(?i)gb18030.*--encoding", found.notices[0])
    assert re.search("1252.*--encoding", listing(BLOCKS.encode("cp1252")).notices[0])
    assert listing(BLOCKS.encode("utf-16")).notices == ()


def test_another_encoding_must_be_named():
    data = "title,abstract\nПодсчёт папоротников,Мы считаем папоротники на лугу.\n".encode("cp1251")
    assert "--encoding" in listing(data).notices[0]
    assert titles(data, encoding="cp1251") == ["Подсчёт папоротников"]
    assert "not valid utf-8, from line 2" in refusal(data, encoding="utf-8")
    assert "not an encoding" in refusal(data, encoding="runes")


def test_a_damaged_character_is_located():
    found = listing(BLOCKS.encode().replace(b"Bo Beta", b"Bo B\xffta"), encoding="utf-8")
    assert found.records[1].authors[1] == "Ed Épsilon"
    assert "the first on line 2" in found.notices[0]


def test_text_that_opens_like_a_binary_file():
    assert titles("BM25 score,Title,Authors\n3,Ferns,Ed Épsilon\n") == ["Ferns"]


def test_a_terminals_colours_are_dropped():
    assert_whole(BLOCKS.replace("Title:", "\x1b[1;32mTitle:\x1b[0m"))


@pytest.mark.parametrize("pack", [gzip.compress, lzma.compress])
def test_archives(pack):
    assert_whole(pack(JSON.encode()))
    assert "damaged or cut off" in refusal(pack(JSON.encode())[:-20])


@pytest.mark.parametrize(("file", "name"), [("icml.json.gz", "icml"), ("cs.LG.bib", "cs.LG"), ("v1.2", "v1.2")])
def test_the_file_names_the_list_whatever_its_ending(file, name):
    assert listing(JSON, name=file).name == name


def test_a_stream():
    found = read_stream(io.BytesIO(JSON.encode()))
    assert (found.source, len(found.records)) == ("-", 3)


def test_a_folder_is_read_in_natural_order_and_says_what_it_passed_over(tmp_path):
    (tmp_path / "more").mkdir()
    for name, row in zip(["more/part1.json", "part2.json", "part10.json", ".hidden"], [*ROWS, ROWS[0]], strict=True):
        (tmp_path / name).write_text(json.dumps([row]))
    (tmp_path / "poster.pdf").write_bytes(b"%PDF-1.7")
    found = read_path(tmp_path)
    assert [record.title for each in found for record in each.records] == TITLES
    assert found[0].notices[0].startswith("Passed over poster.pdf: it is a PDF")


@pytest.mark.parametrize(
    ("name", "cause"), [("absent.json", "No such file"), (".", "no list of papers in this folder")]
)
def test_paths_with_nothing_to_read(tmp_path, name, cause):
    with pytest.raises(PaperTuiError, match=cause):
        read_path(tmp_path / name)


def test_progress_is_reported_and_can_cancel():
    def cancel(task, done, total):
        raise KeyboardInterrupt(task, done, total)

    with pytest.raises(KeyboardInterrupt) as stop:
        listing(json.dumps(ROWS * 200), progress=cancel)
    assert stop.value.args == ("Reading papers.dat", 500, 600)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "it is empty"),
        (bytes(range(256)) * 4, "not text"),
        ("<!DOCTYPE html>\n<html><body><h1>Papers</h1></body></html>", "web page"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "Git LFS pointer"),
        ("#!/bin/sh\necho hello\n", "a program"),
        ("title,abstract\n", "no papers were found"),
        ('{"name": "fern", "version": "1.0", "description": "A package"}', "no papers were found"),
        ("title,director,minutes\nUp the Hill,Ann Alpha,90\nDown Again,Bo Beta,95\n", "seems to list something else"),
        ("Buy milk\nCall the bank\nWater the ferns\n", "does not look like a list"),
        ("# Fern\n\nA tool.\n\n## Install\n\n```\npip install .\n```\n\n## Usage\n\nRun it.\n", "does not look like"),
        ("2024-05-01 10:00:00 INFO model loaded in 3 s\n" * 30, "does not look like a list"),
        ('{"a":' * 40 + "1" + "}" * 40, "nested more than 32"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_is_no_list_is_refused_with_its_name_and_the_cause(content, cause):
    message = refusal(content)
    assert message.startswith("papers.dat: ")
    assert cause in message


def test_a_named_format_is_trusted():
    assert titles("Ferns at dawn\nMoss at dusk\n", format="text") == ["Ferns at dawn", "Moss at dusk"]
    assert "not JSON" in refusal(BLOCKS, format="json")
    assert "is not a format" in refusal(JSON, format="yaml")


def test_the_size_limit_holds_for_files_streams_and_what_is_unpacked(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    data = JSON.encode() + b" " * 1_000_000
    (tmp_path / "big").write_bytes(data)
    assert "limit of 1 MB" in refusal(gzip.compress(data))
    with pytest.raises(PaperTuiError, match="limit of 1 MB"):
        read_path(tmp_path / "big")
    with pytest.raises(PaperTuiError, match="limit of 1 MB"):
        read_stream(io.BytesIO(data))


def test_limits_on_lines_and_on_skipped_parts(monkeypatch):
    monkeypatch.setattr(documents, "MAX_TEXT_LINES", 5)
    monkeypatch.setattr(collector, "MAX_SKIPPED", 5)
    assert "limit of 5 lines" in refusal(BLOCKS)
    assert "more than 5 of its parts" in refusal(json.dumps([ROWS[0]] + [None] * 9))


def test_an_overlong_title_is_skipped():
    (skip,) = listing(json.dumps([{"title": "fern " * 300, "abstract": ""}, *ROWS])).skipped
    assert skip == ("record 1", "too long for a title or an abstract")
