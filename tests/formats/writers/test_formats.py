import csv
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import rispy

from tui_reader.errors import PaperTuiError
from tui_reader.formats.readers import read
from tui_reader.formats.writers import FORMATS, format_of, write
from tui_reader.paper import BULK, NOTE, OFF, ON, READ, STARRED, Mark, Name, Slot

GOLDEN = Path(__file__).with_name("golden")


@pytest.fixture
def papers(paper):
    titled = paper(
        title=r"MossNet: $\ell_1$ Pruning & Regrowth for Markov Chains",
        abstract=r"We prune 90% of a Markov chain in $O(n^2)$ steps, and **regrow** it. See https://example.org/moss_net.",
        authors=("Ann van Alpha", "José Müller", "张三"),
        keywords=("pruning",),
        venue="NeurIPS",
        year=2026,
        type="Poster",
        status="accepted",
        url="https://openreview.net/forum?id=ab_cdefghi",
        openreview="ab_cdefghi",
        arxiv="2601.01230",
        code="https://github.com/example/mossnet",
        slots=(
            Slot("Poster", "Session 3", "2026-12-10T11:00:00-08:00", "2026-12-10T14:00:00-08:00", "Hall C", "1204"),
        ),
        lists=("NeurIPS 2026", "Mine"),
        marks=(
            Mark(STARRED, ON, 1_790_000_000.25),
            Mark(READ, BULK, 1_790_000_001),
            Mark("tag:lab", ON, 1_790_000_002),
            Mark("tag:later", OFF, 1_790_000_003),
            Mark(NOTE, "Ask about the proof.\n第二行", 1_790_000_004),
        ),
    )
    untitled = paper(
        id="0123456789ab",
        derived="FernBench: a benchmark for counting ferns",
        abstract="Ferns are hard to count. We present FernBench, a benchmark for counting ferns.",
    )
    return [titled, untitled]


def steady(written):
    """Without the styles, which may change freely, and the calendar's time of writing."""
    return re.sub(r"(?s)<style>.*</style>\n|(?:DTSTAMP|SEQUENCE):\w+\r\n", "", written)


@pytest.mark.parametrize("format", FORMATS)
def test_export_equals_its_golden_file(papers, format):
    written = steady(write(iter(papers), format, title="Starred in NeurIPS 2026").decode())
    assert written.replace("\r\n", "\n") == (GOLDEN / f"starred{FORMATS[format]}").read_text(encoding="utf-8")


@pytest.mark.parametrize("format", ["bibtex", "ris", "csv", "json", "markdown"])
def test_export_reads_back_with_ids_authors_and_derived_titles(papers, format):
    titled, untitled = read(write(papers, format, title="Starred"), source="-", name="starred").records
    assert (titled.paper_id, untitled.paper_id) == ("abc123def456", "0123456789ab")
    assert titled.authors == ("Ann van Alpha", "José Müller", "张三")
    assert (untitled.title, untitled.abstract) == ("", papers[1].record.abstract)


def test_json_carries_every_mark_with_its_time(papers):
    assert read(write(papers, "json", title=""), source="-", name="all").records[0].marks == papers[0].marks


def test_no_papers_make_a_valid_empty_file():
    assert json.loads(write([], "json", title="None")) == []
    assert write([], "markdown", title="None") == b"# None\n"
    assert write([], "bibtex", title="None") == write([], "ris", title="None") == b""
    assert write([], "csv", title="None").count(b"\r\n") == 1
    assert b"<p>0 papers</p>" in write([], "html", title="None")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\tx"])
def test_csv_cell_is_never_a_formula(paper, text):
    table = write([paper(title="T", marks=(Mark(NOTE, text),))], "csv", title="").decode("utf-8-sig")
    assert next(csv.DictReader(io.StringIO(table, newline="")))["note"] == "'" + text


def test_ris_note_cannot_end_a_record(paper):
    written = write([paper(title="T", marks=(Mark(NOTE, "one\nER  - \nTY  - JOUR"),))], "ris", title="")
    assert [entry["notes"] for entry in rispy.loads(written.decode())] == [["one ER - TY - JOUR"]]


def test_ris_does_not_file_a_rejected_paper_under_the_venue(paper):
    written = write([paper(title="T", venue="ICLR", year=2025, status="rejected")], "ris", title="")
    assert written.split(b"\r\n")[:5] == [
        b"TY  - UNPD",
        b"ID  - paper-tui:abc123def456",
        b"TI  - T",
        b"N1  - Submitted to ICLR 2025 (rejected)",
        b"PY  - 2025",
    ]


@pytest.mark.parametrize(
    ("name", "format"),
    [("a.MD", "markdown"), ("a.markdown", "markdown"), ("a.htm", "html"), ("a.b.BibTeX", "bibtex"), ("a.txt", None)],
)
def test_format_from_ending(name, format):
    assert format_of(Path(name)) == format


def test_unknown_format_names_the_known_ones():
    with pytest.raises(PaperTuiError, match="markdown, bibtex, ris, csv, json, html"):
        write([], "files", title="")


def test_importing_the_package_loads_no_format():
    code = "import sys, tui_reader.formats.writers as w; print([m for m in sys.modules if w.__name__ + '.' in m])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"


def ris(paper):
    return write([paper], "ris", title="").decode().split("\r\n")


def test_ris_takes_what_only_the_source_entry_knows(paper):
    entry = "@inproceedings{k, title={T}, booktitle={Second Conference on Moss}, year=2025, volume={7}, pages={1--9}}"
    assert ris(paper(title="T", bibtex=entry))[:8] == [
        *("TY  - CPAPER", "ID  - paper-tui:abc123def456", "TI  - T", "T2  - Second Conference on Moss"),
        *("PY  - 2025", "VL  - 7", "SP  - 1", "EP  - 9"),
    ]


def test_ris_keeps_family_names_and_organisations_whole(paper):
    names = (Name("García Alfa", "Ana", "Jr."), Name("Mosses, Northland", is_organisation=True))
    assert ris(paper(title="T", authors=("A", "B"), names=names))[3:5] == [
        "AU  - García Alfa, Ana, Jr.",
        "AU  - Mosses Northland,",
    ]


def test_ris_files_a_preprint_as_unpublished(paper):
    assert ris(paper(title="T", venue="arXiv", type="article", arxiv="2601.01230"))[0] == "TY  - UNPD"


def test_the_code_is_never_the_papers_address(paper):
    assert not any("github" in line for line in ris(paper(title="T", code="https://github.com/example/moss")))


def test_csv_gives_each_slot_in_order_of_time(paper):
    slots = (
        Slot("Poster", "Posters 1", "2026-12-10T11:00Z", "2026-12-10T14:00Z", "Hall C", "#12"),
        Slot("Oral", "Orals 1", "2026-12-10T09:00Z", "", "Room 1"),
    )
    table = write([paper(title="T", slots=slots)], "csv", timezone="Europe/Paris").decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(table, newline="")))[1][-5:] == [
        "Orals 1; Posters 1",
        "2026-12-10, 10:00 (UTC+1); 2026-12-10, 12:00–15:00 (UTC+1)",
        *("Room 1; Hall C", "12", ""),
    ]


def test_ris_names_the_venue_and_year_that_bibtex_does(paper):
    entry = "@inproceedings{k, title={T}, booktitle={Second Conference on Moss}, year=2026}"
    assert ris(paper(title="T", venue="MOSS", year=2025, bibtex=entry))[3:5] == [
        "T2  - Second Conference on Moss",
        "PY  - 2026",
    ]
