"""What distance, company and several targets do to an attack."""

from everyroll.core.modifiers import Part
from everyroll.core.names import listed
from everyroll.errors import NotAllowed
from everyroll.games.open_legend.attributes import EXTRAORDINARY
from everyroll.games.open_legend.build import Build
from everyroll.games.open_legend.items import RANGES, Area
from everyroll.games.open_legend.means import REACH, Means

MOST_RANGED_TARGETS = 5
EXTREME_MINIMUM = 50


def area_of(means: Means, asked: Area | None) -> Area | None:
    own = [Area.read(detail) for detail in means.item.details("Area")] if means.item else []
    if own and asked not in (None, *own):
        raise NotAllowed(f"{means.name} attacks {listed(map(str, own), 'or')}, not {asked}.")
    if asked and not own and means.attribute not in EXTRAORDINARY:
        raise NotAllowed("An area attack needs an extraordinary attribute or an Area weapon.")
    return asked or (own[0] if own else None)


def range_penalty(build: Build, means: Means, distance: int | None, area: Area | None) -> Part:
    """Disadvantage for each range increment past the first. Refuses what is out of range."""
    if distance is None:
        return Part("Range", 0)
    stretch = 2 if build.bonus("extra_range", *means.uses) else 1
    if means.is_melee(distance):
        increment = farthest = max(means.reach, area.size if area else 0)
    elif means.weapon:
        increment = means.weapon.range * stretch
        farthest = 3 * increment
        if means.weapon.range == RANGES["extreme ranged"] and distance < EXTREME_MINIMUM:
            raise NotAllowed(f"{means.name} cannot attack closer than {EXTREME_MINIMUM} ft.")
    else:
        increment = farthest = 25 * min(max((means.score.amount + 2) // 3, 1), 3) * stretch
    if distance > farthest:
        raise NotAllowed(f"{means.name} reaches {farthest} ft at most, not {distance} ft.")
    return Part(f"Beyond its range of {increment} ft", -(max(distance - 1, 0) // increment))


def is_ranged(means: Means, distance: int | None, area: Area | None) -> bool:
    """An area is ranged unless it touches the attacker, which a cone always does."""
    if area and (area.shape == "cone" or (distance is not None and distance <= REACH)):
        return False
    return not means.is_melee(distance)


def multi_targeting(
    build: Build, means: Means, targets: int, area: Area | None, ranged: bool
) -> list[Part]:
    if area and means.item and means.item.has("Area"):
        return []
    if area:
        kind, penalty = "Area", Part(f"Area {area}", -area.disadvantage)
    elif targets == 1:
        return []
    elif ranged and targets > MOST_RANGED_TARGETS:
        raise NotAllowed(f"A ranged attack has at most {MOST_RANGED_TARGETS} targets.")
    elif not means.score.amount:
        raise NotAllowed(f"With {means.attribute} 0, an attack has only one target.")
    else:
        kind, penalty = "Ranged" if ranged else "Melee", Part(f"{targets} targets", -targets)
    eased = [
        Part(p.source, min(p.amount, -penalty.amount)) for p in build.parts("multi_target", kind)
    ]
    return [penalty, *eased]
