"""An attack on its targets: one roll against each one's defense."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple, cast

from everyroll.dice.expression import Expression, Reading
from everyroll.dice.rolling import Purpose
from everyroll.engine.caches import altered
from everyroll.engine.hooks import Moment
from everyroll.engine.modifiers import Breakdown, Part, applying
from everyroll.engine.plans import Plan
from everyroll.engine.referee import STRICT, Referee
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.games.open_legend.rules.character import conditions
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.character.numbers import without_attributes
from everyroll.games.open_legend.rules.character.sheet import Sheet
from everyroll.games.open_legend.rules.character.written import Condition
from everyroll.games.open_legend.rules.content import effects
from everyroll.games.open_legend.rules.content.attributes import Defense
from everyroll.games.open_legend.rules.rolls.access import Way
from everyroll.games.open_legend.rules.rolls.advantage import (
    UNAWARE,
    Boosts,
    Dice,
    action_dice,
    reminders,
)
from everyroll.games.open_legend.rules.rolls.attack_dice import Approach, AttackRoll, attack_roll
from everyroll.games.open_legend.rules.rolls.rolled_with import with_attribute

LEAST_DAMAGE = 3
EXCEPTIONAL_MARGIN = 10
FINISHING_RATING = 10
DIVINE_AGENT = "Divine Agent"
# An approach, or the part of a command that is one, as a key.
stated_in = attrgetter(*(each.name for each in fields(Approach)))


class Blow(NamedTuple):
    hit: bool
    damage: int
    exceptional: bool


MISS = Blow(False, 0, False)


@lru_cache(maxsize=4096)
def blow(total: int, defense: int, damaging: bool = True) -> Blow:
    margin = total - defense
    if margin < 0:
        return MISS
    return Blow(
        True, max(margin, LEAST_DAMAGE) * damaging, damaging and margin >= EXCEPTIONAL_MARGIN
    )


@dataclass(frozen=True, slots=True)
class Target:
    """`immune` says why it cannot touch them. `survival` is their roll after a finishing blow.

    One who is `spared` survives without it. No one can Defend what is `undefended`.
    """

    name: str
    defense: Breakdown
    immune: str = ""
    survival: Dice | None = None
    spared: bool = False
    undefended: bool = False


@dataclass(frozen=True)
class AttackPlan(Plan[tuple[Blow, ...]]):
    roll: Expression
    purpose: Purpose
    using: str
    dice: Dice
    vs: Defense
    targets: tuple[Target, ...]
    banes: tuple[Condition, ...] = ()
    reminders: tuple[str, ...] = ()

    def judge(self, reading: Reading) -> tuple[Blow, ...]:
        total, damaging = reading.total, not self.banes
        blows: tuple[Blow, ...] = ()
        for each in self.targets:
            blows += (MISS if each.immune else blow(total, each.defense.total, damaging),)
        return blows


@Moment
def aimed_at(build: Build, targets: Sequence[Sheet]) -> tuple[str, ...]:
    """The attacker's. It gives what effects may take the attack to be made `with`."""
    raise NotImplementedError


def plan_attack(attacker: Sheet, targets: Sequence[Sheet], approach: Approach) -> AttackPlan:
    """Between sheets alone, with no fight round them."""
    if attacker.health.down:
        raise NotAllowed(f"{attacker.name} is unconscious at 0 hit points, and cannot attack.")
    return aim(attacker, targets, approach)[0]


def aim(
    attacker: Sheet,
    targets: Sequence[Sheet],
    approach: Approach,
    own: Sequence[Part] = (),
    referee: Referee = STRICT,
    way: Way | None = None,
) -> tuple[AttackPlan, AttackRoll]:
    if not targets:
        raise InvalidInput("An attack needs a target.")
    build = attacker.build
    # Advantage that differs between the targets of one roll is the lowest of them.
    if targets[0].build.conditions and all(
        t.build.condition(conditions.SURPRISED) for t in targets
    ):
        own = [*own, Part(UNAWARE, 1)]
    uses: tuple[str, ...] = ()
    for hook in build.hooks[aimed_at]:
        uses += hook(build, targets)
    # What is overruled must be told each time, so only what the rules allow is remembered.
    key = aim, len(targets), stated_in(approach), *own, uses
    known: tuple[AttackRoll, AttackPlan, tuple[str, ...]] | None
    known = None if referee.overruling or way else build.memo.get(key)
    if known is None:
        made = attack_roll(build, len(targets), approach, own, uses, referee, way)
        known = made, _unaimed(build, made), made.against
        if not (referee.overruling or way):
            build.memo.keep(key, known)
    made, plan, against = known
    eased, aimed = tuple(build.parts("foe_guard")), []
    for target in targets:
        memo, facts = target.build.memo, (against, eased, bool(made.banes), target.health.down)
        aimed.append(
            memo.get(facts)
            or memo.keep(facts, target_of(attacker, target, made.vs, against, bool(made.banes)))
        )
    return altered(plan, targets=tuple(aimed)), made


def _unaimed(build: Build, made: AttackRoll) -> AttackPlan:
    moments: list[effects.Moment] = ["attack", "area"] if made.reach.area else ["attack"]
    uses = [made.means.attribute, *(bane.name for bane in made.banes)]
    notes = (*reminders(build, *moments, uses=uses), *made.means.special)
    return AttackPlan(
        made.dice.roll,
        Purpose(build.character.name, "attack"),
        made.means.name,
        made.dice,
        made.vs,
        (),
        made.banes,
        notes,
    )


def defense_against(attacker: Sheet, target: Sheet, vs: Defense, facts: Sequence[str]) -> Breakdown:
    eased = attacker.build.parts("foe_guard") if vs == "guard" else ()
    memo, key = target.build.memo, (defense_against, vs, *facts, *eased)
    if known := memo.get(key):
        return cast(Breakdown, known)
    particular = [m for m in target.build.modifiers if m.when in facts]
    return memo.keep(key, target.defense(vs).plus(*applying(particular, vs, set(facts)), *eased))


def immunity(target: Sheet, vs: Defense, facts: Sequence[str], *, bane: bool) -> str:
    """What keeps such an attack from touching them, if anything does."""
    build = target.build
    warded = (part.source for part in build.parts("immune", facts=tuple(facts)) if part.amount > 0)
    return next(warded, build.because("immune_mind") if bane and vs == "resolve" else "")


def is_spared(target: Sheet) -> bool:
    """From a finishing blow."""
    character = target.build.character
    blessed = any(perk.name == DIVINE_AGENT for perk in character.perks)
    return blessed and target.health.down and DIVINE_AGENT not in character.used


def target_of(
    attacker: Sheet, target: Sheet, vs: Defense, against: Sequence[str], bane: bool
) -> Target:
    build = target.build
    defense = defense_against(attacker, target, vs, against)
    immune = immunity(target, vs, against, bane=bane)
    # A boss is safe from finishing blows until it is at 0 hit points.
    finishing = target.helpless and (target.health.down or build.character.kind != "boss")
    if bane or not finishing:
        return Target(target.name, defense, immune)
    if not build.because("no_attributes"):
        defense = without_attributes(defense, vs, build, "a finishing blow")
    fortitude = with_attribute(build, "Fortitude", in_combat_roll=False)
    survival = action_dice(build, fortitude, "action", Boosts())
    return Target(
        target.name,
        defense,
        immune,
        survival,
        is_spared(target) or bool(build.because("no_sudden_death")),
    )
