"""What an Aura or a Barrier does to those who are said to be in it."""

from collections.abc import Sequence
from dataclasses import replace

from everyroll.engine.events import Rolled
from everyroll.engine.names import find
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.character.written import Condition
from everyroll.games.open_legend.rules.content.catalog import Bane
from everyroll.games.open_legend.rules.content.effects import at_tier
from everyroll.games.open_legend.rules.play import economy, health
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Ledger
from everyroll.games.open_legend.rules.rolls.access import Way, ways
from everyroll.games.open_legend.rules.rolls.rolled_with import Means

AURA, BARRIER = "Aura", "Barrier"
_BARRIER_DICE = ("1d4", "1d8", "1d10", "2d6")
_BANEFUL_FROM = 5
_BURN = "Barrier’s damage"


def power_of(field: Condition) -> int:
    """The highest power level of what it radiates."""
    return field.power // 2 if field.name == AURA else field.power


def radiated(build: Build, bane: Bane, field: Condition) -> tuple[int, Way | None]:
    """The power level of a field's bane. An Aura also gives the way: by its own attribute."""
    own = ways(build, bane)
    if field.name == AURA:
        aura = build.catalog.boons[AURA]
        found = [way.means for way in (*ways(build, aura), *own)]
        found = [means for means in found if means.attribute in aura.attributes]
        wanted = [field.attribute] if field.attribute else bane.attributes
        if found := [means for means in found if means.attribute in wanted] or found:
            means = replace(found[0], item=None) if found[0].weapon else found[0]
            levels = tuple(bane.within(power_of(field))) or bane.power[:1]
            return power_of(field), Way(means, levels)
    return min(power_of(field), max((way.power[-1] for way in own), default=bane.power[0])), None


def invoked(scene: Scene, field: Condition, means: Means) -> Condition:
    """As it is invoked."""
    if field.name == AURA:
        field = replace(field, attribute=means.attribute)
    if field.name in (AURA, BARRIER) and field.choice:
        _check_choice(scene, field, means)
    return field


def _check_choice(scene: Scene, field: Condition, means: Means) -> None:
    # An item's own Aura is of no one attribute.
    attribute, granted = means.attribute, means.item and AURA in means.item.grants
    entry = scene.catalog.banes.get(field.choice) or scene.catalog.boons[field.choice]
    if field.name == AURA and not granted and attribute not in entry.attributes:
        scene.forbid(f"An Aura of {attribute} cannot radiate {entry.name}.")
    if field.name == BARRIER and (entry.name in scene.catalog.boons or field.power < _BANEFUL_FROM):
        scene.forbid(f"A Barrier holds only a bane, and from power level {_BANEFUL_FROM}.")
    elif entry.power[0] > power_of(field):
        scene.forbid(f"{field.name} {field.power} cannot radiate {entry.name} {entry.power[0]}.")


def fields(scene: Scene, name: str) -> list[tuple[str, Condition]]:
    """Those that they invoked, or that an item keeps on them, each with its bearer."""
    kinds = AURA, BARRIER
    invoked = [(b, c) for b in scene.fight.combatants for c in scene.borne(b, *kinds)]
    by_items = [c for c in scene.build(name).conditions if c not in scene.borne(name)]
    found = [(bearer, each) for bearer, each in invoked if each.source == name]
    return found + [(name, replace(c, source=name)) for c in by_items if c.name in kinds]


def reach(
    scene: Scene, name: str, effect: str, targets: Sequence[str], ledger: Ledger
) -> tuple[Condition | None, Ledger]:
    """The field of theirs that brings this bane or boon, which touches each once a round."""
    own = [(b, c) for b, c in fields(scene, name) if find(effect, [c.choice or effect])]
    if not own or not effect:
        scene.forbid(f"{name} keeps up no Aura or Barrier of {effect or 'that'}.")
        return None, ledger
    bearer, field = max(own, key=lambda pair: bool(pair[1].choice))
    if field.name == AURA and bearer in targets and find(effect, scene.catalog.banes):
        scene.forbid(f"An Aura’s bane spares {bearer}, who bears it.")
    for target in targets:
        ledger = _touch(scene, ledger, field.name, target)
    return field, ledger


def burn(scene: Scene, name: str, target: str) -> None:
    """A damaging Barrier's dice, which need no attack."""
    scene.require_settled()
    powers = [each.power for _, each in fields(scene, name) if each.name == BARRIER]
    if not powers:
        scene.forbid(f"{name} keeps up no Barrier.")
    scene.keep(name, _touch(scene, scene.ledger(name), _BURN, target))
    tier = scene.catalog.boons[BARRIER].tier(max(powers, default=0))
    roll = scene.throw(at_tier(_BARRIER_DICE, tier), name, BARRIER)
    scene.emit(Rolled("", f"{name}’s Barrier on {target}", roll, about=(name, target)))
    health.hurt(scene, target, roll.total)


def can_burn(scene: Scene, name: str, target: str) -> bool:
    is_settled = not scene.fight.held_up
    return is_settled and f"{_BURN} on {target}" not in scene.ledger(name).once


def _touch(scene: Scene, ledger: Ledger, what: str, target: str) -> Ledger:
    refusal = f"The {what} touches {target} only once a round."
    return economy.once(scene, ledger, f"{what} on {target}", refusal)
