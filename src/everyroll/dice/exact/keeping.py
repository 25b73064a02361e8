"""The sum of the dice that are kept from a sorted pool."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import truediv

import numpy as np

from everyroll.dice.exact.mass import CALL, CELL, NOTHING, TINY, Floats, Mass, Work, certain
from everyroll.dice.exact.throws import Throws

_SMALL = 1_000_000


def keep_end(
    work: Work, die: Mass, after: Throws, counts: Sequence[int], kept: int, highest: bool
) -> list[Mass]:
    """Keeping the highest or lowest dice, from pools of each of these sizes.

    Condition on the worst face that is kept, and on how many dice beat it. The kept sum then does
    not depend on the pool's size, so the sizes are only different weights on the same sums.
    """
    work.spend(len(die.chances) * kept * 2 * CALL)
    faces = die.pairs()[:: -1 if highest else 1]
    chances = tuple(chance for _, chance in faces)
    if (key := (chances, tuple(counts), kept)) not in work.shared:
        work.shared[key] = _weights(work, chances, counts, kept)
    weights = work.shared[key]
    worths = [after.worth(face) for face, _ in faces]
    low, high = kept * min(w.low for w in worths), kept * max(w.high for w in worths)
    size = work.span(low, high)
    work.spend(CELL * len(counts) * size)
    sums = _kept_sums(work, worths, chances, kept)
    if weights.shape[1] * size <= _SMALL:
        basis = np.zeros((weights.shape[1], size))
        for row, (start, part) in enumerate(sums):
            basis[row, start - low : start - low + len(part)] = part
        totals = weights.dot(basis)
    else:
        totals = np.zeros((len(counts), size))
        for weight, (start, part) in zip(weights.T[:, :, None], sums, strict=True):
            work.spend(CELL * len(counts) * len(part))
            totals[:, start - low : start - low + len(part)] += weight * part
    return [Mass(low, row).trimmed() for row in totals]


def _kept_sums(
    work: Work, worths: Sequence[Mass], chances: Sequence[float], kept: int
) -> Iterator[Mass]:
    """For each face from the best, and each number of dice that beat it: the kept sum."""
    low, high = min(worth.low for worth in worths), max(worth.high for worth in worths)
    # The faces passed so far lie in `passed`, from `start` to `stop`, and weigh `ahead` in all.
    passed, start, stop, ahead = work.zeros(low, high), high - low, 0, 0.0
    for worth, chance in zip(worths, chances, strict=True):
        tied = [worth]
        for _ in range(kept - 1):
            tied.append(work.add(tied[-1], worth))
        yield tied.pop()
        if not tied:
            continue
        beaters = better = Mass(low + start, passed[start:stop] / ahead) if ahead else NOTHING
        while tied:
            yield work.add(beaters, tied.pop())
            if tied:
                beaters = work.add(beaters, better)
        at, end = worth.low - low, worth.high - low + 1
        work.spend(CELL * (end - at + max(stop - start, 0)))
        passed[at:end] += worth.chances * chance
        start, stop, ahead = min(start, at), max(stop, end), ahead + chance


def _weights(work: Work, chances: Sequence[float], counts: Sequence[int], kept: int) -> Floats:
    """A row for each pool size, with the chance of each of `_kept_sums`.

    Built one die at a time from sums of positive terms, which keeps rare cases accurate.
    """
    first, last = min(counts) - kept + 1, max(counts)
    cells = len(chances) * kept
    work.spend(last * (2 * CALL + 2 * CELL * cells) + 6 * CELL * cells * (last - first))
    better = [0.0, *accumulate(chances[:-1])]
    *rest, _ = edges = [*accumulate(reversed(chances), initial=0.0)][::-1]
    # In row j, the first half is the chance for each face that exactly j dice beat it. The second
    # is the chance that at least j tie with it, among dice that do not beat it.
    faces = len(chances)
    yes = np.empty((kept, 2 * faces))
    no, state = np.empty((2, kept + 1, 2 * faces))
    yes[:] = [*better, *map(truediv, chances, rest)]
    no[:] = [*rest, *map(truediv, edges[1:], rest)]
    state[0], state[1:], no[0, faces:] = 1, 0, 1
    fewer, more, history = state[:-1], state[1:], np.empty((last - first + 1, *state.shape))
    for dice in range(1, last + 1):
        moved = fewer * yes
        state *= no
        more += moved
        if dice % 64 == 0:
            state[state < TINY] = 0
        if dice >= first:
            history[dice - first] = state
    weights = np.empty((len(counts), faces, kept))
    for row, count in enumerate(counts):
        # With j dice ahead of the face, count - j are left, and kept - j of those must tie.
        end = count - first
        enough = history[end - kept + 1 : end + 1, 1:, faces:].diagonal()[:, ::-1]
        np.multiply(history[end, :kept, :faces].T, enough, weights[row])
    return weights.reshape(len(counts), cells)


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
        worth, tied = after.worth(face), [certain(0)]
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
