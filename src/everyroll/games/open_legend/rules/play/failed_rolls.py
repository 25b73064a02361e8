"""A hero's failed roll is never just a failure: the choices that follow one."""

from collections.abc import Sequence
from dataclasses import replace

from everyroll.games.open_legend.rules.character.written import Condition
from everyroll.games.open_legend.rules.play import apply_condition
from everyroll.games.open_legend.rules.play.apply_condition import fault
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Option
from everyroll.games.open_legend.rules.rolls.access import ways
from everyroll.games.open_legend.rules.rolls.attack_dice import (
    AttackRoll,
    damage_types,
    formed,
    inflicted,
)
from everyroll.games.open_legend.rules.rolls.blows import LEAST_DAMAGE
from everyroll.games.open_legend.rules.rolls.rolled_with import Means

TWIST, PROGRESS = "Success with a twist", "Failure, but the story progresses"
TWISTS = (
    "Someone is put in danger",
    "A resource is spent",
    "An enemy is made, or a friend lost",
    "An important detail is missed",
    "Time is wasted",
    "Attention is drawn",
    "Something else turns up",
)
PROGRESSES = ("Another way opens", "The danger grows", "What they learn is false")
MISS_POWER = 3
MISS_FEET = 10
_MOVE = f"Move {MISS_FEET} ft, with no opportunity attacks"


def offer_twist(scene: Scene, question: str, success: Option | None = None) -> None:
    """`success` is what a success would have done."""
    options = [replace(success or Option(""), label=label, group=TWIST) for label in TWISTS]
    scene.offer("", question, [*options, *(Option(label, PROGRESS) for label in PROGRESSES)])


def offer_after_miss(scene: Scene, attacker: str, targets: Sequence[str], made: AttackRoll) -> None:
    if not (scene.offers and scene.is_hero(attacker)) or scene.settings.on_a_miss == "nothing":
        return
    if scene.settings.on_a_miss == "twist":
        banes = tuple(apply_condition.typed(scene, each, made.damage_type) for each in made.banes)
        damage, by = 0 if banes else LEAST_DAMAGE, attacker * made.means.physical
        success = Option("", "", tuple(targets), banes, damage=damage, struck_by=by)
        offer_twist(scene, f"{attacker}’s attack misses", success)
        return
    foe = next((name for name in targets if scene[name].able and name != attacker), None)
    if not foe:
        return
    question = f"{attacker} misses, and still does one thing"
    scene.offer(attacker, question, _options(scene, attacker, foe, made.means, made.close))
    scene.offer("", f"The GM answers {attacker}’s miss", _options(scene, foe, attacker))


def _options(
    scene: Scene, source: str, target: str, means: Means | None = None, close: bool = False
) -> list[Option]:
    """`means` is what the player's attack was made with. The GM's answer has none."""
    build, memo = scene.build(source), scene.build(target).own
    how = source, close, means and (means.name, means.attribute)
    if not (known := memo.get(key := (_options, build.kin, how))):
        usual = build.kin.get(sort := (_options, target, how))
        usual = usual or build.kin.keep(sort, _every_option(scene, source, target, means, close))
        open_to = [o for o in usual if not (o.conditions and fault(scene, target, o.conditions[0]))]
        known = memo.keep(key, open_to)
    return list(known)


def _every_option(
    scene: Scene, source: str, target: str, means: Means | None, close: bool
) -> list[Option]:
    """A player inflicts only the banes that they can. The GM is not so bound."""
    build, by = scene.build(source), source if means and means.physical else ""
    options = [
        Option(
            f"{LEAST_DAMAGE} damage to {target}", "", (target,), damage=LEAST_DAMAGE, struck_by=by
        ),
        Option(_MOVE, steps=source),
    ]
    for bane in scene.catalog.banes.values():
        if not (bane.triggered and (levels := bane.within(MISS_POWER))):
            continue
        lands = condition = Condition(bane.name, levels[-1], source)
        if means:
            if not (found := ways(build, bane)):
                continue
            power = bane.within(min(max(way.power[-1] for way in found), MISS_POWER))[-1]
            able = [way.means for way in found if way.power[-1] >= power]
            alike = [each for each in able if each.attribute == means.attribute]
            used = next((each for each in alike if each.name == means.name), (alike or able)[0])
            condition = formed(inflicted(build, used, bane, power), used, close)
            lands = apply_condition.typed(scene, condition, damage_types(build, used)[0])
        options.append(Option(str(condition), f"A bane on {target}", (target,), (lands,)))
    return options
