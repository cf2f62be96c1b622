from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_reader.ui.input.sequences import Decoder, Mouse, Pasted, Reply

KNOWN = {
    "s": ["s"], "想": ["想"], " ": ["space"], "\r": ["enter"], "\x7f": ["backspace"], "\x1a": ["ctrl+z"],
    "\x1b[A": ["up"], "\x1bOD": ["left"], "\x1b[6~": ["pagedown"], "\x1b[1;5C": ["ctrl+right"], "\x1b[[B": ["f2"],
    "\x1b[3$": ["shift+delete"], "\x1b[1;3D": ["alt+left"], "\x1b\x1b[D": ["alt+left"], "\x1bOq": ["1"],
    "\x1bd": ["alt+d"], "\x1b\x7f": ["alt+backspace"], "\x1b ": ["alt+space"],
    "\x1b[91;5u": ["escape"], "\x1b[105;5u": ["tab"], "\x1b[109;5u": ["enter"], "\x1b[99;69u": ["ctrl+c"],
    "\x1b[27;2;13~": ["shift+enter"], "\x1b[127;5u": ["ctrl+backspace"], "\x1b[100;3u": ["alt+d"],
    "\x1b[<0;30;6M": [Mouse("press", 29, 5)], "\x1b[<0;30;6m": [Mouse("release", 29, 5)],
    "\x1b[<65;1;2M": [Mouse("down", 0, 1)], "\x1b[?2026;2$y": [Reply("\x1b[?2026;2$y")],
    "\x1b[200~s\x1bq\r\x1b[201~": [Pasted("s\x1bq\r")],
}  # fmt: skip
UNKNOWN = [
    "\x1b[99;9s", "\x1b[?62;4r", "\x1b[I", "\x1b[<35;-1;6M", "\x1b[Msrl", "\x1b[115;9u", "\x1b[115;1:3u", "\x1b[57441u",
    "\x1bO5z", "\x1b[201~", "\x1b]11;rgb:00/00/00\x07", "\x1bP>|star 1.0\x1b\\", "\x1b_Gi=1;OK\x1b\\", "\x1b[1 r",
    "\x1b[200~\x1b[201~",
]  # fmt: skip
made_up = st.from_regex(r"\x1b\[[>=?][0-9;:]{0,9}[ !]?[a-x]|\x1b[]P][ -~]{0,9}(\x07|\x1b\\)", fullmatch=True)


def decoded(*reads, gap=0.03):
    decoder = Decoder()
    return [found for n, text in enumerate(reads) for found in decoder.feed(text, 100 + n * gap)]


@given(st.lists(st.sampled_from([*KNOWN, *UNKNOWN]) | made_up, max_size=8), st.sets(st.integers(1, 80)))
def test_however_a_stream_is_cut_after_its_introducers_the_keys_are_the_same(sequences, cuts):
    stream, within_introducers, at = "".join(sequences), set(), 0
    for sequence in sequences:
        within_introducers.update(range(at + 1, at + 1 + len(sequence) - len(sequence.lstrip("\x1b"))))
        at += len(sequence)
    reads = [stream[start:end] for start, end in pairwise([0, *sorted(cuts - within_introducers), None])]
    assert decoded(*reads, gap=0.001) == [found for sequence in sequences for found in KNOWN.get(sequence, [])]


@pytest.mark.parametrize(
    ("reads", "expected"),
    [
        (["\x1b"], ["escape"]),
        (["\x1b", "s"], ["escape", "s"]),
        (["\x1b\x1b"], ["escape", "escape"]),
        (["\x1bb\x1bb"], ["alt+b", "alt+b"]),
        (["\x1b\x03"], ["escape", "ctrl+c"]),
        (["\x1b\x1b[<35;3;3M"], ["escape"]),
        (["\x1b\x1b[200~s\x1b[201~"], ["escape", Pasted("s")]),
        (["\x1b", "[99;9s"], ["escape"]),
        (["\x1b[12", "\x03"], ["ctrl+c"]),
        (["\x1b[12\x1b[A"], ["up"]),
    ],
)
def test_escape_is_neither_late_nor_lost_and_a_broken_sequence_is_dropped(reads, expected):
    assert decoded(*reads) == expected


def test_an_introducer_that_was_a_key_does_not_swallow_the_next():
    assert decoded("\x1b[", "a", "\x1b]", "b", gap=0.5) == ["a", "b"]


def test_an_open_paste_times_out_and_its_late_end_is_still_no_keys():
    assert decoded("\x1b[200~so\x1b[2", "", "j", gap=2) == [Pasted("so"), "j"]
    assert decoded("\x1b[200~so", "lid\x1b[201~j", gap=2) == [Pasted("so"), Pasted("lid"), "j"]
