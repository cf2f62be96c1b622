from tests.examples import abstract, add, numbered, titles
from tui_reader.library import OpenLibrary
from tui_reader.paper import Record
from tui_reader.text import titles as method


def test_titles_are_redrawn_once_for_a_new_method(library, folders, monkeypatch):
    add(library, *numbered(1), Record(abstract=abstract(2)), Record(abstract=abstract(3)))
    library.housekeeping.edit(3, title="Mine")
    revision = library.shelf.revision()
    monkeypatch.setattr(method, "METHOD", method.METHOD + 1)
    for derived, is_told in (("Better", True), ("Not used", False)):
        monkeypatch.setattr(method, "derive_title", lambda _, derived=derived: derived)
        tasks = []
        with OpenLibrary(folders, lambda task, *_, tasks=tasks: tasks.append(task)) as opened:
            assert titles(opened) == ["Paper 1", "Better", "Mine"]
            assert titles(opened, "better") == ["Better"]
        assert ("Redrawing titles" in tasks) == is_told
    assert library.shelf.changed_since(revision) == [2]
