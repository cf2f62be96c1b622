import subprocess
import sys

import pytest

from tui_reader.errors import PaperTuiError
from tui_reader.sources import Known, catalogue, fetch

EVENTS = "/static/virtual/data/neurips-2026-orals-posters.json"
ABSTRACTS = "/static/virtual/data/neurips-2026-abstracts.json"
COPILOT = "/papercopilot/paperlists/main/nips/nips2026.json"
SUBMISSIONS = [
    {"title": "Counting Ferns", "author": "Ann Alpha;Bo Beta", "abstract": "We count.", "status": "Poster"},
    {"title": "Counting Moss", "author": "Bo Beta", "abstract": "We try.", "status": "Reject"},
    {"title": "Counting Sand", "author": "Bo Beta", "abstract": "We stop.", "status": "Withdraw"},
]


def event(number, name, kind="Poster", **more):
    return {
        "id": number,
        "name": name,
        "eventtype": kind,
        "authors": [{"fullname": "Ann Alpha"}],
        "session": f"{kind} Session 1",
        "virtualsite_url": f"/virtual/2026/{kind.lower()}/{number}",
        "related_events_ids": [],
        **more,
    }


def programme(*events, count=None):
    return {"count": count or len(events), "next": None, "results": events}


@pytest.fixture
def neurips(cache):
    return lambda **options: fetch(("neurips", "2026"), cache=cache, **options).listings[0]


def test_site_list_with_its_abstracts_and_an_oral_folded_into_its_poster(site, neurips):
    poster = event(1, "Counting Ferns", related_events_ids=[2], poster_position="#12")
    site.serve(EVENTS, programme(poster, event(2, "Ferns, Counted", "Oral", related_events_ids=[1])))
    site.serve(ABSTRACTS, {"1": "We count."})
    listing = neurips()
    (record,) = listing.records
    assert (listing.name, listing.headed, listing.source) == ("NeurIPS 2026", True, f"https://neurips.cc{EVENTS}")
    assert (record.title, record.abstract, record.type) == ("Counting Ferns", "We count.", "Oral")
    assert (record.venue, record.year, record.url) == ("NeurIPS", 2026, "https://neurips.cc/virtual/2026/poster/1")
    assert [(slot.kind, slot.position) for slot in record.slots] == [("Oral", ""), ("Poster", "#12")]
    assert listing.notices == (f"Fetched from neurips.cc: {site.url}{EVENTS}",)


def test_older_list_has_its_abstracts_within(site, cache):
    path = EVENTS.replace("2026", "2024")
    site.serve(path, programme(event(1, "Counting Ferns", abstract="We count."), event(2, "Counting Moss")))
    listing = fetch(["neurips2024"], cache=cache).listings[0]
    assert site.paths == [path]
    assert listing.notices[-1] == "The source has no abstract for 1 of 2 papers."


def test_missing_rows_and_abstracts_are_reported(site, neurips):
    site.serve(EVENTS, programme(event(1, "Counting Ferns"), event(1, "Counting Ferns"), count=5))
    listing = neurips()
    assert len(listing.records) == 1
    assert listing.notices[1] == "The site announces 5 rows but its list has 1."
    assert listing.notices[-1] == "The source has no abstract for 1 of 1 papers."


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"status": 403}, "https://neurips.cc/Downloads/2026"),
        ({"body": b"<html>Sorry"}, "web page.*Downloads/2026"),
        ({"body": b'{"results": [{"name": "Counting Ferns"}, {"na', "fault": "unannounced"}, "cut off"),
        ({"body": "Sorry"}, "form expected"),
    ],
)
@pytest.mark.parametrize("path", [EVENTS, ABSTRACTS])
def test_failure_of_either_file_is_final(site, neurips, path, answer, message):
    if path == ABSTRACTS:
        site.serve(EVENTS, programme(event(1, "Counting Ferns")))
    site.serve(path, **answer)
    site.serve(COPILOT, SUBMISSIONS)
    with pytest.raises(PaperTuiError, match=message):
        neurips()


@pytest.mark.parametrize("answer", [{"status": 404}, {"body": programme()}])
def test_paper_copilot_stands_in_for_a_site_without_the_list(site, neurips, answer):
    site.serve(EVENTS, **answer)
    site.serve(COPILOT, b"version https://git-lfs.github.com/spec/v1\n")
    site.serve(f"/media{COPILOT}", SUBMISSIONS)
    listing = neurips()
    assert [(each.title, each.authors, each.venue, each.year) for each in listing.records] == [
        ("Counting Ferns", ("Ann Alpha", "Bo Beta"), "NeurIPS", 2026)
    ]
    assert listing.source == f"https://raw.githubusercontent.com{COPILOT}"
    assert listing.notices == (
        f"Fetched from Paper Copilot: {site.url}{COPILOT}",
        "neurips.cc has no list for NeurIPS 2026.",
        "Left out 2 rejected or withdrawn; --rejected keeps them.",
    )


def test_rejected_papers_come_from_paper_copilot(site, neurips):
    site.serve(COPILOT, SUBMISSIONS)
    assert [record.status for record in neurips(rejected=True).records] == ["accepted", "rejected", "withdrawn"]
    assert site.paths == [COPILOT]


def test_asking_for_rejected_papers_where_there_are_none(site, neurips):
    site.serve(EVENTS, programme(event(1, "Counting Ferns", abstract="We count.")))
    assert neurips(rejected=True).notices[-1] == "This source names no rejected or withdrawn papers."


def test_only_rejected_papers(site, neurips):
    site.serve(COPILOT, SUBMISSIONS[1:])
    with pytest.raises(PaperTuiError, match=r"no accepted papers.*--rejected"):
        neurips()


def test_list_that_no_source_has(neurips):
    with pytest.raises(PaperTuiError, match=r"no list for NeurIPS 2026 at neurips\.cc or Paper Copilot"):
        neurips()


@pytest.mark.parametrize("words", [["CoRL", "2024"], ["corl2024"], ["CORL 2024"], ["2024", "corl"], ["corl'24"]])
def test_ways_to_name_a_conference(site, cache, words):
    site.serve("/papercopilot/paperlists/main/corl/corl2024.json", SUBMISSIONS)
    assert fetch(words, cache=cache).listings[0].name == "CoRL 2024"


@pytest.mark.parametrize(
    ("words", "days", "message"),
    [
        (["nuerips", "2026"], None, r"no source called “nuerips”\. Did you mean “neurips”\?"),
        (["zzz"], None, r"“zzz”\. To see them all"),
        (["nips"], None, "Name one year of NeurIPS"),
        (["icml", "2024", "2025"], None, "Name one year of ICML"),
        (["icml", "202"], None, "Name one year of ICML"),
        (["icml", "2025"], 3, "--days is for arXiv"),
    ],
)
def test_request_that_names_no_list(site, cache, words, days, message):
    with pytest.raises(PaperTuiError, match=message):
        fetch(words, cache=cache, days=days)
    assert not site.requests


def test_catalogue():
    assert catalogue()[0] == Known("neurips", "NeurIPS", "neurips.cc, else Paper Copilot")
    assert Known("acl", "ACL", "Paper Copilot") in catalogue()


def test_catalogue_loads_no_network_code():
    code = "import sys, tui_reader.sources as s; s.catalogue(); print('httpx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "False\n"


@pytest.mark.parametrize(
    ("name", "host"), [("ICCV", "iccv.thecvf.com"), ("WACV", "wacv.thecvf.com"), ("AISTATS", "virtual.aistats.org")]
)
def test_other_sites_with_the_same_software(site, cache, name, host):
    path = EVENTS.replace("neurips", name.lower())
    site.serve(path, programme(event(1, "Counting Ferns", abstract="We count."), count=2))
    (listing,) = fetch([name, "2026"], cache=cache).listings
    assert (listing.name, listing.source) == (f"{name} 2026", f"https://{host}{path}")
    assert listing.records[0].url == f"https://{host}/virtual/2026/poster/1"
    assert f"https://{host}/Downloads/2026" in listing.notices[-1]


def test_a_submission_under_review_is_not_accepted_and_a_technical_paper_is(site, cache):
    rows = [
        {**row, "status": status} for row, status in zip(SUBMISSIONS, ("Technical", "Active", "Reject"), strict=True)
    ]
    site.serve(COPILOT.replace("nips", "aaai"), rows)
    (listing,) = fetch(["aaai", "2026"], cache=cache).listings
    assert [record.title for record in listing.records] == ["Counting Ferns"]
    assert listing.notices[-1] == "Left out 1 rejected or withdrawn and 1 under review; --rejected keeps them."
