"""Who stands where, and what follows from it: distance, clear lines, reach and flanking."""

import weakref
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from everyroll.engine.fight import STILL_HERE
from everyroll.engine.grid.events import map_of
from everyroll.engine.grid.floor import Floor
from everyroll.engine.grid.grid import Grid, grid_of
from everyroll.engine.grid.map_rules import grid_for, is_in_the_dark
from everyroll.engine.grid.squares import FEET, Square, Token, distance, flank
from everyroll.engine.situation import Standing
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.character.written import RIDING, SIZES
from everyroll.games.open_legend.rules.play import economy, riding
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.rolls.rolled_with import REACH

IMPASSABLE, OBSCURING, HINDERING = "impassable", "obscuring", "hindering"
# Several times quicker than calling a named tuple.
_new = tuple.__new__


class Someone(NamedTuple):
    name: str
    token: Token


def token_at(scene: Scene, name: str) -> Token | None:
    """An item with a turn of its own is where its bearer is, and a rider in the mount's squares."""
    tokens, own = map_of(scene.fight).tokens, scene[name]
    if not (own.bearer or own.character.conditions):
        return tokens.get(name)
    name = own.bearer or name
    return tokens.get(riding.mount_of(scene, name)) or tokens.get(name)


def present(scene: Scene, viewer: str = "") -> list[Someone]:
    """Everyone on the map, standing or fallen, whom the viewer takes into account."""
    fight, found = scene.fight, []
    unseen = fight.unseen if viewer and fight.unseen and is_in_the_dark(scene, viewer) else ()
    here = fight.combatants
    for name, token in map_of(fight).tokens.items():
        if name in here and (each := here[name]).out in STILL_HERE and name not in unseen:
            for condition in each.character.conditions:
                if condition.name == RIDING:
                    token = token_at(scene, name) or token
            found.append(_new(Someone, (name, token)))
    return found


def standing_with(scene: Scene, name: str, *, allies: bool) -> list[Someone]:
    """Their able allies, or their able enemies."""
    return _standing(scene, name)[not allies]


def _standing(scene: Scene, name: str) -> tuple[list[Someone], list[Someone]]:
    here, side = scene.fight.combatants, scene[name].side
    found: tuple[list[Someone], list[Someone]] = [], []
    for each in present(scene, name):
        if not ((other := here[each[0]]).down or other.out or each[0] == name):
            found[other.side != side].append(each)
    return found


def is_armed(build: Build) -> bool:
    """For melee. Bare hands will do, unless they are busy with a ranged weapon."""
    armed: bool | None = build.memo.get(is_armed)
    if armed is None:
        weapons = [gear for gear in build.wielded if gear.attributes]
        armed = build.memo.keep(is_armed, not weapons or any(gear.is_melee for gear in weapons))
    return armed


def reach_of(scene: Scene, name: str, token: Token) -> int:
    build = scene.build(name)
    if (longer := build.memo.get(reach_of)) is None:
        longer = build.memo.keep(reach_of, any(gear.has("Reach") for gear in build.wielded))
    return min(token.size * FEET, SIZES[build.character.size]) + (REACH if longer else 0)


def zone_squares(scene: Scene, *properties: str) -> frozenset[Square]:
    if not (laid := map_of(scene.fight).zones):
        return frozenset()
    zones = (z for z in laid if not set(properties).isdisjoint(z.properties))
    return frozenset(square for zone in zones for square in zone.squares)


def barred_by(scene: Scene, grid: Grid, *properties: str) -> Grid:
    """With the Barriers that have any of these properties made solid."""
    squares = zone_squares(scene, *properties)
    return grid_of(_with_solid(grid.floor, squares)) if squares else grid


@lru_cache(maxsize=8)
def _with_solid(floor: Floor, squares: frozenset[Square]) -> Floor:
    return floor.painted(squares, "solid")


def grid_known_to(scene: Scene, name: str) -> Grid:
    return barred_by(scene, grid_for(scene, name), IMPASSABLE)


class Viewpoint:
    """How others stand to someone, from where they are or from anywhere that they might go."""

    def __init__(self, scene: Scene, name: str) -> None:
        self.scene, self.name, self.token = scene, name, token_at(scene, name)
        self.grid = grid_known_to(scene, name)
        # An obscuring Barrier stops aim, but not a blow at arm's length.
        self.sight = barred_by(scene, self.grid, OBSCURING)
        self.reach = reach_of(scene, name, self.token) if self.token else 0
        self.allies, self.enemies = _standing(scene, name)
        self._partners: dict[str, list[Token]] = {}

    def distance(self, own: Token, other: Token) -> int:
        """For reach, a diagonal is always 5 ft."""
        feet = distance(own, other)
        return feet if feet <= self.reach else self.grid.distance(own, other)

    def clear(self, own: Token, other: Token) -> bool:
        return (self.grid if distance(own, other) <= FEET else self.sight).clear(own, other)

    def engaged(self, own: Token) -> bool:
        return any(self.grid.reaches(own, each.token, self.reach) for each in self.enemies)

    def flanks(self, own: Token, target: Someone) -> bool:
        if not self.grid.reaches(own, target.token, self.reach):
            return False
        return any(flank(own, ally, target.token) for ally in self.partners(target))

    def partners(self, target: Someone) -> list[Token]:
        """Their allies who have the target in reach, and could attack it."""
        if target.name not in self._partners:
            self._partners[target.name] = list(self._allies_on(target))
        return self._partners[target.name]

    def _allies_on(self, target: Someone) -> Iterator[Token]:
        scene = self.scene
        for name, token in self.allies:
            if distance(token, target.token) > token.size * FEET + REACH:
                continue
            near = self.grid.reaches(token, target.token, reach_of(scene, name, token))
            able = near and name != target.name and not economy.unable(scene, name)
            able = able and not scene[name].passive
            if able and is_armed(scene.build(name)):
                yield token


class Positions:
    """The map as a scene's ground. Whoever is not on it stands as people state."""

    def __init__(self, scene: Scene) -> None:
        # The scene holds this, and a cycle would wait for the collector.
        self._scene = weakref.ref(scene)

    def standing(self, actor: str, target: str, stated: Standing) -> Standing:
        scene = self._scene()
        assert scene
        view, there = Viewpoint(scene, actor), token_at(scene, target)
        if not (view.token and there):
            return stated
        if not view.clear(view.token, there):
            scene.forbid(f"{actor} has no clear line to {target}.")
        ruled = stated.flanking and scene.overruling
        flanking = ruled or view.flanks(view.token, Someone(target, there))
        return Standing(view.distance(view.token, there), view.engaged(view.token), flanking)
