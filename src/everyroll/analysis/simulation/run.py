"""Plays a setup's fights in their order, for as long as its chance is not known well enough."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import TypeAlias

from everyroll.analysis.simulation.luck.estimate import Estimate, Sums
from everyroll.analysis.simulation.luck.learning import Lesson, learn
from everyroll.analysis.simulation.luck.rolls import Rolls
from everyroll.analysis.simulation.setup import Setup
from everyroll.analysis.simulation.tally import Tally
from everyroll.analysis.simulation.workers import Progress, Workers

# It is told each estimate on the way to the last.
SoFar: TypeAlias = Callable[[Estimate], None]

# The outlook is fitted after so many fights, unless their rolls would be too many to keep.
_LESSONS = (30, 120, 360)
_MOST_KEPT = 40_000
_FIRST_LOOK = 10
# A run that stops as soon as it seems precise must not trust too few fights.
_FEWEST_TO_STOP = 60


class Run:
    """Where it pauses to learn and to look depends on its fights alone, never on the clock."""

    def __init__(
        self, setup: Setup, seed: int, workers: Workers, progress: Progress, first: int = 1
    ) -> None:
        self._setup, self._seed, self._first = setup, seed, first
        self._workers, self._progress = workers, progress
        self.tally, self._sums, self._lesson = Tally(), Sums(), Lesson()
        self._lessons = list(_LESSONS)
        self._kept: list[Rolls] = []

    def play(self, fights: int, ahead: int = 0) -> Estimate:
        """Until it has played so many in all. `ahead` are about how many will be wanted then."""
        while (played := self._sums.fights) < fights:
            stop = min([fights, *self._lessons[:1]])
            numbers = range(self._first + played, self._first + stop)
            how = self._lesson.outlook, bool(self._lessons), fights - stop + ahead
            for batch in self._workers.watch(
                self._setup, self._seed, numbers, self._progress, *how
            ):
                self.tally.merge(batch.tally)
                self._sums += batch.sums
                self._kept += filter(None, [batch.rolls])
            if stop in self._lessons:
                self._learn()
        return self._sums.estimate()

    def estimates(self, most: int, points: float | None) -> Iterator[Estimate]:
        """Each sharper than the last, up to the `most` fights, or until one is within `points`."""
        estimate = self.play(min(_FIRST_LOOK, most))
        while True:
            yield estimate
            played, needed = estimate.fights, fights_needed(estimate, most, points)
            if needed <= played:
                return
            # Near the end it looks more often, so as not to play far more than it must.
            step = needed - played if points is None else max(needed - played, played // 20, 10)
            stop = min(played + min(step, max(played // 2, 20)), most, *self._lessons[:1])
            estimate = self.play(stop, max(needed - stop, 0))

    def _learn(self) -> None:
        self._lesson = self._workers.call(learn, self._kept, self._lesson)
        self._sums, kept = self._lesson.sums, sum(len(each.way) for each in self._kept)
        fights = self._lessons.pop(0)
        if not self._lessons or kept * self._lessons[0] > _MOST_KEPT * fights:
            self._lessons, self._kept = [], []


def fights_needed(estimate: Estimate, most: int, points: float | None) -> int:
    """In all, as far as can be told from this estimate."""
    if points is None:
        return most
    needed = ceil(estimate.fights * (estimate.points / points) ** 2)
    return min(max(needed, _FEWEST_TO_STOP), most)
