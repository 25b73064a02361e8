"""Open Legend at the table: its commands, and the events that each comes to."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal, TypeAlias

from everyroll.core import turns
from everyroll.core.events import FightEvent, Ordered
from everyroll.core.fight import Combatant
from everyroll.core.game import wound
from everyroll.core.plans import carry_out
from everyroll.dice.rolling import Purpose, Source
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.games.open_legend.attack import AttackPlan, plan_attack
from everyroll.games.open_legend.attack_roll import Approach
from everyroll.games.open_legend.catalog import Catalog
from everyroll.games.open_legend.character import Character
from everyroll.games.open_legend.defend import Defended, DefendPlan, Hit, plan_defend
from everyroll.games.open_legend.dice import action_roll
from everyroll.games.open_legend.events import (
    Attacked,
    AttackSettled,
    DefendOffered,
    DefendRolled,
    Fight,
    InitiativeRolled,
)
from everyroll.games.open_legend.sheet import Sheet, derive


@dataclass(frozen=True, slots=True, kw_only=True)
class Attack(Approach):
    attacker: str
    targets: tuple[str, ...]
    type: Literal["open-legend.attack"] = "open-legend.attack"


@dataclass(frozen=True, slots=True)
class Defend:
    target: str
    defender: str
    attribute: str
    type: Literal["open-legend.defend"] = "open-legend.defend"


@dataclass(frozen=True, slots=True)
class TakeHit:
    target: str
    type: Literal["open-legend.take-hit"] = "open-legend.take-hit"


Command: TypeAlias = Attack | Defend | TakeHit


@dataclass(frozen=True, slots=True)
class OpenLegend:
    catalog: Catalog
    title: str = "Open Legend"

    def sheet(self, character: Character) -> Sheet:
        return derive(character, self.catalog)

    def sheet_of(self, combatant: Combatant[Character]) -> Sheet:
        return self.sheet(combatant.as_wounded)

    def begin(self, fight: Fight, dice: Source) -> list[FightEvent]:
        """Initiative. Ties go to the higher Agility, and then to chance."""
        events: list[FightEvent] = []
        ranks = {}
        for name, combatant in fight.combatants.items():
            initiative = self.sheet_of(combatant).initiative
            expression = action_roll(initiative.score.amount, initiative.advantage.total)
            roll = dice.roll(expression, Purpose(name, "initiative"))
            events.append(InitiativeRolled(name, roll.record))
            ranks[name] = (-roll.total, -initiative.score.amount)
        ties = groupby(sorted(ranks, key=ranks.__getitem__), key=ranks.__getitem__)
        order = tuple(name for _, tied in ties for name in turns.shuffled(tied, dice))
        return [*events, Ordered(order), *turns.open_round(fight, order)]

    def plan(self, fight: Fight, command: Command) -> AttackPlan | DefendPlan | None:
        match command:
            case Attack():
                return self._plan_attack(fight, command)
            case Defend():
                return self._plan_defend(fight, command)
            case TakeHit():
                _pending(fight, command.target)
                return None

    def decide(self, fight: Fight, command: Command, dice: Source) -> list[FightEvent]:
        match command:
            case Attack():
                return self._attack(fight, self._plan_attack(fight, command), dice)
            case Defend():
                return self._defend(fight, command, dice)
            case TakeHit():
                return self._settle(fight, _pending(fight, command.target))

    def _plan_attack(self, fight: Fight, command: Attack) -> AttackPlan:
        attacker = turns.actor(fight, command.attacker)
        targets = [fight.combatant(name) for name in command.targets]
        if len({target.name for target in targets}) < len(targets):
            raise InvalidInput("An attack names each of its targets once.")
        if attacker in targets and command.area is None:
            raise NotAllowed(f"{attacker.name} cannot be their own target.")
        return plan_attack(self.sheet_of(attacker), [self.sheet_of(t) for t in targets], command)

    def _plan_defend(self, fight: Fight, command: Defend) -> DefendPlan:
        hit = _pending(fight, command.target)
        defender = fight.combatant(command.defender)
        if reason := _cannot_defend(fight, defender, hit):
            raise NotAllowed(f"{defender.name} cannot Defend: {reason}.")
        return plan_defend(self.sheet_of(defender).build, command.attribute, hit)

    def _attack(self, fight: Fight, plan: AttackPlan, dice: Source) -> list[FightEvent]:
        (roll,), blows = carry_out(plan, dice)
        names = tuple(target.name for target in plan.targets)
        events: list[FightEvent] = [
            Attacked(fight.acting, plan.using, names, plan.score, plan.advantage.parts, roll.record)
        ]
        for target, blow in zip(plan.targets, blows, strict=True):
            hit = Hit(fight.acting, target.name, roll.total, plan.vs, target.defense.total)
            if blow.hit and defenders(fight, hit):
                events.append(DefendOffered(hit))
            else:
                events += self._settle(fight, hit)
        return events

    def _defend(self, fight: Fight, command: Defend, dice: Source) -> list[FightEvent]:
        plan = self._plan_defend(fight, command)
        (roll,), defended = carry_out(plan, dice)
        defender = fight.combatant(command.defender).name
        return [
            DefendRolled(defender, plan.hit.target, plan.score, plan.advantage.parts, roll.record),
            *self._settle(fight, plan.hit, defended),
        ]

    def _settle(self, fight: Fight, hit: Hit, defended: Defended | None = None) -> list[FightEvent]:
        defense, blow = defended or (hit.defense, hit.blow)
        vs = hit.vs if defense == hit.defense else "defend"
        events: list[FightEvent] = [AttackSettled(hit.target, hit.total, vs, defense, *blow)]
        if blow.hit:
            events.append(wound(self.sheet_of(fight.combatants[hit.target]), blow.damage))
        return events


def defenders(fight: Fight, hit: Hit) -> list[Combatant[Character]]:
    """Those who could Defend against this hit: its target first, then the allies."""
    able = [c for c in fight.standing() if not _cannot_defend(fight, c, hit)]
    return sorted(able, key=lambda combatant: combatant.name != hit.target)


def _cannot_defend(fight: Fight, defender: Combatant[Character], hit: Hit) -> str | None:
    if defender.down:
        return "they are unconscious"
    if defender.name == hit.attacker:
        return "it is their own attack"
    if defender.side != fight.combatants[hit.target].side:
        return f"they are not on {hit.target}’s side"
    if defender.owes_action:
        return "their next major action is already spent"
    return None


def _pending(fight: Fight, target: str) -> Hit:
    name = fight.combatant(target).name
    if name not in fight.choices:
        raise NotAllowed(f"No attack is waiting to land on {name}.")
    return fight.choices[name]
