"""Where faces come from. This is the only randomness that the rules ever meet."""

import os
import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from math import floor

from everyroll.dice.expression import Expression
from everyroll.dice.rolling import Purpose, Roll, Source
from everyroll.dice.typed import read_faces
from everyroll.errors import InvalidInput


class RandomDice:
    """The system's randomness, or a repeatable stream from a seed."""

    def __init__(self, seed: int | bytes | None = None) -> None:
        self._generator = random.Random(seed)
        # random() is the one method whose stream Python keeps the same between versions.
        draw = self._generator.random

        def throw(count: int, sides: int, why: str) -> list[int]:
            if count == 1:
                return [floor(draw() * sides) + 1]
            return [floor(draw() * sides) + 1 for _ in range(count)]

        self.throw = throw

    def roll(self, expression: Expression, purpose: Purpose | None = None) -> Roll:
        return Roll(expression, self.throw)

    def reseed(self) -> None:
        self._generator.seed()


SYSTEM_DICE = RandomDice()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=SYSTEM_DICE.reseed)


class OutOfFaces(InvalidInput):
    """The faces ran out `count` short. If `begun`, some of that throw were there."""

    def __init__(self, message: str, count: int, sides: int, why: str, begun: bool) -> None:
        super().__init__(message)
        self.count, self.sides, self.why, self.begun = count, sides, why, begun


class RealDice:
    """Faces that people threw and typed in."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = read_faces(faces) if isinstance(faces, str) else list(faces)
        self._used = 0

    def roll(self, expression: Expression, purpose: Purpose | None = None) -> Roll:
        roll = Roll(expression, partial(self._throw, purpose))
        roll._real = True
        return roll

    def finish(self) -> None:
        if spare := self._faces[self._used :]:
            raise InvalidInput(
                f"Too many faces: the roll took {self._used} of the {len(self._faces)} given. "
                f"The first one left over is {spare[0]}."
            )

    def _throw(self, purpose: Purpose | None, count: int, sides: int, why: str) -> list[int]:
        faces = self._faces[self._used : self._used + count]
        for place, face in enumerate(faces, self._used + 1):
            if not isinstance(face, int) or not 1 <= face <= sides:
                raise InvalidInput(f"A d{sides} cannot show {face!r} (face number {place}).")
        if short := count - len(faces):
            message = (
                f"Too few faces: after the {len(self._faces)} given, throw "
                f"{short}d{sides}{f' for {purpose}' if purpose else ''}."
            )
            raise OutOfFaces(message, short, sides, why, begun=bool(faces))
        self._used += count
        return faces


@contextmanager
def source(faces: Iterable[int] | None = None, seed: int | None = None) -> Iterator[Source]:
    """Real dice if there are faces, all of which must be used; otherwise random ones."""
    if faces is None:
        yield SYSTEM_DICE if seed is None else RandomDice(seed)
        return
    if seed is not None:
        raise InvalidInput("Give either the faces or a seed, not both.")
    real = RealDice(faces)
    yield real
    real.finish()


class Recording:
    """Keeps each roll of another source, with what it was for."""

    def __init__(self, dice: Source) -> None:
        self._dice = dice
        self.rolls: list[tuple[str, Roll]] = []

    def roll(self, expression: Expression, purpose: Purpose | None = None) -> Roll:
        self.rolls.append((str(purpose or ""), self._dice.roll(expression, purpose)))
        return self.rolls[-1][1]
