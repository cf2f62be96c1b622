"""The browser and the clipboard."""

import os
import subprocess
import sys
from contextlib import suppress
from urllib.parse import quote_plus

from tui_reader.formats.writers.publication import link
from tui_reader.paper import Paper, is_url

# pyperclip neither waits for a stuck clipboard program nor sees one fail, so it runs apart and reads the text back.
_COPY = "import sys, pyperclip as p; p.copy(text := sys.stdin.buffer.read().decode()); sys.exit(p.paste() != text)"


def address(paper: Paper) -> str:
    """Its own page, or else a web search for it. A derived title is not on the web, but the abstract's start is."""
    words = " ".join(paper.text.split()[:20])[:200] if paper.title_derived else paper.title
    return link(paper.record) or f"https://www.google.com/search?q={quote_plus(words)}"


def browse(url: str) -> str:
    """Returns what to tell the user."""
    return f"Opened {url}" if _open(url) else f"No browser could be opened here. The address is {url}"


def _open(url: str) -> bool:
    """Whether there was a browser to hand it to. It runs apart, so that it can't write on our screen."""
    desktop = sys.platform in ("darwin", "win32") and not _is_remote()
    desktop = desktop or any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
    if not desktop or not is_url(url):
        return False
    quiet = subprocess.DEVNULL
    script = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"
    try:
        opener = subprocess.Popen([sys.executable, "-I", "-c", script, url], stdin=quiet, stdout=quiet, stderr=quiet)
    except OSError:
        return False
    with suppress(subprocess.TimeoutExpired):
        return opener.wait(0.3) == 0
    return True


def copy(text: str) -> bool:
    """Whether one of this machine's clipboards took it. Over SSH, that would be the wrong machine."""
    quiet = subprocess.DEVNULL
    if not _is_remote():
        with suppress(OSError, subprocess.SubprocessError):
            command = [sys.executable, "-P", "-c", _COPY]
            subprocess.run(command, input=text.encode(), stdout=quiet, stderr=quiet, timeout=3, check=True)
            return True
    return False


def _is_remote() -> bool:
    return "SSH_CONNECTION" in os.environ or "SSH_TTY" in os.environ
