"""The command line."""

import gc
import io
import os
import sys
from pathlib import Path
from typing import NoReturn

from tui_reader.cli.console import say
from tui_reader.errors import PaperTuiError

COMPLETING = "_PAPER_TUI_COMPLETE"  # the variable by which a shell asks for completions


def main() -> NoReturn:
    gc.disable()  # papers hold no cycles, and the collector would walk over them again and again; the screen enables it
    _prepare_streams()
    try:
        code = _run()
    except KeyboardInterrupt:
        say("Interrupted.")
        code = 130
    except (PaperTuiError, OSError) as error:
        say(f"Error: {error}")
        code = 1
    except MemoryError:
        say("Error: there is not enough memory for this. Nothing was changed.")
        code = 1
    gc.freeze()  # or Python makes one such walk as it ends
    sys.exit(code)


def _run() -> int:
    """With nothing to parse or complete, the screen opens without waiting for click and the commands to load."""
    if sys.argv[1:] or os.environ.get(COMPLETING):
        from tui_reader.cli.group import dispatch

        return dispatch()
    from tui_reader.cli.screen import open_screen

    open_screen()
    return 0


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the shell has closed it
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # what goes into a pipe is UTF-8 on every system
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
