"""The `spinglass` command."""

import atexit
import gc
import io
import sys
from functools import cache
from importlib import import_module
from typing import Any

import click

from spinglass.cli.terminal import report_error
from spinglass.errors import SpinglassError
from spinglass.version import __version__

# Each command is the object of its name in the module of its name, imported only when it is run.
COMMANDS = (
    "autostart",
    "balance",
    "check",
    "extension",
    "library",
    "outlets",
    "rank",
    "rules",
    "serve",
    "setup",
)
_OBJECTS_BEFORE_COLLECTING = 100_000  # more than loading the pack makes


@cache
def _spare_the_collector() -> None:
    """Searching the pack for cycles, at the start and on the way out, took a fifth of a short command."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BEFORE_COLLECTING)
    # Only the first collection is put off: a service or a long batch must not gather garbage.
    gc.callbacks.append(lambda _phase, _counts: gc.set_threshold(*usual))
    atexit.register(gc.freeze)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"spinglass.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        _spare_the_collector()
        # A console in a legacy encoding cannot show every character that a text may hold.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except SpinglassError as error:
            report_error(str(error))
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="spinglass")
def main() -> None:
    """See how a text works on its reader."""
