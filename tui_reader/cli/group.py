"""All the commands, and which of them the arguments name."""

import os
from typing import TYPE_CHECKING

import click

from tui_reader import __version__
from tui_reader.cli import exporting, following, housekeeping, importing, interests, maintenance, marking, querying
from tui_reader.errors import nearest

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_PROGRAM = "paper-tui"


class _Commands(click.Group):
    """Takes whatever is not a command as files to browse."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = args[0] if args else ""
        own = (*self.commands, "--version", *ctx.help_option_names)
        if first not in own and (args or not ctx.resilient_parsing):  # a first word being completed may be either
            guess = nearest(first, self.commands) if first.isalpha() and not os.path.lexists(first) else ""
            if guess and not ctx.resilient_parsing:
                raise click.UsageError(f"There is no command or file “{first}”. {guess}", ctx)
            args = ["browse", *args]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        """A shell takes either words or the order to complete a path, so paths come when no word fits."""
        from click.shell_completion import CompletionItem

        words = super().shell_complete(ctx, incomplete) or importing.browse.shell_complete(ctx, incomplete)
        return words or [CompletionItem(incomplete, type="file")]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Each one's first sentence whole, where click would cut it at the line's end."""
        with formatter.section("Commands"):
            formatter.write_dl([(name, command.get_short_help_str(200)) for name, command in self.commands.items()])

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    _PROGRAM,
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    subcommand_metavar="[PATH... | COMMAND [ARGS]...]",
    commands=[
        *(importing.browse, importing.import_, importing.fetch, following.follow, following.update),
        *(querying.list_, querying.show, marking.mark, exporting.export, querying.similar, querying.topics),
        interests.interests,
        *(housekeeping.imports, housekeeping.edit, housekeeping.remove, housekeeping.split, housekeeping.merge),
        *(maintenance.lists, maintenance.paths, maintenance.restore, maintenance.completion),
    ],
)
@click.version_option(__version__, "--version", message="%(prog)s %(version)s")
def commands() -> None:
    """Find the papers that matter among a conference's thousands.

    Give files, folders or URLs to import and browse them, or nothing to go on where you left off.
    """


def dispatch() -> int:
    """Returns the exit code."""
    try:
        # On Windows click would take the * and $ of a query or a note for a file pattern and a variable.
        return commands.main(prog_name=_PROGRAM, standalone_mode=False, windows_expand_args=False) or 0
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort as error:
        raise KeyboardInterrupt from error
