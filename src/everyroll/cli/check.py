"""everyroll check"""

from dataclasses import asdict

import click

import everyroll
from everyroll.cli import options, output


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@options.as_json
def check(files: tuple[str, ...], as_json: bool) -> None:
    """List the rules that characters break. Exits with 1 if there are any."""
    found = {file: everyroll.sheet(file).problems for file in files}
    if as_json:
        listed = [{"file": file, **asdict(p)} for file, problems in found.items() for p in problems]
        options.print_json({"problems": listed})
    else:
        console = output.console()
        for file, problems in found.items():
            console.print(output.heading(file, "" if problems else "no problems"))
            for problem in problems:
                console.print(" ", output.problem_line(problem))
    if any(found.values()):
        raise SystemExit(1)
