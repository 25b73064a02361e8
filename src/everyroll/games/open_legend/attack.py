"""The damaging attack: one roll against each target's defense."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from everyroll.core.modifiers import Breakdown, Part
from everyroll.core.names import choose, find
from everyroll.core.plans import Plan
from everyroll.dice.expression import Expression, Reading
from everyroll.dice.limits import within
from everyroll.dice.rolling import Purpose
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.games.open_legend import targeting
from everyroll.games.open_legend.attributes import ATTRIBUTES, DEFENSES, EXTRAORDINARY, Defense
from everyroll.games.open_legend.build import Build
from everyroll.games.open_legend.dice import MOST_ADVANTAGE, action_roll, usable_advantage
from everyroll.games.open_legend.equipment import Area, grip
from everyroll.games.open_legend.sheet import Sheet
from everyroll.games.open_legend.targeting import Means

LEAST_DAMAGE = 3
EXCEPTIONAL_MARGIN = 10
FARTHEST = 100_000
# The extraordinary attributes that can usually deal damage. The GM may allow any other.
DAMAGING = ("Energy", "Entropy", "Alteration", "Influence", "Movement", "Protection")


@dataclass(frozen=True, slots=True, kw_only=True)
class Approach:
    """How an attack is made. Distance and company are facts that people state."""

    using: str
    attribute: str | None = None
    vs: str = "guard"
    distance: int | None = None
    area: str | None = None
    engaged: bool = False
    advantage: int = 0
    disadvantage: int = 0


class Blow(NamedTuple):
    hit: bool
    damage: int
    exceptional: bool


def blow(total: int, defense: int) -> Blow:
    margin = total - defense
    if margin < 0:
        return Blow(False, 0, False)
    return Blow(True, max(margin, LEAST_DAMAGE), margin >= EXCEPTIONAL_MARGIN)


@dataclass(frozen=True, slots=True)
class Target:
    name: str
    defense: Breakdown


@dataclass(frozen=True, slots=True)
class AttackPlan(Plan[tuple[Blow, ...]]):
    roll: Expression
    purpose: Purpose
    using: str
    score: Part
    advantage: Breakdown
    vs: Defense
    targets: tuple[Target, ...]

    def judge(self, reading: Reading) -> tuple[Blow, ...]:
        return tuple(blow(reading.total, target.defense.total) for target in self.targets)


def usual_attacks(build: Build) -> list[str]:
    """What to offer: the weapons in hand, then the attributes that deal damage, best first."""
    weapons = list(dict.fromkeys(gear.name for gear in build.wielded if gear.attributes))

    def score(name: str) -> int:
        return build.score(name, in_combat_roll=True).amount

    unarmed = max("Might", "Agility", key=score)
    bare = sorted([*filter(score, DAMAGING), unarmed], key=score, reverse=True)
    return weapons + [name for name in bare if name not in weapons]


def plan_attack(attacker: Sheet, targets: Sequence[Sheet], approach: Approach) -> AttackPlan:
    if not targets:
        raise InvalidInput("An attack needs a target.")
    if attacker.health.down:
        raise NotAllowed(f"{attacker.name} is unconscious at 0 hit points, and cannot attack.")
    for target in targets:
        if target.health.down:
            raise NotAllowed(f"{target.name} is already down. A finishing blow is the GM’s to run.")
    means = means_of(attacker.build, approach.using, approach.attribute)
    chosen = choose(approach.vs, DEFENSES, "defense")
    vs = next(name for name in DEFENSES if name == chosen)
    if means.physical and vs != "guard":
        raise NotAllowed(f"A physical attack targets Guard, not {vs.title()}.")
    advantage = attack_advantage(attacker.build, means, len(targets), approach)
    vicious = bool(attacker.build.bonus("vicious"))
    return AttackPlan(
        action_roll(means.score.amount, advantage.total, vicious=vicious),
        Purpose(attacker.name, "attack"),
        means.name,
        means.score,
        advantage,
        vs,
        tuple(Target(target.name, target.defense(vs)) for target in targets),
    )


def means_of(build: Build, using: str, attribute: str | None = None) -> Means:
    who = build.character.name
    weapons = {
        gear.name: gear for gear in (build.unarmed, *reversed(build.wielded)) if gear.attributes
    }
    weapons |= {g.like: g for g in weapons.values() if g.like and g.like not in weapons}
    if not find(using, [*weapons, *ATTRIBUTES]):
        if held := find(using, (gear.name for gear in build.wielded)):
            raise NotAllowed(f"{held} is not a weapon: it is neither Forceful nor Precise.")
        if stowed := find(using, (gear.name for gear in build.carried)):
            raise NotAllowed(f"{who} carries {stowed}, but is not wielding it.")
        choose(using, usual_attacks(build), f"weapon or attribute for {who}:")
    name = choose(using, [*weapons, *ATTRIBUTES], "weapon or attribute")
    weapon = weapons.get(name)
    options = weapon.attributes if weapon else [name]
    if attribute:
        attribute = choose(attribute, ATTRIBUTES, "attribute")
        if attribute not in options:
            raise NotAllowed(f"{name} attacks with {' or '.join(options)}, not {attribute}.")
    else:
        attribute = max(options, key=lambda a: build.score(a, in_combat_roll=True).amount)
    return Means(weapon.name if weapon else name, attribute, combat_score(build, attribute), weapon)


def combat_score(build: Build, attribute: str) -> Part:
    score = build.score(attribute, in_combat_roll=True)
    if attribute in EXTRAORDINARY and not score.amount:
        raise NotAllowed(
            f"{build.character.name} has {attribute} 0, "
            "and an extraordinary attribute cannot be rolled at 0."
        )
    return score


def attack_advantage(build: Build, means: Means, targets: int, approach: Approach) -> Breakdown:
    distance = approach.distance
    if distance is not None:
        within("The distance", distance, 0, FARTHEST)
    area = targeting.area_of(means, None if approach.area is None else Area.read(approach.area))
    ranged = targeting.is_ranged(means, distance, area)
    parts = []
    if weapon := means.weapon:
        if means.is_melee(distance):
            parts += grip(weapon, build.wielded, bool(build.bonus("one_hand")))
        parts.append(Part(f"{weapon.name} is Deadly", weapon.value("Deadly")))
    # Specializing in both the weapon and its kind of damage gives the better, not the sum.
    parts += sorted(build.parts("attack", *means.uses), key=lambda part: part.amount)[-1:]
    parts.append(targeting.range_penalty(build, means, distance, area))
    if ranged and approach.engaged:
        parts.append(Part("A ranged attack with an enemy in reach", -1))
    parts += targeting.multi_targeting(build, means, targets, area, ranged)
    return net_advantage(means.score, parts, approach.advantage, approach.disadvantage)


def net_advantage(score: Part, parts: list[Part], added: int = 0, taken: int = 0) -> Breakdown:
    advantage = Breakdown().plus(
        *parts,
        Part("Advantage from the situation", within("Advantage", added, 0, MOST_ADVANTAGE)),
        Part("Disadvantage from the situation", -within("Disadvantage", taken, 0, MOST_ADVANTAGE)),
    )
    usable = usable_advantage(score.amount, advantage.total)
    return advantage.made(usable, "At most 1 without attribute dice")
