"""Surprise and initiative, for those who begin a fight and those who come late."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeAlias

from everyroll.dice.rolling import Purpose, Source
from everyroll.engine import turns as core
from everyroll.engine.events import Left, Ordered
from everyroll.engine.modifiers import Part
from everyroll.engine.names import choose, find
from everyroll.errors import NotAllowed
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.character.conditions import DEAD, SURPRISED
from everyroll.games.open_legend.rules.character.sheet import derive
from everyroll.games.open_legend.rules.character.written import Condition
from everyroll.games.open_legend.rules.content.items import UNARMED, Item
from everyroll.games.open_legend.rules.content.own_rules import hooks_of
from everyroll.games.open_legend.rules.play import health, moments, turns
from everyroll.games.open_legend.rules.play.events import InitiativeRolled, LedgerSet
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Ledger
from everyroll.games.open_legend.rules.play.time_passing import rouse
from everyroll.games.open_legend.rules.rolls.advantage import Boosts, Dice, action_dice
from everyroll.games.open_legend.rules.rolls.rolled_with import with_attribute

Rank: TypeAlias = tuple[bool, int, int]


def initiative_dice(build: Build, drawing: str = "") -> Dice:
    """A weapon that they will draw on their first turn counts as if it were in hand."""
    key = initiative_dice, drawing
    return build.memo.get(key) or build.memo.keep(key, _initiative_dice(build, drawing))


def _initiative_dice(build: Build, drawing: str) -> Dice:
    if find(drawing, [UNARMED]):
        fists = replace(
            build.character, wielding=(*build.character.wielding, Item(UNARMED, UNARMED))
        )
        build = Build.of(fists, build.catalog)
    elif drawing:
        if not build.gear:
            raise NotAllowed(f"{build.character.name} has no weapon to draw.")
        build = build.holding(choose(drawing, (gear.name for gear in build.gear), "weapon"))
    parts: tuple[Part, ...] = derive(build.character, build.catalog).initiative.advantage.parts
    agility = with_attribute(build, "Agility", in_combat_roll=False)
    return action_dice(build, agility, "initiative", Boosts(), parts)


def admit(scene: Scene, entrances: Sequence[core.Entrance]) -> None:
    entrances = list(entrances)
    for each in tuple(entrances):
        if (own := scene[each.name].character).rested or own.conditions:
            rouse(scene, each.name)
        for hook in scene.build(each.name).hooks[moments.enters]:
            entrances += hook(scene, each)
    groups: dict[str, list[core.Entrance]] = {}
    for entrance in entrances:
        groups.setdefault(entrance.group or f"only {entrance.name}", []).append(entrance)
        if entrance.surprised:
            scene.put(entrance.name, Condition(SURPRISED), f"{entrance.name} is surprised")
            scene.emit(LedgerSet(entrance.name, Ledger(surprised=True)))
    for first, *rest in groups.values():
        dice = initiative_dice(scene.build(first.name), first.drawing)
        roll = scene.dice.roll(dice.roll, Purpose(first.name, "initiative"))
        names = tuple(each.name for each in (first, *rest))
        scene.emit(InitiativeRolled(names, dice.advantage.parts, roll.record))
        if first.drawing:
            verb = "use" if find(first.drawing, [UNARMED]) else "draw"
            scene.remind(
                f"{first.name} must {verb} {first.drawing} on their first turn.", first.name
            )
    members = {group[0].name: [each.name for each in group] for group in groups.values()}
    scene.emit(Ordered(_order(scene, members)))
    for entrance in entrances:
        if scene[entrance.name].character.conditions:
            _bring_in(scene, entrance.name)
    if not scene.fighting:
        turns.open_round(scene)


def _bring_in(scene: Scene, name: str) -> None:
    """What they come with from outside the fight."""
    if scene.borne(name, DEAD):
        scene.emit(Left(name, "dead"))
    for condition in scene.borne(name):
        if condition.sustained and condition.source not in scene.fight.combatants:
            health.lift(scene, name, condition, f"{condition.source} is not here to sustain it")
        else:
            for hook in hooks_of(condition.name)[moments.brought_in]:
                hook(scene, name, condition)


def ranked(ranks: dict[str, Rank], dice: Source) -> list[str]:
    """What is still tied goes to chance."""
    order = sorted(ranks, key=ranks.__getitem__)
    if len(set(ranks.values())) == len(order):
        return order
    return [name for _, tied in groupby(order, ranks.get) for name in core.shuffled(tied, dice)]


def _order(scene: Scene, groups: dict[str, list[str]]) -> tuple[str, ...]:
    def rank(name: str) -> Rank:
        """The surprised go last. Ties go to the higher Agility."""
        build = scene.build(name)
        agility = build.scores[build.rolled("Agility")]
        return scene.ledger(name).surprised, -(scene[name].initiative or 0), -agility

    firsts = ranked({name: rank(name) for name in groups}, scene.dice)
    arriving = [name for first in firsts for name in groups[first]]
    if not scene.fight.order:
        return tuple(arriving)
    # Those already in the order keep their places, which the GM may have changed.
    order = list(scene.fight.order)
    for name in arriving:
        rolled = (
            place
            for place, other in enumerate(order)
            if scene[other].initiative is not None and rank(other) > rank(name)
        )
        order.insert(next(rolled, len(order)), name)
    return tuple(order)
