"""When the foes have had enough."""

from everyroll.analysis.simulation.setup import Setup
from everyroll.analysis.simulation.tactics import Step
from everyroll.engine.events import AnyFight
from everyroll.engine.turns import Leave


class Morale:
    """Of the foes who began the fight. Whoever has fallen or fled has no health left."""

    def __init__(self, setup: Setup) -> None:
        everyone = setup.fight.combatants.values()
        foes = (
            c
            for c in everyone
            if c.side == "foes" and not (c.bearer or c.out in ("gone", "watching"))
        )
        self._full = {c.name: setup.rules.sheet(c.character).health.full.total for c in foes}
        self._least = sum(self._full.values()) * setup.assumptions.morale

    def is_broken(self, fight: AnyFight) -> bool:
        """Only in a foe's turn."""
        if not self._least or fight.combatants[fight.acting].side != "foes":
            return False
        foes = ((fight.combatants[name], full) for name, full in self._full.items())
        left = sum(max(full - each.damage, 0) for each, full in foes if each.able)
        return 100 * left <= self._least


def fleeing(name: str) -> Step:
    return Step(Leave(name, "fled"))
