"""Open Legend's tactics, as the simulator asks for them."""

from everyroll.analysis.simulation.luck.stakes import Stakes
from everyroll.analysis.simulation.provider import (
    WITHIN_RANGE,
    GameTactics,
    how_they_bear_it,
    how_they_choose,
)
from everyroll.analysis.simulation.setup import Setup
from everyroll.analysis.simulation.tactics import IN_VIEW, Tactics
from everyroll.games.open_legend.rules.creation.difficulty import difficulty
from everyroll.games.open_legend.rules.game import OpenLegend
from everyroll.games.open_legend.rules.settings import Settings
from everyroll.games.open_legend.tactics.advice import OpenLegendAdviser
from everyroll.games.open_legend.tactics.default import Default
from everyroll.games.open_legend.tactics.on_map.tactics import STANDOFF_ROUNDS, OnMap
from everyroll.games.open_legend.tactics.plain import Plain
from everyroll.games.open_legend.tactics.stakes import DefaultStakes, PlainStakes

_ON_MAP = (
    "The fight is on its map. Everyone knows all of it, and can open its doors.",
    f"Each does what is worth most against the nearest {IN_VIEW} enemies, and moves to do it.",
    "An area catches whoever is in it, and is never placed over an ally.",
    f"If no one can get at anyone for {STANDOFF_ROUNDS} rounds, the foes leave and the party wins.",
)
_SPENDING = "Heroes spend their legend points, on attacks and on a Defend against falling."
_NONE_TO_SPEND = "Heroes would spend legend points, but their sheets have none."


class OpenLegendTactics(GameTactics):
    tactics = {"default": Default, "plain": Plain}

    def for_setup(self, setup: Setup) -> Tactics:
        return OnMap(setup) if setup.fight.map else super().for_setup(setup)

    def rules_for(self, setup: Setup) -> OpenLegend:
        game = setup.rules.of(OpenLegend)
        return game.without_offers() if setup.tactics == "plain" else game

    def stakes(self, setup: Setup, tactics: Tactics) -> Stakes:
        if isinstance(tactics, Default):
            return DefaultStakes(setup, tactics.appraiser)
        return PlainStakes()

    def rating(self, setup: Setup) -> str | None:
        """A companion is part of its owner's level."""
        counted = [c for c in setup.fight.combatants.values() if not c.character.bond]
        party, foes = ([c.character for c in counted if c.side == s] for s in ("party", "foes"))
        return str(difficulty(party, foes)) if party and foes else None

    def adviser(self, tactics: Tactics) -> OpenLegendAdviser:
        return OpenLegendAdviser(tactics)

    def assumptions(self, setup: Setup) -> list[str]:
        feet = setup.assumptions.distance
        apart = f"The sides start {feet} ft apart, and close in when it helps."
        choosing = how_they_choose(setup, "An area, or a sweep at several,")
        found = [*_ON_MAP] if setup.fight.map else [apart if feet else WITHIN_RANGE, *choosing]
        party = [each.character for each in setup.fight.combatants.values() if each.side == "party"]
        if setup.tactics != "plain" and setup.assumptions.legend_points:
            found.append(_SPENDING if any(each.legend_points for each in party) else _NONE_TO_SPEND)
        elif setup.tactics != "plain" and any(each.legend_points for each in party):
            found.append("Heroes spend legend points only to survive a finishing blow.")
        return found + how_they_bear_it(setup)

    def reads_faces(self, settings: Settings) -> bool:
        """A critical hit is read from the d20's own faces."""
        return bool(settings.critical_hits)
