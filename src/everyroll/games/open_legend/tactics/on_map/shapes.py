"""Where an area could lie so as to catch enemies, and no friend."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from everyroll.engine.grid.areas import Placement, cone_origins, cone_shape
from everyroll.engine.grid.bitboards import Bits, Board
from everyroll.engine.grid.squares import DIRECTIONS, FEET, Direction, Square, Token, name_of
from everyroll.games.open_legend.rules.content.items import Area
from everyroll.games.open_legend.rules.map.areas import span_of
from everyroll.games.open_legend.rules.map.positions import Someone


class Shape(NamedTuple):
    """One way for an area to lie, from its anchor: its own first square, or for a cone its maker.

    Walls are left out of account, so the rules have the last word on whom it catches.
    """

    squares: tuple[Square, ...]
    toward: Direction | None = None
    flip: bool = False
    origin: Square = (0, 0)

    def at(self, anchor: Square) -> Placement:
        start = anchor[0] + self.origin[0], anchor[1] + self.origin[1]
        return Placement(name_of(start), self.toward, self.flip)


@lru_cache(maxsize=64)
def shapes_of(area: Area, maker: int) -> tuple[Shape, ...]:
    """`maker` is the size of its maker's token."""
    span = span_of(area)
    if area.shape == "cube":
        return (Shape(Token(0, 0, span).squares),)
    if area.shape == "line":
        lines = DIRECTIONS.items()
        return tuple(Shape(tuple((x * n, y * n) for n in range(span)), to) for to, (x, y) in lines)
    return tuple(
        Shape(tuple(cone_shape(origin, toward, span, flip)), toward, flip, origin)
        for toward, step in DIRECTIONS.items()
        for origin in cone_origins(Token(0, 0, maker), toward)
        for flip in ((False,) if all(step) or area.size == FEET else (False, True))
    )


def anchors(board: Board, area: Area, token: Token) -> tuple[Bits, ...]:
    """For each shape, those at which it would catch the token."""
    found: tuple[Bits, ...] | None = board.memo.get(key := (area.shape, area.size, token))
    if found is None:
        each = (
            board.of((x - i, y - j) for x, y in token.squares for i, j in shape.squares)
            for shape in shapes_of(area, board.size)
        )
        found = board.memo.keep(key, tuple(each))
    return found


def catches(
    board: Board, area: Area, enemies: Sequence[Someone], friends: Sequence[Token], among: Bits
) -> Iterator[tuple[int, Bits, tuple[str, ...]]]:
    """A shape's place in `shapes_of`, the anchors at which it catches some enemies, and those."""
    wanted = [(name, anchors(board, area, token)) for name, token in enemies]
    spared = [anchors(board, area, token) for token in friends]
    for place in range(len(shapes_of(area, board.size))):
        free = among
        for each in spared:
            free &= ~each[place]
        groups: list[tuple[Bits, tuple[str, ...]]] = [(free, ())]
        for name, each in wanted:
            if own := each[place] & free:
                groups += [(both, (*names, name)) for bits, names in groups if (both := bits & own)]
        for bits, names in groups[1:]:
            yield place, bits, names
