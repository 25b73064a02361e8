"""Shares fights among processes. Which process plays a fight makes no difference to it."""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

from everyroll.analysis.simulation.garbage import collect
from everyroll.analysis.simulation.luck.estimate import Sums
from everyroll.analysis.simulation.luck.outlook import Outlook, Ways
from everyroll.analysis.simulation.luck.rolls import Rolls
from everyroll.analysis.simulation.packing import Packed, pack, player_of
from everyroll.analysis.simulation.playing import Player
from everyroll.analysis.simulation.processes import Processes
from everyroll.analysis.simulation.setup import Setup
from everyroll.analysis.simulation.tally import Tally
from everyroll.dice.limits import within

MOST_JOBS = 61
# It is told how many fights have just been played. It cancels by raising.
Progress: TypeAlias = Callable[[int], None]
Answer = TypeVar("Answer")

_BATCH_SECONDS = 0.15
_FIRST_BATCH = 4
# A process takes about a second to start, so less work than this is done without any.
_WORTH_SHARING = 3.0


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_JOBS)


class Batch(NamedTuple):
    """Some fights in a row. It has their `rolls` only if those were asked for."""

    tally: Tally
    sums: Sums
    rolls: Rolls | None


class Workers:
    """In the `background`, nothing is played in this process, and the others give way to it."""

    def __init__(self, jobs: int | None = None, *, background: bool = False) -> None:
        self.jobs = cores() if jobs is None else within("The number of jobs", jobs, 1, MOST_JOBS)
        self._background, self._has_shared = background, False
        self._processes = Processes(self.jobs, background=background)
        self._player: Player | None = None
        self._spent, self._size = 0.0, _FIRST_BATCH

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """At once. Work in hand ends with an error."""
        self._processes.close()

    def tally(
        self, setup: Setup, seed: int, numbers: range, progress: Progress = lambda _: None
    ) -> Tally:
        tally = Tally()
        for batch in self._shared(setup, numbers, progress, 0, Player.tally, seed):
            tally.merge(batch)
        return tally

    def watch(
        self,
        setup: Setup,
        seed: int,
        numbers: range,
        progress: Progress,
        outlook: Outlook,
        keeping: bool,
        ahead: int,
    ) -> Iterator[Batch]:
        """The `outlook` judges their luck. About so many more fights are `ahead` of these."""
        return self._shared(setup, numbers, progress, ahead, _watched, outlook, keeping, seed)

    def ask(self, question: Callable[..., Answer], setup: Setup, *arguments: Any) -> Answer:
        """Calls it with a `Player` of the setup."""
        if self._background:
            timed: tuple[Answer, float] = self.call(_there, pack(setup), question, *arguments)
            return timed[0]
        return question(self._own(setup), *arguments)

    def call(self, work: Callable[..., Answer], *arguments: Any) -> Answer:
        return self._submit(work, *arguments).result() if self._background else work(*arguments)

    def _shared(
        self,
        setup: Setup,
        numbers: range,
        progress: Progress,
        ahead: int,
        work: Callable[..., Answer],
        *arguments: Any,
    ) -> Iterator[Answer]:
        """Calls `work` with a player, the arguments and some of the numbers. Answers in order."""
        size, packed = _FIRST_BATCH, None
        running: dict[Future[tuple[Answer, float]], range] = {}
        early: dict[int, tuple[Answer, int]] = {}
        shared, due = self._background or self._has_shared, numbers.start
        if not shared and self._player and self._player.setup is setup:
            size = self._size
        try:
            while numbers or running:
                if shared:
                    packed = packed or pack(setup)
                    while numbers and len(running) <= self.jobs:
                        take = min(size, len(numbers) // self.jobs + 1)
                        own, numbers = numbers[:take], numbers[take:]
                        running[self._submit(_there, packed, work, *arguments, own)] = own
                    done = wait(running, _BATCH_SECONDS, FIRST_COMPLETED).done
                    batches = [(running.pop(future), *future.result()) for future in done]
                else:
                    own, numbers = numbers[:size], numbers[size:]
                    batches = [(own, *_timed(self._own(setup), work, *arguments, own))]
                for own, answer, seconds in batches:
                    early[own.start] = answer, own.stop
                    each, self._spent = seconds / len(own), self._spent + seconds
                    size = self._size = max(min(int(_BATCH_SECONDS / (each or 1e-6)), 4 * size), 1)
                    long = each * (len(numbers) + ahead) > _WORTH_SHARING
                    shared = shared or (self.jobs > 1 and long and self._spent > 2 * _BATCH_SECONDS)
                while due in early:
                    answer, due = early.pop(due)
                    yield answer
                progress(sum(len(own) for own, _, _ in batches))
        finally:
            for future in running:
                future.cancel()

    def _own(self, setup: Setup) -> Player:
        if not (self._player and self._player.setup is setup):
            self._player = Player(setup)
        return self._player

    def _submit(self, work: Callable[..., Answer], *arguments: Any) -> Future[Answer]:
        self._has_shared = True
        return self._processes.submit(work, *arguments)


def _watched(player: Player, outlook: Outlook, keeping: bool, seed: int, numbers: range) -> Batch:
    tally, rolls = player.watched(seed, numbers)
    return Batch(tally, Sums.of(rolls.won, Ways(rolls).luck(outlook)), rolls if keeping else None)


def _there(packed: Packed, work: Callable[..., Answer], *arguments: Any) -> tuple[Answer, float]:
    return _timed(player_of(packed), work, *arguments)


def _timed(player: Player, work: Callable[..., Answer], *arguments: Any) -> tuple[Answer, float]:
    start = time.perf_counter()
    with collect.seldom():
        return work(player, *arguments), time.perf_counter() - start
