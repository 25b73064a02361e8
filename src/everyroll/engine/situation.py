"""Where each target stands to whoever acts. People state it, or the ground supplies it."""

from typing import NamedTuple, Protocol


class Standing(NamedTuple):
    """Of one target. With no `distance`, it is wherever the action needs it to be."""

    distance: int | None = None
    # Whether an enemy is within the actor's own reach.
    engaged: bool = False
    flanking: bool = False


class Situation(tuple[Standing, ...]):
    """A standing for each target, in their order. It is a value, so it can be part of a key."""

    __slots__ = ()

    @property
    def distances(self) -> list[int]:
        """Those that are known, the nearest first."""
        return sorted({each.distance for each in self if each.distance is not None})

    @property
    def worst(self) -> Standing:
        """One roll serves all its targets, so it is made as against the hardest of them."""
        if self and self.count(self[0]) == len(self):
            return self[0]
        return Standing(
            max(self.distances, default=None),
            any(each.engaged for each in self),
            all(each.flanking for each in self),
        )


class Ground(Protocol):
    """What knows where everyone is, such as a map."""

    def standing(self, actor: str, target: str, stated: Standing) -> Standing: ...
