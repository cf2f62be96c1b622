import json
import re
from pathlib import Path

import pytest
from icalendar import Calendar

from tests.examples import BIRDS_AND_BRIDGES, jsonl


def headings(page):
    return re.findall(r"(?m)^##+ .*", page)


def poster(title, site, day, board):
    times = {"starttime": f"2026-12-{day}T11:00:00+11:00", "endtime": f"2026-12-{day}T14:00:00+11:00"}
    return {
        "title": title,
        "eventtype": "Poster",
        "session": f"{site} Poster Session 1",
        "poster_position": board,
        **times,
    }


@pytest.fixture
def conference(run):
    """A paper that is shown at two sites, one that is shown at one, and one with no time."""
    ferns = {"abstract": "Ferns are counted in two cities.", "authors": ["Ann Alpha"]}
    run("import", jsonl("one.jsonl", [poster("Ferns in two cities", "Sydney", 10, "5") | ferns, {"title": "Lichens"}]))
    run(
        "import",
        jsonl(
            "two.jsonl",
            [poster("Ferns in two cities", "Paris", 11, "120") | ferns, poster("Moss on walls", "Paris", 11, "9")],
        ),
    )


def test_a_plan_counts_the_papers_that_have_no_time(run, conference):
    done = run("export", "--all", "--group", "session")
    assert headings(done.out) == [
        *("## Thursday 10 December 2026", "### Sydney Poster Session 1", "#### **#5** Ferns in two cities"),
        *("## Friday 11 December 2026", "### Paris Poster Session 1", "#### **#9** Moss on walls"),
        *("#### **#120** Ferns in two cities", "## No time given", "### Lichens"),
    ]
    assert done.err == "1 paper has no time, and is at the end.\n"


@pytest.mark.parametrize("query", ["session:paris", "-session:sydney OR session:paris", "day:fri"])
@pytest.mark.parametrize("options", ["--group session", "--format ics", "--format csv"])
def test_a_query_for_one_site_leaves_out_the_other_slots(run, conference, query, options):
    out = run("export", *options.split(), "--", query).out
    assert ("Ferns in two" in out, "Paris Poster" in out, "Sydney Poster" in out) == (True, True, False)


def test_json_keeps_every_slot(run, conference):
    [ferns] = json.loads(run("export", "ferns session:paris", "--format", "json", "--group", "session").out)
    assert len(ferns["slots"]) == 2


def test_a_calendar_says_what_it_left_out(run, conference):
    done = run("export", "--all", "-o", "plan.ics")
    assert done.err == "Exported 2 papers to plan.ics.\n1 paper has no time, and is not in the calendar.\n"
    before = Path("plan.ics").read_bytes()
    assert len(Calendar.from_ical(before).walk("VEVENT")) == 2
    refused = run("export", "lichens", "-o", "plan.ics")
    assert (refused.code, "has no time" in refused.err, Path("plan.ics").read_bytes()) == (1, True, before)


def test_the_timezone_setting_gives_the_times(run, conference, folders):
    folders.config.mkdir(exist_ok=True)
    folders.settings.write_text("timezone = 'Europe/Paris'")
    assert "01:00–04:00 (UTC+1)" in run("export", "moss", "--group", "session").out


def test_a_paper_stands_under_each_of_its_tags(run, ids):
    run("mark", *ids[:3], "--star")
    run("mark", *ids[:2], "--tag", "lab")
    run("mark", ids[1], "--tag", "bridges")
    assert headings(run("export", "--group", "tag").out) == [
        *("## bridges", "### Fatigue in Steel Bridges"),
        *("## lab", "### Counting Gulls from Drones", "### Fatigue in Steel Bridges"),
        *("## No tag", "### Tracking Puffin Colonies"),
    ]
    done = run("export", "--group", "tag", "--format", "json")
    assert [paper["id"] for paper in json.loads(done.out)] == [ids[1], ids[0], ids[2]]
    assert "in order of tag" in done.err


def test_an_interest_heads_its_stars_with_its_description(run, ids):
    run("interests", "--add", "birds", "counting nesting seabirds")
    run("interests", "--add", "unstarred", "strain in steel bridges")
    run("mark", ids[0], "--star")
    page = run("export", "--group", "interest").out
    assert headings(page) == ["## birds", "### Counting Gulls from Drones"]
    assert "\ncounting nesting seabirds\n" in page


@pytest.mark.parametrize("group", ["session", "tag", "topic", "interest"])
def test_no_grouping_loses_a_paper_or_fails_on_none(run, ids, group):
    page = run("export", "--all", "--group", group).out
    assert sorted(re.findall(r"paper-tui:(\w+)", page)) == sorted(ids)
    assert run("export", "--group", group)[:2] == (0, "# Starred papers\n")


def test_everything_reaches_another_machine(run, monkeypatch, tmp_path):
    people = [{"family": "García Alfa", "given": "Ana"}, {"literal": "Northland Mosses"}]
    article = {"title": "Moss", "author": people, "container-title": "Bryol Res", "type": "article-journal"}
    run("import", jsonl("a.jsonl", [article | {"volume": "3", "issue": "2", "page": "1-9"}]))
    run("import", jsonl("b.jsonl", BIRDS_AND_BRIDGES))
    run("interests", "--add", "birds", "counting nesting seabirds")
    run("interests", "--add", "stars", "galaxies far away")
    run("mark", "--query", "gulls", "--star", "--note", "Good.")

    def state():
        interests = [(each["name"], each["description"]) for each in json.loads(run("interests", "--json").out)]
        return run("export", "--all", "--format", "bibtex").out, run("export", "--group", "interest").out, interests

    here = state()
    assert "{Northland Mosses}" in here[0] and "pages = {1--9}" in here[0] and len(here[2]) == 2
    run("export", "--all", "-o", "all.json")
    monkeypatch.setenv("PAPER_TUI_HOME", str(tmp_path / "there"))
    run("import", "--marks", "all.json")
    assert state() == here


def test_an_edit_travels_with_what_it_replaced(run, ids, monkeypatch, tmp_path):
    run("edit", ids[0], "--title", "Gulls, Counted", "--authors", "Ann Alpha", "--year", "2025")
    run("export", "--all", "-o", "all.json")
    seen = []
    for name, options in (("with", ["--marks"]), ("without", [])):
        monkeypatch.setenv("PAPER_TUI_HOME", str(tmp_path / name))
        run("import", *options, "all.json")
        [paper] = json.loads(run("list", "gulls", "--json").out)
        seen.append((paper["title"], paper["authors"], paper["year"]))
    assert seen == [("Gulls, Counted", ["Ann Alpha"], 2025), ("Counting Gulls from Drones", ["A. Tern"], 2024)]


@pytest.mark.parametrize("ending", ["md", "html"])
@pytest.mark.parametrize("options", ["--group session", "--group interest --brief"])
def test_a_page_with_sections_reads_back(run, conference, monkeypatch, tmp_path, ending, options):
    run("interests", "--add", "ferns", "How ferns are counted in cities, and what the counts say of their walls.")
    run("export", "--all", *options.split(), "-o", f"page.{ending}")
    monkeypatch.setenv("PAPER_TUI_HOME", str(tmp_path / "there"))
    run("import", f"page.{ending}")
    papers = json.loads(run("list", "--sort", "title", "--json").out)
    assert [(paper["title"], paper["authors"]) for paper in papers] == [
        ("Ferns in two cities", ["Ann Alpha"]),
        ("Lichens", []),
        ("Moss on walls", []),
    ]
