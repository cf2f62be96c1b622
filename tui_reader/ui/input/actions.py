"""The one table of actions. Keys, hints, help, the palette and the manual's key table all come from it."""

from enum import Flag, auto
from typing import NamedTuple

from tui_reader.flags import ASIDE


class Needs(Flag):
    """What an action waits for."""

    NOTHING = 0
    ROWS = auto()  # in their final order
    SAVED = auto()  # the marks made before it
    LOCK = auto()  # the library's, as it may write


class Action(NamedTuple):
    name: str  # in the settings, and of its function
    keys: tuple[str, ...]
    help: str
    module: str  # in `commands`, which is loaded when it is first used
    needs: Needs = Needs.NOTHING
    hint: str = ""  # its word in the line of hints, if it has a place there
    runs: tuple[str, ...] = ()  # a function and its arguments, where several actions share one


_ROWS, WRITES = Needs.ROWS, Needs.SAVED | Needs.LOCK
_MARKS = _ROWS | WRITES

GROUPS = {
    "Move": (
        Action("down", ("j", "down"), "Next paper", "moving", _ROWS),
        Action("up", ("k", "up"), "Previous paper", "moving", _ROWS),
        Action("first", ("g", "home"), "First paper", "moving", _ROWS),
        Action("last", ("G", "end"), "Last paper", "moving", _ROWS),
        Action("page_down", ("pagedown",), "A page down", "moving", _ROWS),
        Action("page_up", ("pageup",), "A page up", "moving", _ROWS),
        Action("scroll_down", ("J",), "Scroll the abstract down", "moving"),
        Action("scroll_up", ("K",), "Scroll the abstract up", "moving"),
        Action("zoom", ("z",), "Abstract on the whole screen", "moving"),
    ),
    "Mark": (
        Action("next", ("space",), "Mark read, go to next unread", "marking", _MARKS, "read"),
        Action("star", ("s",), "Star or unstar", "marking", _MARKS, "star"),
        Action("read", ("r",), "Mark read or unread", "marking", _MARKS),
        *(
            Action(
                name,
                (flag.aside_key,),
                f"Tag {name}, go to next unread",
                "marking",
                _MARKS,
                name,
                ("aside", name),
            )
            for name, flag in ASIDE.items()
        ),
        Action("tags", ("t",), "Edit the tags", "marking", _MARKS),
        Action("note", ("n",), "Edit the note", "marking", _MARKS, "note"),
        Action("select", ("V",), "Select from here on", "moving", _ROWS),
        Action("select_all", ("A",), "Select all shown", "moving", _ROWS),
        Action("read_all", ("R",), "Mark all shown as read", "marking", _MARKS),
        Action("undo", ("u",), "Undo", "marking", WRITES, "undo"),
        Action("redo", ("U",), "Redo", "marking", WRITES),
    ),
    "Find": (
        Action("filter", ("/",), "Filter: words or a sentence", "finding", hint="filter"),
        Action("back", ("escape",), "Back one level", "finding"),
        Action("for_you", ("f",), "For you: unread, best first", "finding", hint="for you"),
        Action("interests", ("i",), "Your interests", "interests", hint="interests"),
        Action("keep_interest", ("I",), "Make the filter an interest", "interests", WRITES),
        Action("move_to_interest", (), "Move this paper to another interest", "interests", _MARKS),
        Action("closest", ("a",), "Closest to the filter", "finding"),
        Action("similar", ("m",), "More like this", "finding", _ROWS, "similar"),
        Action("topics", ("T",), "Topics", "finding", hint="topics"),
        Action("view", ("v",), "View: unread, starred, later", "finding", hint="view"),
        Action("sort", ("S",), "Change the sort", "finding"),
        Action("update", ("N",), "Update; show what is new", "following", hint="new"),
        Action("lists", ("L",), "Choose a list", "finding"),
    ),
    "Share and more": (
        Action("open", ("o",), "Open in the browser", "sharing", _ROWS),
        Action("open_pdf", ("p",), "Open the PDF", "sharing", _ROWS),
        Action("open_code", ("c",), "Open the code", "sharing", _ROWS),
        Action("copy", ("y",), "Copy the citation", "sharing", _ROWS),
        Action("export", ("e",), "Export the stars", "sharing", Needs.SAVED, "export"),
        Action("fetch", (), "Fetch a conference by name", "transfers"),
        Action("import_file", (), "Import a file, folder or URL", "transfers"),
        Action("follow", (), "Follow an arXiv category, conference or feed", "following"),
        Action("follow_author", (), "Follow an author of this paper", "following", _ROWS),
        Action("unfollow", (), "Stop following something", "following"),
        Action("edit", (), "Edit the title, authors, venue or year", "housekeeping", _ROWS),
        Action("sources", (), "Read this paper's sources", "housekeeping", _ROWS),
        Action("split", (), "Split this paper into its sources", "housekeeping", _MARKS),
        Action("merge", (), "Merge papers into one", "housekeeping", _ROWS),
        Action("remove", (), "Remove from the library", "housekeeping", _ROWS),
        Action("rename_list", (), "Rename this list", "housekeeping"),
        Action("imports", (), "Show what each import did", "housekeeping"),
        Action("undo_import", (), "Take back the latest import", "housekeeping"),
        Action("theme", (), "Choose a theme", "program"),
        Action("palette", ("ctrl+p",), "Command palette", "program"),
        Action("suspend", ("ctrl+z",), "Suspend", "program"),
        Action("help", ("?",), "Help", "program", hint="help"),
        Action("quit", ("q",), "Quit", "program", Needs.SAVED, "quit"),
    ),
}
ACTIONS = {action.name: action for group in GROUPS.values() for action in group}
ALWAYS_QUITS = ("ctrl+c", "ctrl+q")
