"""The exact chance of every reading of the rolls that the games' rules ask for.

An exploding die has no maximum, so its chain is followed until what is left is `NEGLIGIBLE`.
"""

from functools import lru_cache
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from everyroll.dice.expression import (
    BOTCH_SIDES,
    Explode,
    Expression,
    Keep,
    Number,
    Pool,
    Reading,
    Stress,
)
from everyroll.dice.rolling import calculate

NEGLIGIBLE = 1e-18

# The chance of each total, from 0 up.
Chances: TypeAlias = NDArray[np.float64]


@lru_cache(maxsize=1024)
def readings(expression: Expression) -> tuple[tuple[Reading, float], ...]:
    """Every reading with its chance, the likeliest first."""
    found = ((r, p) for r, p in _readings(expression).items() if p > NEGLIGIBLE)
    return tuple(sorted(found, key=lambda pair: -pair[1]))


def _readings(node: Expression) -> dict[Reading, float]:
    if isinstance(node, Number):
        return {Reading(node.value): 1.0}
    if isinstance(node, Pool):
        return _pool(node)
    found = _readings(node.first)
    for operator, operand in node.rest:
        before, found = found, {}
        for right, q in readings(operand):
            for left, p in before.items():
                both = Reading(
                    calculate(left.total, operator, right.total), left.botch + right.botch
                )
                found[both] = found.get(both, 0.0) + p * q
    return found


def _pool(pool: Pool) -> dict[Reading, float]:
    match pool.modifiers:
        case (Stress(botch_dice),) if pool.count == 1:
            return _stress_die(pool.sides, botch_dice)
        case (Explode() as explode,):
            return _keep_then_explode(pool, Keep(pool.count, highest=True), explode)
        case (Keep() as keep, Explode() as explode):
            return _keep_then_explode(pool, keep, explode)
    raise NotImplementedError(f"no rule asks for the odds of {pool}")


def _stress_die(sides: int, botch_dice: int) -> dict[Reading, float]:
    die = _pool(Pool(1, sides, (Explode(range(sides, sides + 1)),)))
    one = die.pop(Reading(1))
    for botch in range(botch_dice + 1):
        ways = comb(botch_dice, botch) * (BOTCH_SIDES - 1) ** (botch_dice - botch)
        die[Reading(1, botch)] = one * ways / BOTCH_SIDES**botch_dice
    return die


def _keep_then_explode(pool: Pool, keep: Keep, explode: Explode) -> dict[Reading, float]:
    """Condition on the worst face that is kept, and on how many dice beat it."""
    count, sides = pool.count, pool.sides
    start, stop = keep.window(count)
    kept = stop - start
    total = better = np.zeros(1)
    for rank, face in enumerate(range(sides, 0, -1) if start else range(1, sides + 1)):
        worth = _worth(face, sides, explode)
        beaters = np.ones(1)
        for ahead in range(kept):
            rest = count - ahead
            ways = sum(
                comb(rest, tied) * (sides - rank - 1) ** (rest - tied)
                for tied in range(kept - ahead, rest + 1)
            )
            share = beaters * (comb(count, ahead) * ways / sides**count)
            for _ in range(kept - ahead):
                share = np.convolve(share, worth)
            total = _mix(total, share)
            beaters = np.convolve(beaters, better)
        better = _mix(better, worth)
    return {Reading(value): p for value, p in enumerate(total.tolist()) if p > NEGLIGIBLE}


def _worth(face: int, sides: int, explode: Explode) -> Chances:
    """What a kept die that shows this face comes to."""
    faces = np.arange(sides + 1)
    favoured = face == explode.favoured_after
    throw = np.maximum(2 * faces - 1, 0) / sides**2 if favoured else (faces > 0) / sides
    again = throw * np.isin(faces, explode.on)
    going = np.zeros(face + 1)
    going[face] = 1.0
    if face not in explode.on:
        return going
    ended = np.zeros(1)
    while going.sum() > NEGLIGIBLE:
        ended = _mix(ended, np.convolve(going, throw - again))
        going = np.convolve(going, again)
    return ended


def _mix(first: Chances, second: Chances) -> Chances:
    mixed = np.zeros(max(len(first), len(second)))
    mixed[: len(first)] += first
    mixed[: len(second)] += second
    return mixed
