import json

import pytest

from tests.examples import jsonl


def listed(run, query=""):
    return json.loads(run("list", "--json", query).out)


def backups(run):
    return [line.rpartition("-")[2] for line in run("restore").out.splitlines()]


def test_imports_are_listed_and_the_latest_is_taken_back_with_a_backup(run, ids):
    run("import", jsonl("ferns.jsonl", [{"title": "Ferns"}, {"title": "Moss"}, {"title": "Fatigue in Steel Bridges"}]))
    [moss] = listed(run, "moss")
    run("mark", moss["id"], "--star")
    assert "ferns.jsonl: 2 new, 1 merged" in run("imports").out.splitlines()[0]
    assert "“Fatigue in Steel Bridges”: the same title" in run("imports", "--details").out
    assert f"{moss['id']}  Moss" in run("imports", "--undo").err
    assert [paper["id"] for paper in listed(run)] == [*ids, moss["id"]]
    assert [(one["new"], one["undone"]) for one in json.loads(run("imports", "--json").out)] == [(2, True), (5, False)]
    assert "undo.sqlite" in backups(run)


def test_a_paper_is_edited_and_removed(run, ids):
    run("edit", ids[0], "--title", "My gulls", "--year", "1999")
    assert [paper["title"] for paper in listed(run, "year:1999")] == ["My gulls"]
    assert "Removed “My gulls”" in run("remove", "https://example.org/gulls").err
    assert [paper["id"] for paper in listed(run)] == ids[1:]
    assert "removal.sqlite" in backups(run)


def test_merge_and_split_print_their_papers(run, ids):
    assert run("merge", *ids[:2]).out == f"{ids[0]}  Counting Gulls from Drones\n"
    assert [line.split()[0] for line in run("split", ids[1]).out.splitlines()] == ids[:2]
    assert backups(run) == ["merge.sqlite"]


def test_a_list_is_renamed(run, ids):
    run("lists", "--rename", "birds", "Sea birds")
    assert {tuple(paper["lists"]) for paper in listed(run, 'list:"sea birds"')} == {("Sea birds",)}


@pytest.mark.parametrize(
    ("command", "code", "message"),
    [
        ("edit ID", 2, "Say what to change"),
        ("edit ID --year soon", 1, "four digits"),
        ("remove ID 0000", 1, "No paper has the id"),
        ("split ID", 1, "only one source"),
        ("merge ID", 2, "two or more"),
        ("merge ID ID", 1, "already name one paper"),
        ("lists --rename birds x --remove birds", 2, "either"),
    ],
)
def test_a_refusal_changes_nothing(run, ids, command, code, message):
    before = listed(run)
    done = run(*command.replace("ID", ids[0]).split())
    assert (done.code, message in done.err) == (code, True)
    assert (listed(run), backups(run)) == (before, [])


def test_there_is_nothing_to_take_back_at_first(run):
    assert (run("imports").code, run("imports", "--undo").code) == (0, 1)
