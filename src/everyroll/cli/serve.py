"""everyroll serve"""

from contextlib import closing
from pathlib import Path

import click
import platformdirs

from everyroll.cli import options
from everyroll.errors import StorageError

USUAL_PORT = 8420


@click.command()
@click.argument("campaign", required=False, type=click.Path(path_type=Path, readable=False))
@click.option("--demo", is_flag=True, help="Fill a new campaign with a party and foes.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=USUAL_PORT,
    metavar="N",
    show_default=True,
    help="0 picks a free one.",
)
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@options.packs
def serve(
    campaign: Path | None, demo: bool, port: int, no_browser: bool, packs: tuple[str, ...]
) -> None:
    """Start the table. CAMPAIGN is its file, which is made if it is new."""
    from everyroll.table.campaign import Campaign
    from everyroll.table.files import load_pack_file
    from everyroll.table.seats import GM
    from everyroll.web import app, pages, server

    # The port comes first, so that a refusal leaves no new file behind.
    with server.listen(port) as listener:
        path = campaign or _usual_file()
        with closing(Campaign(path, demo=demo)) as table:
            loaded = [event for file in packs for event in load_pack_file(table, file)]
            site = app.create_app(table)
            link = server.address(listener) + pages.link(table, table.seats.issue_token(GM))
            click.echo(f"{'New campaign' if table.is_new else 'Campaign'}: {path.absolute()}")
            click.echo(f"GM's link: {link}")
            for event in filter(str, loaded):
                click.echo(f"{event}.")
            click.echo("Every step is saved as it happens. Ctrl-C stops the table.")
            server.run(site, listener, opening=None if no_browser else link)


def _usual_file() -> Path:
    try:
        folder = platformdirs.user_data_path("everyroll", appauthor=False, ensure_exists=True)
    except OSError as error:
        raise StorageError(f"The data folder cannot be made ({error}). Name a file.") from None
    return folder / "campaign.everyroll"
