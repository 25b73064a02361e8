"""The cheapest way to a square, and of equals the one that provokes the fewest."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

from everyroll.engine.grid.grid import Grid
from everyroll.engine.grid.squares import FEET, Square, Token

FARTHEST = 1_000_000


@dataclass(frozen=True, slots=True)
class Mover:
    """Each collection is of places for its top-left square.

    `threats` has a bit for each enemy who would have it in reach there. It can pass `taken`
    places and not stop on them, and cannot enter `barred` ones. `rough` ones are difficult.
    """

    size: int = 1
    barred: Container[Square] = frozenset()
    taken: Container[Square] = frozenset()
    threats: Mapping[Square, int] = field(default_factory=dict)
    rough: Collection[Square] = frozenset()
    ignores_terrain: bool = False


class Way(NamedTuple):
    """A route, by its last step. `provoked` has the bits of those whose reach it has left."""

    feet: int
    provoked: int
    diagonals: int
    at: Square
    before: "Way | None" = None

    @property
    def steps(self) -> "list[Way]":
        """In order, without the start."""
        found, way = [], self
        while way.before:
            found.append(way)
            way = way.before
        return found[::-1]


_Key: TypeAlias = Square | tuple[Square, int]


def setting_out(at: Square, diagonals: int = 0) -> Way:
    """`diagonals` are those already taken in this move."""
    return Way(0, 0, diagonals, at)


def places_on(token: Token, size: int) -> Iterable[Square]:
    """Where something of this size would share a square with the token."""
    if size == 1:
        return token.squares
    return Token(token.x - size + 1, token.y - size + 1, token.size + size - 1).squares


def reachable(grid: Grid, mover: Mover, start: Way, feet: int) -> dict[Square, Way]:
    """The best way to each place where it can stop."""
    found: dict[Square, Way] = {}
    for way in ways(grid, mover, start, feet):
        known = found.get(way.at)
        if known is None or (known.feet == way.feet and _merit(way) < _merit(known)):
            found[way.at] = way
    return {at: way for at, way in found.items() if at not in mover.taken or at == start.at}


def route(grid: Grid, mover: Mover, start: Way, to: Square, feet: int = FARTHEST) -> Way | None:
    """Whether it can stop there is not asked, since this may be a waypoint."""
    if to in mover.barred or not grid.fits(Token(*to, mover.size)):
        return None
    x, y = to

    def at_least(at: Square) -> int:
        return FEET * max(abs(at[0] - x), abs(at[1] - y))

    best = None
    for way in ways(grid, mover, start, feet, at_least):
        if best and way.feet + at_least(way.at) > best.feet:
            break
        if way.at == to and (not best or _merit(way) < _merit(best)):
            best = way
    return best


def by_way_of(
    grid: Grid, mover: Mover, start: Way, waypoints: Sequence[Square], feet: int = FARTHEST
) -> Way | None:
    """Between waypoints that are a step apart it takes that step, so a route can be spelled out."""
    way: Way | None = start
    for square in waypoints:
        others = {step[0] for step in grid.steps(way.at, mover.size)} if way else set()
        direct = waypoints[1:] and square in others and square not in mover.barred
        own = replace(mover, barred=others - {square}) if direct else mover
        way = way and route(grid, own, way, square, feet)
    return way


def spelled_out(grid: Grid, mover: Mover, start: Way, squares: Sequence[Square]) -> Way | None:
    """As `by_way_of`, with no search, if each is a step from the last. It notes no openings."""
    way, alternating = start, grid.floor.diagonals == "alternating"
    for square in squares:
        for to, diagonal, difficult in grid.steps(way.at, mover.size):
            if to == square and to not in mover.barred:
                slow = (difficult and not mover.ignores_terrain) or to in mover.rough
                feet = FEET * (1 + (diagonal and alternating and way.diagonals & 1)) * (1 + slow)
                way = Way(way.feet + feet, 0, way.diagonals + diagonal, to, way)
                break
        else:
            return None
    return way


def ways(
    grid: Grid,
    mover: Mover,
    start: Way,
    feet: int,
    at_least: Callable[[Square], int] | None = None,
) -> Iterator[Way]:
    """The best way to each place, the nearest first. `at_least` leads the search toward a goal.

    With alternating diagonals a place comes twice: after an odd number of them, and an even one.
    """
    alternating = grid.floor.diagonals == "alternating"
    size, barred, threats, rough = mover.size, mover.barred, mover.threats, mover.rough
    heeds_terrain, steps, make = not mover.ignores_terrain, grid.steps, tuple.__new__
    key: _Key = (start.at, start.diagonals & 1) if alternating else start.at
    # All the equally cheap ways that may yet turn out to provoke the fewest.
    equals: dict[_Key, list[Way]] = {key: [start]}
    waiting: list[tuple[int, int, _Key]] = [(0, start.feet, key)]
    while waiting:
        _, spent, key = heappop(waiting)
        here = equals[key]
        if here[0][0] < spent:
            continue
        yield min(here, key=_merit) if len(here) > 1 else here[0]
        at, odd = here[0][3], here[0][2] & 1
        threatened = threats.get(at, 0)
        for to, diagonal, difficult in steps(at, size):
            cost = 2 * FEET if diagonal and odd and alternating else FEET
            if (difficult and heeds_terrain) or (rough and to in rough):
                cost *= 2
            total = spent + cost
            key = (to, odd ^ diagonal) if alternating else to
            there = equals.get(key)
            if (there and there[0][0] < total) or total > feet or to in barred:
                continue
            if not there or there[0][0] > total:
                there = equals[key] = []
                heappush(waiting, (total + at_least(to) if at_least else total, total, key))
            left = threatened and threatened & ~threats.get(to, 0)
            for way in here:
                provoked, diagonals = way[1] | left, way[2] + diagonal
                for other in there:
                    if not other[1] & ~provoked and (other[1] != provoked or other[2] <= diagonals):
                        break
                else:
                    if there:
                        there[:] = [other for other in there if provoked & ~other[1]]
                    there.append(make(Way, (total, provoked, diagonals, to, way)))


def _merit(way: Way) -> tuple[int, int]:
    """Of routes that provoke as few, the straighter looks the more natural."""
    return way.provoked.bit_count(), way.diagonals
