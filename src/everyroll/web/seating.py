"""Finds the campaign and the seat of a request."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from everyroll.table.campaign import Campaign
from everyroll.table.seats import Seat

_YEAR = 365 * 24 * 3600
_Bearer = Annotated[
    HTTPAuthorizationCredentials | None,
    Depends(HTTPBearer(auto_error=False, description="The token in the GM's link.")),
]


@dataclass(frozen=True, slots=True)
class Sitting:
    campaign: Campaign
    seat: Seat


def no_seat() -> HTTPException:
    message = "You have no seat here. Open the link that Everyroll printed when it started."
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


def campaigns(request: Request) -> dict[str, Campaign]:
    found: dict[str, Campaign] = request.app.state.campaigns
    return found


def remember(response: Response, campaign: Campaign, token: str) -> None:
    response.set_cookie(_cookie(campaign), token, _YEAR, httponly=True, samesite="lax")


def _cookie(campaign: Campaign) -> str:
    # Browsers share cookies between ports, so each campaign has one of its own.
    return f"everyroll-{campaign.id}"


def _sittings(request: Request, bearer: _Bearer) -> list[Sitting]:
    found = []
    for campaign in campaigns(request).values():
        token = bearer.credentials if bearer else request.cookies.get(_cookie(campaign))
        if token and (seat := campaign.seats.holder(token)):
            found.append(Sitting(campaign, seat))
    if not found:
        raise no_seat()
    return found


Sittings = Annotated[list[Sitting], Depends(_sittings)]


def _sitting(campaign_id: str, sittings: Sittings) -> Sitting:
    for sitting in sittings:
        if sitting.campaign.id == campaign_id:
            return sitting
    raise HTTPException(403, "You have no seat at that campaign.")


Seated = Annotated[Sitting, Depends(_sitting)]
