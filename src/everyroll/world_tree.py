"""World Tree from Python. Wherever a sheet is wanted, the path of a character file will do."""

from collections.abc import Iterable
from dataclasses import dataclass

from everyroll.analysis import world_tree as analysis
from everyroll.analysis.world_tree import AttackOdds
from everyroll.core.plans import carry_out
from everyroll.dice.rolling import Roll
from everyroll.dice.sources import source
from everyroll.games.world_tree.attack import plan_attack
from everyroll.games.world_tree.sheet import Sheet
from everyroll.library.sheets import File, sheet_in

__all__ = ["Attack", "AttackOdds", "Sheet", "attack", "attack_odds", "sheet"]


@dataclass(frozen=True, slots=True)
class TargetResult:
    name: str
    defense: Roll
    hit: bool
    triumph: int
    damage: int
    critical: bool


@dataclass(frozen=True, slots=True)
class Attack:
    using: str
    roll: Roll
    targets: tuple[TargetResult]


def sheet(file: File) -> Sheet:
    """The sheet of the World Tree character in a YAML or JSON file."""
    return sheet_in(Sheet, file)


def attack(
    attacker: Sheet | File,
    target: Sheet | File,
    *,
    using: str,
    botch_dice: int | None = None,
    dice: Iterable[int] | None = None,
    seed: int | None = None,
) -> Attack:
    """Roll Attack against Defense with one of the attacker's weapons. No sheet is changed."""
    plan = plan_attack(sheet_in(Sheet, attacker), sheet_in(Sheet, target), using, botch_dice)
    with source(dice, seed) as faces:
        (roll, defense), blow = carry_out(plan, faces)
    name = plan.defense.name
    result = TargetResult(name, defense, blow.hit, blow.triumph, blow.damage, blow.critical)
    return Attack(plan.weapon.name, roll, (result,))


def attack_odds(
    attacker: Sheet | File, target: Sheet | File, *, using: str, botch_dice: int | None = None
) -> AttackOdds:
    """The exact odds of the same attack."""
    plan = plan_attack(sheet_in(Sheet, attacker), sheet_in(Sheet, target), using, botch_dice)
    return analysis.attack_odds(plan)
