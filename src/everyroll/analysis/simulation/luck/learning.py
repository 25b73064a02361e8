"""Fits the outlook to the first fights, and still counts them.

A fight's luck must be judged by an outlook that has not seen it. So the fights are dealt into
three piles, and each pile is judged by an outlook that is fitted to the other two.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from everyroll.analysis.simulation.luck.estimate import Sums
from everyroll.analysis.simulation.luck.outlook import Outlook, Ways, improved, mean_of
from everyroll.analysis.simulation.luck.rolls import Rolls, joined

_PILES, _AT_A_TIME = 3, 40
_FIRST_STEPS, _LATER_STEPS = 4, 2


class Lesson(NamedTuple):
    """`sums` are of the fights that it was learnt from. `outlook` is for any that come later."""

    sums: Sums = Sums()
    outlook: Outlook = Outlook()
    by_pile: tuple[Outlook, ...] = ()


def learn(parts: Sequence[Rolls], before: Lesson) -> Lesson:
    """The parts begin with the fights of the lesson `before`, so each stays in its pile."""
    sums, fitted = Sums(), []
    piles = [_pile(parts, pile) for pile in range(_PILES)]
    steps = _LATER_STEPS if before.by_pile else _FIRST_STEPS
    for pile, start in zip(piles, before.by_pile or [Outlook()] * _PILES, strict=True):
        others = [ways for other in piles if other is not pile for ways in other]
        fitted.append(improved(start, others, steps))
        for ways in pile:
            sums += Sums.of(ways.rolls.won, ways.luck(fitted[-1]))
    return Lesson(sums, mean_of(fitted, piles[0][0].rolls), tuple(fitted))


def _pile(parts: Sequence[Rolls], pile: int) -> list[Ways]:
    """Some fights at a time, which keeps the arrays that are made on the way small."""
    own, first = [], 0
    for part in parts:
        own.append(part.only(np.arange(first, first := first + len(part.won)) % _PILES == pile))
    rolls = joined(own)
    hands = np.arange(len(rolls.won)) // _AT_A_TIME
    return [Ways(rolls.only(hands == hand), np.float32) for hand in range(hands[-1] + 1)]
