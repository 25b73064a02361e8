"""The squares of a cube, a cone and a chained line."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from everyroll.engine.grid.grid import Grid
from everyroll.engine.grid.squares import (
    DIRECTIONS,
    Direction,
    Square,
    Token,
    distance,
    name_of,
)
from everyroll.errors import InvalidInput


@dataclass(frozen=True, slots=True)
class Placement:
    """A cube is `at` its top-left square. A cone points `toward` a direction, from the one of its
    maker's squares that it is `at`. A line has its `squares`, or runs straight from `at`.
    """

    at: str = ""
    toward: Direction | None = None
    flip: bool = False
    squares: tuple[str, ...] = ()


def spread(grid: Grid, start: Square, inside: Callable[[Square], bool]) -> set[Square]:
    """As far as steps lead from there."""
    found, waiting = {start}, [start]
    while waiting:
        for square, diagonal, _ in grid.steps(waiting.pop()):
            if not diagonal and square not in found and inside(square):
                found.add(square)
                waiting.append(square)
    return found


def nearest_seen(grid: Grid, maker: Token, squares: Iterable[Square]) -> Square | None:
    """The nearest of them that the maker has a clear line to."""
    places = (Token(*square) for square in squares if not grid.solid(square))
    by_distance = sorted(places, key=lambda place: (grid.distance(maker, place), place.y, place.x))
    return next((place.at for place in by_distance if grid.clear(maker, place)), None)


def cube(grid: Grid, corner: Square, side: int, start: Square) -> set[Square]:
    """So many squares a side, by its top-left square, as it spreads from `start` within it."""
    return spread(grid, start, set(Token(*corner, side).squares).__contains__)


def cone_shape(origin: Square, toward: Direction, length: int, flipped: bool) -> Iterator[Square]:
    """A straight cone's even rows lean to its maker's right, unless it is flipped."""
    (x, y), (across, down) = origin, DIRECTIONS[toward]
    for far in range(1, length + 1):
        if across and down:
            yield from ((x + across * i, y + down * (far + 1 - i)) for i in range(1, far + 1))
            continue
        for aside in range(-((far - 1) // 2), far // 2 + 1):
            right = -aside if flipped else aside
            yield x + across * far - down * right, y + down * far + across * right


def cone(
    grid: Grid, maker: Token, origin: Square, toward: Direction, length: int, flipped: bool = False
) -> set[Square]:
    shape = cone_shape(origin, toward, length, flipped)
    squares = [each for each in shape if not grid.solid(each) and each not in maker.squares]
    return set().union(*(grid.seen_from(own, squares) for own in maker.squares))


def cone_origins(maker: Token, toward: Direction) -> list[Square]:
    """Its maker's squares that face that way."""
    across, down = DIRECTIONS[toward]
    front = max(x * across + y * down for x, y in maker.squares)
    return [(x, y) for x, y in maker.squares if x * across + y * down == front]


def line(grid: Grid, squares: Sequence[Square]) -> set[Square]:
    """Two squares make a piece, and each piece touches the last with nothing between them."""
    if len(squares) % 2:
        raise InvalidInput("A line is made of pieces of 2 squares each.")
    last: Sequence[Square] = ()
    for piece in zip(squares[::2], squares[1::2], strict=True):
        names = " and ".join(map(name_of, piece))
        if not joined(grid, *piece):
            raise InvalidInput(f"{names} are not side by side in the open, as a line’s piece is.")
        if last and not any(joined(grid, one, other) for one in piece for other in last):
            raise InvalidInput(f"The piece on {names} does not touch the one before it.")
        last = piece
    return set(squares)


def straight_line(grid: Grid, start: Square, toward: Direction, pieces: int) -> list[Square]:
    """As many of its pieces as there is room for."""
    (x, y), (across, down) = start, DIRECTIONS[toward]
    squares = [start]
    for far in range(1, 2 * pieces):
        if not joined(grid, squares[-1], square := (x + across * far, y + down * far)):
            break
        squares.append(square)
    return squares[: len(squares) // 2 * 2]


def joined(grid: Grid, one: Square, other: Square) -> bool:
    beside = distance(Token(*one), Token(*other)) == 5
    return beside and not (grid.solid(one) or grid.solid(other)) and grid.line(one, other)
