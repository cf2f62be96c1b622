"""Each list's order, kept in the cache: 80,000 numbers load from a file in a tenth of the time that SQLite takes."""

from array import array
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from tui_reader.store.lists import Lists
from tui_reader.store.papers import Papers


class Orders:
    """A file holds the numbers and then a checksum. That covers the revision too, so a stale file is a damaged one."""

    def __init__(self, folder: Path, shelf: Papers, lists: Lists) -> None:
        self._folder, self._shelf, self._lists = folder, shelf, lists

    def of(self, name: str) -> list[int]:
        """The papers of a list, or of the whole library if the name is empty."""
        revision = self._shelf.revision()
        file, seed = self._folder / f"{crc32(name.encode()):08x}", crc32(f"{revision} {name}".encode())
        with suppress(OSError, ValueError, IndexError):
            saved = array("I", file.read_bytes())
            if saved.pop() == crc32(saved, seed):
                return saved.tolist()
        numbers = self._lists.members(name) if name else self._shelf.numbers()
        if self._shelf.revision() == revision:  # no import has come between
            saved = array("I", numbers)
            saved.append(crc32(saved, seed))
            with suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
                file.write_bytes(saved)
        return numbers
