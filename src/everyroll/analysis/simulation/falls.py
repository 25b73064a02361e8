"""Where on the map people go down."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from everyroll.engine.events import AnyFight
from everyroll.engine.fight import Side
from everyroll.engine.grid.floor import Floor
from everyroll.engine.grid.squares import Square, name_of

Where: TypeAlias = tuple[Square, Side]


@dataclass(frozen=True, slots=True)
class Fall:
    """How many of each side first go down on this square, in a fight on average."""

    at: str
    x: int
    y: int
    party: float
    foes: float


def where(fight: AnyFight, name: str) -> list[Where]:
    token = fight.map.tokens.get(name) if fight.map else None
    return [(token.at, fight.combatants[name].side)] if token else []


def falls_of(counted: Counter[Where], fights: int) -> tuple[Fall, ...]:
    """The commonest first."""
    squares = {at: (counted[at, "party"], counted[at, "foes"]) for at, _ in counted}
    ranked = sorted(squares.items(), key=lambda each: (-sum(each[1]), each[0][::-1]))
    return tuple(
        Fall(name_of(at), *at, party / fights, foes / fights) for at, (party, foes) in ranked
    )


def window(floor: Floor, falls: Sequence[Fall], across: int, down: int) -> tuple[range, range]:
    """The columns and the rows to draw: at most so many, where most falls are."""

    def stretch(size: int, most: int, weighed: Iterable[tuple[int, float]]) -> range:
        length, weights = min(size, most), [0.0] * size
        for place, weight in weighed:
            weights[place] += weight
        totals = [round(sum(weights[n : n + length]), 9) for n in range(size - length + 1)]
        best = [start for start, total in enumerate(totals) if total == max(totals)]
        return range(start := best[len(best) // 2], start + length)

    return (
        stretch(floor.width, across, ((each.x, each.party + each.foes) for each in falls)),
        stretch(floor.height, down, ((each.y, each.party + each.foes) for each in falls)),
    )
