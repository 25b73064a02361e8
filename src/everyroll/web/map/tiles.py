"""Keeps a map's picture, and cuts it into tiles that hold nothing of what the fog covers.

Lossy coding and most scaling smear a pixel over its neighbours. So the picture is kept without
loss, and what is covered is painted out before a tile is scaled or coded.
"""

from dataclasses import astuple
from functools import lru_cache
from io import BytesIO
from math import ceil, floor
from threading import Lock
from typing import TYPE_CHECKING

from everyroll.engine.grid.battle_map import BattleMap, Picture
from everyroll.engine.grid.fog import covered
from everyroll.engine.grid.squares import Square
from everyroll.errors import InvalidInput
from everyroll.formats.pictures import MOST_PIXELS_KEPT, read_without_loss
from everyroll.table.store.pictures import Blob, Pictures, hash_of

if TYPE_CHECKING:
    from PIL.Image import Image

TILE = 512
# The squares along a tile's side, at each level of detail.
SPANS = (4, 8, 16, 32, 64, 128)
_OVERVIEW, _QUALITY, _WEBP = 3_000, 72, "image/webp"
_decoding = Lock()


def keep(pictures: Pictures, data: bytes, name: str, across: float | None = None) -> Picture:
    """`across` is its width in squares, where that is known."""
    with _decoding:
        widest = across and across * TILE / SPANS[0]
        kept, _ = read_without_loss(data, name, MOST_PIXELS_KEPT, widest)
    key = pictures.put(kept.data, _WEBP)
    return Picture(key, kept.width, kept.height, max(1, kept.width / (across or 20)))


def overview(pictures: Pictures, key: str) -> Blob:
    """All of it, for the GM to lay a grid on."""

    def make() -> Blob:
        image = _pixels(pictures, key).copy()
        image.thumbnail((_OVERVIEW, _OVERVIEW))
        return _coded(image)

    return pictures.derived(key, "overview", make)


def tile(pictures: Pictures, battle_map: BattleMap, span: int, at: Square, fogged: bool) -> Blob:
    """`at` is its column and row among the tiles of that `span`."""
    picture, corner = battle_map.picture, (at[0] * span, at[1] * span)
    assert picture
    hidden = _covered_runs(battle_map, corner, span) if fogged and battle_map.fog else []
    name = hash_of(repr((astuple(picture), span, corner, hidden)).encode())
    return pictures.derived(
        picture.hash,
        f"tile {name}",
        lambda: _coded(_cut(_pixels(pictures, picture.hash), picture, corner, span, hidden)),
    )


def _covered_runs(battle_map: BattleMap, corner: Square, span: int) -> list[tuple[int, int, int]]:
    """Each as a row, a first column and the one past its last. A pixel may lie across the tile's
    edge, so the ring of squares round it counts too."""
    width, height = battle_map.floor.width, battle_map.floor.height
    fog, runs = covered(battle_map.floor, battle_map.fog), []
    left, right = max(corner[0] - 1, 0), min(corner[0] + span + 1, width)
    for y in range(max(corner[1] - 1, 0), min(corner[1] + span + 1, height)):
        row, end = fog[y * width + left : y * width + right] + b"\0", 0
        while (start := row.find(1, end)) >= 0:
            end = row.find(0, start)
            runs.append((y, left + start, left + end))
    return runs


def _cut(
    image: "Image", picture: Picture, corner: Square, span: int, hidden: list[tuple[int, int, int]]
) -> "Image":
    from PIL import Image

    side, made = picture.square, Image.new("RGB", (TILE, TILE))
    x, y, zoom = picture.left + corner[0] * side, picture.top + corner[1] * side, TILE / span / side
    # The part of the tile that the picture reaches, in the picture's pixels and then in the tile's.
    left, top = max(x, 0), max(y, 0)
    right, bottom = min(x + span * side, image.width), min(y + span * side, image.height)
    place = round((left - x) * zoom), round((top - y) * zoom)
    size = round((right - x) * zoom) - place[0], round((bottom - y) * zoom) - place[1]
    if min(size) <= 0:
        return made
    across, down = floor(left), floor(top)
    part = image.crop((across, down, ceil(right), ceil(bottom)))
    for row, first, past in hidden:
        # One pixel more, for those that were mixed with a covered one when it was first scaled.
        west, north = picture.left + first * side - across, picture.top + row * side - down
        east, south = west + (past - first) * side, north + side
        part.paste(0, (floor(west) - 1, floor(north) - 1, ceil(east) + 1, ceil(south) + 1))
    box = left - across, top - down, right - across, bottom - down
    made.paste(part.resize(size, Image.Resampling.LANCZOS, box, reducing_gap=2), place)
    return made


def _coded(image: "Image") -> Blob:
    image.save(out := BytesIO(), "WEBP", quality=_QUALITY, method=2)
    return Blob(out.getvalue(), _WEBP)


def _pixels(pictures: Pictures, key: str) -> "Image":
    """A screen asks for many tiles at once, and they share one decoding."""
    with _decoding:
        return _decoded(pictures, key)


@lru_cache(maxsize=2)
def _decoded(pictures: Pictures, key: str) -> "Image":
    from PIL import Image

    if not (blob := pictures.get(key)):
        raise InvalidInput("The map’s picture is not in this campaign.")
    return Image.open(BytesIO(blob.data)).convert("RGB")
