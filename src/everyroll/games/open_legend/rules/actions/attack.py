"""Making an attack: paying for it, rolling it, and offering Defend to those that it hits."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from everyroll.dice.record import Record, Thrown
from everyroll.engine.actions import Action
from everyroll.engine.caches import altered
from everyroll.engine.events import AnyFight
from everyroll.engine.fight import STILL_HERE
from everyroll.engine.grid.areas import Placement
from everyroll.engine.modifiers import Part
from everyroll.engine.names import find
from everyroll.engine.plans import carry_out
from everyroll.engine.situation import Situation
from everyroll.engine.turns import end_once_settled
from everyroll.games.open_legend.rules.actions.defend import can_answer
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.character.conditions import APPLIED
from everyroll.games.open_legend.rules.content.items import PHYSICAL_DAMAGE
from everyroll.games.open_legend.rules.content.own_rules import (
    RULEBOOK,
    Flag,
    having,
    hooks_of,
    item_hooks,
)
from everyroll.games.open_legend.rules.map import aiming, positions
from everyroll.games.open_legend.rules.play import (
    apply_condition,
    auras,
    economy,
    failed_rolls,
    moments,
    resolve_hit,
    triggers,
)
from everyroll.games.open_legend.rules.play.economy import Manner
from everyroll.games.open_legend.rules.play.events import Attacked, ChoiceOpened
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import (
    Hit,
    Ledger,
    PausedMove,
    Pick,
    Strike,
)
from everyroll.games.open_legend.rules.rolls import heightening, targeting
from everyroll.games.open_legend.rules.rolls.attack_dice import Approach, AttackRoll
from everyroll.games.open_legend.rules.rolls.blows import (
    AttackPlan,
    Target,
    aim,
    stated_in,
)
from everyroll.games.open_legend.rules.rolls.extra_attacks import require_dice

_UNTHROWN = Record(0, 0, ())


@dataclass(frozen=True, slots=True, kw_only=True)
class Attack(Approach, Action[Scene]):
    """`choice` is what the bane names, and `scores` the attributes of a shape that it gives.

    On a map, an area with a `placement` catches whoever is in it, and needs no `targets`.
    """

    attacker: str
    targets: tuple[str, ...]
    manner: Manner = ""
    choice: str = ""
    scores: dict[str, int] = field(default_factory=dict)
    placement: Placement | None = None
    type: Literal["open-legend.attack"] = "open-legend.attack"
    # Whether the turn ends with it, once any choices that it brings are made.
    ends_turn: bool = False

    def plan(self, scene: Scene) -> object:
        return plan(scene, self).plan

    def decide(self, scene: Scene) -> None:
        planned, made, ledger, unrolled, unthrown, costly = plan(scene, self)
        name, attacker = unthrown.attacker, scene.fight.combatants[unthrown.attacker]
        if scene.fight.choices and scene.fighting:
            scene.lapse(Pick)
        (roll,), blows = carry_out(planned, scene.dice)
        record, borne = roll.record, attacker.character.conditions
        lethal = made.lethal + (_critical(record) if scene.settings.critical_hits else 0)
        strike = altered(unrolled, total=record.total, lethal=lethal)
        for applied in scene.borne(name, APPLIED) if borne and not made.banes else ():
            scene.change(name, applied, None)
            if applied.choice in scene.catalog.banes:
                strike = altered(
                    strike, augment=replace(applied, name=applied.choice, choice="", source=name)
                )
        scene.emit(altered(unthrown, roll=record))
        scene.keep(name, ledger)
        if costly or borne:
            scene.pay_for(name, made.dice, made.means)
        for hook in RULEBOOK.every[moments.manner_used] if self.manner else ():
            hook(scene, name, self.manner)
        missed = True
        for target, blow in zip(planned.targets, blows, strict=True):
            hit = Hit(strike, target.name, target.defense.total, target.survival is not None)
            missed = missed and not blow.hit
            if target.immune:
                scene.note(f"It cannot touch {target.name}: {target.immune}", target.name)
            elif blow.hit and scene.offers and not target.undefended and can_answer(scene, hit):
                scene.emit(ChoiceOpened(hit.key, hit))
            else:
                resolve_hit.settle(scene, hit)
        if made.banes and (item := made.means.item):
            for special in item_hooks(item.special_of)[moments.item_invoked]:
                special(scene, name, item, 0 if missed else made.banes[0].power)
        if (
            missed
            and scene.offers
            and (touchable := [target.name for target in planned.targets if not target.immune])
        ):
            failed_rolls.offer_after_miss(scene, name, touchable, made)
        if self.ends_turn:
            end_once_settled(scene, name)

    def sender(self, fight: AnyFight) -> str:
        return self.attacker

    def others(self) -> Iterable[str]:
        return self.targets


class Planned(NamedTuple):
    plan: AttackPlan
    made: AttackRoll
    # As it is once the attack is made.
    ledger: Ledger
    # But for its total, and how much of it is lethal.
    strike: Strike
    # But for its roll.
    told: Attacked
    # Whether it spends legend points, or uses up its item.
    costly: bool


def plan(scene: Scene, command: Attack) -> Planned:
    """An ordinary attack on one's own turn depends only on the situation, ledger and builds."""
    fight, sheets = scene.fight, scene.sheets
    attacker = fight.combatants.get(command.attacker) or scene[command.attacker]
    name, situation = attacker.name, None
    if fight.map or command.placement:
        targets, situation, _ = aiming.aim(
            scene, name, command, command.targets, command.placement, command.manner
        )
        command = command if targets is command.targets else replace(command, targets=targets)
    elif scene.ground is not None:
        situation = _situation(scene, name, command)
    unusual = command.manner or command.bane or scene.overruling or name != fight.acting
    controlled = attacker.character.conditions and scene.borne(name, *having(Flag.CONTROLS))
    if unusual or controlled or not fight.round:
        return plan_from(scene, command, situation or _situation(scene, name, command))
    if fight.choices or attacker.down or attacker.out or fight.over:
        economy.require_able(scene, name)
    ledger, memo = attacker.ledger, sheets.of(attacker.character).build.memo
    key: tuple[object, ...] = (memo, id(ledger), situation, command.targets, stated_in(command))
    for each in command.targets:
        target = fight.combatants.get(each) or scene[each]
        sheet = sheets.of(target.character)
        key += sheet.build.memo, target.out, sheet.health_at(target.damage).down
    if not (known := sheets.plans.get(key)):
        made = plan_from(scene, command, situation or _situation(scene, name, command))
        made = made._replace(ledger=scene.setting(name, made.ledger).ledger)
        known = sheets.plans.keep(key, (made, ledger))
    return known[0]


def _situation(scene: Scene, name: str, command: Attack) -> Situation:
    return scene.situation(name, command.targets, targeting.stated(command))


def plan_from(scene: Scene, stated: Attack, situation: Situation) -> Planned:
    name, targets = scene[stated.attacker].name, scene.names(stated.targets, "An attack")
    command = targeting.placed(stated, situation.worst) if situation else stated
    banes, action, sheet = scene.catalog.banes, "major action", scene.sheet(name)
    build = sheet.build
    bane = banes.get(find(command.bane, banes) or "") if command.bane else None
    if command.bane:
        action = heightening.lengthened(bane.action if bane else action, build, command, scene)
    ledger, parts = economy.cost(scene, name, action, "invocation", command.manner, attack=True)
    way = None
    if command.manner == "aura":
        field, ledger = auras.reach(scene, name, command.bane, targets, ledger)
        if bane and field:
            power, way = auras.radiated(build, bane, field)
            command = replace(command, power=power)
    sheets, own = list(map(scene.sheet, targets)), [*parts]
    if sheet.character.conditions:
        own += _ferocity(scene, name, targets)
    planned, made = aim(sheet, sheets, command, own, scene, way)
    for helped in build.hooks[moments.attack_helped]:
        own += helped(scene, name, made)
        planned, made = aim(sheet, sheets, command, own, scene, way)
    require_dice(scene, made.dice.score, parts)
    if command is not stated and not (made.reach.melee or targeting.stated(stated).flanking):
        command = targeting.placed(command, situation.worst._replace(flanking=False))
        planned, made = aim(sheet, sheets, command, own, scene, way)
    # The farthest target sets the roll, but a nearer one may be too near.
    for distance in situation.distances[:-1] if targets[1:] else ():
        nearer = replace(command, distance=distance, using=made.means.name)
        aim(sheet, sheets, nearer, own, scene, way)
    if name in targets and not made.reach.area:
        scene.forbid(f"{name} cannot be their own target.")
    for target in targets:
        if (out := scene[target].out) not in STILL_HERE:
            scene.forbid(f"{target} is out of the fight: {out}.")
    if made.banes and bane:
        detailed = apply_condition.detailed(
            bane, made.banes[0], command.choice, command.scores, scene
        )
        detailed = heightening.bestowed(build, command, bane, detailed, scene)
        first = apply_condition.numbered(scene, detailed, targets)
        made = made._replace(banes=(first, *made.banes[1:]))
        for rating_of in hooks_of(bane.name)[moments.bane_aimed]:
            ratings = ((each, rating_of(scene, each.name, first)) for each in planned.targets)
            aimed = (
                Target(t.name, rating, undefended=True) if rating else t for t, rating in ratings
            )
            planned = altered(planned, targets=tuple(aimed))
    if made.banes:
        faults = [[apply_condition.fault(scene, t, each) for each in made.banes] for t in targets]
        if all(map(all, faults)):
            scene.forbid(f"{faults[0][0]}.")
    _check_manner(scene, name, command, made)
    if command.manner == "opportunity":
        ledger = _check_opening(scene, name, targets, made, ledger)
    if command.manner == "autonomous":
        ledger = economy.set_off(scene, made.means.item, ledger)
    for hook in build.hooks[moments.attack_planned]:
        ledger = hook(scene, name, made, ledger)
    strike = _unrolled(build, name, command, made)
    if ledger.augment and not made.banes:
        strike, ledger = altered(strike, augment=ledger.augment), altered(ledger, augment=None)
    again = (
        {}
        if command.manner
        else {"last": _again(stated_in(stated)), "last_targets": tuple(targets)}
    )
    kept = [each.kept_as for each in made.banes if banes[each.name].sustained]
    ledger = altered(ledger, quiet=0, dealt=0, invoked=(*ledger.invoked, *kept), **again)
    dice, item = made.dice, made.means.item
    what = name, planned.using, tuple(targets), tuple(map(str, made.banes))
    told = Attacked(*what, dice.score, dice.advantage.parts, _UNTHROWN, command.manner)
    return Planned(
        planned, made, ledger, strike, told, bool(dice.legend or (item and item.is_used_up))
    )


@lru_cache(maxsize=1024)
def _again(stated: tuple[Any, ...]) -> Approach:
    names = (each.name for each in fields(Approach))
    return replace(Approach(**dict(zip(names, stated, strict=True))), legend=0)


def _unrolled(build: Build, name: str, how: Approach, made: AttackRoll) -> Strike:
    lasting = heightening.LASTING in heightening.benefits(build, how)
    if made.banes:
        return _strike(build, name, made, lasting)
    means = made.means
    key = _unrolled, means.name, means.attribute, means.score, made.against, made.damage_type
    whole = *key, made.lethal, made.unaware, made.close, made.slaying, lasting
    return build.memo.get(whole) or build.memo.keep(whole, _strike(build, name, made, lasting))


def _strike(build: Build, name: str, made: AttackRoll, lasting: bool) -> Strike:
    means = made.means
    # Bare Might or Agility is an unarmed strike of that kind.
    kinds = [p.name for p in means.item.properties] if means.item else [made.damage_type]
    return Strike(
        name,
        0,
        made.vs,
        made.damage_type,
        made.against,
        made.banes,
        () if made.banes else triggers.of(build, made),
        lethal_strike=made.lethal > 0,
        unaware=made.unaware,
        physical=means.physical,
        properties=tuple(kind for kind in PHYSICAL_DAMAGE.values() if kind in kinds),
        heightened=lasting,
        slaying=made.slaying,
        special_of=means.item.special_of if means.item else "",
        potent=bool(means.item and means.item.is_potent),
    )


def _ferocity(scene: Scene, name: str, targets: list[str]) -> list[Part]:
    """Only for an attack in their master's favour: on a foe of the master's, and sparing them."""
    if not (controlled := scene.borne(name, *having(Flag.CONTROLS))):
        return []
    masters = {c.source for c in controlled} & scene.fight.combatants.keys()
    parts = [
        part
        for master in sorted(masters - {name})
        if master not in targets and any(scene[t].side != scene[master].side for t in targets)
        for part in scene.build(master).parts("minion_attack")
    ]
    return sorted(parts, key=lambda part: part.amount)[-1:]


def _check_manner(scene: Scene, name: str, command: Attack, made: AttackRoll) -> None:
    if not (command.manner or made.banes or scene.ledger(name).charging):
        return
    build, item = scene.build(name), made.means.item
    if command.manner == "charge" or scene.ledger(name).charging:
        economy.require_mobile(scene, name)
        if not made.reach.melee:
            scene.forbid("A charge ends in a melee attack.")
    if command.manner == "aura" and len(command.targets) > 1:
        scene.forbid("An Aura or a Barrier attacks each creature with a roll of its own.")
    if command.manner == "improvise":
        scene.forbid("An improvised interrupt is for helping, not attacking.")
    for hook in RULEBOOK.every[moments.manner_planned] if command.manner else ():
        hook(scene, name, command.manner)
    if made.banes and item and item.attributes and item not in (*build.wielded, build.unarmed):
        scene.forbid(f"{name} carries {item.name}, but is not wielding it.")


def _check_opening(
    scene: Scene, name: str, targets: list[str], made: AttackRoll, ledger: Ledger
) -> Ledger:
    if not (positions.is_armed(scene.build(name)) and made.reach.melee and made.means.physical):
        scene.forbid("An opportunity attack needs a melee weapon.")
    if scene.fighting and (targets[1:] or not scene.has_turn(targets[0])):
        scene.forbid(f"Only {scene.fight.acting}, whose turn it is, can give an opening.")
    for target in targets:
        for hook in scene.build(target).hooks[moments.gives_opening]:
            hook(scene, target, name)
    paused = scene.fight.choices.get(PausedMove.key)
    if scene.fight.map and not (isinstance(paused, PausedMove) and name in paused.attackers):
        scene.forbid(f"No one is leaving {name}’s reach.")
    return economy.take_opening(scene, ledger)


def _critical(roll: Record) -> int:
    """What the d20 added by exploding from a natural 20."""
    d20 = roll.parts[0]
    if not isinstance(d20, Thrown):
        return 0
    kept = [[face.value for face in die.chain if face.kept] for die in d20.dice]
    return next((sum(chain[1:]) for chain in kept if chain[:1] == [20]), 0)
