"""Finds the sentence of an abstract that says what the paper's idea is."""

import re

from tui_reader.text.sentences import spans


def key_sentence(text: str) -> tuple[int, int]:
    """Where the sentence starts and ends in the displayed text; (0, 0) if there is no text."""
    every = spans(text) or [(0, 0)]
    offers = (span for span in every if re.search(r"\b[Ww]e (?:propose|introduce|present)", text[span[0] : span[1]]))
    return next(offers, every[len(every) // 2])
