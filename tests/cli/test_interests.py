import json

from tests.examples import BIRDS_AND_BRIDGES, jsonl


def test_interests_rank_are_listed_and_travel_in_an_export(run, ids, monkeypatch, tmp_path):
    assert "No interests yet" in run("interests").err
    assert run("interests", "--add", "steel", "steel bridges", "--add", "birds", "seabirds").code == 0
    first, second = json.loads(run("list", "--sort", "suggested", "--limit", "2", "--json").out)
    assert (first["interest"], second["interest"]) == ("steel", "birds")
    run("mark", first["id"], "--star")
    assert run("interests").out.splitlines() == [
        "steel: steel bridges",
        "    1 star · 1 unread · 1 star in the last 1 · last star just now",
        "birds: seabirds",
        "    0 stars · 3 unread",
    ]
    before = json.loads(run("interests", "--json").out)
    assert [(each["name"], each["stars"], each["dry"], bool(each["last_star"])) for each in before] == [
        ("steel", 1, False, True),
        ("birds", 0, False, False),
    ]
    run("export", "--all", "-o", "all.json")
    monkeypatch.setenv("PAPER_TUI_HOME", str(tmp_path / "other"))
    run("import", "--marks", "all.json")
    assert json.loads(run("interests", "--json").out) == before


def test_a_change_says_what_it_replaced(run, ids):
    run("interests", "--add", "steel", "steel bridges")
    assert run("interests", "--add", "Steel", "cables").err == "Changed “steel”, which was: steel bridges\n"
    assert run("interests", "--rename", "steel", "wire").code == 0
    assert (done := run("interests", "--remove", "wires")).code == 1
    assert "Did you mean “wire”?" in done.err
    assert run("interests", "--remove", "wire").err == "Removed “wire”, which was: cables\n"
    assert run("interests", "--json").out == "[]\n"


def test_an_interest_written_before_the_first_import_ranks_the_sample_and_is_kept(run):
    run("interests", "--add", "sea", "seabirds and rip currents")
    assert "rip currents" in run("list", "--sort", "suggested", "--limit", "1").out
    run("import", jsonl("birds.jsonl", BIRDS_AND_BRIDGES))
    assert run("interests").out.startswith("sea: seabirds and rip currents\n")
