"""What the map adds to the forms of an attack and a boon."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal, get_args

from everyroll.engine.grid.squares import FEET, Token, as_ranges, distance
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.games.open_legend.odds import on_map as odds
from everyroll.games.open_legend.rules.actions.attack import Attack
from everyroll.games.open_legend.rules.actions.invoke import Invoke
from everyroll.games.open_legend.rules.map import going, riders, zones
from everyroll.games.open_legend.rules.play import economy
from everyroll.games.open_legend.rules.play.auras import BARRIER
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.web.picks import Picks
from everyroll.web.map.aiming import Aim, chances_of, placement_of
from everyroll.web.play.picks import TargetRow


def nearest_first(scene: Scene, actor: str, known: dict[str, bool]) -> dict[str, bool]:
    tokens = scene.fight.map.tokens if scene.fight.map else {}
    if actor not in tokens:
        return known

    def rank(name: str) -> tuple[bool, bool, int]:
        return not known[name], name not in tokens, distance(tokens[actor], tokens.get(name, own))

    own = tokens[actor]
    return {name: known[name] for name in sorted(known, key=rank)}


def in_range(scene: Scene, attack: Attack, names: list[str]) -> list[str]:
    with suppress(InvalidInput):
        if scene.fight.map:
            beyond = odds.out_of_range(scene, attack, names)
            return [name for name in names if name not in beyond]
    return names


def placed(scene: Scene, picks: Picks, command: Any) -> Any:
    """An area that has been placed catches whoever is in it, whoever was ticked."""
    placement = placement_of(picks.placed) if _lies(scene, picks.actor, command) else None
    return replace(command, placement=placement, targets=()) if placement else command


def caught(scene: Scene, actor: str, command: Attack | Invoke) -> tuple[str, ...]:
    """Where it cannot lie it catches no one, and the form says why."""
    with suppress(InvalidInput, NotAllowed):
        if command.area and command.placement:
            return tuple(odds.caught(scene, actor, command.area, command.placement)[0])
    return ()


def properties(scene: Scene, boon: str) -> tuple[zones.Property, ...]:
    return get_args(zones.Property) if scene.fight.map and boon == BARRIER else ()


def with_usual_area(scene: Scene, picks: Picks) -> Picks:
    """A Barrier fills an area, so on a map it starts as the smallest wall."""
    lies = scene.fight.map and picks.actor in scene.fight.map.tokens and picks.boon == BARRIER
    single = picks.spread in ("one", "several") and picks.manner != "aura"
    return picks.but(spread="line", size=1) if lies and single else picks


def feet_left(scene: Scene, actor: str) -> list[tuple[str, bool]]:
    """What is left of a move that has been begun, to go beside their actions."""
    if not scene.fight.map or economy.unable(scene, actor):
        return []
    name = riders.mover(scene, actor)
    token = scene.fight.map.tokens.get(name)
    flies = token and token.height and going.speed(scene, name, "fly")
    feet = going.in_hand(scene, name, scene.ledger(name), "fly" if flies else "walk")
    return [(f"{feet} ft", True)] if feet >= FEET else []


def has_mobile_barrier(scene: Scene, name: str) -> bool:
    lying = scene.fight.map.zones if scene.fight.map else ()
    return any(zone.owner == name and "mobile" in zone.properties for zone in lying)


def aim(
    scene: Scene, actor: str, command: Attack | Invoke, rows: Sequence[TargetRow], power: int = 0
) -> Aim:
    own = {"boon": command.boon} if isinstance(command, Invoke) else {"bane": command.bane}
    return Aim(
        {"name": actor, "using": command.using, "area": command.area or "", **own},
        _lies(scene, actor, command),
        chances_of(rows),
        _spread(scene, actor, command, power) if power else (),
    )


def _spread(scene: Scene, actor: str, command: Attack | Invoke, power: int) -> tuple[str, ...]:
    """Of Darkness or Light, at the highest power level that is tried for."""
    if not scene.fight.map or _lies(scene, actor, command) != "spot":
        return ()
    source = scene.fight.map.tokens.get(next(iter(command.targets), ""))
    with suppress(InvalidInput):
        if command.placement:
            source = Token(*scene.fight.map.floor.square(command.placement.at))
    return as_ranges(zones.glow(scene, actor, source, power)) if source else ()


def _lies(scene: Scene, actor: str, command: Attack | Invoke) -> Literal["", "area", "spot"]:
    if not (scene.fight.map and actor in scene.fight.map.tokens) or command.manner == "aura":
        return ""
    if command.area:
        return "area"
    return "spot" if isinstance(command, Invoke) and command.boon in zones.GLOWS else ""
