"""The options that several commands share."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

import click

from everyroll.dice.typed import read_faces

Command = TypeVar("Command", bound=Callable[..., Any])
# This is for the shell's completion. Whatever reads or writes the file names any fault with it.
FILE = click.Path(readable=False)


def _faces(ctx: click.Context, param: click.Parameter, text: str | None) -> list[int] | None:
    return None if text is None else read_faces(text)


as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
dice = click.option(
    "--dice", metavar="F,..", callback=_faces, help="The faces of real dice, in the order thrown."
)
packs = click.option(
    "--pack",
    "packs",
    type=FILE,
    multiple=True,
    metavar="FILE",
    help="A content pack. Repeat it for more.",
)
seed = click.option("--seed", type=int, metavar="N", help="Make the roll repeatable.")


def botch_dice(default: int | None) -> Callable[[Command], Command]:
    help_text = "World Tree: botch dice for a stress die that shows 1.  [default: 1]"
    return click.option("--botch-dice", type=int, default=default, metavar="N", help=help_text)


def print_json(data: dict[str, Any]) -> None:
    click.echo(json.dumps(data))
