"""The paper under the cursor, in full."""

from collections.abc import Iterator

from tui_reader.formats.writers.publication import billing
from tui_reader.formats.writers.schedule import describe
from tui_reader.paper import Paper
from tui_reader.text.typeset import typeset
from tui_reader.text.wording import DERIVED
from tui_reader.ui import desktop
from tui_reader.ui.panes.highlights import highlights
from tui_reader.ui.panes.lines import Line, Piece, clipped, fitted, scrollbar, styled, wrapped
from tui_reader.ui.panes.pane import Pane

_MEASURE = 84  # cells in a line; the eye loses its way back along much longer ones
_ROOMY = 20  # lines from which the pane can spare some for air


class Detail(Pane):
    _number: int | None = None
    _top = 0

    def scroll_by(self, lines: int) -> None:
        self._follow()
        self._top += lines

    def wheeled(self, direction: int) -> None:
        self.scroll_by(3 * direction)

    def clicked(self, target: object) -> None:
        self.state.say(desktop.browse(str(target)))

    def lines(self, width: int, height: int) -> list[Line]:
        self._follow()
        paper, room = self.state.rows.paper, height - self.stacked
        edge = " " if self.stacked else "  "
        text = list(self._text(paper, min(width - len(edge) - 3, _MEASURE), room >= _ROOMY)) if paper else []
        self._top = max(0, min(self._top, len(text) - room))
        bar = scrollbar(self._top, room, len(text), room)
        shown = (text[self._top :] + [()] * room)[:room]
        lines = [fitted((Piece(edge), *line), width, (bar(y),)) for y, line in enumerate(shown)]
        return [(Piece("─" * width, "rule"),), *lines] if self.stacked else lines

    def _follow(self) -> None:
        if self._number != self.state.rows.current:
            self._number, self._top = self.state.rows.current, 0

    def _text(self, paper: Paper, width: int, roomy: bool) -> Iterator[Line]:
        state, record = self.state, paper.record
        gap: list[Line] = [()] * roomy
        yield from gap
        yield from wrapped(paper.title, width, "bold", highlights(state, paper.title, "title"))
        authors = ", ".join(record.authors)
        byline = wrapped(authors, width, "muted", highlights(state, authors, "author")) if authors else []
        abridged = len(byline) > 1 + roomy
        yield from [*byline[:roomy], clipped((*byline[roomy], Piece("…", "muted")), width)] if abridged else byline
        yield clipped(tuple(self._state(paper)), width)
        if paper.note:
            yield from gap
            yield from ((Piece("✎ " if not y else "  ", "accent"), *line)
                        for y, line in enumerate(wrapped(paper.note, width - 2, "accent")))  # fmt: skip
        if state.rows.for_you:
            yield from gap
            yield from self._reason(paper, width)
        yield ()
        yield from self._abstract(paper, width)
        yield ()
        for slot in record.slots:
            yield from wrapped(describe(slot), width, "good")
        for label, values, field in (
            ("Authors", record.authors if abridged else (), "author"),
            ("Keywords", record.keywords, ""),
            ("Lists", paper.lists if paper.lists != (state.rows.list_name,) else (), ""),
        ):
            if values:
                line = f"{label}: {', '.join(values)}"
                yield from wrapped(line, width, "muted", highlights(state, line, field))
        for url in dict.fromkeys(filter(None, (record.url, record.pdf))):
            yield clipped(styled(url, "link", target=url), width)
        yield styled(f"id {paper.id}", "rule")

    def _state(self, paper: Paper) -> Iterator[Piece]:
        """Always one line, so that a mark does not move the text that is being read."""
        parts = [Piece("★ starred", "star")] * paper.starred
        parts.append(Piece("✓ read", "good") if paper.read else Piece("unread", "muted"))
        parts += (Piece(f"#{tag}", "accent") for tag in paper.tags)
        parts += (Piece(part, "muted") for part in billing(paper.record) + [f"≈ {DERIVED}"] * paper.title_derived)
        for n, part in enumerate(parts):
            yield from (Piece(" · " * bool(n), "rule"), part)

    def _reason(self, paper: Paper, width: int) -> Iterator[Line]:
        """Always two lines, as it comes a moment after the rest."""
        number, phrases, nearest = self.state.suggestions.reason
        for label, value in (("Why   ", ", ".join(phrases)), ("Near  ", f"★ {nearest}" * bool(nearest))):
            known = number == paper.number and value
            yield clipped((Piece(label, "muted"), Piece(value, "good")), width) if known else ()

    def _abstract(self, paper: Paper, width: int) -> list[Line]:
        text, styles = typeset(paper.record.abstract)
        if not text:
            return [styled("This list gives no abstract for it.", "muted italic")]
        return wrapped(text, width, "", [*(span[:3] for span in styles), *highlights(self.state, text)])
