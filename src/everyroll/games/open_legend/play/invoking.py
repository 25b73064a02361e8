"""Invoking a boon on its targets."""

from dataclasses import replace
from typing import NamedTuple

from everyroll.core.events import Rolled
from everyroll.core.names import listed
from everyroll.errors import InvalidInput
from everyroll.games.open_legend.attributes import boon_rating
from everyroll.games.open_legend.boons import SUMMON, BoonRoll, boon_roll
from everyroll.games.open_legend.character import Condition
from everyroll.games.open_legend.marks import Mark, attempt
from everyroll.games.open_legend.play import afflicting, economy, failing, health
from everyroll.games.open_legend.play.attacks import radiated_power
from everyroll.games.open_legend.play.commands import Invoke
from everyroll.games.open_legend.play.scene import Scene
from everyroll.games.open_legend.play.state import Ledger, Option, Pick


class Planned(NamedTuple):
    made: BoonRoll
    targets: list[str]
    # The boon as it would land, but for its power level.
    condition: Condition
    ledger: Ledger


def plan(scene: Scene, command: Invoke) -> Planned:
    name = scene[command.invoker].name
    targets, build = scene.names(command.targets, "A boon") or [name], scene.build(name)
    if command.manner in ("charge", "opportunity", "reckless"):
        raise InvalidInput(f"A boon cannot be invoked in that manner: {command.manner}.")
    if command.manner == "aura":
        command = replace(command, power=radiated_power(scene, name, command.boon))
    count = 1 if command.manner == "aura" else len(targets)
    action = boon_roll(build, count, command, referee=scene).action
    cost = economy.cost(
        scene, name, "1 hour" if command.slowly else action, "invocation", command.manner
    )
    made = boon_roll(build, count, command, cost.parts, scene)
    boon, item = made.boon, made.way.means.item
    condition = afflicting.detailed(
        boon, Condition(boon.name, made.levels[-1], name), command.choice, command.scores, scene
    )
    if boon.choice in ("attribute", "energy") and not condition.choice:
        raise InvalidInput(f"{boon.name} needs its choice: name the {boon.choice}.")
    if command.manner == "autonomous" and not (item and item.has("Autonomous")):
        scene.forbid(f"{made.way.means.name} is not Autonomous.")
    if command.slowly and not (boon.name == "Heal" and build.tier("Extraordinary Healing")):
        scene.forbid("Only Heal, with the feat Extraordinary Healing, mends lethal damage.")
    _check_limits(scene, name, targets, command, made)
    faults = [afflicting.fault(scene, target, condition) for target in targets]
    if all(faults) and boon.name != SUMMON:
        scene.forbid(f"{faults[0]}.")
    if command.manner == "aura":
        made = made._replace(plan=replace(made.plan, assured=boon_rating(made.levels[-1])))
    if boon.name == "Restoration":
        made = _reaching(scene, targets, made)
    return Planned(
        made, [name] * command.count if boon.name == SUMMON else targets, condition, cost.ledger
    )


def invoke(scene: Scene, command: Invoke) -> None:
    made, targets, condition, ledger = plan(scene, command)
    name, planned, dice = condition.source, made.plan, made.plan.dice
    if scene.fighting:
        scene.lapse(Pick)
    roll, total = attempt(planned, scene.dice)
    levels = [level for level in made.levels if total >= boon_rating(level)]
    what = f"invokes {condition.name}{f' on {listed(targets)}' * (set(targets) != {name})}"
    scene.emit(
        Rolled(
            name,
            what,
            roll,
            planned.result(total),
            bool(levels),
            dice.score,
            dice.advantage.parts if roll else (),
        )
    )
    scene.keep(name, replace(ledger, invoked=(*ledger.invoked, *[condition.name] * bool(levels))))
    scene.pay_for(name, dice if roll else dice._replace(legend=0), made.way.means)
    if not levels:
        if condition.name == "Seeing":
            for target in targets:
                afflicting.protect(scene, target, condition, "1 hour")
        if scene.is_hero(name):
            weakest = replace(condition, power=made.levels[0])
            failing.offer_twist(
                scene,
                f"{name}’s {condition.name} fails",
                Option("", "", tuple(targets), (weakest,)),
            )
        return
    for target in targets:
        landed = replace(condition, power=levels[-1])
        if command.slowly:
            _mend(scene, target, afflicting.throw_for(scene, target, landed))
        else:
            afflicting.land(scene, target, landed, total)


def _check_limits(
    scene: Scene, name: str, targets: list[str], command: Invoke, made: BoonRoll
) -> None:
    boon, score = made.boon.name, made.way.means.score.amount
    if boon == "Detection" and targets != [name]:
        scene.forbid("Detection can be invoked only on oneself.")
    if boon == "Shapeshift" and max(command.scores.values(), default=0) > score:
        scene.forbid(f"No score of the new shape can pass the invoker’s {score}.")
    if boon == SUMMON:
        minions = [
            bearer for bearer, each in health.sustained_by(scene, name) if each.name == SUMMON
        ]
        if len(minions) + command.count > score:
            scene.forbid(f"{name} can have at most {score} summoned creatures.")
        if any(each.source != name for each in scene.borne(name, SUMMON)):
            scene.forbid("A summoned creature cannot summon others.")


def _reaching(scene: Scene, targets: list[str], made: BoonRoll) -> BoonRoll:
    """Restoration also aims for each bane that is stronger than itself, which takes a real roll."""
    borne = [each for target in targets for each in scene.build(target).conditions]
    stronger = {b for b in borne if b.name in scene.catalog.banes and b.power > made.levels[-1]}
    marks = {Mark(afflicting.restoration_rating(b.power), f"Ending {b}") for b in stronger}
    return made._replace(plan=replace(made.plan, marks=(*made.plan.marks, *sorted(marks))))


def _mend(scene: Scene, target: str, amount: int) -> None:
    if mended := min(amount, scene[target].character.lethal_damage):
        left = scene[target].character.lethal_damage - mended
        scene.rewrite(target, f"{target} heals {mended} lethal damage", lethal_damage=left)
        health.settle(scene, target, scene[target].damage)
