"""A guess at the party's chance from any state, and the luck of each roll as it judges it.

A roll's luck is the guess after it, less the mean of the guess over every way that it could have
gone. That has a mean of exactly 0 however poor the guess is.

The guess is logistic. One part is the party's lead: a weighted sum of who stands, their health,
what lies on them, and how soon they act. It counts for more as less is left of the fight. The
other part is a few terms in each side's totals.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from everyroll.analysis.simulation.luck.rolls import LEFT, PLACE, STANDING, WORTH, Rolls
from everyroll.dice.exact.mass import Floats

Numbers: TypeAlias = NDArray[Any]

# The weights before anything is learnt. The party's and the foes' health, standing, what lies on
# them and how soon they act; and then the `_terms`.
_USUAL = np.array([2, -2, 1, -1, 0.7, -0.7, 0.4, -0.4, 0.8, -0.8, 0.3, -0.3, 0, 0, 0, 0])
_LEAD = 8
# How hard a weight is held to that: one of those, one file's own part of it, and a kind of gain.
_HELD, _FILE_HELD, _GAIN_HELD = 0.006, 0.02, 0.02
# What standing is worth, beside full health.
_STANDING = 0.3
# How far ahead an error in the guess is looked for: each later roll counts this much less.
_FADING = 0.95
# Only the guess's changes matter. Its level is fitted too, but lightly.
_LEVEL = 0.05
# With so few rows at a time, NumPy's matrix library starts no threads, which would only contend.
_ROWS = 32
_NONE = np.zeros(0, np.float32)


@dataclass(frozen=True, slots=True)
class Outlook:
    """How far each weight is from the usual one. `gains` has a pair for each kind, by side."""

    weights: Floats | None = None
    gains: dict[str, Floats] = field(default_factory=dict)

    def flat(self, rolls: Rolls) -> Floats:
        own = np.zeros(3 * len(rolls.side) + len(_USUAL)) if self.weights is None else self.weights
        return np.concatenate([own, *(self.gains.get(kind, (0, 0)) for kind in rolls.kinds)])


def mean_of(outlooks: Sequence[Outlook], rolls: Rolls) -> Outlook:
    return _outlook(np.mean([each.flat(rolls) for each in outlooks], axis=0), rolls)


def _outlook(flat: Floats, rolls: Rolls) -> Outlook:
    weights, gains = np.split(flat, [len(flat) - 2 * len(rolls.kinds)])
    return Outlook(weights, dict(zip(rolls.kinds, gains.reshape(-1, 2), strict=True)))


class Ways:
    """Every way that some rolls could have gone. It holds all that no weight changes."""

    def __init__(self, rolls: Rolls, precision: type[np.floating[Any]] = np.float64) -> None:
        self._precision = precision
        stood, file, roll = rolls.stood.astype(precision), rolls.file, rolls.roll
        sides = [rolls.side == side for side in (0, 1)]
        # Each side's health, and its numbers, are 1 at the start.
        at_first = (np.bincount(rolls.side, rolls.start[part]) for part in (LEFT, STANDING))
        per_point, per_head = (1 / np.maximum(n, 1, dtype=precision)[rolls.side] for n in at_first)
        soon = 0.5 - (stood[:, PLACE] - rolls.now[:, None] - 1e-4) % 1
        soon *= stood[:, PLACE].max(axis=1, keepdims=True, initial=0) > 0
        health, standing = stood[:, LEFT] * per_point, stood[:, STANDING] * per_head
        parts = health, standing, stood[:, WORTH] * per_point, standing * soon
        totals = [part[:, side].sum(axis=1) for part in parts for side in sides]
        self._before = np.column_stack([health, standing, parts[3], *totals])

        self._firsts = np.searchsorted(roll, np.arange(len(stood)))
        left, side = rolls.left.astype(precision)[:, None], rolls.side[file]
        lost, stands = np.minimum(rolls.harm, left), rolls.harm < left
        gain = rolls.gain * stands * ((2 - 4 * side) * per_point[file]).astype(precision)[:, None]
        # For each effect and way: the change in health, in standing, and the gain.
        self._changes = np.stack(
            [
                -lost * per_point[file, None],
                (~stands & (left > 0)) * -per_head[file, None],
                gain - np.einsum("ew,ew->e", gain, rolls.chances[roll])[:, None],
            ]
        )
        files, ones = len(rolls.side), np.ones(len(file), precision)
        worth, soon = rolls.worth * per_point[file] / per_head[file], soon[roll, file]
        # Each is one of those changes, a weight that it counts towards, and by how much.
        self._counts = [
            (0, file, ones),
            (1, files + file, ones),
            (1, 2 * files + file, soon),
            (0, 3 * files + side, ones),
            (1, 3 * files + 2 + side, ones),
            (1, 3 * files + 4 + side, worth),
            (1, 3 * files + 6 + side, soon),
            (2, 3 * files + len(_USUAL) + 2 * rolls.kind + side, ones),
        ]
        moved = (
            self._by_roll(self._changes[c] * (side == s)[:, None]) for c in (0, 1) for s in (0, 1)
        )
        after = [np.maximum(was[:, None] + by, 0) for was, by in zip(totals, moved, strict=False)]
        self._scale, self._terms = _terms(*after)
        self._going_on = (after[2] > 1e-4) & (after[3] > 1e-4)
        self._won = (after[2] > 1e-4) & ~self._going_on
        # A lesson keeps many of these, and has no more need of the largest of their rolls' arrays.
        self.rolls = replace(rolls, stood=_NONE, harm=_NONE, gain=_NONE)
        self._usual = np.concatenate([np.zeros(3 * files), _USUAL, np.ones(2 * len(rolls.kinds))])

    def luck(self, outlook: Outlook) -> Floats:
        """Of each fight."""
        rolls, guess = self.rolls, self._guess(outlook.flat(self.rolls))
        each = guess[np.arange(len(guess)), rolls.way] - (guess * rolls.chances).sum(axis=1)
        return np.bincount(rolls.fight, each, len(rolls.won)).astype(float)

    def equations(self, flat: Floats) -> tuple[Floats, Floats]:
        """For a Gauss-Newton step towards a guess that foretells what came after each roll."""
        rolls, guess = self.rolls, self._guess(flat)
        went = np.arange(len(guess)), rolls.way
        after, expected = guess[went], np.einsum("rw,rw->r", guess, rolls.chances)
        last = np.diff(rolls.fight, append=-1) != 0
        error = np.where(last, rolls.won[rolls.fight], np.roll(expected, -1)) - after
        for ahead in (1, 2, 4, 8, 16, 32):
            same = rolls.fight[ahead:] == rolls.fight[:-ahead]
            error[:-ahead] += _FADING**ahead * same * error[ahead:]
        steep, steep_there = guess * (1 - guess), np.zeros_like(guess)
        steep_there[went] = steep[went]
        level = self._slopes(steep_there, len(flat))
        change = level - self._slopes(steep * rolls.chances, len(flat))
        pull = np.einsum("rk,r->k", change + _LEVEL * level, error.astype(self._precision))
        return _squared(change) + _LEVEL * _squared(level), pull

    def _guess(self, flat: Floats) -> Numbers:
        weights, lead = (flat + self._usual).astype(self._precision), self._before.shape[1]
        each = np.zeros(self._changes.shape[:2], self._precision)
        for change, weight, amount in self._counts:
            each[change] += weights[weight] * amount
        odds = self._by_roll(np.einsum("cew,ce->ew", self._changes, each))
        odds += np.einsum("rk,k->r", self._before, weights[:lead])[:, None]
        odds *= self._scale
        odds += np.einsum("trw,t->rw", self._terms, weights[lead : lead + len(self._terms)])
        guess: Numbers = (0.5 + 0.5 * np.tanh(odds / 2)) * self._going_on + self._won
        return guess

    def _slopes(self, share: Numbers, weights: int) -> Numbers:
        """For each roll, how its log odds change with each weight, summed over ways by `share`."""
        scaled, roll, lead = share * self._scale, self.rolls.roll, self._before.shape[1]
        found = np.zeros((len(share), weights), self._precision)
        found[:, :lead] = self._before * np.einsum("rw->r", scaled)[:, None]
        found[:, lead : lead + len(self._terms)] = np.einsum("trw,rw->rt", self._terms, share)
        changes = np.einsum("cew,ew->ce", self._changes, scaled[roll])
        for change, weight, amount in self._counts:
            np.add.at(found.reshape(-1), roll * weights + weight, changes[change] * amount)
        return found

    def _by_roll(self, of_effects: Numbers) -> Numbers:
        found, counts = of_effects[self._firsts], np.diff(self._firsts, append=len(of_effects))
        for nth in range(1, counts.max(initial=0)):
            some = np.flatnonzero(counts > nth)
            found[some] += of_effects[self._firsts[some] + nth]
        return found


def improved(outlook: Outlook, seen: Sequence[Ways], steps: int) -> Outlook:
    """Fitted to these fights, which all have the same `kinds`."""
    rolls = seen[0].rolls
    flat, sizes = outlook.flat(rolls), (3 * len(rolls.side), len(_USUAL), 2 * len(rolls.kinds))
    held = np.repeat([_FILE_HELD, _HELD, _GAIN_HELD], sizes)
    for _ in range(steps):
        squares, pulls = zip(*(each.equations(flat) for each in seen), strict=True)
        flat = flat + np.linalg.solve(sum(squares) + np.diag(held), sum(pulls) - held * flat)
    return _outlook(flat, rolls)


def _terms(
    health: Numbers, theirs: Numbers, heads: Numbers, their_heads: Numbers
) -> tuple[Numbers, Numbers]:
    """How much a lead counts for, and the terms in each side's totals."""
    ours = (health + _STANDING * heads + 1e-3) / (1 + _STANDING)
    theirs = (theirs + _STANDING * their_heads + 1e-3) / (1 + _STANDING)
    scale = np.sqrt(2 / (ours + theirs))
    logs = (np.log(each) for each in (ours, theirs, heads + 0.02, their_heads + 0.02))
    strengths = np.sqrt(ours * heads) * scale, np.sqrt(theirs * their_heads) * scale
    return scale, np.stack([*logs, np.ones_like(scale), scale - 1, *strengths])


def _squared(rows: Numbers) -> Floats:
    blocks = np.pad(rows, ((0, -len(rows) % _ROWS), (0, 0))).reshape(-1, _ROWS, rows.shape[1])
    found: Floats = (blocks.transpose(0, 2, 1) @ blocks).sum(axis=0, dtype=float)
    return found
