"""What hangs on World Tree's rolls, for taking the luck out of an estimate."""

from typing import Any

import numpy as np

from everyroll.analysis.simulation.luck.stakes import WAYS, Effect, Stake, Stakes
from everyroll.dice.expression import Reading
from everyroll.dice.rolling import Purpose
from everyroll.engine.caches import Memo
from everyroll.engine.events import AnyFight
from everyroll.engine.plans import Plan
from everyroll.games.world_tree.odds import arrays
from everyroll.games.world_tree.rules.rolls.blows import AttackPlan, Blow

# About what a critical hit adds, in points of Life.
_CRITICAL = 2


class BlowStakes(Stakes):
    """An attack and its defense are one stake. Its ways are a miss, and then each Triumph."""

    covers = frozenset({"attack", "defense"})

    def __init__(self) -> None:
        self._known = Memo(4_000)

    def of(self, plan: Plan[Any], fight: AnyFight) -> Stake | None:
        if type(plan) is not AttackPlan:
            return None
        known: tuple[Stake, AttackPlan] | None = self._known.get(id(plan))
        return (known or self._known.keep(id(plan), (_stake(plan), plan)))[0]

    def kind_of(self, purpose: Purpose) -> str:
        """A spell's damage is one kind, on whomever it falls."""
        return purpose.what.partition(" on ")[0]


def _way(_: Reading | None, blow: Blow) -> int:
    return min(blow.triumph + 1, WAYS - 1) if blow.hit else 0


def _stake(plan: AttackPlan) -> Stake:
    chances, triumphs = np.zeros(WAYS), range(WAYS - 1)
    for blow, chance in arrays.blows(plan).items():
        chances[_way(None, blow)] += chance
    harm = np.array([0, *map(plan.damage, triumphs)], float)
    critical = np.array([0, *(each >= plan.settings.critical_triumph for each in triumphs)], float)
    return Stake(
        chances, _way, [Effect(plan.defense.name, harm, "critical", -_CRITICAL * critical)]
    )
