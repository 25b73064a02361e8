"""What lies on the map acts on those who are in it."""

from typing import NamedTuple

from everyroll.engine.grid.battle_map import Zone
from everyroll.engine.grid.events import ZoneSet, map_of, moved
from everyroll.engine.grid.placing import room_near
from everyroll.engine.grid.squares import Token
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.games.open_legend.rules.actions.attack import Attack
from everyroll.games.open_legend.rules.actions.invoke import Invoke
from everyroll.games.open_legend.rules.character.written import Condition
from everyroll.games.open_legend.rules.map import going, positions, zones
from everyroll.games.open_legend.rules.play import auras, health
from everyroll.games.open_legend.rules.play.scene import Scene

_BLINDED = Condition("Blinded", 5, choice=f"in {zones.DARKNESS}")
_LYING = frozenset({auras.AURA, *zones.GLOWS})


class Field(NamedTuple):
    """An Aura with its `bearer`, or a Barrier."""

    zone: Zone
    condition: Condition
    bearer: str = ""

    def holds(self, token: Token) -> bool:
        return _holds(self.zone, token)


def any_lie(scene: Scene) -> bool:
    """Whether anything lies on the map, goes with someone, or may have left them in the dark."""
    if map_of(scene.fight).zones:
        return True
    sheet_of = scene.sheets.of
    for each in scene.fight.combatants.values():
        for condition in (own := each.character).conditions + sheet_of(own).build.conditions:
            if condition.name in _LYING or condition.choice == _BLINDED.choice:
                return True
    return False


def harmful(scene: Scene, name: str) -> list[Field]:
    """Those that do something to whoever chooses to enter."""
    banes, fighting = scene.catalog.banes, scene.fighting and not scene.fight.over
    return [
        field
        for field in (_fields(scene) if fighting else ())
        if (field.condition.choice in banes and field.bearer != name)
        or "damaging" in field.zone.properties
    ]


def touch(scene: Scene, field: Field, name: str) -> None:
    """Whatever the rules forbid, such as a second touch in a round, does not happen."""
    owner, effect = field.zone.owner, field.condition.choice
    if owner not in scene.fight.combatants:
        return
    strict = going.strictly(scene)
    if "damaging" in field.zone.properties and auras.can_burn(scene, owner, name):
        auras.burn(strict, owner, name)
    action: Attack | Invoke
    if effect in scene.catalog.banes and (field.bearer or "baneful" in field.zone.properties):
        action = Attack(attacker=owner, targets=(name,), bane=effect, manner="aura")
    elif effect and field.bearer and scene[name].side == scene[field.bearer].side:
        if any(each.upkeep == field.condition.kept_as for each in scene.borne(name, effect)):
            return
        action = Invoke(invoker=owner, targets=(name,), boon=effect, manner="aura")
    else:
        return
    try:
        action.plan(strict)
    except (NotAllowed, InvalidInput):
        return
    action.decide(strict)


def end_turn(scene: Scene, name: str) -> None:
    for field in _fields(scene):
        token = map_of(scene.fight).tokens.get(name)
        if token and field.holds(token) and field.bearer != name and not scene.fight.over:
            touch(scene, field, name)


def settle(scene: Scene) -> None:
    """Lifts what is no longer kept up, and follows everyone in and out of what is."""
    for zone in map_of(scene.fight).zones:
        if not zones.condition_of(scene, zone):
            scene.emit(ZoneSet(zone, False))
        elif positions.IMPASSABLE in zone.properties:
            _clear_out(scene, zone)
    carried = list(zones.carried(scene))
    glows = [
        z for z in (*map_of(scene.fight).zones, *(c[2] for c in carried)) if z.name in zones.GLOWS
    ]
    for name, token in positions.present(scene):
        if glows or scene[name].character.conditions:
            _blind(scene, name, _is_dark(glows, token) and _needs_light(scene, name))
        for bearer, aura, zone in carried:
            if zone.name == auras.AURA and name != bearer and not _holds(zone, token):
                _leave_aura(scene, name, aura, zone.owner)


def clear(scene: Scene) -> None:
    for name in scene.fight.combatants:
        _blind(scene, name, False)


def _fields(scene: Scene) -> list[Field]:
    if not any_lie(scene):
        return []
    laid = ((z, zones.condition_of(scene, z)) for z in map_of(scene.fight).zones)
    barriers = [Field(zone, kept) for zone, kept in laid if kept and zone.name == auras.BARRIER]
    return barriers + [Field(z, c, b) for b, c, z in zones.carried(scene) if z.name == auras.AURA]


def _holds(zone: Zone, token: Token) -> bool:
    return any(square in zone.squares for square in token.squares)


def _is_dark(glows: list[Zone], token: Token) -> bool:
    """In all of their squares. Light of the same power level cancels it."""

    def power(kind: str, square: Token) -> int:
        return max((z.power for z in glows if z.name == kind and _holds(z, square)), default=0)

    squares = (Token(*square) for square in token.squares)
    return all(power(zones.DARKNESS, each) > power(zones.LIGHT, each) for each in squares)


def _needs_light(scene: Scene, name: str) -> bool:
    build = scene.build(name)
    return not (build.condition("Blindsight") or build.is_immune(scene.catalog.banes["Blinded"]))


def _blind(scene: Scene, name: str, is_dark: bool) -> None:
    borne = scene.borne(name, _BLINDED.name)
    if is_dark and not borne:
        scene.change(name, None, _BLINDED, f"{name} is in {zones.DARKNESS}, and cannot see")
    for each in () if is_dark else borne:
        if each.choice == _BLINDED.choice:
            scene.change(name, each, None, f"{name} is out of the {zones.DARKNESS}")


def _leave_aura(scene: Scene, name: str, aura: Condition, owner: str) -> None:
    for each in scene.borne(name, aura.choice) if aura.choice in scene.catalog.boons else ():
        own = any(c.kept_as == aura.kept_as for c in scene.borne(name, auras.AURA))
        if (each.source, each.upkeep) == (owner, aura.kept_as) and not own:
            health.lift(scene, name, each, "they have left the aura")


def _clear_out(scene: Scene, zone: Zone) -> None:
    whole = map_of(scene.fight).grid
    for name, token in positions.present(scene):
        if _holds(zone, token):
            others = (there for other, there in positions.present(scene) if other != name)
            grid = positions.barred_by(scene, whole, positions.IMPASSABLE)
            if found := room_near(grid, token.at, token.size, others, whole):
                scene.emit(moved(name, found._replace(height=token.height), "steps aside"))
