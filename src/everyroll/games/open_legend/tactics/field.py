"""The distance between the sides: each stands on one line, and only ever comes closer."""

from everyroll.games.open_legend.rules.rolls.rolled_with import REACH


class Field:
    def __init__(self, distance: int | None) -> None:
        self._distance, self.is_wide = distance or 0, bool(distance)
        self._advanced: dict[str, int] = {}

    def gap(self, one: str, other: str) -> int | None:
        """None once they are within reach."""
        if not self._distance:
            return None
        feet = self._distance - self._advanced.get(one, 0) - self._advanced.get(other, 0)
        return feet if feet > REACH else None

    def close(self, mover: str, toward: str, speed: int) -> None:
        feet = min(speed, (self.gap(mover, toward) or REACH) - REACH)
        self._advanced[mover] = self._advanced.get(mover, 0) + feet
