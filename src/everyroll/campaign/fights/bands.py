"""Some copies of one character, with the terms on which they enter a fight."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Band:
    """On a map, `at` has the square of each copy that has one."""

    character: str
    count: int = 1
    surprised: bool = False
    hidden: bool = False
    group: bool = False
    at: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Wave:
    """Foes who are due in a later round. The GM brings them in, unless it is `automatic`."""

    round: int
    bands: tuple[Band, ...]
    automatic: bool = False
    usual_orders: bool = False
