"""everyroll simulate"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress as Bar
from rich.table import Table
from rich.text import Text

from everyroll.analysis.simulation.balancing import CONFIRMING_FIGHTS, Suggestion
from everyroll.analysis.simulation.report import Report
from everyroll.analysis.simulation.setup import USUAL_FIGHTS
from everyroll.analysis.simulation.workers import Progress
from everyroll.cli import falls, options, output
from everyroll.content.encounters import load_encounter
from everyroll.dice.limits import within
from everyroll.engine.grid.battle_map import BattleMap
from everyroll.engine.names import quoted
from everyroll.engine.wording import percent
from everyroll.errors import InvalidInput
from everyroll.library import simulation
from everyroll.library.rules import standard_rules

_BAR = 30
_MOST_BARS = 12


@click.command()
@click.argument("encounter", type=options.FILE, metavar="ENCOUNTER")
@click.option("--fights", type=int, metavar="N", help=f"How many.  [default: {USUAL_FIGHTS}]")
@click.option("--seed", type=int, metavar="N", help="Make the result repeatable.")
@click.option("--tactics", default="default", metavar="NAME", help="default or plain.")
@click.option("--jobs", type=int, metavar="N", help="Processes to use.  [default: every core]")
@click.option("--distance", type=int, metavar="FEET", help="Between the sides as they start.")
@click.option("--area-catches", type=int, metavar="N", help="How many enemies an area catches.")
@click.option(
    "--legend-points/--no-legend-points", default=None, help="Whether heroes spend legend points."
)
@click.option("--morale", type=int, metavar="PERCENT", help="Foes flee at this much health left.")
@click.option("--log", metavar="FIGHT", help="Also tell one fight: typical, worst, or its number.")
@click.option(
    "--balance", "goal", type=float, metavar="PERCENT", help="Find foes for this chance to win."
)
@options.as_json
def simulate(
    encounter: str,
    fights: int | None,
    seed: int | None,
    jobs: int | None,
    log: str | None,
    goal: float | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Play an encounter many times, and tell how it goes for the party."""
    if goal is not None:
        if log is not None:
            raise InvalidInput("--log is for one encounter, and --balance tries many.")
        fights = CONFIRMING_FIGHTS if fights is None else fights
        with _progress(None) as progress:
            found = simulation.balance(
                encounter, goal / 100, fights=fights, seed=seed, jobs=jobs, progress=progress, **how
            )
        if as_json:
            options.print_json({"goal": goal / 100, "suggestions": list(map(asdict, found))})
        else:
            _offer(found, goal / 100)
        return
    fights = USUAL_FIGHTS if fights is None else fights
    wanted = _wanted(log, fights)
    with _progress(fights) as progress:
        report = simulation.simulate(
            encounter, fights=fights, seed=seed, jobs=jobs, progress=progress, **how
        )
    number = getattr(report, wanted) if isinstance(wanted, str) else wanted
    lines = simulation.fight_log(encounter, number, seed=report.seed, **how) if number else []
    if as_json:
        options.print_json(asdict(report) | ({"log": lines} if lines else {}))
        return
    _show(report, load_encounter(encounter, standard_rules()).map if report.falls else None)
    if lines:
        click.echo("\n".join(["", f"Fight {number}", *lines]))


def _wanted(log: str | None, fights: int) -> str | int | None:
    if log is None or log.lower() in ("typical", "worst"):
        return log and log.lower()
    if not (log.isascii() and log.isdigit() and len(log) < 20):
        raise InvalidInput(f"--log takes typical, worst, or a fight’s number, not {quoted(log)}.")
    return within("The fight’s number", int(log), 1, fights)


@contextmanager
def _progress(fights: int | None) -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    with Bar(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Fighting", total=fights)
        yield lambda played: bar.advance(task, played)


def _between(interval: tuple[float, float]) -> str:
    return f"{percent(interval[0])} to {percent(interval[1])}"


def _bar(share: float) -> Text:
    return Text("█" * round(share * _BAR), "cyan")


def _show(report: Report, battle_map: BattleMap | None) -> None:
    console = output.console()
    detail = f"{report.fights:,} fights, {report.tactics} tactics, seed {report.seed}"
    console.print(output.heading(f"The party wins {percent(report.party_wins)}", detail))
    rows = [("95% interval", _between(report.interval))]
    rows += [("Cut off", percent(report.unfinished))] * bool(report.unfinished)
    rows += [("Someone goes down", percent(report.anyone_down))]
    rows += [("Mean rounds", f"{report.mean_rounds or 0:.1f}")] * bool(report.mean_rounds)
    rows += [("The book’s rating", report.rating or "")] * bool(report.rating)
    facts = Table.grid(padding=(0, 2))
    for row in rows:
        facts.add_row(*map(Text, row))
    console.print(facts, "")
    if bins := report.lengths(_MOST_BARS):
        chart, tallest = Table("Rounds", "", "", box=None, pad_edge=False), max(bins.values())
        chart.columns[0].justify = chart.columns[1].justify = "right"
        for label, share in bins.items():
            chart.add_row(label, percent(share), _bar(share / tallest))
        console.print(chart, "")
    table = Table("", "Deals", "Takes", "Goes down", "", box=None, pad_edge=False)
    table.columns[0].overflow = "fold"
    for column in table.columns[1:4]:
        column.justify = "right"
    for each in report.combatants:
        name = Text(each.name, "bold" if each.side == "party" else "")
        damage = f"{each.damage_dealt:.1f}", f"{each.damage_taken:.1f}"
        table.add_row(name, *damage, percent(each.down), _bar(each.down))
    console.print(table)
    if fled := [f"{each.name} {percent(each.fled)}" for each in report.combatants if each.fled]:
        console.print(Text(f"\nFlees  {', '.join(fled)}"))
    if battle_map:
        console.print(*falls.drawing(battle_map, report.falls, console.width), sep="\n")
    unused = [f"{name}: {', '.join(abilities)}" for name, abilities in report.unused.items()]
    for title, lines in (("Assumed", report.assumptions), ("Never used", unused)):
        if lines:
            console.print(Text(f"\n{title}", "bold"), *map(Text, lines), sep="\n")


def _offer(found: list[Suggestion], goal: float) -> None:
    console = output.console()
    detail = f"each confirmed on {found[0].fights:,} fresh fights"
    console.print(output.heading(f"The nearest to {percent(goal)}", detail))
    table = Table("Foes", "Party wins", "95% interval", "Book", box=None, pad_edge=False)
    for each in found:
        foes, book = Text("\n".join(map(str, each.foes))), (each.rating or "").partition(":")[0]
        table.add_row(foes, percent(each.party_wins), _between(each.interval), book)
    console.print(table)
