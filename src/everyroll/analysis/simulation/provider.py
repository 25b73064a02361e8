"""What a game provides so that its fights can be simulated."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from everyroll.analysis.simulation.advice import Adviser
from everyroll.analysis.simulation.luck.stakes import Stakes
from everyroll.analysis.simulation.setup import Setup
from everyroll.analysis.simulation.tactics import IN_VIEW, Tactics
from everyroll.engine.game import Game
from everyroll.engine.installed import Provider

WITHIN_RANGE = "Everyone is within range of everyone."
HOLD_THEIR_GROUND = (
    "No one flanks, takes cover, flees or surrenders, and the fallen are left alone."
)


class GameTactics(Provider):
    part = "tactics"

    # It must have `default`, which also stands in for `plain` if that is left out.
    tactics: ClassVar[Mapping[str, Callable[[Setup], Tactics]]]

    def for_setup(self, setup: Setup) -> Tactics:
        return self.tactics.get(setup.tactics, self.tactics["default"])(setup)

    def rules_for(self, setup: Setup) -> Game[Any]:
        """The rules that decide its fights."""
        return setup.rules.games[setup.fight.game]

    def stakes(self, setup: Setup, tactics: Tactics) -> Stakes:
        """What hangs on its rolls. The better that is sketched, the fewer fights are needed."""
        return Stakes()

    def adviser(self, tactics: Tactics) -> Adviser:
        """For its default tactics."""
        return Adviser(tactics)

    def rating(self, setup: Setup) -> str | None:
        """How hard the game's own book would call the fight."""
        return None

    def assumptions(self, setup: Setup) -> list[str]:
        """What its tactics take for granted, in sentences for the report."""
        return [WITHIN_RANGE, HOLD_THEIR_GROUND]

    def reads_faces(self, settings: Any) -> bool:
        """Whether a rule looks at single dice. If not, totals are drawn whole, for speed."""
        return False


def how_they_choose(setup: Setup, area: str) -> list[str]:
    """For tactics that weigh up their choices. `area` names an attack on several."""
    if setup.tactics == "plain":
        assumed = setup.assumptions
        asked = setup.has_map or assumed.morale or assumed.legend_points
        return [
            "Each makes one damaging attack a turn, on the first enemy standing.",
            *["Plain tactics use no map, morale or legend points."] * bool(asked),
        ]
    return [
        f"{area} catches {setup.assumptions.area_catches}, and never an ally of its attacker.",
        f"Each does what is worth most against the first {IN_VIEW} enemies standing.",
    ]


def how_they_bear_it(setup: Setup) -> list[str]:
    """For tactics that heed the foes' morale."""
    manners = "takes cover" if setup.fight.map else "flanks, takes cover"
    if not (morale := setup.assumptions.morale) or setup.tactics == "plain":
        return [f"No one {manners}, flees or surrenders, and the fallen are left alone."]
    return [
        f"Once the foes are down to {morale}% of their health, each flees in their turn.",
        f"No one {manners} or surrenders, and the fallen are left alone.",
    ]
