"""A map's picture: adding one, or a Universal VTT file, and fetching its tiles."""

from typing import Annotated, Any
from uuid import uuid4

from fastapi import Depends, HTTPException, Path, Query, Request, Response

from everyroll.campaign.events import summary
from everyroll.campaign.map.making import AddMap
from everyroll.content.universal_vtt import read_universal_vtt
from everyroll.engine.grid.battle_map import BattleMap, Picture
from everyroll.table.store.pictures import Blob, hash_of
from everyroll.web.http.routes import Routes
from everyroll.web.http.seating import Gm, Seated
from everyroll.web.http.uploads import UPLOAD, FileName
from everyroll.web.map import tiles
from everyroll.web.play.api import Receipt

routes = Routes("/api/campaigns/{campaign_id}/map")

_IMAGE: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"image/webp": {}}}, 304: {"description": "As you have it"}},
}


async def _body(request: Request, sitting: Gm) -> bytes:
    """It may be large, so it is read only once the seat is known."""
    return await request.body()


_Uploaded = Annotated[bytes, Depends(_body)]


@routes.post("/pictures", openapi_extra=UPLOAD)
def add_map_picture(sitting: Gm, data: _Uploaded, file: FileName = "The picture") -> Picture:
    """Keep the PNG, JPEG or WebP that is the request's body, for `make-map` or `change-map`."""
    return tiles.keep(sitting.campaign.pictures, data, file)


@routes.get("/pictures/{hash}", **_IMAGE)
def get_map_picture(request: Request, sitting: Gm, hash: str) -> Response:
    """The whole picture, for the GM to lay a grid on."""
    if not sitting.campaign.pictures.has(hash):
        raise HTTPException(404, "There is no such picture.")
    return _served(request, tiles.overview(sitting.campaign.pictures, hash))


@routes.post("/files", openapi_extra=UPLOAD)
def add_map_file(
    sitting: Gm,
    data: _Uploaded,
    file: FileName = "Map",
    covered: Annotated[bool, Query(description="Whether it starts under fog.")] = False,
    id: Annotated[str | None, Query(pattern=r"^[\w-]{8,64}$")] = None,
) -> Receipt:
    """Put up the map of the Universal VTT file that is the request's body."""
    campaign, read = sitting.campaign, read_universal_vtt(data, file)
    picture = None
    if read.picture:
        picture = tiles.keep(campaign.pictures, read.picture, f"{file}’s picture", read.across)
    adding = AddMap(BattleMap(read.floor, name=read.name[:80], picture=picture), covered)
    events = campaign.perform(id or uuid4().hex, sitting.seat, adding)
    return Receipt(summary=summary(events), events=events)


@routes.get("/tiles/{span}/{column}/{row}", **_IMAGE)
def get_map_tile(
    request: Request,
    sitting: Seated,
    span: Annotated[int, Path(description="Its squares a side: 4, 8, 16, 32, 64 or 128.")],
    column: int,
    row: int,
) -> Response:
    """512 pixels a side of the picture that is up. For a player, what is covered is black."""
    campaign = sitting.campaign
    # A player's own view of the map does not name its picture.
    battle_map = campaign.now.state.map_up
    if not (battle_map and battle_map.picture and campaign.pictures.has(battle_map.picture.hash)):
        raise HTTPException(404, "No map with a picture is up.")
    if span not in tiles.SPANS or not battle_map.floor.holds((column * span, row * span)):
        raise HTTPException(404, "The map has no such tile.")
    fogged = not sitting.seat.is_gm
    return _served(request, tiles.tile(campaign.pictures, battle_map, span, (column, row), fogged))


def _served(request: Request, blob: Blob) -> Response:
    """A browser may keep it, and must ask each time whether it still holds."""
    headers = {"ETag": f'"{hash_of(blob.data)[:32]}"', "Cache-Control": "private, no-cache"}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(blob.data, media_type=blob.media_type, headers=headers)
