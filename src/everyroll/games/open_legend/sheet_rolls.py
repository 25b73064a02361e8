"""Rolls made from the sheet, with no target: an attribute, an attack, or a boon."""

from dataclasses import dataclass
from typing import NamedTuple

from everyroll.core.modifiers import Breakdown, Part
from everyroll.core.names import choose, find, listed
from everyroll.core.plans import Plan
from everyroll.dice.expression import Expression, Number, Reading
from everyroll.dice.limits import within
from everyroll.dice.rolling import Purpose
from everyroll.errors import NotAllowed
from everyroll.games.open_legend.access import Way, ways
from everyroll.games.open_legend.attack_roll import (
    Approach,
    attack_roll,
    net_advantage,
    targeted_defense,
)
from everyroll.games.open_legend.attributes import ATTRIBUTES, DIFFICULTIES, Defense, boon_rating
from everyroll.games.open_legend.build import Build
from everyroll.games.open_legend.catalog import ACTIONS, Bane, Boon
from everyroll.games.open_legend.character import PreferredAttack, PreferredBoon
from everyroll.games.open_legend.dice import action_roll
from everyroll.games.open_legend.effects import fact
from everyroll.games.open_legend.means import (
    Means,
    granted_attributes,
    means_of,
    usable,
    usual_attacks,
    with_attribute,
)

MOST_TARGETS = 60
_LOW_SCORE = 2


class Mark(NamedTuple):
    """Something that a total can reach."""

    rating: int
    label: str


@dataclass(frozen=True, slots=True)
class SheetPlan(Plan[int]):
    """`marks` rise. A `certain` invocation reaches the last of them with no roll."""

    roll: Expression
    purpose: Purpose
    score: Part
    advantage: Breakdown
    marks: tuple[Mark, ...]
    vs: Defense | None = None
    certain: bool = False
    # Short words on how it is done, such as its action and duration.
    notes: tuple[str, ...] = ()

    def judge(self, reading: Reading) -> int:
        return self.marks[-1].rating if self.certain else reading.total

    def result(self, total: int) -> str:
        if self.vs:
            return f"Hits a {self.vs.title()} of {total} or less"
        reached = [mark for mark in self.marks if total >= mark.rating]
        mark = reached[-1] if reached else self.marks[0]
        if self.certain:
            return f"{mark.label}, with no roll"
        return f"{'Reaches' if reached else 'Falls short of'} {mark.label} (CR {mark.rating})"


def plan_action(
    build: Build, attribute: str, using: str = "", advantage: int = 0, *, fighting: bool = False
) -> SheetPlan:
    attribute = choose(attribute, ATTRIBUTES, "attribute")
    lenders = {gear.name: gear for gear in build.gear if attribute in granted_attributes(gear)}
    if using and not lenders:
        raise NotAllowed(f"{build.character.name} has no item that grants {attribute}.")
    item = lenders[choose(using, lenders, f"item that grants {attribute}:")] if using else None
    means = usable(build, with_attribute(build, attribute, item, in_combat_roll=False))
    facts = [fact("rolling", name) for name in (attribute, means.rolled)]
    if means.score.amount <= _LOW_SCORE and not fighting:
        facts.append("low score outside combat")
    score = means.dice(build)
    parts = [*means.advantage, *build.parts("action_roll", facts=tuple(facts))]
    net = net_advantage(score, parts, max(advantage, 0), max(-advantage, 0))
    marks = tuple(Mark(rating, name) for rating, name in DIFFICULTIES.items())
    purpose = Purpose(build.character.name, attribute)
    return SheetPlan(action_roll(score.amount, net.total), purpose, score, net, marks)


def plan_preferred_attack(build: Build, attack: PreferredAttack, advantage: int = 0) -> SheetPlan:
    """A stowed weapon is taken to be drawn for it."""
    within("The number of targets", attack.targets, 1, MOST_TARGETS)
    notes = []
    if attack.bane:
        bane = build.catalog.banes[choose(attack.bane, build.catalog.banes, "bane")]
        way = _way(build, bane, attack.using, attack.attribute)
        means, build = way.means, build.holding(way.means.name)
        vs = bane.attacks.get(means.attribute, next(iter(bane.attacks.values())))
        own = [Part(f"{means.name} lists {bane.name}", int(way.listed)), *_powerful(means)]
        own += means.parts(build, "bane_attack", bane.name)
        notes += [f"{bane.name} {way.power[-1]}", *[means.name] * bool(means.item)]
    else:
        using = attack.using or attack.attribute or usual_attacks(build)[0]
        build = build.holding(using)
        means = means_of(build, using, attack.attribute or None)
        vs = targeted_defense(means, attack.vs or "guard")
        own = means.parts(build, "damaging_attack", *means.uses)
    approach = Approach(
        using=means.name,
        area=attack.area or None,
        advantage=max(advantage, 0),
        disadvantage=max(-advantage, 0),
    )
    own.append(Part("Set by hand", attack.advantage))
    roll, score, net = attack_roll(build, means, attack.targets, approach, own)
    notes += [attack.area] * bool(attack.area) + [f"{attack.targets} targets"] * (
        attack.targets > 1
    )
    marks = tuple(Mark(defense, f"{vs.title()} {defense}") for defense in (15, 20, 25))
    purpose = Purpose(build.character.name, attack.name or attack.bane or means.name)
    return SheetPlan(roll, purpose, score, net, marks, vs, notes=tuple(notes))


def plan_boon(build: Build, wanted: PreferredBoon, advantage: int = 0) -> SheetPlan:
    """On a single target."""
    boon = build.catalog.boons[choose(wanted.boon, build.catalog.boons, "boon")]
    way = _way(build, boon, wanted.using)
    means, item = way.means, way.means.item
    levels = [level for level in way.power if level <= (wanted.power or level)]
    if not levels:
        raise NotAllowed(f"{boon.name} has no power level as low as {wanted.power}.")
    parts = [*means.advantage, *_powerful(means), *means.parts(build, "boon", boon.name)]
    parts.append(Part("Set by hand", wanted.advantage))
    score = means.dice(build)
    net = net_advantage(score, parts, max(advantage, 0), max(-advantage, 0))
    certain = bool(build.bonus("certain_boon", boon.name))
    if item:
        sure = item.has("Reliable") or item.has("Consumable")
        certain |= sure or boon.name in item.details("Persistent")
    free = build.bonus("free_sustain", boon.name) and boon.duration == "sustain persists"
    return SheetPlan(
        Number(0) if certain else action_roll(score.amount, net.total),
        Purpose(build.character.name, wanted.name or boon.name),
        score,
        net,
        tuple(Mark(boon_rating(level), f"{boon.name} {level}") for level in levels),
        certain=certain,
        notes=(
            _quickened(boon.action) if build.bonus("quicker_boon", boon.name) else boon.action,
            "sustained as a free action" if free else boon.duration,
        ),
    )


def _way(build: Build, entry: Bane | Boon, using: str, attribute: str = "") -> Way:
    found = ways(build, entry)
    for way in found:
        named = not using or find(using, [way.means.name])
        if named and (not attribute or find(attribute, [way.means.attribute])):
            return way
    who = build.character.name
    if found:
        means = listed(dict.fromkeys(way.means.name for way in found), "or")
        raise NotAllowed(f"{who} uses {means} for {entry.name}, not {using or attribute}.")
    needs = listed(entry.attributes, "or")
    raise NotAllowed(f"{entry.name} needs {entry.power[0]} in {needs}, which {who} lacks.")


def _powerful(means: Means) -> list[Part]:
    return [Part(f"{means.name} is Powerful", means.item.value("Powerful"))] if means.item else []


def _quickened(action: str) -> str:
    if action in ("major action", "move action"):
        return "minor action"
    slower = ACTIONS[ACTIONS.index("focus action") : ACTIONS.index("special")]
    return ACTIONS[ACTIONS.index(action) - 1] if action in slower else action
