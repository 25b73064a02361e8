"""The opposed roll of combat: the attacker throws, and then the defender."""

from dataclasses import dataclass
from typing import NamedTuple

from everyroll.core.modifiers import Breakdown, Part
from everyroll.core.names import choose
from everyroll.core.plans import Plan
from everyroll.dice.expression import Expression, Reading
from everyroll.dice.rolling import Purpose
from everyroll.errors import NotAllowed
from everyroll.games.world_tree.character import Weapon
from everyroll.games.world_tree.dice import checked_botch_dice
from everyroll.games.world_tree.settings import Settings
from everyroll.games.world_tree.sheet import Sheet
from everyroll.games.world_tree.skill import SkillRoll

TRIUMPH_MARGIN = 10
LEAST_DAMAGE = 1


class Blow(NamedTuple):
    hit: bool
    triumph: int
    damage: int
    critical: bool
    botched: bool = False


_MISS = Blow(False, 0, 0, False)
_BOTCH = Blow(False, 0, 0, False, botched=True)


@dataclass(frozen=True, slots=True)
class AttackPlan(Plan[Blow]):
    roll: Expression
    purpose: Purpose
    attack: SkillRoll
    defense: SkillRoll
    weapon: Weapon
    soak: Breakdown
    settings: Settings

    def judge(self, reading: Reading) -> "DefensePlan":
        # The defender throws even after a botch.
        return DefensePlan(self.defense.roll, Purpose(self.defense.name, "defense"), self, reading)

    def explain_damage(self, triumph: int) -> Breakdown:
        weapon = self.weapon
        damage = Breakdown.of(Part(weapon.name, weapon.damage)).plus(
            Part(f"Triumph {triumph} × {weapon.increment}", triumph * weapon.increment),
            Part("Soak", -self.soak.total),
        )
        return damage.made(_damage(weapon, triumph, self.soak.total), f"At least {LEAST_DAMAGE}")


@dataclass(frozen=True, slots=True)
class DefensePlan(Plan[Blow]):
    roll: Expression
    purpose: Purpose
    against: AttackPlan
    attack: Reading

    def judge(self, reading: Reading) -> Blow:
        if self.attack.botch:
            return _BOTCH
        plan = self.against
        margin = self.attack.total - reading.total
        if margin < 0 or (margin == 0 and not plan.settings.equal_attack_hits):
            return _MISS
        triumph = margin // TRIUMPH_MARGIN
        damage = _damage(plan.weapon, triumph, plan.soak.total)
        return Blow(True, triumph, damage, triumph >= plan.settings.critical_triumph)


def _damage(weapon: Weapon, triumph: int, soak: int) -> int:
    return max(weapon.damage + triumph * weapon.increment - soak, LEAST_DAMAGE)


def plan_attack(
    attacker: Sheet, target: Sheet, using: str, botch_dice: int | None = None
) -> AttackPlan:
    if attacker.health.down:
        raise NotAllowed(
            f"{attacker.name} is unconscious at {attacker.health.left} Life, and cannot attack."
        )
    if target.health.down:
        raise NotAllowed(f"{target.name} is already down, and makes no defense roll.")
    weapons = {weapon.name: weapon for weapon in attacker.character.weapons}
    if not weapons:
        raise NotAllowed(f"{attacker.name} has no weapons. Claws and fists go in that list too.")
    weapon = weapons[choose(using, weapons, f"weapon for {attacker.name}:")]
    settings = attacker.settings
    botch_dice = checked_botch_dice(settings.botch_dice if botch_dice is None else botch_dice)
    attack = SkillRoll.of(
        attacker.name, attacker.attack_base[weapon.name], attacker.trouble.total, botch_dice
    )
    defense = SkillRoll.of(target.name, target.defense_base, target.trouble.total, botch_dice)
    purpose = Purpose(attacker.name, "attack")
    return AttackPlan(attack.roll, purpose, attack, defense, weapon, target.soak, settings)
