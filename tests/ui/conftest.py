import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events

from tests.examples import BIRDS_AND_BRIDGES, jsonl
from tui_reader.config import load_config
from tui_reader.ui.startup import make_reader


class Screen:
    """A running reader, as its user meets it."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def current(self):
        """The row under the cursor."""
        return next(line for line in self.text.splitlines() if line.startswith("▌"))

    async def press(self, *keys):
        """Each is a key's name, or text after a quote mark."""
        await self.pilot.press(*(each for key in keys for each in (key[1:] if key[0] == "'" else [key])))
        await self.pilot.pause()

    async def click(self, text):
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if text in line)
        for kind in (events.MouseDown, events.MouseUp):  # as a driver does; the pilot would pass by the app
            self.app.post_message(kind(None, line.index(text), y, 0, 0, 1, False, False, False))
        await self.pilot.pause()

    async def run(self, command):
        """Choose it in the palette."""
        await self.press("ctrl+p", f"'{command}", "enter")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()

    def styled(self, attribute):
        return " ".join(part.text.strip() for strip in self.strips for part in strip if getattr(part.style, attribute))

    async def shows(self, text):
        try:
            async with asyncio.timeout(60):
                while text not in self.text:
                    await self.pilot.pause(0.02)
        except TimeoutError:
            pytest.fail(f"{text!r} never showed:\n{self.text}")


@pytest.fixture
def reader(library, folders):
    @asynccontextmanager
    async def reader(rows=BIRDS_AND_BRIDGES, size=(120, 30), settings=""):
        library.add(library.sources.read(jsonl("birds.jsonl", rows)))
        folders.config.mkdir(exist_ok=True)
        folders.settings.write_text(settings)
        async with make_reader(library, folders, load_config(folders.settings)).run_test(size=size) as pilot:
            await (screen := Screen(pilot)).shows(" of ")
            yield screen

    return reader
