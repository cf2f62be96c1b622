"""The optional settings file."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tui_reader.errors import PaperTuiError, nearest, nearest_or_all

_PLAIN = ("theme", "watch", "timezone", "key_sentence")  # the settings that stand in no table
SETTINGS = (*_PLAIN, "keys", "synonyms", "export.format", "export.folder")
MISPLACED = "The setting of this name belongs above the first line in [brackets]."


class Config(NamedTuple):
    path: Path
    theme: str = ""
    watch: tuple[str, ...] = ()
    timezone: str = ""  # in which times are shown; empty for each source's own
    key_sentence: bool = True
    synonyms: Mapping[str, tuple[str, ...]] = {}  # a term, and its other names
    keys: Mapping[str, tuple[str, ...]] = {}  # by the action's name
    export_format: str = "markdown"
    export_folder: str = ""

    def fault(self, key: str, problem: str) -> PaperTuiError:
        return PaperTuiError(f"{self.path}: {key}: {problem}")

    def require(self, key: str, name: str, known: Iterable[str]) -> None:
        """Refuse a name that is not among the known ones. The layer that knows them asks for this."""
        if name not in (known := list(known)):
            raise self.fault(key, f"“{name}” is unknown. {nearest_or_all(name, known)}")


def load_config(path: Path) -> Config:
    blank = Config(path=path)
    values = _read(path)
    export = _table(blank, "export", values.pop("export", {}))
    values |= {f"export.{name}": value for name, value in export.items()}
    keys = _table(blank, "keys", values.get("keys", {}))
    synonyms = _table(blank, "synonyms", values.get("synonyms", {}))
    for key in (*values, *(f"keys.{action}" for action in keys)):
        if key.partition(".")[2] in _PLAIN and key != "keys.theme":  # `theme` is an action too
            raise blank.fault(key, MISPLACED)
    for key in values:
        blank.require(key, key, SETTINGS)
    return Config(
        path=path,
        theme=_text(blank, "theme", values.get("theme", "")),
        watch=_texts(blank, "watch", values.get("watch", [])),
        timezone=_timezone(blank, _text(blank, "timezone", values.get("timezone", ""))),
        key_sentence=_switch(blank, "key_sentence", values.get("key_sentence", True)),
        synonyms={term: _texts(blank, f"synonyms.{term}", value) for term, value in synonyms.items()},
        keys={action: _texts(blank, f"keys.{action}", value) for action, value in keys.items()},
        export_format=_text(blank, "export.format", values.get("export.format", blank.export_format)),
        export_folder=_text(blank, "export.folder", values.get("export.folder", "")),
    )


def _read(path: Path) -> dict[str, Any]:
    try:
        text = path.read_text(encoding="utf-8-sig")
        import tomllib

        return tomllib.loads(text)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError) as error:
        raise PaperTuiError(f"{path} can't be read as TOML: {error}") from error


def _table(config: Config, key: str, value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise config.fault(key, f"must be a table, under a line [{key}].")
    return value


def _text(config: Config, key: str, value: object) -> str:
    if not isinstance(value, str):
        raise config.fault(key, "must be text in quotes.")
    return value


def _switch(config: Config, key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise config.fault(key, "must be true or false, without quotes.")
    return value


def _timezone(config: Config, name: str) -> str:
    if name:
        from zoneinfo import ZoneInfo, available_timezones

        try:
            ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            advice = nearest(name, available_timezones()) or "Use a name such as Europe/Paris."
            raise config.fault("timezone", f"“{name}” is unknown. {advice}") from None
    return name


def _texts(config: Config, key: str, value: object) -> tuple[str, ...]:
    return tuple(_text(config, key, item) for item in (value if isinstance(value, list) else [value]))
