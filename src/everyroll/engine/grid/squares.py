"""Squares and their names, the tokens that stand on them, and the distances between those."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from everyroll.engine.names import fold, listed, quoted
from everyroll.errors import InvalidInput

FEET = 5
MOST_A_SIDE = 400
LARGEST_TOKEN = 4
HIGHEST = 10_000

# A column and a row, from 0 at the top left.
Square: TypeAlias = tuple[int, int]
Diagonals: TypeAlias = Literal["equal", "alternating"]
Direction: TypeAlias = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]

DIRECTIONS: dict[Direction, Square] = {
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
}
_WORDS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_NAME = re.compile(r"([a-z]{1,3}) ?0*([1-9][0-9]{0,4})")


@lru_cache(maxsize=2 * MOST_A_SIDE)
def column_name(x: int) -> str:
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


def name_of(square: Square) -> str:
    return f"{column_name(square[0])}{square[1] + 1}"


@lru_cache(maxsize=4096)
def square_named(name: str) -> Square:
    if not (match := _NAME.fullmatch(name.strip().lower())):
        raise InvalidInput(f"{quoted(name)} is not a square. Name its column and row, as in C4.")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("a") + 1
    return column - 1, int(match[2]) - 1


def direction_named(name: str) -> Direction:
    for each in DIRECTIONS:
        if fold(name) in (each.lower(), "".join(map(_WORDS.__getitem__, each))):
            return each
    raise InvalidInput(f"A direction is {listed(DIRECTIONS, 'or')}, not {quoted(name)}.")


def rectangle(one: Square, other: Square) -> Iterator[Square]:
    """Between two opposite corners, with both."""
    (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
    return ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))


def as_ranges(squares: Iterable[Square]) -> tuple[str, ...]:
    """As few rectangles as come easily, each written as `C4` or `C4:F9`."""
    # By its first and last column, and its last row so far: each rectangle's first row.
    tops: dict[tuple[int, int, int], int] = {}
    by_row = enumerate(sorted(squares, key=lambda square: square[::-1]))
    for (y, _), together in groupby(by_row, lambda each: (each[1][1], each[1][0] - each[0])):
        run = [square[0] for _, square in together]
        tops[run[0], run[-1], y] = tops.pop((run[0], run[-1], y - 1), y)
    corners = (((left, top), (right, bottom)) for (left, right, bottom), top in tops.items())
    return tuple(":".join(map(name_of, dict.fromkeys(pair))) for pair in corners)


class Token(NamedTuple):
    """Its top-left square, how many squares it is a side, and how many feet up it is."""

    x: int
    y: int
    size: int = 1
    height: int = 0

    @property
    def at(self) -> Square:
        return self.x, self.y

    @property
    def squares(self) -> tuple[Square, ...]:
        x, y, size, _ = self
        return ((x, y),) if size == 1 else tuple(rectangle((x, y), (x + size - 1, y + size - 1)))

    def moved(self, to: Square) -> "Token":
        return Token(to[0], to[1], self.size, self.height)


def distance(one: Token, other: Token, diagonals: Diagonals = "equal") -> int:
    """In feet, between their nearest squares, or in height if that is more."""
    x, y, size, height = one
    other_x, other_y, other_size, other_height = other
    across = other_x - x - size + 1 if other_x > x else x - other_x - other_size + 1
    down = other_y - y - size + 1 if other_y > y else y - other_y - other_size + 1
    if across < down:
        across, down = down, across
    if down > 0 and diagonals == "alternating":
        across += down // 2
    rise = height - other_height if height > other_height else other_height - height
    return across * FEET if across * FEET > rise else rise


def overlap(one: Token, other: Token) -> bool:
    """Whether they share a square, at much the same height."""
    (x, y, size, _), (other_x, other_y, other_size, _) = one, other
    shared = -other_size < other_x - x < size and -other_size < other_y - y < size
    return shared and level(one, other)


def level(one: Token, other: Token) -> bool:
    """Whether they are at much the same height."""
    lower, upper = (one, other) if one.height < other.height else (other, one)
    return upper.height - lower.height < lower.size * FEET


def flank(one: Token, other: Token, target: Token) -> bool:
    """Whether they are on opposite sides or corners of the target."""
    opposite = {(-x, -y) for x, y in _sides(other, target)}
    return any(side in opposite for side in _sides(one, target) if side != (0, 0))


def _sides(token: Token, target: Token) -> Iterator[Square]:
    left, top, size, _ = target
    for x, y in token.squares:
        yield (x >= left + size) - (x < left), (y >= top + size) - (y < top)
