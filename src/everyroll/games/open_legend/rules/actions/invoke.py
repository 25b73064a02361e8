"""Invoking a boon on its targets."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from everyroll.engine.actions import Action
from everyroll.engine.caches import altered
from everyroll.engine.events import AnyFight, Rolled
from everyroll.engine.grid.areas import Placement
from everyroll.engine.grid.squares import Square
from everyroll.engine.names import find, listed
from everyroll.engine.wording import MINUTE
from everyroll.errors import InvalidInput
from everyroll.games.open_legend.rules.character.conditions import fixed_choice
from everyroll.games.open_legend.rules.character.written import Condition
from everyroll.games.open_legend.rules.content.attributes import boon_rating
from everyroll.games.open_legend.rules.content.own_rules import (
    RULEBOOK,
    Flag,
    having,
    hooks_of,
    item_hooks,
)
from everyroll.games.open_legend.rules.map import aiming, zones
from everyroll.games.open_legend.rules.play import (
    apply_condition,
    auras,
    economy,
    failed_rolls,
    health,
    moments,
)
from everyroll.games.open_legend.rules.play.economy import Manner
from everyroll.games.open_legend.rules.play.moments import Cast
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Ledger, Option, Pick
from everyroll.games.open_legend.rules.rolls import heightening, targeting
from everyroll.games.open_legend.rules.rolls.boon_roll import BoonRoll, Invoking, boon_roll
from everyroll.games.open_legend.rules.rolls.thresholds import attempt


@dataclass(frozen=True, slots=True, kw_only=True)
class Invoke(Invoking, Action[Scene]):
    """`slowly` is Extraordinary Healing's hour.

    On a map, `placement` is where its area lies, or the spot for Darkness or Light. `properties`
    are a Barrier's.
    """

    invoker: str
    targets: tuple[str, ...]
    manner: Manner = ""
    choice: str = ""
    scores: dict[str, int] = field(default_factory=dict)
    slowly: bool = False
    placement: Placement | None = None
    properties: tuple[zones.Property, ...] = ()
    type: Literal["open-legend.invoke"] = "open-legend.invoke"

    def plan(self, scene: Scene) -> object:
        return plan(scene, self).made.plan

    def decide(self, scene: Scene) -> None:
        made, targets, condition, ledger, squares = plan(scene, self)
        name, planned, dice = condition.source, made.plan, made.plan.dice
        if scene.fighting:
            scene.lapse(Pick)
        roll, total = attempt(planned, scene.dice)
        levels = [level for level in made.levels if total >= boon_rating(level)]
        what = f"invokes {condition.name}{f' on {listed(targets)}' * (set(targets) != {name})}"
        parts = dice.advantage.parts if roll else ()
        scene.emit(Rolled(name, what, roll, planned.result(total), bool(levels), dice.score, parts))
        fresh = [condition.kept_as] * bool(levels and made.boon.sustained and self.manner != "aura")
        scene.keep(name, altered(ledger, invoked=(*ledger.invoked, *fresh)))
        scene.pay_for(name, dice if roll else None, made.way.means)
        if item := made.way.means.item:
            for special in item_hooks(item.special_of)[moments.item_invoked]:
                special(scene, name, item, max(levels, default=0))
        if not levels:
            for hook in hooks_of(condition.name)[moments.boon_fails]:
                hook(scene, targets, condition)
            if scene.is_hero(name):
                weakest = replace(condition, power=made.levels[0])
                success = Option("", "", tuple(targets), (weakest,))
                failed_rolls.offer_twist(scene, f"{name}’s {condition.name} fails", success)
            return
        for target in targets:
            landed = condition.but(power=levels[-1])
            if self.slowly:
                _mend(scene, target, apply_condition.throw_for(scene, target, landed))
            else:
                apply_condition.land(
                    scene, target, landed, Cast(total, made.way.means.score.amount)
                )
        if squares:
            zones.lay(scene, replace(condition, power=levels[-1]), squares, self.properties)

    def sender(self, fight: AnyFight) -> str:
        return self.invoker

    def others(self) -> Iterable[str]:
        return self.targets


class Planned(NamedTuple):
    made: BoonRoll
    targets: list[str]
    # The boon as it would land, but for its power level.
    condition: Condition
    ledger: Ledger
    # Where it lies on the map, if it does.
    squares: frozenset[Square] = frozenset()


def plan(scene: Scene, command: Invoke) -> Planned:
    name = scene[command.invoker].name
    targets, build = scene.names(command.targets, "A boon") or [name], scene.build(name)
    if command.manner in ("charge", "opportunity", "reckless"):
        raise InvalidInput(f"A boon cannot be invoked in that manner: {command.manner}.")
    squares = frozenset[Square]()
    if scene.fight.map or command.placement:
        caught, situation, squares = aiming.aim_boon(
            scene, name, command, tuple(targets), command.placement, command.manner
        )
        targets = list(caught)
    else:
        situation = scene.situation(name, targets, targeting.stated(command))
    # Flanking helps only an attack.
    flanking = targeting.stated(command).flanking
    command = targeting.placed(command, situation.worst._replace(flanking=flanking))
    count = 1 if command.manner == "aura" else len(targets)
    usual = boon_roll(build, count, command, referee=scene)
    leaping = usual.boon.name in having(Flag.MOVES) and scene.ledger(name).free_moves
    action, kind = "1 hour" if command.slowly else usual.action, "move" if leaping else "invocation"
    item = usual.way.means.item
    for quicken in item_hooks(item.special_of)[moments.item_action] if item else ():
        action = quicken(scene, action)
    ledger, parts = economy.cost(scene, name, action, kind, command.manner)
    field = None
    if command.manner == "aura":
        field, ledger = auras.reach(scene, name, command.boon, targets, ledger)
        command = replace(command, power=auras.power_of(field) if field else 0)
    made = boon_roll(build, count, command, parts, scene)
    boon, means = made.boon, made.way.means
    condition = Condition(boon.name, made.levels[-1], name)
    fixed = fixed_choice(item, boon.name)
    if fixed and command.choice and not find(command.choice, [fixed]):
        scene.forbid(f"The {boon.name} of {means.name} is always {fixed}.")
    choice = command.choice or fixed
    condition = apply_condition.detailed(boon, condition, choice, command.scores, scene)
    condition = heightening.bestowed(build, command, boon, condition, scene)
    condition = apply_condition.numbered(scene, condition, targets)
    if boon.sustained and heightening.LASTING in heightening.benefits(build, command):
        condition = replace(condition, seconds=MINUTE)
    if boon.choice in ("attribute", "energy") and not condition.choice:
        raise InvalidInput(f"{boon.name} needs its choice: name the {boon.choice}.")
    if command.manner == "autonomous":
        ledger = economy.set_off(scene, means.item, ledger)
    for allow in RULEBOOK.every[moments.invoked_slowly] if command.slowly else ():
        allow(scene, name, boon.name)
    hooks = hooks_of(boon.name)
    for check in hooks[moments.boon_checked]:
        check(
            scene, moments.Invoked(name, targets, command.count, command.scores, means.score.amount)
        )
    zones.check_properties(scene, condition, command.properties)
    condition = auras.invoked(scene, condition, means)
    faults = [apply_condition.fault(scene, target, condition) for target in targets]
    if all(faults):
        scene.forbid(f"{faults[0]}.")
    if field:
        condition = replace(condition, upkeep=field.kept_as, seconds=field.seconds)
        made = made._replace(plan=replace(made.plan, assured=boon_rating(made.levels[-1])))
    for hook in hooks[moments.boon_planned]:
        made = hook(scene, targets, made)
    targets = [name] * command.count if boon.name in having(Flag.CREATURE) else targets
    return Planned(made, targets, condition, ledger, squares)


def _mend(scene: Scene, target: str, amount: int) -> None:
    if mended := min(amount, scene[target].character.lethal_damage):
        left = scene[target].character.lethal_damage - mended
        scene.rewrite(target, f"{target} heals {mended} lethal damage", lethal_damage=left)
        health.settle(scene, target, scene[target].damage)
