"""The exact distribution of a roll, as people ask about it."""

from collections.abc import Iterator
from functools import cached_property
from math import fsum, sqrt

import numpy as np
from numpy.typing import NDArray

from everyroll.dice.exact.mass import NEARLY, Floats, Mass, Work, certain
from everyroll.dice.expression import Operator
from everyroll.dice.rolling import calculate
from everyroll.errors import InvalidInput

NO_BOTCH = certain(0)
_BLOCK = 65_536


class Distribution:
    """The chance of every total of a roll.

    `+`, `-`, `*` and `//` combine it with a whole number, or with another roll made separately.
    A comparison gives a chance: `a > b` is how often `a` beats `b`.
    """

    # NumPy's own integers then leave `n + odds` to us.
    __array_ufunc__ = None

    def __init__(self, totals: Mass, botches: Mass = NO_BOTCH) -> None:
        # Rounding can leave the sum a hair off 1, most of all after thousands of dice.
        weight = totals.weight
        self._totals = totals if abs(weight - 1) < 1e-14 else totals.scaled(1 / weight)
        self._botches = botches

    @cached_property
    def mean(self) -> float:
        low, chances = self._totals
        return low + _weighted(np.arange(len(chances), dtype=np.float64), chances)

    @cached_property
    def spread(self) -> float:
        """The standard deviation."""
        chances = self._totals.chances
        away = np.arange(len(chances), dtype=np.float64)
        away -= _weighted(away, chances)
        away *= away
        return sqrt(_weighted(away, chances))

    @property
    def botch(self) -> float:
        """The chance that any botch die shows 1."""
        return float(sum(self.botch_severity.values()))

    @property
    def botch_severity(self) -> dict[int, float]:
        """The chance of each number of 1s on the botch dice, from one upward."""
        return {ones: chance for ones, chance in self._botches.pairs() if ones}

    def exactly(self, total: int) -> float:
        low, chances = self._totals
        if not 0 <= total - low < len(chances):
            return 0.0
        return min(float(chances[total - low]), NEARLY) if len(chances) > 1 else 1.0

    def at_least(self, total: int) -> float:
        return _reached(self._from_above, self._totals.high - total)

    def at_most(self, total: int) -> float:
        return _reached(self._from_below, total - self._totals.low)

    def percentile(self, percent: float) -> int:
        """The lowest total that this share of rolls, or more, do not exceed."""
        if not 0 < percent < 100:
            raise InvalidInput(f"A percentile lies between 0 and 100, and {percent} does not.")
        return self._totals.low + int(self._from_below.searchsorted(percent / 100 * (1 - 1e-12)))

    def items(self) -> Iterator[tuple[int, float]]:
        """Each possible total with its chance, from the lowest."""
        low, chances = self._totals
        for start in range(0, len(chances), _BLOCK):
            yield from Mass(low + start, chances[start : start + _BLOCK]).pairs()

    def _totals_at(self, shares: Floats) -> NDArray[np.int64]:
        """The totals that lie at these shares, from 0 to 1, of the way through all rolls."""
        return self._from_below.searchsorted(shares, side="right") + self._totals.low

    @cached_property
    def _from_below(self) -> Floats:
        return _running(self._totals.chances)

    @cached_property
    def _from_above(self) -> Floats:
        # Summed from its own end: 1 - at_most would lose a rare tail.
        return _running(self._totals.chances[::-1])

    def _combine(self, operator: Operator, other: "Distribution | int") -> "Distribution":
        work, right = Work(), _operand(other)
        totals = work.combine(self._totals, operator, right._totals)
        return Distribution(totals, work.add(self._botches, right._botches))

    def __add__(self, other: "Distribution | int") -> "Distribution":
        return self._combine("+", other)

    def __sub__(self, other: "Distribution | int") -> "Distribution":
        return self._combine("-", other)

    def __mul__(self, other: "Distribution | int") -> "Distribution":
        return self._combine("*", other)

    def __floordiv__(self, other: "Distribution | int") -> "Distribution":
        return self._combine("/", other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: int) -> "Distribution":
        return _operand(other) - self

    def __rfloordiv__(self, other: int) -> "Distribution":
        return _operand(other) // self

    def __neg__(self) -> "Distribution":
        return 0 - self

    def _exceeds(self, other: "Distribution", margin: int) -> float:
        """The chance of being at least `margin` above the other."""
        (low, chances), running = other._totals, self._from_above
        top = self._totals.high - margin - low
        if top < 0 or self._totals.low >= other._totals.high + margin:
            return float(top >= 0)
        chances = chances[: top + 1]
        places = np.arange(top, top - len(chances), -1)
        return min(float((running.take(places, mode="clip") * chances).sum()), NEARLY)

    def __gt__(self, other: "Distribution | int") -> float:
        return self._exceeds(_operand(other), 1)

    def __ge__(self, other: "Distribution | int") -> float:
        return self._exceeds(_operand(other), 0)

    def __lt__(self, other: "Distribution | int") -> float:
        return _operand(other)._exceeds(self, 1)

    def __le__(self, other: "Distribution | int") -> float:
        return _operand(other)._exceeds(self, 0)

    def __eq__(self, other: object) -> float:  # type: ignore[override]
        if not isinstance(other, Distribution | int | np.integer):
            return NotImplemented
        first, second = sorted((self._totals, _operand(other)._totals), key=lambda mass: mass.low)
        shared = first.chances[second.low - first.low :][: len(second.chances)]
        chance = float((shared * second.chances[: len(shared)]).sum())
        return chance if len(first.chances) == len(second.chances) == 1 else min(chance, NEARLY)

    def __ne__(self, other: object) -> float:  # type: ignore[override]
        if not self == other:
            return 1.0
        # Not 1 - equal, which would lose a rare difference.
        return min((self > _operand(other)) + (self < _operand(other)), NEARLY)

    def __repr__(self) -> str:
        return f"<Distribution: mean {self.mean:.6g}, spread {self.spread:.6g}>"


def _operand(value: object) -> Distribution:
    if isinstance(value, Distribution):
        return value
    if not isinstance(value, int | np.integer):
        raise TypeError(f"A distribution goes with another or a whole number, not {value!r}.")
    return Distribution(certain(calculate(int(value), "+", 0)))


def _weighted(values: Floats, chances: Floats) -> float:
    blocks = (slice(start, start + _BLOCK) for start in range(0, len(values), _BLOCK))
    return fsum((values[part] * chances[part]).sum() for part in blocks)


def _reached(running: Floats, place: int) -> float:
    return 0.0 if place < 0 else float(running[min(place, len(running) - 1)])


def _running(chances: Floats, block: int = 2048) -> Floats:
    """Running totals that reach 1 only at the end. A long run goes in blocks, to round less."""
    if len(chances) <= block:
        running = chances.cumsum()
    else:
        blocks = np.zeros((-(-len(chances) // block), block))
        running = blocks.reshape(-1)[: len(chances)]
        running[:] = chances
        before = blocks[:-1].sum(axis=1).cumsum()
        blocks.cumsum(axis=1, out=blocks)
        blocks[1:] += before[:, None]
        np.maximum.accumulate(running, out=running)
    running /= running[-1]
    running[running.searchsorted(1.0) : -1] = NEARLY
    return running
