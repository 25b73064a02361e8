"""Simulating and balancing encounters from Python."""

from dataclasses import replace
from typing import Any

from everyroll.analysis.simulation import balancing, report
from everyroll.analysis.simulation.balancing import CONFIRMING_FIGHTS, Suggestion
from everyroll.analysis.simulation.playing import Player
from everyroll.analysis.simulation.report import Report
from everyroll.analysis.simulation.setup import USUAL_FIGHTS, check_run, setup_of
from everyroll.analysis.simulation.workers import Progress, Workers
from everyroll.content.encounters import Encounter, load_encounter
from everyroll.library.rules import standard_rules
from everyroll.library.sheets import File


def simulate(
    encounter: File,
    *,
    fights: int = USUAL_FIGHTS,
    seed: int | None = None,
    tactics: str = "default",
    distance: int | None = None,
    area_catches: int | None = None,
    legend_points: bool | None = None,
    morale: int | None = None,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Report:
    """Play the encounter in this file so many times. With `jobs=None`, on every core."""
    read = _read(encounter, distance, area_catches, legend_points, morale)
    setup = setup_of(read, standard_rules(), tactics)
    with Workers(jobs) as workers:
        return report.simulate(setup, fights, seed, workers, progress or (lambda _: None))


def fight_log(
    encounter: File,
    number: int,
    *,
    seed: int,
    tactics: str = "default",
    distance: int | None = None,
    area_catches: int | None = None,
    legend_points: bool | None = None,
    morale: int | None = None,
) -> list[str]:
    """One of the fights that `simulate` plays with the same arguments, line by line."""
    check_run(number, seed)
    read = _read(encounter, distance, area_catches, legend_points, morale)
    setup = setup_of(read, standard_rules(), tactics)
    return report.log(Player(setup), seed, number)


def balance(
    encounter: File,
    goal: float,
    *,
    fights: int = CONFIRMING_FIGHTS,
    seed: int | None = None,
    tactics: str = "default",
    distance: int | None = None,
    area_catches: int | None = None,
    legend_points: bool | None = None,
    morale: int | None = None,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> list[Suggestion]:
    """Numbers and levels of its foes at which the party's chance is nearest the `goal`."""
    read = _read(encounter, distance, area_catches, legend_points, morale)
    told = progress or (lambda _: None)
    with Workers(jobs) as workers:
        return balancing.balance(read, standard_rules(), tactics, goal, fights, seed, workers, told)


def _read(file: File, *assumed: int | None) -> Encounter:
    encounter = load_encounter(file, standard_rules())
    given = zip(("distance", "area_catches", "legend_points", "morale"), assumed, strict=True)
    changes: dict[str, Any] = {key: value for key, value in given if value is not None}
    return replace(encounter, assumptions=replace(encounter.assumptions, **changes))
