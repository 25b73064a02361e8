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

_PILES = 3
_FIRST_STEPS, _LATER_STEPS = 4, 2


class Lesson(NamedTuple):
    """`sums` are of the fights that it was learnt from. `outlook` is for any that come later."""

    sums: Sums = Sums()
    outlook: Outlook = Outlook()
    by_pile: tuple[Outlook, ...] = ()


def learn(parts: Sequence[Rolls], before: Lesson) -> Lesson:
    """The parts begin with the fights of the lesson `before`, so each stays in its pile."""
    rolls, sums, fitted = joined(parts), Sums(), []
    dealt = np.arange(len(rolls.won)) % _PILES
    piles = [Ways(rolls.only(dealt == pile), np.float32) for pile in range(_PILES)]
    steps = _LATER_STEPS if before.by_pile else _FIRST_STEPS
    for pile, start in zip(piles, before.by_pile or [Outlook()] * _PILES, strict=True):
        fitted.append(improved(start, [each for each in piles if each is not pile], steps))
        sums += Sums.of(pile.rolls.won, pile.luck(fitted[-1]))
    return Lesson(sums, mean_of(fitted, rolls), tuple(fitted))
