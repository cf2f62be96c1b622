"""Where a library keeps its files."""

import os
from pathlib import Path
from typing import NamedTuple

from tui_reader.errors import PaperTuiError


def shipped_data() -> Path:
    """The sample and the glossary: within the installed package, and beside it in a clone."""
    package = Path(__file__).parent
    return package / "data" if (package / "data").is_dir() else package.parent / "data"


class Folders(NamedTuple):
    data: Path
    cache: Path
    config: Path

    @classmethod
    def find(cls, home: str | os.PathLike[str] | None = None) -> "Folders":
        """The folders under `home`, or else under PAPER_TUI_HOME, or else the system's usual ones."""
        if home == "":
            raise PaperTuiError("The library's folder is empty text. Leave it out to open your own library.")
        if home := home or os.environ.get("PAPER_TUI_HOME"):
            root = Path(home).expanduser().absolute()
            return cls(root / "data", root / "cache", root / "config")
        from platformdirs import PlatformDirs

        usual = PlatformDirs("paper-tui", appauthor=False)
        return cls(usual.user_data_path, usual.user_cache_path, usual.user_config_path)

    @property
    def sample(self) -> "Folders":
        """The folders of the sample, which is a library of its own."""
        return self._replace(data=self.data / "sample", cache=self.cache / "sample")

    @property
    def database(self) -> Path:
        return self.data / "library.sqlite"

    @property
    def settings(self) -> Path:
        return self.config / "config.toml"
