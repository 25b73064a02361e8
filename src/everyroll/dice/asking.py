"""Real dice at the table: asks people for their throws, one step at a time.

Nothing is held between steps. The command is run again from its start with the answers so far,
and stops at the first throw that has none.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from everyroll.dice import limits
from everyroll.dice.exact.odds import readings
from everyroll.dice.expression import BOTCH_SIDES, Expression, Reading, pools
from everyroll.dice.rolling import Purpose, Roll, Source
from everyroll.dice.sources import OutOfFaces, RealDice
from everyroll.errors import EveryrollError, InvalidInput

_BECAUSE = {
    "pool": "Throw",
    "explosion": "It explodes. Throw",
    "compound": "It explodes. Throw",
    "reroll": "It is rerolled. Throw",
    "botch": "A 1 calls for botch dice. Throw",
}


@dataclass(frozen=True, slots=True)
class Answer:
    """For one roll: its faces so far, or only its total, or have it `rolled` after all."""

    faces: tuple[int, ...] = ()
    total: int | None = None
    botch: int | None = None
    rolled: bool = False


@dataclass(frozen=True, slots=True)
class Question:
    """What that `answer` still lacks: `count` more faces, or how many botch dice show 1."""

    answer: int
    purpose: str
    notation: str
    wants: Literal["faces", "botch"]
    count: int
    sides: int
    text: str


class NeedsDice(EveryrollError):
    def __init__(self, question: Question) -> None:
        super().__init__(f"{question.purpose}: {question.text}")
        self.question = question


class TableDice:
    """Real dice for the rollers who use them, and `rolled` ones for everyone else."""

    def __init__(
        self, is_real: Callable[[str], bool], answers: Sequence[Answer], rolled: Source
    ) -> None:
        self._is_real, self._answers, self._rolled = is_real, answers, rolled
        self._asked = 0

    def roll(self, expression: Expression, purpose: Purpose | None = None) -> Roll:
        if purpose is None or not self._is_real(purpose.roller):
            return self._rolled.roll(expression, purpose)
        number, self._asked = self._asked, self._asked + 1
        answer = self._answers[number] if number < len(self._answers) else Answer()
        if bool(answer.faces) + (answer.total is not None) + answer.rolled > 1:
            raise InvalidInput("An answer is faces, a total or rolled, and only one of them.")
        if answer.botch is not None and answer.total is None:
            raise InvalidInput("A botch goes with a total. With faces, give the botch dice too.")

        def ask(wants: Literal["faces", "botch"], count: int, sides: int, text: str) -> NeedsDice:
            return NeedsDice(
                Question(number, str(purpose), str(expression), wants, count, sides, text)
            )

        if answer.rolled:
            return self._rolled.roll(expression, purpose)
        if answer.total is not None:
            botches = _botches_with(expression, answer.total)
            if answer.botch is None and max(botches):
                raise ask("botch", max(botches), BOTCH_SIDES, "How many botch dice show 1?")
            botch = limits.within("The botch", answer.botch or 0, 0, max(botches))
            return Roll.stated(expression, Reading(answer.total, botch))
        real = RealDice(answer.faces)
        try:
            roll = real.roll(expression, purpose)
        except OutOfFaces as short:
            dice = f"{short.count}d{short.sides}"
            text = f"{dice} to go." if short.begun else f"{_BECAUSE[short.why]} {dice}."
            raise ask("faces", short.count, short.sides, text) from None
        real.finish()
        return roll

    def finish(self) -> None:
        if len(self._answers) > self._asked:
            raise InvalidInput(
                f"{len(self._answers)} answers were given for {self._asked} real rolls."
            )


def _botches_with(expression: Expression, total: int) -> set[int]:
    """The botches that can come with a total. Refuses a total that the dice cannot make."""
    try:
        found = {reading.botch for reading, _ in readings(expression) if reading.total == total}
    except limits.TooLarge:
        limits.within("A total", total, -limits.LARGEST, limits.LARGEST)
        return {sum(pool.count * pool.botch_dice for pool in pools(expression))}
    if not found:
        raise InvalidInput(f"{expression} cannot come to {total}. Count explosions and any bonus.")
    return found
