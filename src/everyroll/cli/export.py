"""everyroll export"""

from pathlib import Path
from typing import get_args

import click

from everyroll.cli import options
from everyroll.cli.import_ import read
from everyroll.cli.saving import write_new
from everyroll.exchange.exporting.formats import FORMATS, Format, as_saved, exported


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--as",
    "format",
    type=click.Choice(get_args(Format), case_sensitive=False),
    help="By the ending of --out, or else yaml.",
)
@click.option(
    "--out", metavar="FILE", help="Write it here, and not to the screen. It never overwrites."
)
@options.packs
@options.as_json
def export(
    files: tuple[str, ...],
    format: Format | None,
    out: str | None,
    packs: tuple[str, ...],
    as_json: bool,
) -> None:
    """Write a character or a pack as YAML or JSON, or characters as Markdown or CSV."""
    ending = Path(out or "").suffix.lower()
    format = format or next((f for f, kind in FORMATS.items() if kind.ending == ending), "yaml")
    reading = read(files, packs)
    text = exported(format, reading.characters, reading.packs, reading.rules)
    if reading.not_understood:
        click.echo("Some of it was not understood. To see what, run everyroll import.", err=True)
    if reading.packs and reading.characters:
        click.echo("Packs are left out. To keep them, run everyroll import with --into.", err=True)
    if out:
        write_new(Path(out), as_saved(format, text))
    if as_json:
        options.print_json({"format": format, **({"file": out} if out else {"text": text})})
    else:
        # As bytes, so that a file made with > is UTF-8 whatever the console's encoding.
        click.echo(f"Wrote {out}\n" if out else text.encode(), nl=False)
