"""What a game can say about a map: where a token can go, and where an area can lie, with odds."""

from dataclasses import dataclass
from typing import NamedTuple

from everyroll.engine.grid.actions import Gait
from everyroll.engine.grid.areas import Placement


class Asked(NamedTuple):
    """The attack or the boon that is meant, and those whose defenses the asker may not know.

    `height` is the one that a move is to end at, if that is not the token's own.
    """

    using: str = ""
    bane: str = ""
    boon: str = ""
    area: str = ""
    veiled: frozenset[str] = frozenset()
    height: int | None = None


@dataclass(frozen=True, slots=True)
class Shot:
    """One attack on one target. `hit` and `mean_damage` are null where its defense is secret."""

    target: str
    advantage: int
    hit: float | None
    mean_damage: float | None


@dataclass(slots=True)
class Reached:
    """`actions` is how many more it takes. `route` names each square on the way, with spaces.

    `shots` are places in the list of them: one for each enemy that could be attacked from here.
    """

    at: str
    x: int
    y: int
    feet: int
    actions: int
    route: str
    provokes: tuple[str, ...]
    shots: list[int]


@dataclass(frozen=True, slots=True)
class Moves:
    """With `anywhere`, it may also go to squares that are not listed.

    With a `choice`, the squares are the answers to that. `fault` says why it cannot move at all.
    """

    name: str
    gaits: tuple[Gait, ...] = ()
    anywhere: bool = False
    choice: str | None = None
    fault: str = ""
    using: str = ""
    squares: tuple[Reached, ...] = ()
    shots: tuple[Shot, ...] = ()


@dataclass(frozen=True, slots=True)
class Catch:
    """`squares` are rectangles, such as `C4:D5`. `shots` are places in the list of them."""

    placement: Placement
    squares: tuple[str, ...]
    enemies: tuple[str, ...]
    allies: tuple[str, ...]
    shots: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Areas:
    """`best` is a place in `placements`. `fault` says why there are none."""

    name: str
    area: str
    fault: str = ""
    placements: tuple[Catch, ...] = ()
    shots: tuple[Shot, ...] = ()
    best: int | None = None


@dataclass(frozen=True, slots=True)
class Other:
    name: str
    distance: int
    clear: bool
    flanked: bool
    is_enemy: bool
    shot: Shot | None


@dataclass(frozen=True, slots=True)
class Survey:
    """How everyone else stands to someone."""

    engaged: bool
    others: tuple[Other, ...]
