"""The tantivy index in the cache, which follows the library and can always be rebuilt from it."""

import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import tantivy

from tui_reader.paper import Progress, Shelf
from tui_reader.search.clauses import among, schema

# Raise this when folding, typesetting or the fields change what a paper is indexed under.
_ANALYSER = 3
_FEW = 500  # papers, which are indexed between two keys
# Additions leave segments that every key must search, and changes leave dead papers; tantivy seldom merges either away.
# So the index is built anew once the papers written since its last build pass both this number and this share of it.
_STALE_PAPERS, _STALE_SHARE = 10_000, 0.2


class IndexFault(Exception):
    """The index could not be read or written."""


@contextmanager
def faults() -> Iterator[None]:
    """Tantivy reports a damaged file as a ValueError, or as a Rust panic, which is not an Exception."""
    try:
        yield
    except BaseException as error:
        if isinstance(error, ValueError | OSError) or type(error).__name__ == "PanicException":
            raise IndexFault(str(error)) from error
        raise


class _Stamp(NamedTuple):
    name: str = ""  # of the index's folder
    revision: str = ""
    written: int = 0  # papers, since it was built


class Index:
    """`stamp.json` names the folder of the current index and the revision that it holds."""

    def __init__(self, folder: Path, shelf: Shelf) -> None:
        self._folder, self._shelf = folder, shelf
        self._stamp = folder / "stamp.json"
        self._in_memory: tantivy.Index | None = None
        self._revision: str | None = None
        self.searcher = tantivy.Index(schema()).searcher()

    def update(self, progress: Progress, *, wait: bool = True, rebuild: bool = False) -> bool:
        """Catch up with the library. With `wait` off, False if that is under way elsewhere, or would take long."""
        revision = self._shelf.revision()
        if not rebuild and (revision == self._revision or self._open(revision)):
            return True
        if not (wait or self._in_memory) and len(self._shelf.changed_since(self._revision or "") or ()) > _FEW:
            return False
        from filelock import FileLock, Timeout

        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder / "lock", timeout=-1 if wait else 0):
                revision = self._shelf.revision()
                if rebuild or not (self._open(revision) or self._catch_up(revision, progress, may_refuse=wait)):
                    self._build(revision, progress)
        except Timeout:
            return False
        except (OSError, IndexFault):  # a cache that can't be written costs time, not the search
            self._build_in_memory(revision, progress)
        return True

    def _stamped(self) -> _Stamp:
        """A blank one if there is no index to believe."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            stamp = json.loads(self._stamp.read_bytes())
            name, files = stamp["name"], stamp["files"]
            if stamp["analyser"] == _ANALYSER and files == self._files(name):
                return _Stamp(name, stamp["revision"], int(stamp["written"]))
        return _Stamp()

    def _files(self, name: str) -> dict[str, list[int]]:
        """Their sizes and times. Tantivy may search an overwritten file without complaint, and checksums take long."""
        found = {entry.name: entry.stat() for entry in os.scandir(self._folder / name) if entry.name[0] != "."}
        return {file: [status.st_size, status.st_mtime_ns] for file, status in found.items()}

    def _open(self, revision: str) -> bool:
        name, held, _ = self._stamped()
        if name and held == revision:
            with suppress(IndexFault), faults():
                self._use(self._connect(name), revision)
                return True
        return False

    def _connect(self, name: str) -> tantivy.Index:
        index = tantivy.Index(schema(), str(self._folder / name))
        index.config_reader(reload_policy="manual")
        return index

    def _use(self, index: tantivy.Index, revision: str) -> None:
        index.reload()
        self.searcher, self._revision = index.searcher(), revision

    def _catch_up(self, revision: str, progress: Progress, *, may_refuse: bool) -> bool:
        name, held, written = self._stamped()
        if not name or (changed := self._shelf.changed_since(held)) is None:
            return False
        written += len(changed)
        if may_refuse and written > _STALE_PAPERS and written > _STALE_SHARE * len(self._shelf.numbers()):
            return False
        with suppress(IndexFault):
            self._write(_Stamp(name, revision, written), changed, progress)
            return True
        return False

    def _build(self, revision: str, progress: Progress) -> None:
        """In a new folder, since other processes may still have the old files open."""
        for old in self._folder.glob("index-*"):
            shutil.rmtree(old, ignore_errors=True)
        name = f"index-{os.urandom(4).hex()}"
        (self._folder / name).mkdir()
        self._write(_Stamp(name, revision), self._shelf.numbers(), progress)

    def _write(self, stamp: _Stamp, numbers: Sequence[int], progress: Progress) -> None:
        """Killed between the commit and the stamp, it leaves files that the old stamp does not describe."""
        with faults():
            index = self._connect(stamp.name)
            self._fill(index, numbers, progress)
            self._use(index, stamp.revision)
        self._stamp.write_text(json.dumps({"analyser": _ANALYSER, **stamp._asdict(), "files": self._files(stamp.name)}))

    def _build_in_memory(self, revision: str, progress: Progress) -> None:
        changed = self._shelf.changed_since(self._revision or "")
        if self._in_memory is None or changed is None:
            self._in_memory, changed = tantivy.Index(schema()), self._shelf.numbers()
        self._fill(self._in_memory, changed, progress)
        self._use(self._in_memory, revision)

    def _fill(self, index: tantivy.Index, numbers: Sequence[int], progress: Progress) -> None:
        from tui_reader.search.documents import documents

        # Each thread leaves a segment for every key to search, but two halve the wait for a large one to be written.
        writer = index.writer(heap_size=512_000_000, num_threads=2 if len(numbers) > 1000 else 1)
        try:
            if numbers and index.searcher().num_docs:
                writer.delete_documents_by_query(among(numbers))
            for document in documents(self._shelf, numbers, progress):
                writer.add_json(document)
            writer.commit()
        finally:
            writer.wait_merging_threads()
