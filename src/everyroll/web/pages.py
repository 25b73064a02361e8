"""The pages. They only read; every change goes through the API."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from everyroll.games.open_legend.sheet import Sheet as OpenLegendSheet
from everyroll.table import view
from everyroll.table.campaign import Campaign
from everyroll.web import open_legend_sheet, seating, world_tree_pages
from everyroll.web.api import LOG_STEPS, LogStart
from everyroll.web.frame import framed, member_at
from everyroll.web.play.picks import Picks
from everyroll.web.seating import Seated, Sittings

router = APIRouter(include_in_schema=False)


def link(campaign: Campaign, token: str) -> str:
    return f"/c/{campaign.id}/seat?token={token}"


@router.get("/")
def home(sittings: Sittings) -> Response:
    return RedirectResponse(f"/c/{sittings[0].campaign.id}", 303)


@router.get("/c/{campaign_id}/seat")
def take_seat(request: Request, campaign_id: str, token: str = "") -> Response:
    """Swaps the link's token for a cookie, so that it leaves the address bar."""
    campaign = seating.campaigns(request).get(campaign_id)
    if not campaign or not campaign.seats.holder(token):
        raise seating.no_seat()
    response = RedirectResponse(f"/c/{campaign.id}", 303)
    seating.remember(response, campaign, token)
    return response


@router.get("/c/{campaign_id}/characters")
def characters(sitting: Seated) -> Response:
    return framed("characters.html", sitting.campaign, sitting.campaign.now)


@router.get("/c/{campaign_id}/characters/{character_id}")
def sheet(sitting: Seated, character_id: str, picks: Annotated[Picks, Query()]) -> Response:
    now = sitting.campaign.now
    member = member_at(now, character_id)
    found = view.sheet(now, member)
    values: dict[str, Any] = {"member": view.character(now, member), "sheet": found}
    if isinstance(found, OpenLegendSheet):
        values |= open_legend_sheet.values(now, member.id, found, picks)
    else:
        values |= world_tree_pages.sheet_values(now, member, found, picks)
    values["playing_as"] = now.state.name_of(member)
    return framed(f"{found.game}/sheet.html", sitting.campaign, now, **values)


@router.get("/c/{campaign_id}/log")
def log(sitting: Seated, start: LogStart = None) -> Response:
    campaign, now = sitting.campaign, sitting.campaign.now
    page = view.log_page(campaign, start or now.position.head, LOG_STEPS)
    return framed("log.html", campaign, now, log=page)
