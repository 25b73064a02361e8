"""The entry point. A command's module is imported only when that command runs."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from everyroll.errors import EveryrollError

COMMANDS = (
    "serve",
    "roll",
    "odds",
    "new",
    "sheet",
    "check",
    "attack",
    "cast",
    "simulate",
    "rules",
    "bestiary",
    "backup",
    "restore",
)
BAD_INPUT = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"everyroll.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # A console that cannot show a name gets a question mark, not a traceback.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except EveryrollError as error:
            click.echo(error, err=True)
            ctx.exit(BAD_INPUT)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="everyroll")
def main() -> None:
    """Dice, sheets and fights for Open Legend and World Tree."""
