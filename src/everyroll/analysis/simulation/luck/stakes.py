"""What hangs on a roll: the exact chance of each way that it can go, and a sketch of each.

The chances must be exact, or the estimate is biased. The sketch may be as rough as it likes: a
poor one only leaves more luck in.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from everyroll.dice.exact.mass import Floats
from everyroll.dice.exact.odds import readings
from everyroll.dice.expression import Expression, Reading
from everyroll.dice.rolling import Purpose
from everyroll.engine.events import AnyFight
from everyroll.engine.fight import Combatant
from everyroll.engine.plans import Plan

# For a roll that is judged by its total: where each way starts, above the first way's total.
_STARTS = np.array([0, 1, 4, 5, 6, 7, 8, 9, 11, 13, 15, 17, 19, 22, 25, 28, 32, 38])
_WAY_AT = (np.searchsorted(_STARTS, np.arange(_STARTS[-1] + 1), "right") - 1).tolist()
# The total that stands for each of those ways, above the first's.
ABOVE = np.append((_STARTS[:-1] + _STARTS[1:] - 1) // 2, _STARTS[-1] + 5)
# Every roll is sorted into this many ways, so that many rolls make one array.
WAYS = len(_STARTS)
NOTHING = np.zeros(WAYS)
# What the best throw of an unknown roll is first taken to be worth over the worst, in hit points.
_USUAL_GAIN = 6


class Effect(NamedTuple):
    """What each way does to one combatant: its `harm`, and a `gain` to them of some other `kind`.

    A gain is in hit points, roughly. What each kind is really worth is learnt from the fights.
    """

    name: str
    harm: Floats = NOTHING
    kind: str = ""
    gain: Floats = NOTHING


class Stake(NamedTuple):
    """`way` is given the last reading and the plan's outcome, and says which way it went."""

    chances: Floats
    way: Callable[[Reading, Any], int]
    effects: Sequence[Effect]


class Stakes:
    """A game's sketches. With none, a roll is taken to be the better for its roller the higher."""

    # The purposes of the rolls that `of` covers.
    covers: frozenset[str] = frozenset()
    # The events after which `worth` may differ for the combatant that they `name`.
    changes: frozenset[type] = frozenset()

    def alters(self, event: Any) -> bool:
        """Whether this one of its `changes` may have."""
        return True

    def of(self, plan: Plan[Any], fight: AnyFight) -> Stake | None:
        """The fight is as it was before the plan was rolled."""
        return None

    def kind_of(self, purpose: Purpose) -> str:
        """Of a roll that `of` does not cover. Rolls of one kind are taken to matter alike."""
        return purpose.what

    def worth(self, combatant: Combatant[Any, Any]) -> float:
        """Of all that lies on them, in hit points, so below 0 for a bane."""
        return 0


def by_total(roll: Expression, first: int, effects: Sequence[Effect]) -> Stake:
    """Its first way is a total of `first` or less, and the rest are `ABOVE` that."""
    return Stake(*_ways_from(roll, first), effects)


@lru_cache(maxsize=2048)
def _ways_from(roll: Expression, first: int) -> tuple[Floats, Callable[[Reading, Any], int]]:
    low, at_most = _at_most(roll)
    bounds, last = np.ones(WAYS + 1), len(_WAY_AT) - 1
    bounds[0], bounds[1:-1] = 0, at_most.take(_STARTS[1:] - 1 + first - low, mode="clip")

    def way(reading: Reading, _: object) -> int:
        above = reading.total - first
        return 0 if above < 0 else _WAY_AT[above] if above < last else WAYS - 1

    return bounds[1:] - bounds[:-1], way


@lru_cache(maxsize=512)
def _at_most(roll: Expression) -> tuple[int, Floats]:
    """The chance of each total or less, from the one below the lowest."""
    totals, chances = zip(*((each.total, chance) for each, chance in readings(roll)), strict=True)
    low = min(totals) - 1
    return low, np.bincount(np.array(totals) - low, chances).cumsum(dtype=float)


def by_rank(roll: Expression, roller: str, kind: str) -> Stake:
    """For a roll of which nothing is known but who made it."""
    chances, ways = _ranked(roll)
    gain = _USUAL_GAIN * (chances.cumsum() - chances / 2)
    return Stake(chances, lambda r, _: ways.get(r, WAYS - 1), [Effect(roller, NOTHING, kind, gain)])


@lru_cache(maxsize=512)
def _ranked(roll: Expression) -> tuple[Floats, dict[Reading, int]]:
    chances, ways, below = [0.0] * WAYS, {}, 0.0
    for reading, chance in sorted(readings(roll)):
        if (way := min(int(round(below * WAYS, 9)), WAYS - 1)) < WAYS - 1:
            ways[reading] = way
        chances[way] += chance
        below += chance
    return np.array(chances), ways
