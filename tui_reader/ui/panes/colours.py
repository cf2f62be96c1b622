"""Our two themes, and the named styles that any theme gives."""

from functools import cache

from rich.style import Style
from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

_OURS = (
    Theme(
        "paper-dark", primary="#8AB0DC", warning="#E3B866", success="#8DBF9A", error="#E08A8A",
        foreground="#D9D7D0", background="#1B1D22",
    ),
    Theme(
        "paper-light", primary="#2C5F9B", warning="#9A6700", success="#3A7650", error="#B03A3A",
        foreground="#2A2A28", background="#FAF8F2", dark=False,
    ),
)  # fmt: skip
THEMES = {theme.name: theme for theme in _OURS} | BUILTIN_THEMES


class Palette:
    def __init__(self, theme: Theme, *, colourless: bool = False) -> None:
        self._styles = _terminal_styles(colourless) if colourless or theme.ansi else _blended_styles(theme)
        self._styles |= {name: Style.parse(name) for name in ("bold", "italic", "underline")}
        self._styles["caret"] = Style(reverse=True)
        self.style = cache(self._style)

    def _style(self, names: str) -> Style:
        parts = names.split()
        style = Style.combine(self._styles.get(name, Style()) for name in ("text", *parts))
        if "cursor" in parts and self._styles["cursor"].reverse:
            # Reversed, colours would show as patches, and the caret not at all.
            return style.without_color + Style(dim=False, reverse="caret" not in parts)
        return style


def _blended_styles(theme: Theme) -> dict[str, Style]:
    variables = theme.to_color_system().generate()
    ground, ink = Color.parse(variables["background"]), Color.parse(variables["foreground"])

    def text(name: str) -> Color:
        return Color.parse(variables[name if theme in _OURS else f"text-{name}"])

    def on(colour: Color, strength: float) -> Style:
        return Style(bgcolor=ground.blend(colour, strength).rich_color)

    def faded(strength: float) -> Style:
        return Style(color=ground.blend(ink, strength).rich_color)

    primary, warning, success, error = (text(name) for name in ("primary", "warning", "success", "error"))
    return {
        "text": faded(1) + on(ink, 0),
        "muted": faded(0.66),
        "rule": faded(0.3),
        "bar": on(ink, 0.07),
        "cursor": on(primary, 0.2),
        "selected": on(primary, 0.1),
        "key": Style(bold=True),
        "accent": Style(color=primary.rich_color),
        "star": Style(color=warning.rich_color),
        "good": Style(color=success.rich_color),
        "error": Style(color=error.rich_color, bold=True),
        "match": Style(color=warning.rich_color, bold=True) + on(warning, 0.13),
        "watch": Style(color=success.rich_color, underline=True),
        "code": Style(color=primary.rich_color),
        "link": Style(color=primary.rich_color, underline=True),
    }


def _terminal_styles(colourless: bool) -> dict[str, Style]:
    """The terminal's own colours can't be blended, so weight and reversal do their work."""
    styles = {
        "muted": "dim", "rule": "dim", "cursor": "reverse", "error": "bold", "match": "bold underline",
        "watch": "underline", "link": "underline", "key": "bold",
    }  # fmt: skip
    colours = {"accent": "cyan", "star": "yellow", "good": "green", "error": "red", "match": "yellow", "link": "cyan"}
    for name, colour in {} if colourless else colours.items():
        styles[name] = f"{styles.get(name, '')} {colour}"
    return {name: Style.parse(style) for name, style in styles.items()}
