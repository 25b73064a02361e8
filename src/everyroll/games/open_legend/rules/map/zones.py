"""Where an Aura, a Barrier, Darkness and Light lie."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from everyroll.engine.grid import areas
from everyroll.engine.grid.battle_map import Zone
from everyroll.engine.grid.events import ZoneSet, map_of
from everyroll.engine.grid.grid import Grid
from everyroll.engine.grid.squares import FEET, Square, Token
from everyroll.engine.names import listed
from everyroll.errors import InvalidInput
from everyroll.games.open_legend.rules.character.written import Condition
from everyroll.games.open_legend.rules.map import positions
from everyroll.games.open_legend.rules.play.auras import AURA, BARRIER
from everyroll.games.open_legend.rules.play.scene import Scene

DARKNESS, LIGHT = "Darkness", "Light"
GLOWS = DARKNESS, LIGHT

Property: TypeAlias = Literal[
    "damaging", "obscuring", "hindering", "baneful", "mobile", "impassable"
]
_LEAST_POWER = {"baneful": 5, "mobile": 5, "impassable": 7}


def lies_on_squares(boon: str, is_placed: bool) -> bool:
    """Darkness and Light can be put on someone instead, and then go where they go."""
    return boon == BARRIER or (boon in GLOWS and is_placed)


def allowed(condition: Condition, asked: Sequence[str]) -> tuple[str, ...]:
    """A Barrier's properties: the first of those asked for that its power level allows."""
    usual = ("baneful", "damaging") if condition.choice else ("damaging",)
    within = (p for p in asked or usual if condition.power >= _LEAST_POWER.get(p, 0))
    most = max((condition.power - 1) // 2, 1) if asked else 1
    return tuple(dict.fromkeys(within))[:most] if condition.name == BARRIER else ()


def check_properties(scene: Scene, condition: Condition, asked: Sequence[str]) -> None:
    if asked and condition.name != BARRIER:
        raise InvalidInput(f"Only a {BARRIER} has properties.")
    if "baneful" in asked and not condition.choice:
        raise InvalidInput(f"A baneful {BARRIER} needs its choice: name the bane.")
    if asked and allowed(condition, asked) != tuple(dict.fromkeys(asked)):
        scene.forbid(f"{BARRIER} {condition.power} cannot be {listed(dict.fromkeys(asked))}.")


def lay(
    scene: Scene, condition: Condition, squares: frozenset[Square], properties: Sequence[str] = ()
) -> None:
    """In place of any other of its kind that its invoker has."""
    battle_map, owner = map_of(scene.fight), condition.source
    for zone in battle_map.zones:
        if (zone.name, zone.owner) == (condition.name, owner):
            scene.emit(ZoneSet(zone, False))
    if condition.name in GLOWS:
        squares = frozenset(glow(scene, owner, Token(*min(squares)), condition.power))
    kept = allowed(condition, properties)
    zone = Zone(
        condition.name, tuple(sorted(squares)), owner, condition.power, kept, condition.kept_as
    )
    scene.emit(ZoneSet(zone))


def glow(scene: Scene, owner: str, source: Token, power: int) -> tuple[Square, ...]:
    return _radiating(positions.grid_known_to(scene, owner), source, FEET * power)


def condition_of(scene: Scene, zone: Zone) -> Condition | None:
    """What keeps it there."""
    borne = (c for bearer in scene.fight.combatants for c in scene.borne(bearer, zone.name))
    return next((c for c in borne if (c.source, c.kept_as) == (zone.owner, zone.upkeep)), None)


def carried(scene: Scene) -> Iterator[tuple[str, Condition, Zone]]:
    """Those that go where their bearers go."""
    battle_map = map_of(scene.fight)
    laid = {(zone.name, zone.owner) for zone in battle_map.zones}
    for bearer, token in positions.present(scene):
        for condition in scene.build(bearer).conditions:
            if condition.name != AURA and condition.name not in GLOWS:
                continue
            owner = condition.source if condition in scene.borne(bearer) else bearer
            if (condition.name, owner) not in laid or bearer != owner:
                squares = _radiating(battle_map.grid, token, _radius(condition))
                yield bearer, condition, Zone(condition.name, squares, owner, condition.power)


def every(scene: Scene) -> tuple[Zone, ...]:
    return (*map_of(scene.fight).zones, *(zone for _, _, zone in carried(scene)))


def _radius(condition: Condition) -> int:
    return FEET * (max(condition.power // 2 - 1, 1) if condition.name == AURA else condition.power)


@lru_cache(maxsize=64)
def _radiating(grid: Grid, source: Token, feet: int) -> tuple[Square, ...]:
    """It spreads round corners, and not through walls."""
    level = source._replace(height=0)
    found = areas.spread(grid, source.at, lambda at: grid.distance(level, Token(*at)) <= feet)
    return tuple(sorted(found))
