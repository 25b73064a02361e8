"""Rolls an expression with whatever supplies the faces."""

from typing import NamedTuple, Protocol

from everyroll.dice import limits
from everyroll.dice.expression import Expression, Number, Operator, Pool, Reading, spell
from everyroll.dice.record import Record, Thrown, lay_out
from everyroll.dice.tray import Throw, Tray
from everyroll.errors import InvalidInput


class Roll:
    """A finished roll. Print it to see every die: `6!` exploded, and `~2~` does not count."""

    __slots__ = ("_expression", "_real", "_trays", "botch", "total")

    def __init__(self, expression: Expression, throw: Throw) -> None:
        self._expression = expression
        self._trays: list[Tray] = []
        self._real = False
        self.botch: int = 0
        self.total: int = self._evaluate(expression, throw)

    @classmethod
    def stated(cls, expression: Expression, reading: Reading) -> "Roll":
        """A roll of which only the result is known."""
        roll = cls.__new__(cls)
        roll._expression, roll._trays, roll._real = expression, [], True
        roll.total, roll.botch = reading
        return roll

    @property
    def faces(self) -> list[int]:
        """Every face in the order thrown. Given as `dice`, they repeat the roll."""
        return [face for tray in self._trays for face in tray.faces]

    @property
    def reading(self) -> Reading:
        return Reading(self.total, self.botch)

    @property
    def record(self) -> Record:
        if not self._trays:
            return Record(self.total, self.botch, (str(self._expression),), self._real)
        trays = iter(self._trays)
        parts: list[Thrown | str] = []
        for part in spell(self._expression):
            if isinstance(part, Pool):
                parts.append(lay_out(next(trays)))
            elif parts and isinstance(parts[-1], str):
                parts[-1] += part
            else:
                parts.append(part)
        return Record(self.total, self.botch, tuple(parts), self._real)

    def __str__(self) -> str:
        return str(self.record)

    def __repr__(self) -> str:
        return f"<Roll {self}>"

    def _evaluate(self, node: Expression, throw: Throw) -> int:
        if isinstance(node, Pool):
            tray = Tray(node, throw)
            self._trays.append(tray)
            self.botch += tray.botch
            return sum(tray.live.values())
        if isinstance(node, Number):
            return node.value
        total = self._evaluate(node.first, throw)
        for operator, operand in node.rest:
            total = calculate(total, operator, self._evaluate(operand, throw))
        return total


class Purpose(NamedTuple):
    """Who makes a roll, and what for."""

    roller: str
    what: str

    def __str__(self) -> str:
        return f"{self.roller}’s {self.what}" if self.roller else self.what


class Source(Protocol):
    """Where the rules get their dice. They ask for a whole roll, and say what it is for."""

    def roll(self, expression: Expression, purpose: Purpose | None = None) -> Roll: ...


def calculate(left: int, operator: Operator, right: int) -> int:
    if operator == "+":
        result = left + right
    elif operator == "-":
        result = left - right
    elif operator == "*":
        result = left * right
    elif right:
        result = left // right
    else:
        raise InvalidInput("Division by zero: the divisor can come to 0.")
    if abs(result) > limits.LARGEST:
        raise InvalidInput(f"The result runs past the limit of {limits.DIGITS} digits.")
    return result
