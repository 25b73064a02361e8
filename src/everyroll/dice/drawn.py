"""A source for simulations: one draw from a roll's exact distribution stands for all its dice."""

import random
from bisect import bisect
from itertools import accumulate

from everyroll.dice.exact.odds import readings
from everyroll.dice.expression import Expression, Reading
from everyroll.dice.limits import TooLarge
from everyroll.dice.record import Record
from everyroll.dice.rolling import Purpose, Roll

_REMEMBERED = 2_000
# A draw has 53 bits, so a reading that is rarer than this is never drawn.
_NEVER = 1e-18


class _Drawn(Roll):
    __slots__ = ("reading", "record")
    reading: Reading
    record: Record

    def __init__(self, written: str, reading: Reading) -> None:
        self._trays = []
        self.total, self.botch = self.reading = reading
        self.record = Record(*reading, (written,))


class DrawnDice:
    """With `faces`, every die is thrown, for a rule that looks at more than the reading."""

    def __init__(self, *, faces: bool = False) -> None:
        self._generator, self._faces = random.Random(0), faces
        self.draw = self._generator.random
        # Whoever rolled last.
        self.roller = ""
        self._tables: dict[Expression, tuple[list[float], list[Roll]]] = {}
        # Hashing an expression takes longer than drawing from it.
        self._seen: dict[int, tuple[list[float], list[Roll], Expression]] = {}

    def start(self, seed: int, fight: int) -> None:
        """Each fight has a stream of its own, so it is the same whoever plays it, and when."""
        self._generator.seed(seed << 32 | fight)

    def roll(self, expression: Expression, purpose: Purpose | None = None) -> Roll:
        if purpose:
            self.roller = purpose.roller
        bounds, rolls, _ = self._seen.get(id(expression)) or self.table(expression)
        return rolls[bisect(bounds, self.draw())] if rolls else Roll(expression, self._throw)

    def table(self, expression: Expression) -> tuple[list[float], list[Roll], Expression]:
        """A draw's place among the bounds is its roll's. With no rolls, it must be thrown."""
        if len(self._seen) >= _REMEMBERED:
            self._seen.clear()
        if len(self._tables) >= _REMEMBERED:
            self._tables.clear()
        if (table := self._tables.get(expression)) is None:
            table = self._tables[expression] = ([], []) if self._faces else _table(expression)
        found = self._seen[id(expression)] = (*table, expression)
        return found

    def _throw(self, count: int, sides: int, why: str) -> list[int]:
        return [int(self.draw() * sides) + 1 for _ in range(count)]


def _table(expression: Expression) -> tuple[list[float], list[Roll]]:
    try:
        # In the order of their totals: equal chances may be ranked otherwise on another machine.
        likely = sorted(pair for pair in readings(expression) if pair[1] > _NEVER)
    except TooLarge:
        return [], []
    written = str(expression)
    bounds = list(accumulate(chance for _, chance in likely[:-1]))
    return bounds, [_Drawn(written, reading) for reading, _ in likely]
