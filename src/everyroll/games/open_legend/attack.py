"""The damaging attack: one roll against each target's defense."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from everyroll.core.modifiers import Breakdown, Part
from everyroll.core.plans import Plan
from everyroll.dice.expression import Expression, Reading
from everyroll.dice.rolling import Purpose
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.games.open_legend.attack_roll import Approach, attack_roll, targeted_defense
from everyroll.games.open_legend.attributes import Defense
from everyroll.games.open_legend.means import means_of
from everyroll.games.open_legend.sheet import Sheet

LEAST_DAMAGE = 3
EXCEPTIONAL_MARGIN = 10


class Blow(NamedTuple):
    hit: bool
    damage: int
    exceptional: bool


def blow(total: int, defense: int) -> Blow:
    margin = total - defense
    if margin < 0:
        return Blow(False, 0, False)
    return Blow(True, max(margin, LEAST_DAMAGE), margin >= EXCEPTIONAL_MARGIN)


@dataclass(frozen=True, slots=True)
class Target:
    name: str
    defense: Breakdown


@dataclass(frozen=True, slots=True)
class AttackPlan(Plan[tuple[Blow, ...]]):
    roll: Expression
    purpose: Purpose
    using: str
    score: Part
    advantage: Breakdown
    vs: Defense
    targets: tuple[Target, ...]

    def judge(self, reading: Reading) -> tuple[Blow, ...]:
        return tuple(blow(reading.total, target.defense.total) for target in self.targets)


def plan_attack(attacker: Sheet, targets: Sequence[Sheet], approach: Approach) -> AttackPlan:
    if not targets:
        raise InvalidInput("An attack needs a target.")
    if attacker.health.down:
        raise NotAllowed(f"{attacker.name} is unconscious at 0 hit points, and cannot attack.")
    for target in targets:
        if target.health.down:
            raise NotAllowed(f"{target.name} is already down. A finishing blow is the GM’s to run.")
    build = attacker.build
    means = means_of(build, approach.using, approach.attribute)
    vs = targeted_defense(means, approach.vs)
    specialized = means.parts(build, "damaging_attack", *means.uses)
    roll, score, advantage = attack_roll(build, means, len(targets), approach, specialized)
    return AttackPlan(
        roll,
        Purpose(attacker.name, "attack"),
        means.name,
        score,
        advantage,
        vs,
        tuple(Target(target.name, target.defense(vs)) for target in targets),
    )
