"""World Tree at the table: its commands, and the events that each comes to."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from everyroll.core import turns
from everyroll.core.events import FightEvent, Ordered
from everyroll.core.fight import Combatant
from everyroll.core.game import wound
from everyroll.core.plans import carry_out
from everyroll.dice.rolling import Source
from everyroll.errors import NotAllowed
from everyroll.games.world_tree.attack import AttackPlan, plan_attack
from everyroll.games.world_tree.character import Character
from everyroll.games.world_tree.events import Attacked, Fight
from everyroll.games.world_tree.settings import Settings
from everyroll.games.world_tree.sheet import Sheet, derive


@dataclass(frozen=True, slots=True)
class Attack:
    attacker: str
    using: str
    target: str
    botch_dice: int | None = None
    type: Literal["world-tree.attack"] = "world-tree.attack"


@dataclass(frozen=True, slots=True)
class Shuffle:
    """A fresh random turn order."""

    type: Literal["world-tree.shuffle"] = "world-tree.shuffle"


Command: TypeAlias = Attack | Shuffle


@dataclass(frozen=True, slots=True)
class WorldTree:
    settings: Settings
    title: str = "World Tree"

    def sheet(self, character: Character) -> Sheet:
        return derive(character, self.settings)

    def sheet_of(self, combatant: Combatant[Character]) -> Sheet:
        return self.sheet(combatant.as_wounded)

    def begin(self, fight: Fight, dice: Source) -> list[FightEvent]:
        """The GM sets the order: it starts as the combatants were listed."""
        order = tuple(fight.combatants)
        return [Ordered(order), *turns.open_round(fight, order)]

    def plan(self, fight: Fight, command: Command) -> AttackPlan | None:
        return self._plan_attack(fight, command) if isinstance(command, Attack) else None

    def decide(self, fight: Fight, command: Command, dice: Source) -> list[FightEvent]:
        if isinstance(command, Shuffle):
            return turns.set_order(fight, turns.shuffled(fight.order, dice))
        plan = self._plan_attack(fight, command)
        (attack, defense), blow = carry_out(plan, dice)
        attacked = Attacked(
            attacker=plan.attack.name,
            using=plan.weapon.name,
            target=plan.defense.name,
            attack=attack.record,
            attack_bonus=plan.attack.bonus.parts,
            defense=defense.record,
            defense_bonus=plan.defense.bonus.parts,
            hit=blow.hit,
            triumph=blow.triumph,
            critical=blow.critical,
            damage=plan.explain_damage(blow.triumph).parts if blow.hit else (),
        )
        if not blow.hit:
            return [attacked]
        return [attacked, wound(self.sheet_of(fight.combatants[attacked.target]), blow.damage)]

    def _plan_attack(self, fight: Fight, command: Attack) -> AttackPlan:
        attacker, target = turns.actor(fight, command.attacker), fight.combatant(command.target)
        if attacker is target:
            raise NotAllowed(f"{attacker.name} cannot be their own target.")
        sheets = self.sheet_of(attacker), self.sheet_of(target)
        return plan_attack(*sheets, command.using, command.botch_dice)
