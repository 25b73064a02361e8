"""The map in an encounter's file: drawn in rows, or read from a Universal VTT file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, get_args

from everyroll.content import universal_vtt
from everyroll.engine.grid.battle_map import MOST_LABELS, BattleMap, Label
from everyroll.engine.grid.floor import (
    MOST_DOORS,
    SYMBOLS,
    Door,
    Floor,
    blank,
    built_on,
    with_doorways,
)
from everyroll.engine.grid.fog import fogged
from everyroll.engine.grid.packing import Segment, pack_squares
from everyroll.engine.grid.segments import ends_of, segment_of
from everyroll.engine.grid.squares import Diagonals, as_ranges, name_of, rectangle
from everyroll.engine.names import quoted
from everyroll.errors import InvalidInput
from everyroll.formats.document import MOST_VALUES, Node
from everyroll.formats.fields import Later, Section, Text, at, listing, name, one_of
from everyroll.formats.text import read_bytes

_NUMBER = r"(-?[0-9]{1,4}(?:\.[0-9]{1,12})?)"
_POINT = re.compile(rf"{_NUMBER} ?, ?{_NUMBER}")
_Lines = Annotated[list[Later], listing(commas=False, most=MOST_VALUES)]


class MapSection(Section):
    aliases = {"path": "file", "grid": "rows"}
    rows: Later | None = None
    file: Text = ""
    diagonals: Annotated[Diagonals, one_of(get_args(Diagonals), "rule for diagonals")] = "equal"
    walls: _Lines = []
    doors: Annotated[list[Later], listing(commas=False, most=MOST_DOORS)] = []
    labels: Later | None = None
    covered: Annotated[list[Later], listing(most=MOST_VALUES)] = []


def load_floor(path: Path) -> Floor:
    data = read_bytes(path, universal_vtt.LARGEST_FILE)
    return universal_vtt.read_universal_vtt(data, str(path)).floor


def map_of(keys: MapSection, folder: Path | None, *, doorways: bool = True) -> BattleMap:
    """With `doorways`, a wall gives way to a door that lies along it."""
    if bool(keys.rows) == bool(keys.file):
        raise keys.node().error("a map needs either rows or a file.")
    floor = _rows(keys.rows) if keys.rows else _file(keys, folder)
    walls = [segment for node in keys.walls for segment in _segments(node, name(node, 100_000))]
    doors = list(map(_door, keys.doors))
    with at(keys.node()):
        floor = built_on(replace(floor, diagonals=keys.diagonals), walls, doors)
        floor = with_doorways(floor) if doorways else floor
    ranges = [name(node) for node in keys.covered]
    with at(keys.node("covered")):
        fog = fogged(floor, "", floor.squares(ranges), True)
    return BattleMap(floor, labels=tuple(sorted(_labels(keys.labels, floor))), fog=fog)


def map_keys(battle_map: BattleMap) -> dict[str, Any]:
    """All but its picture."""
    floor = battle_map.floor
    everywhere = rectangle((0, 0), (floor.width - 1, floor.height - 1))
    keys = {
        "rows": floor.rows,
        "diagonals": floor.diagonals * (floor.diagonals != "equal"),
        "walls": list(_polylines(floor.segments)),
        "doors": [next(_polylines([d.segment])) + " open" * d.open for d in floor.doors],
        "labels": {name_of(square): text for square, text in battle_map.labels},
        "covered": list(as_ranges(filter(battle_map.is_covered, everywhere))),
    }
    return {key: value for key, value in keys.items() if value}


def _file(keys: MapSection, folder: Path | None) -> Floor:
    with at(keys.node("file")):
        if folder is None:
            raise InvalidInput(
                f"{quoted(keys.file)} is another file, which cannot be opened from here. "
                "Add it as a map, or draw the map in rows."
            )
        return load_floor(folder / keys.file.replace("\\", "/"))


def _rows(node: Node) -> Floor:
    """A block of text, or a list with one row in each entry."""
    if isinstance(node.value, str):
        lines = enumerate(node.value.splitlines(), node.line + bool(node.line))
        rows = [replace(node, value=text, line=line if node.line else 0) for line, text in lines]
    elif isinstance(node.value, list) and all(isinstance(r.value, str) for r in node.value):
        rows = node.value
    else:
        raise node.error("write rows: | and then each row on its own line, indented.")
    drawn = [(row, text) for row in rows if (text := _plain(str(row.value)))]
    for row, text in drawn:
        if odd := next((symbol for symbol in text if symbol not in SYMBOLS), ""):
            raise row.error(f"a square is . open, # solid or ~ difficult, not {quoted(odd)}.")
        if len(text) != len(drawn[0][1]):
            raise row.error(
                f"this row has {len(text)} squares, and the first has {len(drawn[0][1])}."
            )
    with at(node):
        floor = blank(len(drawn[0][1]) if drawn else 0, len(drawn))
    values = bytes(SYMBOLS.index(symbol) for _, text in drawn for symbol in text)
    return replace(floor, terrain=pack_squares(values))


def _plain(row: str) -> str:
    """Without spaces between its squares, or an editor's ellipsis for three full stops."""
    return "".join(row.replace("…", "...").split())


def _segments(node: Node, text: str) -> list[Segment]:
    points = [(float(x), float(y)) for x, y in _POINT.findall(text)]
    if len(points) < 2 or _POINT.sub("", text).strip():
        raise node.error(
            f"write its points as x,y with spaces between, like 2,0 2,5, not {quoted(text)}."
        )
    return [segment_of((*one, *other)) for one, other in pairwise(points)]


def _door(node: Node) -> Door:
    text = name(node).lower()
    segment, *more = _segments(node, text.removesuffix("open").removesuffix("closed"))
    if more:
        raise node.error("a door has two points.")
    return Door(segment, text.endswith("open"))


def _labels(node: Node | None, floor: Floor) -> Iterator[Label]:
    if not node:
        return
    if not isinstance(node.value, dict) or len(node.value) > MOST_LABELS:
        raise node.error(f"labels holds up to {MOST_LABELS} squares and texts, like C4: The well.")
    for entry in node.value.values():
        text = name(entry) if entry.value else ""
        with at(entry):
            square = floor.square(entry.key)
        if text:
            yield Label(square, text)


def _polylines(segments: Iterable[Segment]) -> Iterator[str]:
    points: list[tuple[float, float]] = []
    for x1, y1, x2, y2 in map(ends_of, segments):
        if points and (points[-1] != (x1, y1) or len(points) > 1_000):
            yield " ".join(f"{x},{y}" for x, y in points)
            points = []
        points += [(x2, y2)] if points else [(x1, y1), (x2, y2)]
    if points:
        yield " ".join(f"{x},{y}" for x, y in points)
