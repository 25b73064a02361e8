"""A map, drawn in characters. Each square is three wide, with its walls on its left and top."""

from collections.abc import Collection, Iterator, Mapping

from rich.text import Text

from everyroll.engine.grid.battle_map import BattleMap
from everyroll.engine.grid.grid import crosses_step
from everyroll.engine.grid.segments import indexed
from everyroll.engine.grid.squares import Square, column_name

KEY = "# solid  ~ difficult  | - wall  + closed door  ' open door"


def drawing(
    battle_map: BattleMap,
    marks: Mapping[Square, Text],
    lit: Collection[Square] = (),
    window: tuple[range, range] | None = None,
) -> Iterator[Text]:
    """`marks` are two characters wide. A line of walls is drawn only where there is one."""
    grid, floor = battle_map.grid, battle_map.floor
    doors, is_open = indexed(door.segment for door in floor.doors), dict(floor.doors)
    margin = len(str(floor.height))
    columns, rows = window or (range(floor.width), range(floor.height))

    def between(one: Square, other: Square, wall: str) -> str:
        if not floor.holds(one):
            return " "
        for door in (*doors.get(one, ()), *doors.get(other, ())):
            if crosses_step(door, one, other):
                return "'" if is_open[door] else "+"
        return " " if grid.solid(one) or grid.solid(other) or grid.straight(one, other) else wall

    def square(at: Square) -> Text:
        if at in marks:
            return marks[at]
        if grid.solid(at):
            return Text("##")
        if at in lit:
            return Text("**", "yellow")
        return Text("~~") if grid.difficult(at) else Text(" .", "dim")

    yield Text(" " * margin + "".join(f"{column_name(x):>3}" for x in columns), "dim")
    for y in rows:
        above = "".join(" " + between((x, y - 1), (x, y), "-") * 2 for x in columns)
        if above.strip():
            yield Text((" " * margin + above).rstrip())
        cells = (
            part for x in columns for part in (between((x - 1, y), (x, y), "|"), square((x, y)))
        )
        yield Text.assemble((f"{y + 1:>{margin}}", "dim"), *cells)
