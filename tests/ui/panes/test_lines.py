import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_reader.ui.input.editor import Editor
from tui_reader.ui.panes.lines import Piece, fitted, width_of, wrapped

texts = st.text("ab -/排序，é\n", max_size=60)


def plain(line):
    return "".join(piece.text for piece in line)


@given(texts, st.integers(2, 20))
def test_wrapping_loses_nothing_and_fits(text, width):
    lines = [plain(line) for line in wrapped(text, width)]
    assert "".join(lines) == text.replace("\n", "")
    assert all(width_of([Piece(line.rstrip(" "))]) <= width for line in lines)


@given(texts, st.integers(1, 20))
def test_a_fitted_line_has_just_the_width(text, width):
    assert width_of(fitted((Piece(text.replace("\n", "")),), width)) == width


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("backspace x", "one twx"), ("ctrl+w", "one "), ("home delete", "ne two"), ("ctrl+left ctrl+k", "one "),
        ("left ctrl+u", "o"), ("ctrl+a ctrl+right s", "ones two"), ("ctrl+j f1", "one two "),
    ],
)  # fmt: skip
def test_editing_keys(keys, text):
    editor = Editor("one two")
    for key in keys.split():
        editor.key(key)
    assert editor.text == text


@given(texts, st.integers(0, 60), st.integers(6, 20))
def test_the_caret_is_always_in_view(text, steps, width):
    editor = Editor(text, multiline=True)
    for _ in range(steps):
        editor.key("left")
    assert any("caret" in piece.style for line in editor.lines(width, 2) for piece in line)
