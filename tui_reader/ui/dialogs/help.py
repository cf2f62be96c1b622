"""The page that `?` shows."""

from itertools import zip_longest

from tui_reader.flags import FLAGS
from tui_reader.ui.input.actions import GROUPS
from tui_reader.ui.input.keymap import Keymap
from tui_reader.ui.panes.lines import Line, Piece, fitted

_QUERIES = (
    ("robot grasp", "all the words; beginnings and typos match too"),
    ("making LLM inference cheaper", "a sentence finds the closest papers"),
    ('"flow matching"', "a phrase"),
    ("-survey   a OR b   ( )", "without, either, together"),
    ("title: author: venue: year:", "in one field"),
    ("type:oral session: day:thu", "by presentation"),
    ("is:starred is:unread is:new", "by your marks, or just arrived"),
    ("list: tag: note: interest:", "by your own labels"),
    ("has:code added:7d", "by what it has, or when it came"),
)
_SIGNS = (
    *((flag.sign, flag.style, name) for name, flag in FLAGS.items()),
    ("✎", "accent", "note"),
    ("≈", "muted", "derived title"),
)


def help_lines(keymap: Keymap, width: int) -> list[Line]:
    mark, find, move, more = (_group(keymap, title) for title in ("Mark", "Find", "Move", "Share and more"))
    if width >= 72:
        pairs = zip_longest([*mark, *move], [*find, *more], fillvalue=())
        lines = [(*fitted(left, width // 2), *right) for left, right in pairs]
    else:
        lines = [*mark, *find, *move, *more]
    lines.append((Piece("Filter", "bold"),))
    lines += [(Piece(f"{typed:30}", "accent"), Piece(meaning)) for typed, meaning in _QUERIES]
    signs = (piece for sign, style, meaning in _SIGNS for piece in (Piece(sign, style), Piece(f" {meaning}   ")))
    return [*lines, (), tuple(signs)]


def _group(keymap: Keymap, title: str) -> list[Line]:
    keys = [(" ".join(keymap.labels(action.name)), action.help) for action in GROUPS[title]]
    rows = [(Piece(f"{label:6} ", "accent"), Piece(text)) for label, text in keys if label]
    return [(Piece(title, "bold"),), *rows, ()]
