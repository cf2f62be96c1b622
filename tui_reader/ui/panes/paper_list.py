"""The list of papers. Only the rows in view are ever loaded."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len

from tui_reader.flags import ASIDE, FLAGS
from tui_reader.paper import Paper
from tui_reader.search.highlight import Sought
from tui_reader.ui.panes.highlights import highlights
from tui_reader.ui.panes.lines import Line, Piece, Target, fitted, over, scrollbar, styled, wrapped
from tui_reader.ui.panes.pane import Pane

_AHEAD = 3  # rows kept in view beyond the cursor
_NAME = 24  # characters; what stands before a colon within these is a name, and the eye looks for it


class PaperList(Pane):
    wheel = Target("up", is_wheel=True), Target("down", is_wheel=True)
    top = 0
    page = 10  # how many rows were last in view
    _known: Mapping[int, tuple[object, list[Line]]] = {}  # each row last in view, after all that it was drawn from

    def lines(self, width: int, height: int) -> list[Line]:
        total = self.state.rows.ready
        if total:
            rows = self._rows_in_view(width - 1, height)
        else:
            why = wrapped(f"\n{self._why_empty()}", width - 6, "muted")
            rows = [[fitted((Piece("  "), *line), width - 1) for line in why]]
        lines = [line for row in rows for line in row]
        self.page = len(rows) + max(0, height - len(lines))
        bar = scrollbar(self.top, len(rows), total, height, " " if self.stacked else "│")
        blank = (Piece(" " * (width - 1)),)
        return [(*line, bar(y)) for y, line in enumerate((lines + [blank] * height)[:height])]

    def _rows_in_view(self, width: int, height: int) -> list[list[Line]]:
        """Scroll as little as will show the cursor and a few rows around it. A row has one line or two."""
        rows, margin = self.state.rows, min(_AHEAD, height // 5)
        last = min(rows.cursor + margin, rows.ready - 1)
        self.top = max(0, min(self.top, rows.cursor - margin, rows.ready - self.page), last - height + 1)
        shown: list[list[Line]] = []
        used, known = 0, {}
        for index in range(self.top, rows.ready):
            if index > last and used >= height:
                break
            paper = rows.loaded.at(rows.numbers, index)
            basis = paper, index == rows.cursor, index in rows.selection, rows.found.sought, width
            before, lines = self._known.get(index, (None, []))
            if before != basis:
                lines = self._row(paper, index, width) if paper else [fitted((), width)]
            known[index] = basis, lines
            shown.append(lines)
            used += len(shown[-1])
            while index <= last and used > height and self.top < rows.cursor:
                used -= len(shown.pop(0))
                self.top += 1
        self._known = known
        return shown

    def _row(self, paper: Paper, index: int, width: int) -> list[Line]:
        here, sought = index == self.state.rows.cursor, self.state.rows.found.sought
        is_selected = index in self.state.rows.selection
        edge = Piece("▌" if here else "┃" if is_selected else " ", "accent")
        progress = next((name for name in ("read", *ASIDE) if paper.mark(FLAGS[name].mark)), "read")
        signs = _sign(paper, "starred", "star"), Piece(" "), _sign(paper, progress, "read")
        style = "muted" if paper.read and not paper.starred and not here else ""
        name = [(0, end, "bold")] if not style and (end := paper.title.find(": ", 0, _NAME)) > 0 else []
        title = styled(paper.title, style, name + highlights(self.state, paper.title, "title"))
        asides = Piece(" ✎" * bool(paper.note), "accent"), Piece(" ≈" if paper.title_derived else " ", "rule")
        lines = [fitted((edge, *signs, Piece(" "), *title), width, asides)]
        if passage := self._passage(paper, sought, width - 8):
            lines.append(fitted((edge, Piece(" " * 6), *passage), width, (Piece(" "),)))
        ground = "cursor" if here else "selected" if is_selected else ""
        return [over(line, ground, Target(paper=paper.number)) for line in lines]

    def _passage(self, paper: Paper, sought: Sequence[Sought], width: int) -> Line:
        """The words around the first match that the title, as far as it fits, does not show."""
        record = paper.record
        for term in sought:
            if (
                term.field != "author"
                and (span := term.first(paper.title))
                and cell_len(paper.title[: span[1]]) <= width
            ):
                continue
            for field, text in (
                ("title", paper.title),
                ("", paper.text),
                ("author", ", ".join(record.authors)),
                ("", ", ".join(record.keywords)),
            ):
                if term.field in ("", field) and (span := term.first(text)):
                    start = max(0, min(span[0] - width // 4, len(text) - width + 2))
                    start = start and (text.find(" ", start, span[0]) + 1 or start)
                    shown = "…" * bool(start) + text[start : start + width + 20].replace("\n", " ")
                    return styled(shown, "muted", highlights(self.state, shown, field))
        return ()

    def _why_empty(self) -> str:
        rows, key = self.state.rows, self.state.keymap.label
        if rows.detours and rows.detours[-1].numbers is None:
            return f"Looking for similar papers…\n\n{key('back')} goes back."
        if rows.are_awaited:
            return "Ranking the papers for you…"
        if not rows.whole.numbers:
            return f"No papers here yet.\n\n{key('fetch')} can fetch a conference by name or import a file."
        if rows.filter.strip():
            narrowed = (
                " among the " + ("unread" if rows.for_you else rows.view) if rows.for_you or rows.view != "all" else ""
            )
            return f"No paper matches “{rows.filter.strip()}”{narrowed}.\n\n{key('back')} clears the filter."
        if flag := FLAGS.get(rows.view):
            action = rows.view if flag.aside_key else "star"
            return f"No paper is {flag.described} yet: {key(action)} does that.\n\n{key('view')} shows the next view."
        if rows.view == "unread" or rows.for_you:
            return f"Nothing is left to read here.\n\n{key('export')} exports the stars; {key('back')} shows all."
        return f"No paper is like that one.\n\n{key('back')} goes back."


def _sign(paper: Paper, name: str, action: str) -> Piece:
    flag = FLAGS[name]
    return Piece(flag.sign if paper.mark(flag.mark) else " ", flag.style, Target(action, paper.number))
