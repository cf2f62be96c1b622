"""The queries that cost most: pasted text, and the longest that the limit lets through."""

import time
from itertools import islice

from tests.benchmarks.commands import timed
from tui_reader.folders import Folders
from tui_reader.library import OpenLibrary
from tui_reader.search.parser import LIMIT


def searching():
    with OpenLibrary(Folders.find()) as library:
        library.refresh()
        abstracts = [paper.text for paper in islice(library.papers(library.queries.scope().numbers), 50)]
        words = dict.fromkeys(filter(str.isalpha, " ".join(abstracts).split()))
        queries = {
            "Filter by a Chinese sentence, the first time": "关于机器人的强化学习的论文",
            "Filter by a pasted abstract": abstracts[0],
            "Filter by 10,000 characters of words with OR": " OR ".join(words),
        }
        for name, text in queries.items():
            yield f"{name}, ms of CPU", 1000 * timed(library.queries.search, text[:LIMIT], clock=time.process_time)
