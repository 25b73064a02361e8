"""A source for looking ahead: every roll comes out at its median."""

from everyroll.dice.exact.odds import readings
from everyroll.dice.expression import Expression, Reading
from everyroll.dice.rolling import Purpose, Roll


class TypicalDice:
    def roll(self, expression: Expression, purpose: Purpose | None = None) -> Roll:
        passed = 0.0
        for reading, chance in sorted(readings(expression)):
            if (passed := passed + chance) >= 0.5 - 1e-9:
                return Roll.stated(expression, Reading(reading.total, 0))
        raise AssertionError("The chances of a roll come to 1.")
