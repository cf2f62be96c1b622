"""The file that saves counting every paper's terms, and learning the themes, at each start."""

import contextlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tui_reader.suggest import terms
from tui_reader.suggest.counts import Counts
from tui_reader.suggest.themes import Themes

_FILE = "features.npz"


class Snapshot(NamedTuple):
    revision: str
    counts: Counts
    themes: Themes
    unlearnt: int  # papers that have changed since the themes were learnt


def load(folder: Path) -> Snapshot | None:
    """None if the file is missing, damaged, or from another version of the analyser."""
    try:
        with (folder / _FILE).open("rb") as file, np.load(file) as saved:
            if saved["version"] != terms.VERSION:
                return None
            numbers = saved["numbers"]
            matrix = csr_array((saved["counts"], saved["columns"], saved["ends"]), shape=(len(numbers), terms.COLUMNS))
            matrix.check_format()  # scipy's loops trust the indices
            themes = Themes(saved["words"], saved["themes"])
            return Snapshot(str(saved["revision"]), Counts(numbers, matrix), themes, int(saved["unlearnt"]))
    except Exception:  # the archive's checksums notice damage, but zipfile and numpy report it in a dozen ways
        return None


def save(folder: Path, snapshot: Snapshot) -> None:
    """Replaces the file in one step. Does nothing if the folder can't be written, or another process is writing."""
    from filelock import FileLock  # slow to load, and rarely needed

    draft, matrix = folder / f"{_FILE}.draft", snapshot.counts.matrix
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock", timeout=0):
            try:
                with draft.open("wb") as file:
                    np.savez(
                        file,
                        version=terms.VERSION,
                        revision=snapshot.revision,
                        numbers=snapshot.counts.numbers,
                        counts=matrix.data,
                        columns=matrix.indices,
                        ends=matrix.indptr,
                        words=snapshot.themes.words,
                        themes=snapshot.themes.directions,
                        unlearnt=snapshot.unlearnt,
                    )
                draft.replace(folder / _FILE)
            finally:
                draft.unlink(missing_ok=True)
