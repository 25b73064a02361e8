"""World Tree's tactics, as the simulator asks for them."""

from everyroll.analysis.simulation.luck.stakes import Stakes
from everyroll.analysis.simulation.provider import (
    WITHIN_RANGE,
    GameTactics,
    how_they_bear_it,
    how_they_choose,
)
from everyroll.analysis.simulation.setup import Setup
from everyroll.analysis.simulation.tactics import Tactics
from everyroll.games.world_tree.tactics.advice import WorldTreeAdviser
from everyroll.games.world_tree.tactics.default import Default, Plain
from everyroll.games.world_tree.tactics.stakes import BlowStakes


class WorldTreeTactics(GameTactics):
    tactics = {"default": Default, "plain": Plain}

    def stakes(self, setup: Setup, tactics: Tactics) -> Stakes:
        return BlowStakes()

    def adviser(self, tactics: Tactics) -> WorldTreeAdviser:
        return WorldTreeAdviser(tactics)

    def assumptions(self, setup: Setup) -> list[str]:
        found = [WITHIN_RANGE, *how_they_choose(setup, "A spell for any number")]
        holding = any(c.character.bound_spells for c in setup.fight.combatants.values())
        if holding and setup.tactics != "plain":
            found.append("A bound spell is released once it is of use, whatever its trigger says.")
        casting = any(c.character.spells for c in setup.fight.combatants.values())
        if casting and setup.tactics != "plain":
            found.append("Pattern spells are cast calmly, and so cannot botch.")
        if setup.has_map and setup.tactics != "plain":
            found.append("World Tree’s rules have no distances, so the map changes nothing.")
        if setup.assumptions.legend_points and setup.tactics != "plain":
            found.append("World Tree has no legend points to spend.")
        return found + how_they_bear_it(setup)
