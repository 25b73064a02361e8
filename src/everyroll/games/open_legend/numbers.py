"""The formulas of the sheet."""

from everyroll.core.modifiers import Breakdown, Part
from everyroll.games.open_legend.attributes import DEFENSES, Defense
from everyroll.games.open_legend.build import Build
from everyroll.games.open_legend.character import Stated
from everyroll.games.open_legend.equipment import quickness
from everyroll.games.open_legend.npcs import MINION_SHARE
from everyroll.games.open_legend.wealth import HIGHEST_WEALTH

BULKY_SPEED = 5


def formulas(build: Build) -> dict[Stated, Breakdown]:
    """What the rules give, before anything is set by hand. `initiative` is its advantage."""
    return {
        "hit_points": _hit_points(build),
        "guard": _defense(build, "guard", *_armor(build)),
        "toughness": _defense(build, "toughness"),
        "resolve": _defense(build, "resolve"),
        "speed": _speed(build),
        "initiative": Breakdown().plus(*quickness(build.wielded), *build.parts("initiative")),
    }


def wealth(build: Build) -> Breakdown:
    score = Breakdown.of(Part("Wealth score", build.character.wealth)).plus(*build.parts("wealth"))
    return score.made(min(max(score.total, 0), HIGHEST_WEALTH), f"From 0 to {HIGHEST_WEALTH}")


def sometimes(build: Build, stat: str) -> list[Part]:
    """What is added only against certain attacks, or in a trance that is not now on."""
    return [
        Part(
            f"{m.source}, {'in a trance' if m.when == 'in a trance' else 'against that'}", m.amount
        )
        for m in build.modifiers
        if m.stat == stat
        and m.when
        and m.when not in build.facts
        and m.when.startswith(("against", "in a trance"))
    ]


def _hit_points(build: Build) -> Breakdown:
    scores = map(build.score, ("Fortitude", "Presence", "Will"))
    doubled = (Part(f"2 × {score.source} {score.amount}", 2 * score.amount) for score in scores)
    points = Breakdown.of(Part("Base", 10), *doubled).plus(*build.parts("hit_points"))
    if build.character.kind == "minion":
        return points.made(points.total // MINION_SHARE, "A minion has a quarter")
    return points


def _defense(build: Build, name: Defense, *armor: Part) -> Breakdown:
    scores = map(build.score, DEFENSES[name])
    return Breakdown.of(Part("Base", 10), *scores, *armor).plus(*build.parts(name))


def _armor(build: Build) -> tuple[Part, ...]:
    parts = []
    if (worn := build.worn) and worn.armor:
        if build.armored:
            parts.append(Part(worn.name, worn.armor.bonus))
        else:
            parts.append(Part(f"{worn.name} (needs Fortitude {build.armor_fortitude})", 0))
    if build.shield:
        parts.append(Part(f"{build.shield.name} is Defensive", 1))
    bonus = Breakdown.of(*parts).plus(*build.parts("armor"))
    for least in build.parts("least_armor"):
        bonus = bonus.made(
            max(bonus.total, least.amount), f"{least.source}: armor of at least {least.amount}"
        )
    return bonus.parts


def _speed(build: Build) -> Breakdown:
    speed = Breakdown.of(Part("Base", 30)).plus(*build.parts("speed"))
    if (worn := build.worn) and worn.armor:
        penalty = worn.armor.speed_penalty
        eased = (Part(p.source, min(p.amount, penalty)) for p in build.parts("armor_speed"))
        speed = speed.plus(Part(worn.name, -penalty), *eased)
    heavy = build.load("Heavy")
    if heavy and heavy >= build.score("Might").amount:
        speed = speed.made(speed.total // 2, "Halved by a full load of heavy items")
    if build.load("Bulky") > 1:
        speed = speed.made(min(speed.total, BULKY_SPEED), "A second bulky item")
    return speed.made(max(speed.total, 0), "At least 0")
