import json
from pathlib import Path

import pytest

from tests.examples import BIRDS_AND_BRIDGES, jsonl
from tui_reader import __version__


def listed(done):
    return [paper["title"].split()[0] for paper in json.loads(done.out)]


def test_import_reports_on_stderr(run):
    done = run("import", jsonl("birds.jsonl", [*BIRDS_AND_BRIDGES, {"year": 1}]), "--list", "Mine")
    assert (done.code, done.out) == (0, "")
    assert "5 new, 0 merged, 1 skipped, in the list “Mine”\n  skipped line 6" in done.err


def test_one_unreadable_file_stops_them_all(run, ids):
    Path("bad.json").write_text("[1, 2]")
    done = run("import", jsonl("good.jsonl", [{"title": "Gannets at Sea"}]), "bad.json")
    assert (done.code, "bad.json" in done.err) == (1, True)
    assert len(listed(run("list", "--json"))) == 5


def test_commands_use_the_sample_until_there_is_a_library_and_never_mix_them(run):
    done = run("mark", "--query", "ripbench", "--star")
    assert "This is the sample" in done.err
    sample = json.loads(run("list", "--json").out)
    assert (len(sample), {paper["title_derived"] for paper in sample}) == (55, {True})
    assert "RipBench" in run("export").out
    run("import", jsonl("birds.jsonl", BIRDS_AND_BRIDGES))
    assert run("list", "ripbench OR is:starred") == (0, "", "No paper matches.\n")


def test_list_takes_a_query_in_words_with_a_minus(run, ids):
    assert listed(run("list", "seabirds", "-puffin", "--sort", "year", "--json")) == ["Albatross", "Counting"]
    assert run("list", "--limit", "1").out == f"{ids[0]}    Counting Gulls from Drones\n"
    assert run("list", "pufin").err == "“pufin” also matches “puffin”.\n"


def test_mark_and_show(run, ids):
    assert run("mark", ids[1][:7], "--star", "--read", "--tag", "lab", "--note", "Cite").code == 0
    shown = run("show", ids[1]).out
    for part in ("B. Girder", "BridgeConf 2026", "α²", "starred, read", "Tags:     lab", "Note:     Cite"):
        assert part in shown


def test_an_unknown_id_changes_nothing(run, ids):
    done = run("mark", ids[0], "000", "--star")
    assert (done.code, "“000”" in done.err, run("list", "is:starred").out) == (1, True, "")


def test_export_picks_papers_and_format(run, ids, folders):
    run("mark", ids[0], "--star")
    assert run("export").out.count("\n## ") == 1
    assert len(listed(run("export", "--all", "--format", "json"))) == 5
    assert run("export", "steel", "-o", "out.bib") == (0, "", "Exported 2 papers to out.bib.\n")
    assert Path("out.bib").read_text().count("@inproceedings") == 2
    folders.config.mkdir()
    folders.settings.write_text("[export]\nformat = 'ris'")
    assert run("export").out.startswith("TY  - ")


def test_citing_a_derived_title_points_to_fetch(run):
    assert "paper-tui fetch" in run("export", "ripbench", "--format", "bibtex").err.splitlines()[-1]


def test_suggestions_similar_papers_and_topics(run, ids):
    assert "Star a paper" in run("list", "--sort", "suggested").err
    run("mark", ids[1], "--star", "--read")
    assert listed(run("list", "--sort", "suggested", "--json"))[0] == "Cable"
    assert "“seabrids” also matches “seabirds”" in run("list", "seabrids", "--sort", "suggested").err
    assert listed(run("similar", ids[3], "--limit", "1", "--json")) == ["Fatigue"]
    assert sorted(each for topic in json.loads(run("topics", "--json").out) for each in topic["ids"]) == sorted(ids)


def test_a_removed_list_is_restored(run, ids):
    run("mark", ids[0], "--read", "--star")
    before = run("lists").out
    assert before == "██░░░░░░░░  birds: 5 papers, 1 read, 1 starred\n"
    assert "4 papers; kept 1" in run("lists", "--remove", "birds").err
    assert run("lists").out == ""
    assert run("restore", run("restore").out.splitlines()[0]).code == 0
    assert run("lists").out == before


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["lsit"], 2, "Did you mean “list”?"),
        (["mark", "abc"], 2, "Say what to change"),
        (["mark", "--star"], 2, "either ids or --query"),
        (["export", "-o", "out.docx"], 2, "names no format"),
        (["export", "-o", "nowhere/out.md"], 1, "out.md"),
        (["nowhere.txt"], 1, "nowhere.txt"),
        (["restore", "nothing"], 1, "no backup “nothing”"),
        ([], 1, "needs a terminal"),
    ],
)
def test_failures_have_their_exit_code_and_cause(run, ids, arguments, code, message):
    done = run(*arguments)
    assert (done.code, done.out) == (code, "")
    assert message in done.err


def test_version_paths_and_completion(run, home):
    assert run("--version").out == f"paper-tui {__version__}\n"
    assert f"library  {home / 'data' / 'library.sqlite'}\n" in run("paths").out
    assert "_PAPER_TUI_COMPLETE=zsh_complete" in run("completion", "zsh").out


@pytest.mark.parametrize(
    ("words", "offer"),
    [
        ("ex", "plain,export"),
        ("./bi", "file,./bi"),
        ("--li", "plain,--list"),
        ("a.txt b", "file,b"),
        ("lsit b", "file,b"),
    ],
)
def test_the_shell_is_offered_commands_options_and_paths(run, monkeypatch, words, offer):
    monkeypatch.setenv("_PAPER_TUI_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"paper-tui {words}")
    monkeypatch.setenv("COMP_CWORD", str(len(words.split())))
    assert run().out == f"{offer}\n"


@pytest.mark.parametrize("query", ["is:stared", "year:25", "gulls tag:"])
def test_a_slip_in_a_query_marks_nothing(run, ids, query):
    assert run("mark", "--query", query, "--star").code == 2
    assert run("list", "is:starred").out == ""
    assert "unfinished or mistyped" in run("list", query).err


def test_a_query_that_replaces_notes_follows_a_backup(run, ids):
    run("mark", ids[0], "--note", "Precious")
    run("mark", "--query", "", "--note", "")
    run("restore", next(line for line in run("restore").out.splitlines() if "marks" in line.rpartition("-")[2]))
    assert "Precious" in run("show", ids[0]).out


def test_a_file_name_may_start_with_a_minus(run, ids):
    run("export", "-steel", "-o", "-out.md")
    assert Path("-out.md").read_text().count("\n## ") == 3


@pytest.mark.parametrize(("stream", "arguments", "code"), [("stdout", ["list"], 0), ("stdin", ["import", "-"], 1)])
def test_a_closed_stream_is_no_crash(run, ids, monkeypatch, stream, arguments, code):
    with monkeypatch.context() as patch:
        patch.setattr(f"sys.{stream}", None)
        assert run(*arguments).code == code


def test_an_export_of_nothing_does_not_empty_a_file(run, ids):
    (file := Path("refs.bib")).write_text("@misc{mine}")
    assert (run("export", "-o", "refs.bib").code, file.read_text()) == (1, "@misc{mine}")


def test_a_failed_daily_backup_does_not_disown_the_mark(run, ids, folders):
    (folders.data / "backups").write_text("a file")
    done = run("mark", ids[0], "--star")
    assert (done.code, "Your marks are saved, but today's backup failed" in done.err) == (0, True)
