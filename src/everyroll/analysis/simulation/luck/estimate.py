"""The party's chance and its 95% interval, from fights whose luck has been taken off."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple, Self

import numpy as np

from everyroll.analysis.simulation.luck.rolls import Singles
from everyroll.dice.exact.mass import Floats

_Z = 1.959964
# Results are kept as whole numbers of these parts, so that the order of adding is nothing.
_PARTS = 2**20
# The least that the method needs: of fights, and of the rarer ending among them.
_LEAST_FIGHTS, _LEAST_RARE = 30, 6
# Most of what is left of the luck comes from a few upsets, which a short run may not have met.
# So the interval allows for one more, of this size.
_UPSET = 0.5


class Estimate(NamedTuple):
    """The party's `chance` and its 95% interval, after so many `fights`."""

    chance: float
    chance_interval: tuple[float, float]
    fights: int

    @property
    def points(self) -> float:
        """How far the interval reaches on its longer side, in points of a percentage."""
        low, high = self.chance_interval
        return 100 * max(self.chance - low, high - self.chance)


@dataclass(frozen=True, slots=True)
class Sums:
    """Of some fights' results, each 1 or 0 less its luck."""

    fights: int = 0
    wins: int = 0
    total: int = 0
    squares: int = 0

    @classmethod
    def of(cls, won: Singles, luck: Floats) -> Self:
        results = np.rint((won - luck) * _PARTS).astype(int).tolist()
        return cls(len(results), int(won.sum()), sum(results), sum(each * each for each in results))

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.fights + other.fights,
            self.wins + other.wins,
            self.total + other.total,
            self.squares + other.squares,
        )

    def estimate(self) -> Estimate:
        """Where there is too little to go on, it is the plain share and its interval."""
        fights = self.fights
        plain = Estimate(self.wins / fights, interval(self.wins, fights), fights)
        chance = self.total / fights / _PARTS
        # This asks nothing of the plain share, since to choose by that would be to choose by luck.
        if fights < _LEAST_FIGHTS or fights * min(chance, 1 - chance) < _LEAST_RARE:
            return plain
        spread = (self.squares - self.total**2 / fights) / _PARTS**2 + _UPSET**2
        if spread > fights * chance * (1 - chance):
            return plain
        half = _Z * sqrt(spread / (fights - 1) / fights)
        return Estimate(chance, (max(chance - half, 0.0), min(chance + half, 1.0)), fights)


def interval(wins: int, fights: int) -> tuple[float, float]:
    """Wilson's, at 95%, which stays sound near 0 and 1."""
    middle, scale = wins + _Z**2 / 2, fights + _Z**2
    half = _Z * sqrt(wins * (fights - wins) / fights + _Z**2 / 4)
    low = (middle - half) / scale if wins else 0.0
    return low, (middle + half) / scale if wins < fights else 1.0
