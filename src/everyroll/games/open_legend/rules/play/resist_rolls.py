"""Resist rolls, and their tally of failures."""

from functools import lru_cache

from everyroll.dice.expression import Keep, Pool
from everyroll.dice.rolling import Purpose
from everyroll.engine.events import Rolled
from everyroll.engine.modifiers import Part
from everyroll.engine.wording import seconds
from everyroll.games.open_legend.rules.character.conditions import UNRESISTIBLE
from everyroll.games.open_legend.rules.character.written import Condition
from everyroll.games.open_legend.rules.content.own_rules import hooks_of
from everyroll.games.open_legend.rules.play import apply_condition, health, moments
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.rolls.advantage import Boosts, Dice, net_advantage
from everyroll.games.open_legend.rules.rolls.thresholds import Mark, MarkPlan, attempt

RATING = 10


MOST_FAILURES = 3
_UNBOOSTED = Boosts()


def resistible(scene: Scene, name: str, *how: str) -> list[Condition]:
    """Their banes that are resisted in one of these ways, until three rolls have failed."""
    banes, borne = scene.catalog.banes, scene[name].character.conditions
    found = [
        each
        for each in borne
        if each.name in banes and banes[each.name].resist in how
        if each.tally < MOST_FAILURES and each.seconds is None and not each.lasts
    ]
    for barred in scene.borne(name, UNRESISTIBLE) if found else ():
        found = [each for each in found if each.name != barred.choice]
    return found


def promptable(scene: Scene, name: str, *kinds: str) -> list[Condition]:
    return [bane for bane in resistible(scene, name, "end of turn") if bane.name in kinds]


def resist_freely(scene: Scene, name: str) -> None:
    """As their turn ends."""
    for bane in resistible(scene, name, "end of turn"):
        make_roll(scene, bane, plan_roll(scene, name, bane, _UNBOOSTED, []))


def plan_roll(
    scene: Scene, name: str, bane: Condition, boosts: Boosts, own: list[Part]
) -> MarkPlan:
    parts = [*own, *scene.build(name).parts("resist", bane.name), Part("Potent", -bane.potent)]
    for hook in hooks_of(bane.name)[moments.resist_planned]:
        parts += hook(scene, name, bane)
    return _rolled(name, bane.name, str(bane), tuple(parts), boosts)


@lru_cache(maxsize=512)
def _rolled(name: str, bane: str, label: str, parts: tuple[Part, ...], boosts: Boosts) -> MarkPlan:
    score = Part("No attribute", 0)
    advantage = net_advantage(score, parts, boosts)
    # It is no action roll, and nothing past 10 matters, so the die does not explode.
    pool = Pool(2, 20, (Keep(1, advantage.total > 0),)) if advantage.total else Pool(1, 20)
    dice = Dice(pool, score, advantage, 0, ())
    return MarkPlan(Purpose(name, f"resist roll against {bane}"), dice, (Mark(RATING, label),))


def make_roll(scene: Scene, bane: Condition, roll: MarkPlan, *, counts: bool = True) -> None:
    name, entry = roll.purpose.roller, scene.catalog.banes[bane.name]
    if bane not in scene.borne(name):
        return
    record, total = attempt(roll, scene.dice)
    shaken, failures, counts = total >= RATING, bane.tally + 1, counts and bool(entry.unresisted)
    failed = f"Failure {failures} of {MOST_FAILURES}" if counts else "It holds"
    result, parts = "It is shaken off" if shaken else failed, roll.dice.advantage.parts
    scene.emit(Rolled(name, f"resists {bane}", record, result, shaken, advantage=parts))
    if shaken:
        health.lift(scene, name, bane, "it is resisted")
        apply_condition.protect(scene, name, bane, entry.immunity)
        for hook in hooks_of(bane.name)[moments.resisted]:
            hook(scene, name)
    elif not counts:
        return
    elif failures < MOST_FAILURES:
        scene.change(name, bane, bane.but(tally=failures))
    elif own_rules := hooks_of(bane.name)[moments.unresisted]:
        for own_rule in own_rules:
            own_rule(scene, name, bane)
    else:
        lasting = bane.but(tally=failures, seconds=seconds(entry.unresisted))
        scene.change(
            name, bane, lasting, f"{name} can no longer resist {bane}. It lasts: {entry.unresisted}"
        )
