"""Where faces come from. This is the only randomness that the rules ever meet."""

import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from everyroll.dice.expression import Expression
from everyroll.dice.rolling import Roll, Source
from everyroll.errors import InvalidInput


class RandomDice:
    """The system's randomness, or a repeatable stream from a seed."""

    def __init__(self, seed: int | None = None) -> None:
        # random() is the one method whose stream Python keeps the same between versions.
        self._random = (random.SystemRandom() if seed is None else random.Random(seed)).random

    def roll(self, expression: Expression, purpose: str = "") -> Roll:
        return Roll(expression, self._throw)

    def _throw(self, count: int, sides: int) -> list[int]:
        draw = self._random
        return [int(draw() * sides) + 1 for _ in range(count)]


class RealDice:
    """Faces that people threw and typed in."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)
        self._used = 0

    def roll(self, expression: Expression, purpose: str = "") -> Roll:
        return Roll(expression, lambda count, sides: self._throw(count, sides, purpose))

    def finish(self) -> None:
        if spare := self._faces[self._used :]:
            raise InvalidInput(
                f"Too many faces: the roll took {self._used} of the {len(self._faces)} given. "
                f"The first one left over is {spare[0]}."
            )

    def _throw(self, count: int, sides: int, purpose: str) -> list[int]:
        faces = self._faces[self._used : self._used + count]
        for place, face in enumerate(faces, self._used + 1):
            if not isinstance(face, int) or not 1 <= face <= sides:
                raise InvalidInput(f"A d{sides} cannot show {face!r} (face number {place}).")
        if len(faces) < count:
            raise InvalidInput(
                f"Too few faces: after the {len(self._faces)} given, throw "
                f"{count - len(faces)}d{sides}{f' for {purpose}' if purpose else ''}."
            )
        self._used += count
        return faces


@contextmanager
def source(faces: Iterable[int] | None = None, seed: int | None = None) -> Iterator[Source]:
    """Real dice if there are faces, all of which must be used; otherwise random ones."""
    if faces is None:
        yield RandomDice(seed)
        return
    if seed is not None:
        raise InvalidInput("Give either the faces or a seed, not both.")
    real = RealDice(faces)
    yield real
    real.finish()
