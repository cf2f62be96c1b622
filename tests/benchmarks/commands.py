"""The work that is done apart from the screen."""

import shutil
import subprocess
import sys
import time
from statistics import median

from tests.terminal import PROGRAM
from tui_reader.folders import Folders
from tui_reader.library import OpenLibrary
from tui_reader.store.marks import changes_for

# A process starts with its parent's peak, so a small one stands between.
_PEAK = """
import resource, subprocess, sys
subprocess.check_call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def run(*arguments):
    subprocess.run([*PROGRAM, *map(str, arguments)], capture_output=True, check=True)


def timed(work, *arguments, clock=time.perf_counter):
    start = clock()
    work(*arguments)
    return clock() - start


def importing(file, home):
    times = []
    for _ in range(3):
        for folder in Folders.find(home):
            shutil.rmtree(folder, ignore_errors=True)
        start = time.perf_counter()
        peak = subprocess.run([sys.executable, "-c", _PEAK, *PROGRAM, "import", file], capture_output=True, check=True)
        times.append(time.perf_counter() - start)
    yield "Import and index, s", median(times)
    yield "The import's peak memory, MB", int(peak.stdout) / (1024**2 if sys.platform == "darwin" else 1024)


def preparing():
    with OpenLibrary(Folders.find()) as library:
        yield "Build the suggestions' features, s", timed(library.suggestions.suggester)


def suggesting(ten_more):
    with OpenLibrary(Folders.find()) as library:
        library.refresh()
        numbers = library.queries.scope().numbers
        times = []
        for n, number in enumerate(numbers[:100]):
            library.mark(changes_for([number], read=True, starred=n % 10 == 0))
            times.append(timed(library.suggestions.rank, numbers, clock=time.process_time))
        yield "Re-rank after a mark, ms of CPU", 1000 * median(times[50:])
        yield "Topics, s", timed(library.suggestions.suggester().topics, numbers, library.progress)

        def add():
            library.add(library.sources.read(ten_more))
            library.refresh()

        yield "Import and index ten more papers, ms", 1000 * timed(add)
        yield "Add them to the suggestions, ms", 1000 * timed(library.suggestions.suggester)
        yield "Mark all as read, ms", 1000 * timed(library.mark, changes_for(numbers, read=True, bulk=True))


def exporting(folder):
    yield "Export the stars as BibTeX, s", timed(run, "export", "-o", folder / "stars.bib")
    yield "Export all as JSON, s", timed(run, "export", "--all", "-o", folder / "all.json")
