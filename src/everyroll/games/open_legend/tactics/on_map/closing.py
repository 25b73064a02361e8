"""Moves that are not part of an attack: toward the enemy, through doors, and away."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from everyroll.analysis.simulation.tactics import Step
from everyroll.engine.grid.actions import UseDoor
from everyroll.engine.grid.bitboards import Bits, Flood
from everyroll.engine.grid.floor import Door, Floor
from everyroll.engine.grid.grid import Grid, grid_of
from everyroll.engine.grid.packing import UNIT
from everyroll.engine.grid.routes import FARTHEST
from everyroll.engine.grid.segments import centre, ends_of, middle, within
from everyroll.engine.grid.squares import FEET, Square, Token, distance
from everyroll.games.open_legend.rules.map.positions import Someone
from everyroll.games.open_legend.tactics.on_map.footing import Footing

TO_A_DOOR = "to get to a door"
_LONGEST_DETOUR = 90


def content(footing: Footing, enemies: Sequence[Someone], far: int, among: Bits) -> Bits:
    """Those of the places from which they are as near to an enemy as they like to be."""
    found = 0
    for _, there in enemies:
        if near := footing.within(there, far) & among & ~found:
            found |= footing.sight.seeing(there, near)
    return found


def toward(footing: Footing, enemies: Sequence[Someone], far: int) -> Iterator[Step]:
    """By the shortest way, as if every door were open, and no farther than they need."""
    grid, board = footing.course.grid, footing.board
    opened, feet = _with_doors_open(grid.floor), footing.all_feet(footing.gait)
    if not (feet or opened):
        return
    beside = 0
    for _, there in enemies:
        beside |= footing.ground(opened).reaching(there, min(far, footing.view.reach))
    holding, footing.holding = footing.holding, 0
    reaches, goal = list(footing.watchers(feet).values()), 0
    for keeping_to in (reaches, []) if reaches else ([],):
        flood = footing.flood(FARTHEST, keeping_to, until=beside & ~footing.taken, grid=opened)
        goal = flood.reached & beside & ~footing.taken or flood.reached & beside
        if goal := goal or content(footing, enemies, far, flood.reached & ~footing.taken):
            break
    if not goal:
        return
    # The places that allies hold will be free long before they could come round to another.
    if (held := flood.reached & beside) and (
        _feet_to(flood, goal) - _feet_to(flood, held) > _LONGEST_DETOUR
    ):
        goal = held
    end = footing.pick(flood, goal)
    name, there = min(enemies, key=lambda each: distance(Token(*end), each.token))
    route, last, stop, why = list[Square](), footing.token.at, 0, f"to close on {name}"
    for at, cost in footing.ground(opened).route(flood, end):
        if holding & board.bit(last):
            why = "to hold the doorway"
            break
        if opened and not any(to == at for to, _, _ in grid.steps(last, board.size)):
            if not route:
                yield from _opening(footing, grid, at, f"to get at {name}")
            why = TO_A_DOOR if stop == len(route) else why
            break
        if cost > feet:
            break
        route.append(last := at)
        if not (bit := board.bit(at)) & footing.taken:
            stop = len(route)
            if far > footing.view.reach and content(footing, enemies, far, bit):
                why = f"to get {name} in range"
                break
    rise = max(min(there.height - footing.token.height, feet), -feet)
    if rise and footing.gait == "fly":
        yield footing.move(route[:stop], why, height=footing.token.height + rise)
    if stop:
        yield footing.move(route[:stop], why)


def _feet_to(flood: Flood, places: Bits) -> int:
    return next(key for key, ring in flood.rings.items() if ring & places) // 2 * FEET


def _opening(footing: Footing, grid: Grid, beyond: Square, why: str) -> Iterator[Step]:
    """The closed doors beside the step, the nearest first. The rules say which can be reached."""
    centres = [centre(each) for each in footing.token.moved(beyond).squares]

    def how_far(door: Door) -> int:
        x, y = middle(door.segment)
        return min((x - i) ** 2 + (y - j) ** 2 for i, j in centres)

    closed = (door for door in grid.floor.doors if not door.open)
    near = (d for d in closed if any(within(each, d.segment, 3 * UNIT // 2) for each in centres))
    for door in sorted(near, key=how_far):
        yield Step(UseDoor(footing.name, ends_of(door.segment)), footing.name, why=why)


def _with_doors_open(floor: Floor) -> Grid | None:
    return grid_of(opened) if (opened := _opened(floor)) else None


@lru_cache(maxsize=16)
def _opened(floor: Floor) -> Floor | None:
    doors = tuple(Door(each.segment, True) for each in floor.doors)
    return None if doors == floor.doors else replace(floor, doors=doors)


def away(footing: Footing, why: str) -> Iterator[Step]:
    """As far from the nearest enemy as they can get, whoever that provokes."""
    if not (footing.tokens and (feet := footing.all_feet(footing.gait))):
        return
    flood, board = footing.flood(feet), footing.board
    farthest = flood.reached & ~footing.taken
    now = min(distance(footing.token, there) for there in footing.tokens.values())
    for gap in range(now, now + feet, FEET):
        beyond = farthest
        for there in footing.tokens.values():
            beyond &= ~board.within(there, gap)
        if not beyond:
            break
        farthest = beyond
    if not farthest & footing.here:
        yield footing.move_to(flood, farthest, why)
