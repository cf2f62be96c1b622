import pytest

from tests.servers import mirror


@pytest.fixture(autouse=True)
def site(home, monkeypatch):
    with mirror(monkeypatch) as site:
        yield site


@pytest.fixture
def cache(home):
    return home / "cache"
