"""World Tree's groups, hazards and standing orders."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from everyroll.campaign.fights.fighting import Fighting
from everyroll.campaign.provider import StandingOrder
from everyroll.dice.limits import within
from everyroll.engine.actions import Action
from everyroll.engine.fight import Hazard
from everyroll.errors import InvalidInput
from everyroll.games.world_tree.rules.actions.attack import Attack
from everyroll.games.world_tree.rules.character.written import Character, Weapon
from everyroll.games.world_tree.rules.play.events import ChoiceOpened
from everyroll.games.world_tree.rules.play.scene import Scene
from everyroll.games.world_tree.rules.play.standing_orders import RESIST
from everyroll.games.world_tree.rules.play.state import Choice, Critical, Fight
from everyroll.games.world_tree.rules.rolls.skill import MOST_MODIFIER

_CLEY = {str(n): f"With {n or 'no'} cley" for n in range(6)}
STANDING_ORDERS = {RESIST: StandingOrder("Resist spells", {"": "Ask each time", **_CLEY})}
_FORCE, _LARGEST = "its force", 1_000


class WorldTreeFighting(Fighting):
    modifier = ("Modifier", MOST_MODIFIER)

    def weapons(self, scene: Scene, name: str) -> list[str]:
        last = scene.ledger(name).last_weapon
        return sorted(scene.sheet(name).weapons, key=lambda using: using != last)

    def attack(
        self, scene: Scene, name: str, target: str, using: str, modifier: int, bane: str = ""
    ) -> Attack:
        return Attack(attacker=name, target=target, using=using, modifier=modifier)

    def reopened(self, fight: Fight, choice: Choice) -> ChoiceOpened | None:
        if not isinstance(choice, Critical):
            return None
        keys = (f"critical {number}" for number in count(1))
        return ChoiceOpened(next(key for key in keys if key not in fight.choices), choice)

    def hazard(self, name: str, hazard: Hazard) -> tuple[Character, Hazard]:
        """One that attacks is rolled as a weapon is, against Defense and Soak."""
        character = Character(name=name, life=_LARGEST, cley=0)
        if hazard.attack is None:
            return character, replace(hazard, against="")
        if not (hazard.damage.isascii() and hazard.damage.isdigit()):
            raise InvalidInput("A hazard that attacks has a weapon’s damage: a whole number.")
        attack = within("A hazard’s attack", hazard.attack, -_LARGEST, _LARGEST)
        damage = within("A hazard’s damage", int(hazard.damage), 0, _LARGEST)
        weapon = Weapon(_FORCE, "", attack, damage, 0)
        return replace(character, weapons=(weapon,)), replace(hazard, against="")

    def hazard_attack(self, name: str, targets: Sequence[str]) -> "HazardAttack":
        return HazardAttack(name, tuple(targets))


@dataclass(frozen=True, slots=True)
class HazardAttack(Action[Scene]):
    """An attack on each, all in one turn. A hazard chooses no critical hits."""

    name: str
    targets: tuple[str, ...]

    def decide(self, scene: Scene) -> None:
        for target in self.targets:
            if not scene.fight.over:
                scene.mark(self.name, acted=0)
                Attack(attacker=self.name, target=target, using=_FORCE).decide(scene)
        scene.lapse(Critical)
