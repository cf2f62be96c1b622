import sqlite3
from contextlib import closing

import pytest

from tests.examples import abstract, add, mark, numbered, papers, revised, titles
from tui_reader.folders import Folders
from tui_reader.formats import writers
from tui_reader.library import OpenLibrary
from tui_reader.paper import Listing, Record, Skipped
from tui_reader.store.importing import Options
from tui_reader.store.resemblance import Resemblance


def dump(library):
    with closing(sqlite3.connect(library.folders.database)) as connection:
        return list(connection.iterdump())


def exported(library, path, format="json"):
    path.write_bytes(writers.write(papers(library), format, title="All"))
    return str(path)


def take(library, path, **options):
    [outcome] = library.add(library.sources.read(path), Options(**options))
    return outcome


@pytest.fixture
def other(tmp_path):
    with OpenLibrary(Folders.find(tmp_path / "other")) as library:
        yield library


def test_importing_again_changes_nothing(library):
    records = [*numbered(3), Record(abstract=abstract(9)), *numbered(1)]
    first, before = add(library, *records), dump(library)
    again = add(library, *records)
    assert [(first.new, first.merged), (again.new, again.merged)] == [(4, 1), (0, 5)]
    assert dump(library) == before


def test_a_newer_record_from_the_same_source_replaces_the_older(library):
    add(library, Record(title="Gulls", abstract=abstract(1), keywords=("old",)))
    add(library, Record(title="Gulls", abstract=abstract(2)))
    [paper] = papers(library)
    assert (paper.record.abstract, paper.record.keywords) == (abstract(2), ())
    assert titles(library, abstract(1).split()[0]) == []


def test_an_interrupted_import_leaves_nothing(library):
    add(library, *numbered(2))
    before = dump(library)

    def interrupt(task, *_):
        if task == "Saving papers":
            raise KeyboardInterrupt

    library.progress = interrupt
    with pytest.raises(KeyboardInterrupt):
        add(library, *numbered(5), name="Other")
    assert dump(library) == before


def test_the_report_counts_and_locates_what_was_skipped(library):
    skipped = Skipped("row 3", "no title"), Skipped("row 9", "no title")
    listing = Listing(source="/a/gulls.csv", name="gulls", records=tuple(numbered(2)), skipped=skipped)
    assert library.add([listing])[0].report() == [
        "gulls.csv: 2 new, 0 merged, 2 skipped, in the list “gulls”",
        "  skipped row 3, row 9: no title",
    ]


@pytest.mark.parametrize("format", ["json", "csv", "bibtex", "ris", "markdown"])
def test_ones_own_export_adds_nothing(library, tmp_path, format):
    add(library, Record(title="Gulls – and “Terns”", abstract=abstract(1)), Record(abstract=abstract(2)))
    before = papers(library)
    outcome = take(library, exported(library, tmp_path / "mine", format))
    assert (outcome.new, outcome.merged, outcome.list_name) == (0, 2, "")
    assert papers(library) == before


def test_marks_and_lists_move_to_another_machine(library, other, tmp_path):
    add(library, *numbered(2), Record(abstract=abstract(9)), name="Birds")
    mark(library, "title:1", starred=True, read=True, tag=["lab"], note="Two\nlines")
    take(other, exported(library, tmp_path / "all.json"), marks=True)

    def seen(library):
        return [(p.id, p.title, p.title_derived, p.lists, p.marks) for p in papers(library)]

    assert seen(other) == seen(library)


def test_the_later_change_wins_and_no_note_is_dropped(library, other, tmp_path):
    for each in (library, other):
        add(each, *numbered(2))
        mark(each, "title:1", starred=True)
    mark(other, "title:2", starred=True, note="There")
    mark(library, "title:1", starred=False)
    mark(library, "title:2", note="Here")
    for _ in range(2):
        take(other, exported(library, tmp_path / "all.json"), marks=True)
    assert [(paper.starred, paper.note) for paper in papers(other)] == [(False, ""), (True, "There\n\nHere")]


def test_a_colleagues_marks_are_left_or_become_a_tag(library, other, tmp_path):
    add(library, *numbered(2))
    mark(library, "title:2", starred=True)
    path = exported(library, tmp_path / "theirs.json")
    assert "has marks on 1 paper" in take(other, path).report()[-1]
    take(other, path, as_tag="theirs")
    assert [(paper.starred, paper.tags) for paper in papers(other)] == [(False, ()), (False, ("theirs",))]


def test_star_stars_all_that_the_file_brings(library):
    add(library, *numbered(2))
    add(library, *numbered(2, start=2), name="Zotero", star=True)
    assert titles(library, "is:starred") == ["Paper 2", "Paper 3"]


def test_a_record_that_claims_a_used_id_is_that_paper(library):
    add(library, *numbered(1))
    [paper] = papers(library)
    assert add(library, paper.record._replace(title="Edited in a sheet", paper_id=paper.id), name="Sheet").new == 0


def test_many_files_share_one_scan_and_still_meet_each_others_revised_abstracts(library, monkeypatch):
    add(library, *numbered(2), Record(abstract=abstract(3)))
    scans, scan = [], Resemblance._scan
    monkeypatch.setattr(Resemblance, "_scan", lambda self, titled: scans.append(titled) or scan(self, titled=titled))
    files = [
        Record(abstract=abstract(4)),
        Record(title="Paper 5", abstract=abstract(5)),
        *(Record(title=f"Paper {n}", abstract=revised(abstract(n))) for n in (3, 4)),
        *(Record(abstract=revised(abstract(n))) for n in (1, 5)),
    ]
    outcomes = library.add([Listing(source=f"/{n}", name=f"{n}", records=(one,)) for n, one in enumerate(files)])
    assert [outcome.new for outcome in outcomes] == [1, 1, 0, 0, 0, 0]
    assert titles(library) == [f"Paper {n}" for n in range(1, 6)]
    assert scans == [False, True]
