import pytest

from tests.examples import add, numbered
from tui_reader.triage.marking import Marking
from tui_reader.triage.rows import Rows
from tui_reader.triage.saved_state import SavedState


@pytest.fixture
def open_rows(library):
    add(library, *numbered(6))

    def open_rows():
        rows = Rows(library, SavedState(library.folders.data / "screen.json"))
        rows.open("Main")
        return rows

    return open_rows


@pytest.fixture
def rows(open_rows):
    return open_rows()


@pytest.fixture
def marking(rows):
    return Marking(rows, lambda: None)
