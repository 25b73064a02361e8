"""What an action's form tells the map, and the placement that the map gives back."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from everyroll.analysis.withholding import is_withheld
from everyroll.engine.grid.areas import Placement
from everyroll.engine.grid.squares import direction_named


@dataclass(frozen=True, slots=True)
class Aim:
    """`asked` is the query for the map's API. `chances` are of hitting each target from here."""

    asked: dict[str, str]
    lies: Literal["", "area", "spot"]
    chances: dict[str, float]
    # The squares and rectangles that it would fill round its spot.
    spread: tuple[str, ...] = ()


def chances_of(rows: Iterable[Any]) -> dict[str, float]:
    """Of each of a form's target rows whose chance the viewer may know."""
    return {row.name: row.odds.hit for row in rows if row.odds and not is_withheld(row.odds.hit)}


def placement_of(placed: str) -> Placement | None:
    """The form writes one as `C4`, `C4 NE`, `C4 N flip`, or a line's squares as `C4+C5`."""
    if "+" in placed:
        return Placement(squares=tuple(placed.split("+")))
    if not (words := placed.split()):
        return None
    return Placement(words[0], direction_named(words[1]) if words[1:] else None, "flip" in words)
