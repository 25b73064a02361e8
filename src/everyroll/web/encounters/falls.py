"""The part of a simulation's map on which people fall, in shapes for a page to draw."""

from dataclasses import dataclass

from everyroll.analysis.simulation.falls import Fall, window
from everyroll.analysis.simulation.report import Report
from everyroll.analysis.simulation.setup import Setup
from everyroll.engine.grid.floor import DIFFICULT, OPEN
from everyroll.engine.grid.segments import ends_of
from everyroll.engine.grid.squares import Token, column_name

_MOST_SQUARES = 40


@dataclass(frozen=True, slots=True)
class Sketch:
    """Lengths are in squares. `solid`, `difficult`, `walls` and `doors` are SVG paths."""

    columns: dict[int, str]
    rows: range
    solid: str
    difficult: str
    walls: str
    doors: str
    starts: list[tuple[str, str, Token]]
    falls: list[Fall]
    most: float


def sketch(setup: Setup, report: Report | None) -> Sketch | None:
    if not (report and report.falls and (battle_map := setup.fight.map)):
        return None
    floor, terrains, everyone = battle_map.floor, battle_map.floor.terrains, setup.fight.combatants
    columns, rows = window(floor, report.falls, _MOST_SQUARES, _MOST_SQUARES)
    kinds = {(x, y): terrains[y * floor.width + x] for y in rows for x in columns}

    def squares(difficult: bool) -> str:
        own = (
            at for at, kind in kinds.items() if kind != OPEN and (kind == DIFFICULT) == difficult
        )
        return "".join(f"M{x} {y}h1v1h-1z" for x, y in own)

    def lines(segments: list[tuple[int, int, int, int]]) -> str:
        return "".join(
            f"M{x1} {y1}L{x2} {y2}"
            for x1, y1, x2, y2 in map(ends_of, segments)
            if min(x1, x2) <= columns.stop and max(x1, x2) >= columns.start
            if min(y1, y2) <= rows.stop and max(y1, y2) >= rows.start
        )

    return Sketch(
        {x: column_name(x) for x in columns},
        rows,
        squares(difficult=False),
        squares(difficult=True),
        lines(list(floor.segments)),
        lines([door.segment for door in floor.doors]),
        [(n, everyone[n].side, t) for n, t in battle_map.tokens.items() if t.at in kinds],
        [each for each in report.falls if (each.x, each.y) in kinds],
        max(max(each.party, each.foes) for each in report.falls),
    )
