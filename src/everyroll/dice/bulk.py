"""Many totals at once, as a NumPy array."""

import numpy as np
from numpy.typing import NDArray

from everyroll.dice import limits
from everyroll.dice.exact.odds import distribution
from everyroll.dice.expression import Expression, pools
from everyroll.dice.notation import usual_throws
from everyroll.dice.sources import RandomDice
from everyroll.errors import InvalidInput

_BATCH = 65_536


def totals(expression: Expression, count: int, seed: int | None) -> NDArray[np.int64]:
    """Drawn from the exact distribution or, where that is past its limits, rolled one by one."""
    limits.within("The number of rolls", count, 0, limits.BULK_ROLLS)
    try:
        odds = distribution(expression)
    except limits.TooLarge:
        return _one_by_one(expression, count, seed)
    generator = np.random.default_rng(None if seed is None else abs(seed))
    drawn = np.empty(count, np.int64)
    for start in range(0, count, _BATCH):
        batch = drawn[start : start + _BATCH]
        batch[:] = odds._totals_at(generator.random(len(batch)))
    return drawn


def _one_by_one(expression: Expression, count: int, seed: int | None) -> NDArray[np.int64]:
    throws = count * sum(map(usual_throws, pools(expression)))
    if throws > limits.BULK_THROWS:
        raise InvalidInput(
            f"This has no exact odds to draw from, and rolling it {count:,} times would take "
            f"{throws:,.0f} throws; the limit is {limits.BULK_THROWS:,}."
        )
    dice = RandomDice(seed)
    return np.fromiter((dice.roll(expression).total for _ in range(count)), np.int64, count)
