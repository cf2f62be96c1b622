"""The page that `?` shows."""

from itertools import zip_longest

from tui_reader.flags import FLAGS
from tui_reader.ui.input.actions import GROUPS
from tui_reader.ui.input.keymap import Keymap
from tui_reader.ui.panes.lines import Line, Piece, fitted

_QUERIES = (
    ("robot grasp", "all the words; beginnings and typos match too"),
    ('"flow matching"', "a phrase"),
    ("-survey", "without"),
    ("rlhf OR dpo", "either"),
    ("title: author: venue:", "in one field"),
    ("type:oral status:rejected", "by presentation or decision"),
    ("year:2023..2025", "by year"),
    ("list: tag: note:", "by your lists, tags and notes"),
    ("is:starred is:read is:unread", "by your marks"),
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
