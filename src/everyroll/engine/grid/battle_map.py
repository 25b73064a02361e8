"""A map in play: its floor, its picture, its fog, and what stands and lies on it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from everyroll.engine.caches import altered
from everyroll.engine.grid.floor import Floor
from everyroll.engine.grid.fog import covered, in_view
from everyroll.engine.grid.grid import Grid, grid_of
from everyroll.engine.grid.squares import Square, Token

ZoneLook: TypeAlias = Literal["", "dark", "light"]

MOST_LABELS = 200


@dataclass(frozen=True, slots=True)
class Picture:
    """How a picture lies under the grid, in its own pixels.

    `left` and `top` are where the corner of A1 falls, and `square` is the side of a square.
    """

    hash: str
    width: int
    height: int
    square: float
    left: float = 0
    top: float = 0


class Label(NamedTuple):
    at: Square
    text: str


@dataclass(frozen=True, slots=True)
class Zone:
    """Something that lies on these squares. Its game gives the other fields their meaning."""

    name: str
    squares: tuple[Square, ...]
    owner: str = ""
    power: int = 0
    properties: tuple[str, ...] = ()
    # What its owner keeps it up as.
    upkeep: str = ""


@dataclass(frozen=True)
class BattleMap:
    """`fog` is packed. `tokens` are by their combatants' names, and are never changed in place."""

    floor: Floor
    id: str = ""
    name: str = ""
    picture: Picture | None = None
    labels: tuple[Label, ...] = ()
    fog: str = ""
    tokens: dict[str, Token] = field(default_factory=dict)
    zones: tuple[Zone, ...] = ()

    @property
    def grid(self) -> Grid:
        return grid_of(self.floor)

    @property
    def grid_in_view(self) -> Grid:
        """As the party knows it."""
        return grid_of(in_view(self.floor, self.fog) if self.fog else self.floor)

    def with_tokens(self, tokens: dict[str, Token]) -> "BattleMap":
        return altered(self, tokens=tokens)

    def is_covered(self, square: Square) -> bool:
        place = square[1] * self.floor.width + square[0]
        return bool(self.fog and self.floor.holds(square) and covered(self.floor, self.fog)[place])

    def covers(self, name: str) -> bool:
        """Whether all of their token is under fog."""
        token = self.tokens.get(name)
        return bool(self.fog and token and all(map(self.is_covered, token.squares)))
