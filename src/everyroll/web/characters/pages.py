"""A character's sheet. Pages only read: every change goes through the API."""

from typing import Any

from fastapi import APIRouter, Request, Response

from everyroll.table.views import board
from everyroll.web.http.queries import read_query
from everyroll.web.http.seating import Seated
from everyroll.web.provider import GamePages
from everyroll.web.ui.frame import framed, member_at

router = APIRouter(include_in_schema=False)


@router.get("/c/{campaign_id}/characters/{character_id}")
def sheet(request: Request, sitting: Seated, character_id: str) -> Response:
    now = sitting.now
    member = member_at(now, character_id)
    found = board.sheet(now, member)
    values: dict[str, Any] = {"member": board.character(now, member), "sheet": found}
    pages = GamePages.of(now.rules, found.game)
    values |= pages.sheet_values(now, member, found, read_query(pages.picks, request.query_params))
    values["playing_as"] = now.state.name_of(member) if now.owns(member.id) else ""
    return framed(f"{found.game}/sheet.html", sitting.campaign, now, **values)
