"""Made-up papers, and short ways to put them in a library and to look at what it holds."""

import json
import random
from pathlib import Path

from tui_reader.paper import Listing, Record
from tui_reader.store.importing import Options
from tui_reader.store.marks import changes_for

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aeiou"]


def abstract(seed, words=60):
    """Nonsense that shares next to no word with that of another seed."""
    draw = random.Random(seed)
    return " ".join("".join(draw.choices(_SYLLABLES, k=draw.randint(2, 5))) for _ in range(words)).capitalize() + "."


def revised(text):
    """With one word in fifteen changed."""
    return " ".join("indeed" if n % 15 == 14 else word for n, word in enumerate(text.split()))


def numbered(count, start=1):
    return [Record(title=f"Paper {n}", abstract=abstract(n)) for n in range(start, start + count)]


def add(library, *records, name="Main", source=None, headed=False, **options):
    listing = Listing(source=source or f"/{name}.json", name=name, headed=headed, records=records)
    [outcome] = library.add([listing], Options(**options))
    library.refresh()
    return outcome


def papers(library, query="", sort=None):
    return list(library.papers(library.queries.search(query, sort).numbers))


def titles(library, query="", sort=None):
    return [paper.title for paper in papers(library, query, sort)]


def contents(library):
    """All that a user can see of the papers and the lists."""
    shelf, lists = library.shelf, library.lists
    held = [
        (p.id, p.title, p.record, p.lists, {mark[:2] for mark in p.marks if mark.value}, shelf.sources(p.number))
        for p in library.papers(shelf.numbers())
    ]
    return held, {name: lists.members(name) for name in lists.names()}, shelf.new()


def mark(library, query, **marks):
    library.mark(changes_for(library.queries.search(query).numbers, **marks))


def jsonl(path, rows):
    Path(path).write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return str(path)


BIRDS_AND_BRIDGES = [
    {"title": "Counting Gulls from Drones", "abstract": "Drones photograph gull colonies, and a detector counts the "
     "nesting seabirds.", "authors": ["A. Tern"], "year": 2024, "venue": "BirdConf", "url": "https://example.org/gulls"},
    {"title": "Fatigue in Steel Bridges", "abstract": "Strain gauges on steel girders predict fatigue cracks within "
     "$\\alpha^2$ of the truth.", "authors": ["B. Girder"], "year": 2026, "venue": "BridgeConf"},
    {"title": "Tracking Puffin Colonies", "abstract": "Cameras follow nesting seabirds, and a detector counts puffin "
     "colonies by day.", "authors": ["C. Auk"], "year": 2025, "venue": "BirdConf"},
    {"title": "Cable Sway under Wind", "abstract": "Dampers calm the steel cables of long bridges, as strain gauges "
     "show.", "authors": ["D. Span"], "year": 2023, "venue": "BridgeConf"},
    {"title": "Albatross Nests by Satellite", "abstract": "A detector finds nesting seabirds and their colonies in "
     "satellite pictures.", "authors": ["E. Petrel"], "year": 2026, "venue": "BirdConf"},
]  # fmt: skip
