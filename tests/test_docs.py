"""The manual names everything that the program offers."""

import dataclasses
import re
from pathlib import Path

import click
import pytest

from docs.update import key_table
from tui_reader.api import Paper
from tui_reader.cli.group import commands
from tui_reader.config import SETTINGS, load_config
from tui_reader.formats import readers, writers
from tui_reader.search.fields import FIELDS, STATES
from tui_reader.ui.startup import make_reader

ROOT = Path(__file__).parent.parent
OPTIONS = {
    name
    for command in commands.commands.values()
    for option in command.params
    if isinstance(option, click.Option)
    for name in option.opts + option.secondary_opts
}
OFFERED = {
    "commands": [
        *(f"paper-tui {name}" for name in commands.commands),
        *OPTIONS,
        *(f.name for f in dataclasses.fields(Paper)),
    ],
    "queries": [*(f"{field}:" for field in FIELDS if field), *(f"is:{state}" for state in STATES)],
    "settings": SETTINGS,
    "formats": readers.FORMATS,
    "exporting": writers.FORMATS,
}


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", OFFERED)
def test_nothing_is_missing(name):
    assert [word for word in OFFERED[name] if not re.search(rf"`{re.escape(word)}(?:(?<=:)|[` ])", page(name))] == []


def test_the_key_table_is_current():
    assert key_table() in page("keys"), "Run `python docs/update.py`."


def test_the_example_settings_work(library, folders):
    folders.config.mkdir()
    folders.settings.write_text(re.search(r"(?s)```toml\n(.*?)```", page("settings"))[1])
    assert make_reader(library, folders, load_config(folders.settings)).state.keymap.actions["x"] == "star"


@pytest.mark.parametrize("path", [ROOT / "README.md", *sorted(ROOT.glob("d*/*.md"))], ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    prose = re.sub(r"`[^`]*`", "", path.read_text(encoding="utf-8"))
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        text = (path.parent / target if target else path).read_text(encoding="utf-8")
        assert not heading or heading in [
            found.lower().replace(" ", "-") for found in re.findall(r"(?m)^#+ (.*)", text)
        ]
