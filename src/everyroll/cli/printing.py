"""What `sheet` and `print` share. typst is loaded only when there is something to print."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from everyroll.exchange.printing.typesetting import Paper, Printout

paper = click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), help="A4 unless given."
)


def write(printout: "Printout", file: str, size: "Paper | None", as_json: bool) -> dict[str, str]:
    """Returns the keys for `--json`."""
    from everyroll.exchange.printing.saving import save

    save(printout.pdf(size or "a4"), file)
    if warning := printout.warning:
        click.echo(warning, err=True)
    if not as_json:
        click.echo(f"Wrote {file}.")
    return {"pdf": file, "warning": warning}
