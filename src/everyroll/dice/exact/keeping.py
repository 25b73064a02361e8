"""The sum of the dice that are kept from a sorted pool."""

from collections.abc import Sequence

import numpy as np

from everyroll.dice.exact.mass import CALL, CELL, NOTHING, TINY, Floats, Mass, Work, certain
from everyroll.dice.exact.throws import Throws


def keep_end(
    work: Work, die: Mass, after: Throws, counts: Sequence[int], kept: int, highest: bool
) -> list[Mass]:
    """Keeping the highest or lowest dice, from pools of each of these sizes.

    Condition on the worst face that is kept, and on how many dice beat it. The kept sum then does
    not depend on the pool's size, so the sizes are only different weights on the same sums.
    """
    work.spend(int(np.count_nonzero(die.chances)) * kept * 2 * CALL)
    faces = die.pairs()[:: -1 if highest else 1]
    weights = _weights(work, np.array([chance for _, chance in faces]), counts, kept)
    sums, better, ahead = [], NOTHING, 0.0
    for face, chance in faces:
        worth = after.total(certain(face)) if after.touch(face) else certain(face)
        tied = [worth]
        for _ in range(kept - 1):
            tied.append(work.add(tied[-1], worth))
        sums.append(tied[-1])
        if kept > 1:
            beaters = one = better.scaled(1 / ahead) if ahead else NOTHING
            for number in range(1, kept):
                sums.append(work.add(beaters, tied[kept - 1 - number]))
                beaters = work.add(beaters, one) if number < kept - 1 else NOTHING
            better, ahead = work.mix((better, worth.scaled(chance))), ahead + chance
    low = min(part.low for part in sums if len(part.chances))
    size = work.span(low, max(part.high for part in sums))
    work.spend(CELL * len(counts) * (size + sum(len(part.chances) for part in sums)))
    totals = np.zeros((len(counts), size))
    for weight, (start, chances) in zip(weights.reshape(len(sums), -1, 1), sums, strict=True):
        if len(chances):
            totals[:, start - low : start - low + len(chances)] += weight * chances
    return [Mass(low, row).trimmed() for row in totals]


def _weights(work: Work, chances: Floats, counts: Sequence[int], kept: int) -> Floats:
    """By face, dice that beat it, and pool size: the chance that the face is the worst kept.

    Built one die at a time from sums of positive terms, which keeps rare cases accurate.
    """
    largest = max(counts)
    work.spend(largest * (2 * CALL + 2 * CELL * len(chances) * kept * (1 + len(counts) // 4)))
    rest = np.cumsum(chances[::-1])[::-1]
    beats = np.cumsum(chances) - chances
    ties, loses = chances / rest, np.append(rest[1:], 0) / rest
    # Row 0 is the chance that exactly j dice beat the face. Row 1 is the chance that at least j
    # tie with it, among dice that do not beat it.
    yes, no = np.array([beats, ties])[:, None], np.array([rest, loses])[:, None]
    state = np.zeros((2, kept + 1, len(chances)))
    state[:, 0] = 1
    beaten, enough = np.zeros((2, len(counts), kept, len(chances)))
    for dice in range(1, largest + 1):
        moved = state[:, :-1] * yes
        state *= no
        state[:, 1:] += moved
        state[1, 0] = 1
        if dice % 16 == 0:
            state[state < TINY] = 0
        for which, count in enumerate(counts):
            if 0 <= (ahead := count - dice) < kept:
                enough[which, ahead] = state[1, kept - ahead]
                if not ahead:
                    beaten[which] = state[0, :kept]
    return (beaten * enough).transpose(2, 1, 0)


def keep_window(work: Work, die: Mass, after: Throws, count: int, start: int, stop: int) -> Mass:
    """Keeping places `start` to `stop` of so many dice, sorted from low to high."""
    if start >= stop:
        return certain(0)
    if (start, stop) == (0, count):
        return work.times(after.total(die), count)
    if start == 0 or stop == count:
        return keep_end(work, die, after, [count], stop - start, highest=start > 0)[0]
    return _keep_middle(work, die, after, count, start, stop)


def _keep_middle(work: Work, die: Mass, after: Throws, count: int, start: int, stop: int) -> Mass:
    """Go up the faces. `placed[n]` is the kept sum so far, when n dice show the faces passed."""
    work.spend(int(np.count_nonzero(die.chances)) * stop * (stop + count) * CALL // 2)
    faces = die.pairs()
    rests = np.cumsum([chance for _, chance in reversed(faces)])[::-1]
    placed = [certain(0)] + [NOTHING] * stop
    for (face, chance), rest in zip(faces, rests, strict=True):
        worth, tied = after.total(certain(face)), [certain(0)]
        for _ in range(stop - start):
            tied.append(work.add(tied[-1], worth))
        arrivals: list[list[Mass]] = [[] for _ in range(stop)] + [[placed[stop]]]
        for before, so_far in enumerate(placed[:stop]):
            showing = binomial(count - before, min(chance / rest, 1.0))
            showing[stop - before] = showing[stop - before :].sum()
            for now in range(before, stop + 1):
                added = tied[max(now - max(before, start), 0)].scaled(showing[now - before])
                arrivals[now].append(work.add(so_far, added))
        placed = [work.mix(parts).trimmed() for parts in arrivals]
    return placed[stop]


def binomial(trials: int, chance: float) -> Floats:
    """Outward from the likeliest count, where no term can overflow."""
    mode = min(int((trials + 1) * chance), trials)
    chances = np.ones(trials + 1)
    up, down = np.arange(mode, trials), np.arange(mode, 0, -1)
    if len(up):
        chances[mode + 1 :] = np.cumprod((trials - up) / (up + 1) * (chance / (1 - chance)))
    if len(down):
        chances[:mode] = np.cumprod(down / (trials - down + 1) * ((1 - chance) / chance))[::-1]
    chances /= chances.sum()
    return chances
