"""everyroll check"""

from dataclasses import asdict

import click

from everyroll.catalog import document
from everyroll.catalog.characters import character_of, is_pack
from everyroll.catalog.packs import pack_of
from everyroll.catalog.text import read_bytes
from everyroll.cli import options, output
from everyroll.core.problems import Problem
from everyroll.library.sheets import rules_with


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@options.packs
@options.as_json
def check(files: tuple[str, ...], packs: tuple[str, ...], as_json: bool) -> None:
    """List the rules that characters break. Exits with 1 if there are any.

    A FILE may be a content pack, which is read to see that it loads.
    """
    rules = rules_with(packs)
    found: dict[str, tuple[Problem, ...]] = {}
    for file in files:
        root = document.parse(read_bytes(file), file)
        if is_pack(root):
            pack_of(root, rules)
        found[file] = () if is_pack(root) else rules.sheet(character_of(root, rules)).problems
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
