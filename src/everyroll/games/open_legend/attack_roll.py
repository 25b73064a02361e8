"""The roll of any attack, and every source of its advantage."""

from collections.abc import Sequence
from dataclasses import dataclass

from everyroll.core.modifiers import Breakdown, Part
from everyroll.core.names import choose
from everyroll.dice.expression import Expression
from everyroll.dice.limits import within
from everyroll.errors import NotAllowed
from everyroll.games.open_legend import targeting
from everyroll.games.open_legend.attributes import DEFENSES, Defense
from everyroll.games.open_legend.build import Build
from everyroll.games.open_legend.dice import MOST_ADVANTAGE, action_roll, usable_advantage
from everyroll.games.open_legend.equipment import grip
from everyroll.games.open_legend.items import Area
from everyroll.games.open_legend.means import Means

FARTHEST = 100_000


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


def targeted_defense(means: Means, asked: str) -> Defense:
    chosen = choose(asked, DEFENSES, "defense")
    vs = next(name for name in DEFENSES if name == chosen)
    if means.physical and vs != "guard":
        raise NotAllowed(f"A physical attack targets Guard, not {vs.title()}.")
    return vs


def attack_roll(
    build: Build, means: Means, targets: int, approach: Approach, own: Sequence[Part]
) -> tuple[Expression, Part, Breakdown]:
    """The dice, score and advantage of any attack. `own` is what only its kind of attack gets."""
    distance = approach.distance
    if distance is not None:
        within("The distance", distance, 0, FARTHEST)
    area = targeting.area_of(means, None if approach.area is None else Area.read(approach.area))
    ranged = targeting.is_ranged(means, distance, area)
    parts = list(means.advantage)
    if weapon := means.weapon:
        if means.is_melee(distance):
            parts += grip(weapon, build.wielded, bool(build.bonus("one_hand")))
        parts.append(Part(f"{weapon.name} is Deadly", weapon.value("Deadly")))
    parts += [*own, *means.parts(build, "attack", *means.uses), Part("Boss edge", build.edge)]
    parts.append(targeting.range_penalty(build, means, distance, area))
    if ranged and approach.engaged:
        parts.append(Part("A ranged attack with an enemy in reach", -1))
    parts += targeting.multi_targeting(build, means, targets, area, ranged)
    score = means.dice(build, *means.uses)
    advantage = net_advantage(score, parts, approach.advantage, approach.disadvantage)
    vicious, destructive = (bool(build.bonus(stat)) for stat in ("vicious", "destructive"))
    roll = action_roll(score.amount, advantage.total, vicious=vicious, destructive=destructive)
    return roll, score, advantage


def net_advantage(score: Part, parts: list[Part], added: int = 0, taken: int = 0) -> Breakdown:
    advantage = Breakdown().plus(
        *parts,
        Part("Advantage from the situation", within("Advantage", added, 0, MOST_ADVANTAGE)),
        Part("Disadvantage from the situation", -within("Disadvantage", taken, 0, MOST_ADVANTAGE)),
    )
    usable = usable_advantage(score.amount, advantage.total)
    return advantage.made(usable, "At most 1 without attribute dice")
