"""Adding a portrait, and fetching one."""

from typing import Annotated
from uuid import uuid4

from fastapi import Depends, HTTPException, Query, Request, Response

from everyroll.campaign.events import summary
from everyroll.campaign.roster.portraits import SetPortrait
from everyroll.formats.pictures import PORTRAIT_SIDE, read_square
from everyroll.web.http.routes import Routes
from everyroll.web.http.seating import Seated
from everyroll.web.http.uploads import UPLOAD
from everyroll.web.play.api import Receipt

routes = Routes("/api/campaigns/{campaign_id}/portraits")


async def _body(request: Request, sitting: Seated, character: str) -> bytes:
    """It may be large, so it is read only from someone who may send it."""
    sitting.now.require(SetPortrait(character, ""))
    sitting.now.state.member(character)
    return await request.body()


@routes.post(
    "",
    openapi_extra=UPLOAD,
)
def add_portrait(
    sitting: Seated,
    character: str,
    data: Annotated[bytes, Depends(_body)],
    file: Annotated[str, Query(max_length=255, description="For messages.")] = "The picture",
    id: Annotated[str | None, Query(pattern=r"^[\w-]{8,64}$")] = None,
) -> Receipt:
    """Give a character the PNG, JPEG or WebP that is the request's body, cut to a square."""
    campaign, picture = sitting.campaign, read_square(data, file, side=PORTRAIT_SIDE)
    setting = SetPortrait(character, campaign.pictures.put(picture.data, picture.media_type))
    events = campaign.perform(id or uuid4().hex, sitting.seat, setting)
    return Receipt(summary=summary(events), events=events)


@routes.get("/{hash}", response_class=Response, responses={200: {"content": {"image/webp": {}}}})
def get_portrait(sitting: Seated, hash: str) -> Response:
    """The portrait of someone whom this seat can see now."""
    state = sitting.now.state
    seen = hash in state.portraits.values() or hash in state.foes_portraits.values()
    if not (blob := seen and sitting.campaign.pictures.get(hash)):
        raise HTTPException(404, "There is no such portrait.")
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(blob.data, media_type=blob.media_type, headers=headers)
