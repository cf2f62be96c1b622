"""Search by a sentence, and ranking for five interests. Every mark and interest is taken back at the end."""

import time
from statistics import median

from tests.benchmarks.commands import timed
from tui_reader.folders import Folders
from tui_reader.library import OpenLibrary
from tui_reader.paper import INTEREST
from tui_reader.store.marks import Change, changes_for

_INTERESTS, _SENTENCES, _EARLIER_VERDICTS, _TIMED_VERDICTS = 5, 20, 500, 20


def asking():
    with OpenLibrary(Folders.find()) as library:
        library.refresh()
        library.suggestions.suggester()
        numbers = library.queries.scope().numbers
        abstracts = [paper.text for paper in library.papers(numbers[:200]) if paper.text][:_SENTENCES]
        sentences = [" ".join(abstract.split()[:10]) for abstract in abstracts]
        for name, texts in ("a sentence", sentences), ("a pasted abstract", abstracts):
            times = [timed(library.queries.search, _about(text), clock=time.process_time) for text in texts]
            yield f"`about:` {name}, ms of CPU", 1000 * median(times)
        names = [library.interests.add("", sentence).name for sentence in sentences[:_INTERESTS]]
        back = _judge(library, numbers, _EARLIER_VERDICTS)
        times = []
        for _ in range(_TIMED_VERDICTS):
            back += _judge(library, numbers, 1)
            times.append(timed(_rank, library, numbers, clock=time.process_time))
        yield "Re-rank for five interests after a mark, ms of CPU", 1000 * median(times)
        library.mark(back)
        for name in names:
            library.interests.remove(name)


def _about(text):
    return 'about:"{}"'.format(text.replace('"', " "))


def _rank(library, numbers):
    """All that the screen asks for after a verdict."""
    library.suggestions.ranking(numbers)
    library.suggestions.standings()


def _judge(library, numbers, count):
    """Stars about one in seven of the first suggestions, and passes the rest."""
    changes = []
    for number, name in list(zip(*library.suggestions.ranking(numbers), strict=True))[: min(count, len(numbers) // 4)]:
        changes += [*changes_for([number], read=True, starred=number % 7 == 0), Change(number, INTEREST, name)]
    return library.mark(changes)
