"""What many fights come to, and any one of them in words."""

import secrets
from collections import Counter
from dataclasses import dataclass
from math import sqrt

from everyroll.analysis.simulation.falls import Fall, falls_of
from everyroll.analysis.simulation.playing import Player
from everyroll.analysis.simulation.provider import GameTactics
from everyroll.analysis.simulation.setup import MOST_ROUNDS, Setup, check_run
from everyroll.analysis.simulation.tally import Tally
from everyroll.analysis.simulation.workers import Progress, Workers
from everyroll.dice.record import Record
from everyroll.engine.events import TurnBegan, TurnEnded
from everyroll.engine.fight import Side

_Z = 1.959964


@dataclass(frozen=True, slots=True)
class Fighter:
    """`down`, `dead` and `fled` are chances. The damage is the mean for a fight."""

    name: str
    side: Side
    down: float
    dead: float
    damage_dealt: float
    damage_taken: float
    fled: float = 0


@dataclass(frozen=True, slots=True)
class Report:
    """Shares are of all the fights. `rounds` gives the share that ended in each round.

    `typical` and `worst` are the numbers of fights, from 1. `rating` is the game's own.
    """

    fights: int
    seed: int
    tactics: str
    party_wins: float
    interval: tuple[float, float]
    foes_win: float
    unfinished: float
    mean_rounds: float | None
    rounds: dict[int, float]
    anyone_down: float
    combatants: tuple[Fighter, ...]
    rating: str | None
    assumptions: tuple[str, ...]
    unused: dict[str, tuple[str, ...]]
    typical: int
    worst: int
    # Whether it was played on its map. If so, the squares on which anyone fell.
    on_map: bool = False
    falls: tuple[Fall, ...] = ()

    def lengths(self, most: int) -> dict[str, float]:
        """`rounds` in at most so many bins, for a chart. The last takes in the rare long fights."""
        if not self.rounds:
            return {}
        common = [rounds for rounds, share in self.rounds.items() if share >= 0.005]
        first, last = min(self.rounds), max(common or self.rounds)
        width = (last - first) // most + 1
        bins = {}
        for start in range(first, last + 1, width):
            end = start + width - 1 if start + width <= last else max(self.rounds)
            share = sum(self.rounds.get(rounds, 0) for rounds in range(start, end + 1))
            bins[f"{start}–{end}" if end > start else str(start)] = share
        return bins


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


def interval(wins: int, fights: int) -> tuple[float, float]:
    """Wilson's, at 95%, which stays sound near 0 and 1."""
    middle, scale = wins + _Z**2 / 2, fights + _Z**2
    half = _Z * sqrt(wins * (fights - wins) / fights + _Z**2 / 4)
    return (middle - half) / scale if wins else 0.0, (
        middle + half
    ) / scale if wins < fights else 1.0


def simulate(
    setup: Setup, fights: int, seed: int | None, workers: Workers, progress: Progress
) -> Report:
    check_run(fights, seed)
    seed = new_seed() if seed is None else seed
    tally = workers.tally(setup, seed, range(1, fights + 1), progress)
    ended: Counter[int] = Counter()
    for shape, count in sorted(tally.shapes.items(), key=lambda pair: pair[0].rounds):
        if shape.ending != "unfinished":
            ended[shape.rounds] += count
    counters = (tally.fell, tally.dead, tally.dealt, tally.taken, tally.fled)
    return Report(
        fights=fights,
        seed=seed,
        tactics=setup.tactics,
        party_wins=tally.ended("party") / fights,
        interval=interval(tally.ended("party"), fights),
        foes_win=tally.ended("foes") / fights,
        unfinished=tally.ended("unfinished") / fights,
        mean_rounds=sum(r * n for r, n in ended.items()) / ended.total() if ended else None,
        rounds={rounds: count / fights for rounds, count in ended.items()},
        anyone_down=sum(n for shape, n in tally.shapes.items() if shape.party_fell) / fights,
        combatants=tuple(
            Fighter(name, each.side, *(counter[name] / fights for counter in counters))
            for name, each in setup.fight.combatants.items()
        ),
        rating=rating(setup),
        assumptions=tuple(_assumptions(setup)),
        unused=workers.ask(_unused, setup, tally),
        typical=tally.typical,
        worst=tally.worst,
        on_map=bool(setup.fight.map),
        falls=falls_of(tally.falls, fights),
    )


def rating(setup: Setup) -> str | None:
    provider = GameTactics.if_any(setup.rules, setup.fight.game)
    return provider.rating(setup) if provider else None


def log(player: Player, seed: int, number: int) -> list[str]:
    transcript, result = player.transcript(seed, number)
    lines = []
    for event in transcript.events:
        rolls = (getattr(event, key, None) for key in ("roll", "attack", "defense"))
        dice = " against ".join(str(roll) for roll in rolls if isinstance(roll, Record))
        told = ": ".join(filter(None, (str(event), dice)))
        own_turn = isinstance(event, TurnBegan) and not event.extra
        asides = isinstance(event, TurnEnded) or getattr(event, "kind", "") == "reminder"
        if told and not (own_turn or asides):
            lines.append(". ".join(filter(None, (told, getattr(event, "result", "")))))
    return lines + ["The fight is cut off"] * (result.ending == "unfinished")


def _unused(player: Player, tally: Tally) -> dict[str, tuple[str, ...]]:
    """What one copy of a creature used, all of them did."""
    kind_of, found = player.setup.kind_of, {}
    used = {(kind_of(name), ability) for name, ability in tally.used}
    for name in player.setup.fight.combatants:
        kind = kind_of(name)
        if idle := tuple(a for a in player.tactics.abilities(name) if (kind, a) not in used):
            found[kind] = idle
    return found


def _assumptions(setup: Setup) -> list[str]:
    found = [*GameTactics.of(setup.rules, setup.fight.game).assumptions(setup)]
    return [*found, f"A fight is cut off after {MOST_ROUNDS} rounds, and counted apart."]
