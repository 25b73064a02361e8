"""Searches the foes' number and level for a fight that the party wins as often as is wanted."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial

from everyroll.analysis.simulation.luck.estimate import interval
from everyroll.analysis.simulation.report import new_seed, rating
from everyroll.analysis.simulation.run import Run
from everyroll.analysis.simulation.setup import Setup, check_run, setup_of
from everyroll.analysis.simulation.workers import Progress, Workers
from everyroll.content.bestiary import scaled
from everyroll.content.encounters import Encounter, everyone
from everyroll.content.provider import GameFiles
from everyroll.content.rules import Rules
from everyroll.errors import InvalidInput

MOST_FOES = 30
CONFIRMING_FIGHTS = 600
OFFERED = 3
# A trial stops as soon as its interval leaves out the goal.
_TRIALS = (6, 12, 30, 60)


@dataclass(frozen=True, slots=True)
class Foes:
    """`level` is None for those that cannot be scaled."""

    name: str
    count: int
    level: int | None

    def __str__(self) -> str:
        return f"{self.count} × {self.name}" + (f" at level {self.level}" if self.level else "")


@dataclass(frozen=True, slots=True)
class Suggestion:
    """Its figures are from fights that the search did not see."""

    foes: tuple[Foes, ...]
    fights: int
    party_wins: float
    interval: tuple[float, float]
    rating: str | None
    chance: float
    chance_interval: tuple[float, float]


def fights_played(found: list[Suggestion]) -> str:
    """On how many each was confirmed, in words."""
    counts = sorted(each.fights for each in found)
    return " to ".join(f"{count:,}" for count in dict.fromkeys((counts[0], counts[-1])))


def fights_expected(fights: int, precision: float | None) -> int:
    """Roughly, in a whole search, for a progress bar."""
    confirming = min(fights, max(round(2_400 / precision**2), 60)) if precision else fights
    return 400 + OFFERED * confirming


def check_goal(goal: float) -> None:
    if not 0.01 <= goal <= 0.99:
        raise InvalidInput(f"The goal is a chance from 1% to 99%, not {goal * 100:g}%.")


def balance(
    encounter: Encounter,
    rules: Rules,
    tactics: str,
    goal: float,
    fights: int,
    seed: int | None,
    workers: Workers,
    progress: Progress,
    *,
    precision: float | None = None,
) -> list[Suggestion]:
    """The nearest to the goal first. Each is confirmed on so many `fights`, or to a `precision`."""
    check_goal(goal)
    check_run(fights, seed, precision)
    setup_of(encounter, rules, tactics)
    seed = new_seed() if seed is None else seed
    search = _Search(encounter, rules, tactics, goal, seed, workers, progress)
    found = []
    for foes in search.nearest():
        setup = search.setup(foes)
        fresh = Run(setup, seed, workers, progress, first=_TRIALS[-1] + 1)
        *_, (chance, around, played) = fresh.estimates(fights, precision)
        wins = fresh.tally.ended("party")
        plain = played, wins / played, interval(wins, played)
        found.append(Suggestion(foes, *plain, rating(setup), chance, around))
    return sorted(found, key=lambda each: abs(each.chance - goal))


class _Search:
    """The foes keep their proportions, and all move by the same number of levels.

    Every candidate plays the same numbered fights, and so meets the same dice.
    """

    def __init__(
        self,
        encounter: Encounter,
        rules: Rules,
        tactics: str,
        goal: float,
        seed: int,
        workers: Workers,
        progress: Progress,
    ) -> None:
        self._encounter, self._rules, self._tactics = encounter, rules, tactics
        self._goal, self._seed, self._workers, self._progress = goal, seed, workers, progress
        self._with_packs = rules.with_packs(encounter.packs)
        self._files = files = GameFiles.of(rules, encounter.game)
        foes = [group.character for group in encounter.foes]
        self._levels = [files.level_of(foe) if files.scalable(foe) else None for foe in foes]
        self._tried: dict[tuple[Foes, ...], float] = {}
        self._scaled = cache(lambda place, level: scaled(foes[place], level, self._with_packs))

    def nearest(self) -> list[tuple[Foes, ...]]:
        groups = self._encounter.foes
        own, levels = len(everyone(groups)), list(filter(None, self._levels))
        highest = self._files.highest_level
        counts = range(len(groups), max(MOST_FOES, own) + 1)
        shifts = range(1 - max(levels), highest - min(levels) + 1) if levels else range(1)
        count = self._edge(counts, own, lambda count: self._wins(count, 0))
        # Each number's search for a level starts where that of the nearest number ended.
        edges = {count: 0}
        others = (count, own, count + 1, count * 2 // 3, count * 3 // 2 + 1)
        for other in dict.fromkeys(others) if levels else (count - 1, count + 1):
            if other in counts:
                start = edges[min((abs(n - other), n) for n in edges)[1]]
                edges[other] = self._edge(shifts, start, partial(self._wins, other))
        return sorted(self._tried, key=lambda foes: abs(self._tried[foes] - self._goal))[:OFFERED]

    def setup(self, foes: tuple[Foes, ...]) -> Setup:
        """All share their rules and their characters, and so what is remembered of those."""
        groups = tuple(
            replace(
                own, character=self._scaled(n, new.level), count=new.count, at=own.at[: new.count]
            )
            for n, (own, new) in enumerate(zip(self._encounter.foes, foes, strict=True))
        )
        setup = setup_of(replace(self._encounter, foes=groups), self._rules, self._tactics)
        return replace(setup, rules=self._with_packs)

    def _edge(self, values: range, start: int, wins: Callable[[int], float]) -> int:
        """The hardest value that meets the goal, by steps that double and then by halving."""
        easy, hard, at, step = values[0] - 1, values[-1] + 1, start, 1
        while hard - easy > 1:
            easy, hard = (at, hard) if wins(at) >= self._goal else (easy, at)
            if easy < values[0]:
                at = max(hard - step, values[0])
            else:
                at = min(easy + step, values[-1]) if hard > values[-1] else (easy + hard) // 2
            step *= 2
        return max(easy, values[0])

    def _wins(self, count: int, shift: int) -> float:
        foes = self._foes(count, shift)
        if foes not in self._tried:
            run = Run(self.setup(foes), self._seed, self._workers, self._progress)
            for enough in _TRIALS:
                self._tried[foes], (low, high), _ = run.play(enough)
                if not low <= self._goal <= high:
                    break
        return self._tried[foes]

    def _foes(self, count: int, shift: int) -> tuple[Foes, ...]:
        groups = self._encounter.foes
        counts = [1] * len(groups)
        # A boss with a retinue gains no twin beyond those that it was given.
        bosses = [self._files.is_boss(group.character) for group in groups]

        def need(place: int) -> float:
            full = bosses[place] and not all(bosses) and counts[place] >= groups[place].count
            return 0 if full else groups[place].count / (counts[place] + 0.5)

        for _ in range(count - len(groups)):
            counts[max(range(len(groups)), key=need)] += 1
        levels, highest = self._levels, self._files.highest_level
        return tuple(
            Foes(group.character.name, number, level and min(max(level + shift, 1), highest))
            for group, number, level in zip(groups, counts, levels, strict=True)
        )
