"""Where people fall in a simulation, drawn on its map."""

from collections.abc import Iterator, Sequence
from math import ceil

from rich.text import Text

from everyroll.analysis.simulation.falls import Fall, window
from everyroll.cli import map_drawing
from everyroll.engine.grid.battle_map import BattleMap

_MOST_ROWS = 40
# The row's number, and then three characters a square.
_MARGIN, _WIDE = 4, 3


def drawing(battle_map: BattleMap, falls: Sequence[Fall], width: int) -> Iterator[Text]:
    """A square shows the side that falls there more often. The rarest are left out."""
    most, marks = max(max(each.party, each.foes) for each in falls), {}
    for each in falls:
        if (share := max(each.party, each.foes) / most) >= 0.05:
            letter, style = ("P", "bold cyan") if each.party >= each.foes else ("f", "red")
            marks[each.x, each.y] = Text(f"{letter}{ceil(9 * share)}", style)
    shown = window(battle_map.floor, falls, max((width - _MARGIN) // _WIDE, 1), _MOST_ROWS)
    yield Text("\nWhere they fall", "bold")
    yield from map_drawing.drawing(battle_map, marks, window=shown)
    yield Text(f"P the party  f the foes  9 is {most:.2f} a fight, and 1 a ninth of that", "dim")
    yield Text(map_drawing.KEY, "dim")
