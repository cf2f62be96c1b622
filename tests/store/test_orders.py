import pytest

from tests.examples import add, numbered
from tui_reader.store.orders import Orders


@pytest.fixture
def orders(library, tmp_path):
    first, second, third = numbered(3)
    add(library, first, second, third)
    add(library, third, first, name="Other")
    return Orders(tmp_path / "orders", library.shelf, library.lists)


def test_an_order_is_read_from_the_database_once(orders, library, monkeypatch):
    expected = {"": [1, 2, 3], "Main": [1, 2, 3], "Other": [3, 1], "None": []}
    assert {name: orders.of(name) for name in expected} == expected
    monkeypatch.setattr(library.lists, "members", None)
    monkeypatch.setattr(library.shelf, "numbers", None)
    assert {name: orders.of(name) for name in expected} == expected


def test_it_follows_a_reordered_file_and_a_removed_list(orders, library):
    assert orders.of("Main") == orders.of("") == [1, 2, 3]
    add(library, *reversed(numbered(3)))
    assert orders.of("Main") == [3, 2, 1]
    library.remove_list("Main")
    assert (orders.of("Main"), orders.of("")) == ([], [1, 3])


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[4:], bytes.swapcase])
def test_a_damaged_file_is_passed_over(orders, library, tmp_path, damage):
    add(library, *numbered(100))
    orders.of("")
    [file] = (tmp_path / "orders").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert orders.of("") == list(range(1, 101))


def test_a_cache_that_cannot_be_written_costs_only_time(orders, tmp_path):
    (tmp_path / "orders").write_text("not a folder")
    assert orders.of("Other") == [3, 1]
