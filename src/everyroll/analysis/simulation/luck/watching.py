"""Notes each roll of a fight: how things stood, what hung on it, and which way it went."""

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np

from everyroll.analysis.simulation.luck.rolls import (
    LEFT,
    PARTS,
    PLACE,
    STANDING,
    WORTH,
    Rolls,
    Singles,
)
from everyroll.analysis.simulation.luck.stakes import WAYS, Stake, Stakes, by_rank
from everyroll.analysis.simulation.setup import Setup
from everyroll.dice.drawn import DrawnDice
from everyroll.dice.expression import Expression, Reading
from everyroll.dice.limits import TooLarge
from everyroll.dice.rolling import Purpose, Roll
from everyroll.engine.caches import Memo
from everyroll.engine.events import AnyFight, Left, Ordered, Wounded
from everyroll.engine.plans import Onlooker, Plan

# A side with more combatants than this has several in each of its files.
_MOST_FILES = 6
# The luck of any later roll in a fight is left in.
_MOST_ROLLS = 1_000
_NO_ONE = 0, 0.0


class Watcher(Onlooker):
    """Stands between the rules and their dice. Those who join a fight later are not followed."""

    def __init__(self, setup: Setup, stakes: Stakes, dice: DrawnDice) -> None:
        self._stakes, self._dice, self._unknown = stakes, dice, Memo(2_000)
        self._follows = frozenset({Wounded, Left, Ordered, *stakes.changes})
        self._file: dict[str, int] = {}
        self._side: list[int] = []
        self._fight = fight = setup.fight
        everyone = [c for c in fight.combatants.values() if not (c.out or c.bearer or c.passive)]
        everyone = everyone or list(fight.combatants.values())
        for number, side in enumerate(("party", "foes")):
            own = [each.name for each in everyone if each.side == side]
            first, files = len(self._side), min(len(own), _MOST_FILES)
            self._file |= {name: first + n * files // len(own) for n, name in enumerate(own)}
            self._side += [number] * files
        self._files = len(self._side)
        self._stood = array("f", [0.0] * self._files * len(PARTS))
        # Each one's health left, and the worth of what lies on them.
        self._own = dict.fromkeys(self._file, _NO_ONE)
        for each in everyone:
            self._set(each.name, setup.rules.sheet(each.as_wounded).health.left)
        self._places: dict[str, float] = {}
        self._order(fight.order)
        self._first = self._stood, self._own, self._places
        self.forget()

    def forget(self) -> None:
        self._noted: list[Stake] = []
        self._rows = array("f")
        self._numbers: list[float] = []
        self._owns: list[float] = []
        self._won: list[bool] = []
        self._ends: list[int] = []

    def begin(self, fight: AnyFight) -> frozenset[type]:
        """Returns the kinds of event that it must `follow`."""
        stood, own, self._places = self._first
        self._fight, self._stood, self._own = fight, stood[:], dict(own)
        self._most = len(self._noted) + _MOST_ROLLS
        return self._follows

    def end(self, won: bool) -> None:
        self._won.append(won)
        self._ends.append(len(self._noted))

    def follow(self, event: Any) -> None:
        if type(event) is Ordered:
            self._order(event.order)
        elif type(event) is Wounded:
            if event.name in self._own:
                self._set(event.name, event.left)
        elif (type(event) is Left or self._stakes.alters(event)) and event.name in self._own:
            self._set(event.name, self._own[event.name][0])

    def roll(self, expression: Expression, purpose: Purpose | None = None) -> Roll:
        roll = self._dice.roll(expression, purpose)
        if purpose and purpose.what not in self._stakes.covers and purpose.roller in self._own:
            if not (known := self._unknown.get(key := (id(expression), purpose))):
                known = self._unknown.keep(key, (self._ranked(expression, purpose), expression))
            self._note(known[0], roll.reading, None)
        return roll

    def saw(self, plan: Plan[Any], last: Reading, outcome: object) -> None:
        try:
            self._note(self._stakes.of(plan, self._fight), last, outcome)
        except TooLarge:
            return

    def rolls(self) -> Rolls:
        """Of the fights since it last forgot."""
        ids = np.array([*map(id, self._noted)], np.uint64)
        _, firsts, which = np.unique(ids, return_index=True, return_inverse=True)
        distinct = [self._noted[first] for first in firsts.tolist()]
        effects = [effect for stake in distinct for effect in stake.effects]
        counts = np.array([len(stake.effects) for stake in distinct], np.intp)
        roll = np.repeat(np.arange(len(which)), counts[which])
        nth = np.arange(len(roll)) - (counts[which].cumsum() - counts[which])[roll]
        effect = (counts.cumsum() - counts)[which][roll] + nth
        kinds = sorted({each.kind for each in effects})
        (left, worth), (now, way) = _table(self._owns, 2).T, _table(self._numbers, 2).T
        return Rolls(
            side=np.array(self._side, np.intp),
            start=_table(self._first[0], self._files),
            won=np.array(self._won, np.float32),
            fight=np.repeat(np.arange(len(self._ends)), np.diff([0, *self._ends])),
            stood=np.array(self._rows, np.float32).reshape(-1, len(PARTS), self._files),
            now=now,
            chances=_table([stake.chances for stake in distinct], WAYS)[which],
            way=way.astype(np.intp),
            roll=roll,
            # Someone who is not followed has no health left, so nothing is done to that file.
            file=np.array([self._file.get(each.name, 0) for each in effects], np.intp)[effect],
            left=left,
            worth=worth,
            harm=_table([each.harm for each in effects], WAYS)[effect],
            gain=_table([each.gain for each in effects], WAYS)[effect],
            kind=np.array([kinds.index(each.kind) for each in effects], np.intp)[effect],
            kinds=tuple(kinds),
        )

    def _note(self, stake: Stake | None, reading: Reading, outcome: object) -> None:
        if stake and stake.effects and len(self._noted) < self._most:
            self._noted.append(stake)
            self._rows += self._stood
            now = self._places.get(self._fight.acting, 0)
            self._numbers += now, stake.way(reading, outcome)
            for effect in stake.effects:
                self._owns += self._own.get(effect.name, _NO_ONE)

    def _set(self, name: str, left: int) -> None:
        combatant, was = self._fight.combatants[name], self._own[name]
        fallen = combatant.down or combatant.out
        now = _NO_ONE if fallen else (left if left > 0 else 1, self._stakes.worth(combatant))
        if now != was:
            self._own[name], stood, file, files = now, self._stood, self._file[name], self._files
            stood[LEFT * files + file] += now[0] - was[0]
            stood[STANDING * files + file] += (now[0] > 0) - (was[0] > 0)
            stood[WORTH * files + file] += now[1] - was[1]

    def _order(self, order: Sequence[str]) -> None:
        self._places = {name: place / len(order) for place, name in enumerate(order)}
        for name, file in self._file.items():
            self._stood[PLACE * self._files + file] = self._places.get(name, 0)

    def _ranked(self, roll: Expression, purpose: Purpose) -> Stake | None:
        try:
            return by_rank(roll, purpose.roller, self._stakes.kind_of(purpose))
        except TooLarge:
            return None


def _table(rows: Sequence[Any], width: int) -> Singles:
    return np.array(rows, np.float32).reshape(-1, width)
