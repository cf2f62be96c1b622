"""Draws the screenshot from the running reader, and writes the key table: `python docs/update.py`."""

import asyncio
import re
import tempfile
from pathlib import Path

from tui_reader.config import Config
from tui_reader.folders import Folders
from tui_reader.library import OpenLibrary
from tui_reader.ui.input.actions import ACTIONS
from tui_reader.ui.input.keymap import Keymap
from tui_reader.ui.startup import make_reader

DOCS = Path(__file__).parent
INTERESTS = {"agents": "testing LLM agents that write code", "3d": "3D reconstruction from video"}
KEYS = ["f", "s", "space", "s", "space", "space", "s"]


async def screenshot(folders):
    with OpenLibrary.sample(folders) as library:
        for name, description in INTERESTS.items():
            library.interests.add(name, description)
        reader = make_reader(library, folders, Config(path=folders.settings, theme="paper-dark"))
        async with reader.run_test(size=(132, 26)) as pilot:
            for key in KEYS:
                await pilot.press(key)
                await pilot.pause(0.2)
                while reader.state.suggestions.jobs.busy:
                    await pilot.pause(0.2)
            picture = reader.export_screenshot(title="paper-tui", simplify=True)
    picture = re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL)  # it would load fonts from the web
    picture = re.sub(r' clip-path="url\(#[^)]*-line-\d+\)"', "", picture)  # the last line's is never defined
    return picture.replace("Fira Code, monospace", "Menlo, Consolas, DejaVu Sans Mono, monospace")


def key_table():
    keymap = Keymap(Config(path=DOCS))
    keys = {name: " ".join(f"`{label}`" for label in keymap.labels(name)) for name in ACTIONS}
    rows = (f"| {keys[name]} | {action.help} | `{name}` |\n" for name, action in ACTIONS.items())
    return "| Key | Action | Name |\n|---|---|---|\n" + "".join(rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        (DOCS / "screenshot.svg").write_text(asyncio.run(screenshot(Folders.find(home))), encoding="utf-8")
    page = DOCS / "keys.md"
    text = re.sub(r"(?s)(?<=<!-- keys -->\n).*(?=<!-- /keys -->)", f"\n{key_table()}\n", page.read_text("utf-8"))
    page.write_text(text, encoding="utf-8")
