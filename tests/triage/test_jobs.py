import threading

import pytest

from tests.examples import jsonl, titles
from tui_reader.triage.jobs import Jobs


class Watched(Jobs):
    def __init__(self, folders, **options):
        self.woken, self.failures = threading.Event(), []
        super().__init__(folders, self.woken.set, **options)

    def ask(self, job, *arguments, **options):
        super().ask(job, *arguments, failed=lambda why: self.failures.append((job, why)), **options)

    def finish(self):
        while self.busy:
            assert self.woken.wait(60)
            self.woken.clear()
            list(self.deliver())


@pytest.fixture
def background(rows, folders):
    yield (background := Watched(folders, replacing=True))
    background.close()


def test_a_waiting_job_gives_way_to_a_newer_one(background):
    answers = []
    for name in ("first", "stale", "latest"):
        background.ask("rank", "Main", done=lambda ranking, name=name: answers.append((name, len(ranking[0]))))
    background.finish()
    assert answers == [("first", 6), ("latest", 6)]


def test_a_failed_job_or_a_killed_process_costs_only_that_job(background):
    answers = []
    background.ask("read", ["nowhere.json"])
    background.finish()
    background.ask("prepare")
    background._process.kill()
    background.finish()
    background.ask("rank", "Main", done=answers.append)
    background.finish()
    assert [job for job, _ in background.failures] == ["read", "prepare"]
    assert "nowhere.json" in background.failures[0][1]
    assert answers == [[[1, 2, 3, 4, 5, 6], [], []]]


def test_imports_wait_in_order(library, folders):
    transfers, names = Watched(folders), ["Auks", "Gulls", "Terns"]
    for name in names:
        transfers.ask("read", [jsonl(f"{name}.jsonl", [{"title": name, "year": 2020}])])
    transfers.finish()
    transfers.close()
    assert titles(library) == names
