"""Making an attack: paying for it, rolling it, and offering Defend to those that it hits."""

from dataclasses import fields, replace
from typing import NamedTuple

from everyroll.core.modifiers import Part
from everyroll.core.names import find
from everyroll.core.plans import carry_out
from everyroll.dice.record import Record, Thrown
from everyroll.games.open_legend.attack import EXCEPTIONAL_MARGIN, AttackPlan, aim
from everyroll.games.open_legend.attack_roll import Approach, AttackRoll, inflicted
from everyroll.games.open_legend.build import Build
from everyroll.games.open_legend.play import afflicting, economy, failing, health, landing
from everyroll.games.open_legend.play.commands import Attack
from everyroll.games.open_legend.play.defending import defenders
from everyroll.games.open_legend.play.events import Attacked, ChoiceOpened
from everyroll.games.open_legend.play.scene import Scene
from everyroll.games.open_legend.play.state import Hit, Ledger, Pick, Strike, Trigger

RECKLESS_DAMAGE = 5
BANEFUL_MARGIN = 5
_CONTROLLING = ("Charmed", "Dominated", "Summon Creature")


class Planned(NamedTuple):
    plan: AttackPlan
    made: AttackRoll
    ledger: Ledger


def plan(scene: Scene, command: Attack) -> Planned:
    name, targets = scene[command.attacker].name, scene.names(command.targets, "An attack")
    bane = next((b for b in scene.catalog.banes.values() if find(command.bane, [b.name])), None)
    action = bane.action if bane else "major action"
    cost = economy.cost(scene, name, action, "invocation", command.manner, attack=True)
    sheets = [scene.sheet(target) for target in targets]
    own = [*cost.parts, *_ferocity(scene, name)]
    planned, made = aim(scene.sheet(name), sheets, _radiated(scene, name, command), own, scene)
    if name in targets and not made.reach.area:
        scene.forbid(f"{name} cannot be their own target.")
    for target in targets:
        if (out := scene[target].out) not in ("", "surrendered"):
            scene.forbid(f"{target} is out of the fight: {out}.")
    if made.banes and bane:
        detailed = afflicting.detailed(bane, made.banes[0], command.choice, command.scores, scene)
        made = made._replace(banes=(detailed,))
    faults = [[afflicting.fault(scene, t, each) for each in made.banes] for t in targets]
    if made.banes and all(map(all, faults)):
        scene.forbid(f"{faults[0][0]}.")
    _check_manner(scene, name, command, made)
    return Planned(planned, made, _readied(scene, name, made, cost.ledger))


def attack(scene: Scene, command: Attack) -> None:
    planned, made, ledger = plan(scene, command)
    name, targets = planned.purpose.roller, tuple(target.name for target in planned.targets)
    build = scene.build(name)
    if scene.fighting:
        scene.lapse(Pick)
    (roll,), blows = carry_out(planned, scene.dice)
    banes = tuple(map(str, made.banes))
    dice = made.dice
    scene.emit(
        Attacked(
            name,
            planned.using,
            targets,
            banes,
            dice.score,
            dice.advantage.parts,
            roll.record,
            command.manner,
        )
    )
    augment = None if made.banes else ledger.augment
    if not command.manner:
        again = Approach(**{f.name: getattr(command, f.name) for f in fields(Approach)})
        ledger = replace(ledger, last=replace(again, legend=0), last_targets=targets)
    invoked = (
        *ledger.invoked,
        *(each.name for each in made.banes if scene.catalog.banes[each.name].sustained),
    )
    scene.keep(
        name,
        replace(
            ledger,
            quiet=0,
            dealt=0,
            invoked=invoked,
            augment=ledger.augment if made.banes else None,
        ),
    )
    if command.manner == "reckless":
        health.hurt(scene, name, RECKLESS_DAMAGE)
    scene.pay_for(name, dice, made.means)
    item = made.means.item
    strike = Strike(
        name,
        roll.total,
        made.vs,
        made.damage_type,
        made.against,
        made.banes,
        () if made.banes else _triggers(build, made),
        augment,
        made.lethal + (_critical(roll.record) if scene.settings.critical_hits else 0),
        lethal_strike=made.lethal > 0,
        unaware=made.unaware,
        physical=made.means.physical,
        properties=tuple(p for p in ("Forceful", "Precise") if item and item.has(p)),
    )
    for target, blow in zip(planned.targets, blows, strict=True):
        hit = Hit(strike, target.name, target.defense.total, target.survival is not None)
        if target.immune:
            scene.note(f"It cannot touch {target.name}: {target.immune}")
        elif blow.hit and defenders(scene, hit):
            scene.emit(ChoiceOpened(hit.key, hit))
        else:
            landing.settle(scene, hit)
    if not any(blow.hit for blow in blows):
        failing.offer_after_miss(scene, name, targets, made.banes)


def _ferocity(scene: Scene, name: str) -> list[Part]:
    masters = {c.source for c in scene.borne(name, *_CONTROLLING)} & scene.fight.combatants.keys()
    parts = [
        part
        for master in sorted(masters - {name})
        for part in scene.build(master).parts("minion_attack")
    ]
    return sorted(parts, key=lambda part: part.amount)[-1:]


def _radiated(scene: Scene, name: str, command: Attack) -> Approach:
    """An aura's bane is at no more than half of its power level, and a barrier's at its own."""
    if command.manner != "aura":
        return command
    return replace(command, power=radiated_power(scene, name, command.bane))


def radiated_power(scene: Scene, name: str, effect: str) -> int:
    for combatant in scene.fight.combatants.values():
        for each in scene.borne(combatant.name, "Aura", "Barrier"):
            if each.source == name and find(effect, [each.choice]):
                return each.power // 2 if each.name == "Aura" else each.power
    scene.forbid(f"{name} keeps up no Aura or Barrier of {effect or 'that'}.")
    return 0


def _check_manner(scene: Scene, name: str, command: Attack, made: AttackRoll) -> None:
    build, item = scene.build(name), made.means.item
    if command.manner == "charge" and not made.reach.melee:
        scene.forbid("A charge ends in a melee attack.")
    if command.manner == "improvise":
        scene.forbid("An improvised interrupt is for helping, not attacking.")
    if command.manner == "opportunity":
        if not (made.reach.melee and made.means.physical):
            scene.forbid("An opportunity attack needs a melee weapon.")
        for target in command.targets:
            if scene.build(target).tier("Evasive Footwork"):
                scene.forbid(f"{scene[target].name} has Evasive Footwork, and gives no opening.")
    if command.manner == "reckless":
        if not (build.tier("Reckless Attack") and build.character.trance):
            scene.forbid("A reckless attack needs the feat Reckless Attack, and a trance.")
        if scene.sheet(name).health_at(scene[name].damage + RECKLESS_DAMAGE).down:
            scene.forbid(f"{name} would not stay conscious after {RECKLESS_DAMAGE} damage.")
    if command.manner == "autonomous" and not (item and item.has("Autonomous")):
        scene.forbid(f"{made.means.name} is not Autonomous.")
    if made.banes and item and item.attributes and item not in (*build.wielded, build.unarmed):
        scene.forbid(f"{name} carries {item.name}, but is not wielding it.")


def _readied(scene: Scene, name: str, made: AttackRoll, ledger: Ledger) -> Ledger:
    item = made.means.item
    if not (item and item.has("Delayed Ready") and scene.fighting):
        return ledger
    if item.name in ledger.once:
        scene.forbid(f"{item.name} is Delayed Ready, and can be used only once a round.")
    elif item.name not in ledger.readied:
        scene.forbid(f"{item.name} is Delayed Ready: it must first be readied with a move action.")
    readied = tuple(each for each in ledger.readied if each != item.name)
    return replace(ledger, readied=readied, once=(*ledger.once, item.name))


def _triggers(build: Build, made: AttackRoll) -> tuple[Trigger, ...]:
    """The banes that its attribute or weapon can inflict, and those that make it Baneful."""
    means, found = made.means, []
    baneful = means.item.details("Baneful") if means.item else []
    for bane in build.catalog.banes.values():
        levels = bane.within(means.score.amount)
        listed = bool(means.item and bane.name in means.item.banes)
        if bane.name in baneful:
            granted = means.item.grants.get(bane.name, 0) if means.item else 0
            power = (bane.within(max(granted, means.score.amount)) or bane.power[:1])[-1]
            found.append(Trigger(inflicted(build, means, bane, power), BANEFUL_MARGIN, None))
        if levels and bane.triggered and (listed or means.attribute in bane.attacks):
            eased = max((part.amount for part in build.parts("bane_margin", bane.name)), default=0)
            condition = inflicted(build, means, bane, levels[-1])
            found.append(
                Trigger(condition, EXCEPTIONAL_MARGIN - eased, bane.defense(means.attribute))
            )
    return tuple(found)


def _critical(roll: Record) -> int:
    """What the d20 added by exploding from a natural 20."""
    d20 = roll.parts[0]
    if not isinstance(d20, Thrown):
        return 0
    kept = [[face.value for face in die.chain if face.kept] for die in d20.dice]
    return next((sum(chain[1:]) for chain in kept if chain[:1] == [20]), 0)
