"""Defend: an interrupt, chosen after the attack is seen, that costs the next major action."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import ClassVar, Literal, NamedTuple

from everyroll.dice.expression import Expression, Reading
from everyroll.dice.rolling import Purpose
from everyroll.engine.actions import Action
from everyroll.engine.events import AnyFight, Rolled
from everyroll.engine.modifiers import Part
from everyroll.engine.names import choose
from everyroll.engine.plans import Plan, carry_out
from everyroll.engine.referee import Referee
from everyroll.errors import NotAllowed
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.content.attributes import ATTRIBUTES, EXTRAORDINARY
from everyroll.games.open_legend.rules.content.own_rules import Flag, having
from everyroll.games.open_legend.rules.map import stepping
from everyroll.games.open_legend.rules.play import (
    economy,
    moments,
    resolve_hit,
    standing_orders,
)
from everyroll.games.open_legend.rules.play.events import ChoiceOpened
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Hit, Ledger
from everyroll.games.open_legend.rules.rolls.advantage import Boosts, Dice, action_dice
from everyroll.games.open_legend.rules.rolls.blows import Blow
from everyroll.games.open_legend.rules.rolls.rolled_with import (
    Means,
    granted_attributes,
    lender,
    usable,
    with_attribute,
)

_boosts = attrgetter(*(each.name for each in fields(Boosts)))


@dataclass(frozen=True, slots=True)
class Defend(Boosts, Action[Scene]):
    """`hit` is the number of one of several on the target, and is otherwise the first that waits.

    With `takes_rest`, the defender's other hits land too, unless they can Defend again.
    """

    target: str
    defender: str
    attribute: str
    type: Literal["open-legend.defend"] = "open-legend.defend"
    hit: int = 0
    takes_rest: bool = False
    # An item that grants the attribute.
    using: str = ""

    answers: ClassVar[bool] = True

    def plan(self, scene: Scene) -> object:
        return plan(scene, self)[0]

    def decide(self, scene: Scene) -> None:
        planned, means, ledger = plan(scene, self)
        name, hit, dice = planned.purpose.roller, planned.hit, planned.dice
        (roll,), _ = carry_out(planned, scene.dice)
        what = f"defends{f' {hit.target}' * (name != hit.target)} with {means.score.source}"
        scene.emit(
            Rolled(name, what, roll.record, score=dice.score, advantage=dice.advantage.parts)
        )
        way = stepping.way_to_defend(scene, name, hit.target) if scene.fight.map else None
        scene.close(hit.key)
        scene.keep(name, ledger)
        scene.pay_for(name, dice, means)
        if scene.fight.map:
            stepping.defend(scene, name, hit.target, way)
        elif ledger.defends == 1:
            scene.remind(_sidestep(scene, name, hit.target), name, hit.target)
        resolve_hit.settle(scene, hit, roll.total)
        if roll.total > hit.strike.total:
            build = scene.build(name)
            for hook in build.hooks[moments.beats_attack]:
                hook(scene, name, build, means, hit, roll.total - hit.strike.total)
        own = [each for each in waiting_hits(scene) if each.target == name] * self.takes_rest
        if own and not any(may_defend(scene, each, name) for each in own):
            TakeHit(name).decide(scene)

    def sender(self, fight: AnyFight) -> str:
        return self.defender

    def others(self) -> Iterable[str]:
        return (self.target,)


@dataclass(frozen=True, slots=True)
class TakeHit(Action[Scene]):
    """With no `target`, every hit that is waiting lands."""

    target: str = ""
    type: Literal["open-legend.take-hit"] = "open-legend.take-hit"

    answers: ClassVar[bool] = True

    def plan(self, scene: Scene) -> object:
        return pending(scene, self.target)

    def decide(self, scene: Scene) -> None:
        for hit in pending(scene, self.target):
            scene.close(hit.key)
            resolve_hit.settle(scene, hit)

    def sender(self, fight: AnyFight) -> str:
        return self.target


class Defended(NamedTuple):
    defense: int
    blow: Blow


@dataclass(frozen=True, slots=True)
class DefendPlan(Plan[Defended]):
    roll: Expression
    purpose: Purpose
    dice: Dice
    hit: Hit

    def judge(self, reading: Reading) -> Defended:
        defense = max(self.hit.defense, reading.total)
        return Defended(defense, self.hit.against(defense))


def usual_defenses(build: Build) -> list[str]:
    """The attributes to offer, best first. The GM may allow any other."""
    usual = ["Agility", "Might", "Protection"]
    # Those who have trained to defend do it with whatever they are best at.
    if any(map(build.tier, having(Flag.GUARDS))) or build.bonus("extra_defends"):
        usual.append(max(EXTRAORDINARY, key=build.scores.__getitem__))
    scores = {name: build.score(name, in_combat_roll=True).amount for name in usual}
    able = [name for name, score in scores.items() if score] or ["Agility"]
    return sorted(able, key=scores.__getitem__, reverse=True)


def lent_defenses(build: Build) -> list[tuple[str, str]]:
    """Each attribute that an item can Defend with, and that item."""
    lent = ((name, gear.name) for gear in build.gear for name in granted_attributes(gear))
    return [pair for pair in dict.fromkeys(lent) if pair[0] in ("Agility", "Might", *EXTRAORDINARY)]


def defenders(scene: Scene, hit: Hit) -> list[str]:
    """Those who could Defend against this hit: its target first, then the allies."""
    names = dict.fromkeys((hit.target, *scene.fight.order))
    return [name for name in names if may_defend(scene, hit, name)]


def may_defend(scene: Scene, hit: Hit, name: str) -> bool:
    defender, target = scene[name], scene[hit.target]
    side = target.side
    if defender.side != side or defender.down or defender.bearer or name == hit.strike.attacker:
        return False
    ordered = defender.orders or defender.controller or target.orders or target.controller
    if ordered and not standing_orders.would_defend(scene, hit, name):
        return False
    offered = scene.fight.round and (side == "party" or scene.settings.foes_defend)
    if not offered or economy.interrupt_fault(scene, name, defending=True):
        return False
    return not scene.fight.map or bool(stepping.way_to_defend(scene, name, hit.target))


def can_answer(scene: Scene, hit: Hit) -> bool:
    """Whether the hit must wait: for a Defend, or for its target to enter a trance."""
    if may_defend(scene, hit, hit.target):
        return True
    side = scene[hit.target].side
    for name, each in scene.fight.combatants.items():
        if (
            each.side == side
            and not each.down
            and name != hit.target
            and may_defend(scene, hit, name)
        ):
            return True
    build = scene.build(hit.target)
    ready = (reacting := build.hooks[moments.reacts]) and any(hook(build) for hook in reacting)
    return bool(ready and scene.fighting and not economy.unable(scene, hit.target))


def waiting_hits(scene: Scene) -> list[Hit]:
    return [each for each in scene.fight.choices.values() if isinstance(each, Hit)]


def pending(scene: Scene, target: str) -> list[Hit]:
    name = target and scene[target].name
    hits = [hit for hit in waiting_hits(scene) if name in ("", hit.target)]
    if not hits:
        raise NotAllowed(
            f"No attack is waiting to land on {scene[target].name if target else 'anyone'}."
        )
    return hits


def plan(scene: Scene, command: Defend) -> tuple[DefendPlan, Means, Ledger]:
    hits, name = pending(scene, scene[command.target].name), scene[command.defender].name
    if not (hit := next((each for each in hits if command.hit in (0, each.number)), None)):
        raise NotAllowed(f"That hit on {hits[0].target} is no longer waiting.")
    if name == hit.strike.attacker:
        scene.forbid(f"{name} cannot Defend against their own attack.")
    elif scene[name].side != scene[hit.target].side:
        scene.forbid(f"{name} cannot Defend: they are not on {hit.target}’s side.")
    elif scene.fight.map and not stepping.way_to_defend(scene, name, hit.target):
        scene.forbid(f"{name} cannot get to {hit.target} in time to Defend.")
    ledger, build = economy.interrupt(scene, name, defending=True), scene.build(name)
    means, dice = defend_dice(build, command, scene)
    return DefendPlan(dice.roll, Purpose(name, "Defend"), dice, hit), means, ledger


def defend_dice(build: Build, command: Defend, referee: Referee) -> tuple[Means, Dice]:
    key = Defend, command.attribute, command.using, *_boosts(command)
    known: tuple[Means, Dice] | None = None if referee.overruling else build.memo.get(key)
    if known:
        return known
    attribute = choose(command.attribute, ATTRIBUTES, "attribute")
    means = usable(
        build, with_attribute(build, attribute, lender(build, attribute, command.using)), referee
    )
    shield = build.shield
    own = [Part(f"{shield.name} is Defensive", shield.defensive)] if shield else []
    found = means, action_dice(build, means, "defend", command, own, referee=referee)
    return found if referee.overruling else build.memo.keep(key, found)


def wave_on(scene: Scene) -> None:
    """A hit that no one is left to Defend against lands at once."""
    choices = list(scene.fight.choices.values())
    # One that has only just been opened needs no second look.
    if len(choices) == 1 and scene.events and isinstance(scene.events[-1], ChoiceOpened):
        return
    for hit in choices:
        if isinstance(hit, Hit) and not can_answer(scene, hit):
            scene.close(hit.key)
            resolve_hit.settle(scene, hit)


def _sidestep(scene: Scene, name: str, target: str) -> str:
    feet = {who: scene.sheet(who).speed.total // 2 for who in (name, target)}
    ally = f" If beside them, {target} may move {feet[target]} ft." * (name != target)
    return f"{name} may move {feet[name]} ft, with no opportunity attacks.{ally}"
