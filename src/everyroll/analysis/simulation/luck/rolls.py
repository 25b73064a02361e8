"""The rolls of some fights, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Singles: TypeAlias = NDArray[np.float32]
Places: TypeAlias = NDArray[np.intp]

# What is noted of each file: the health left, how many stand, the worth of what lies on them,
# and their place in the order, from 0 up to 1.
LEFT, STANDING, WORTH, PLACE = PARTS = range(4)
_OF_ROLLS = ("stood", "now", "chances", "way")
_OF_EFFECTS = ("file", "left", "worth", "harm", "gain")


@dataclass(frozen=True, slots=True)
class Rolls:
    """A file is one combatant, or in a crowd several of one side."""

    # For each file: 0 for the party's and 1 for the foes', and the first row of `stood`.
    side: Places
    start: Singles
    # For each fight:
    won: Singles
    # For each roll. `stood` has a row for each of `PARTS`, and `now` is the place of the turn.
    fight: Places
    stood: Singles
    now: Singles
    chances: Singles
    way: Places
    # For each effect, of which every roll has some. `left` and `worth` are its own combatant's.
    roll: Places
    file: Places
    left: Singles
    worth: Singles
    harm: Singles
    gain: Singles
    kind: Places
    kinds: tuple[str, ...]

    def only(self, fights: NDArray[np.bool_]) -> Self:
        rolls = fights[self.fight]
        effects = rolls[self.roll]
        return replace(
            self,
            won=self.won[fights],
            fight=(fights.cumsum() - 1)[self.fight[rolls]],
            roll=(rolls.cumsum() - 1)[self.roll[effects]],
            **{name: getattr(self, name)[rolls] for name in _OF_ROLLS},
            **{name: getattr(self, name)[effects] for name in (*_OF_EFFECTS, "kind")},
        )


def joined(parts: Sequence[Rolls]) -> Rolls:
    kinds = sorted({kind for part in parts for kind in part.kinds})
    fights, rolls = np.cumsum([(0, 0), *((len(p.won), len(p.way)) for p in parts)], axis=0)[:-1].T
    names = ("won", *_OF_ROLLS, *_OF_EFFECTS)
    return replace(
        parts[0],
        fight=np.concatenate([p.fight + n for p, n in zip(parts, fights, strict=True)]),
        roll=np.concatenate([p.roll + n for p, n in zip(parts, rolls, strict=True)]),
        kind=np.concatenate([np.intp([*map(kinds.index, p.kinds)])[p.kind] for p in parts]),  # type: ignore[arg-type,index]
        kinds=tuple(kinds),
        **{name: np.concatenate([getattr(part, name) for part in parts]) for name in names},
    )
