"""Help. Inside a campaign it keeps the bar, which says when play waits on the reader."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from everyroll.web.help import manual
from everyroll.web.http.seating import LOCAL_OR_SEATED, Seated
from everyroll.web.ui.frame import framed
from everyroll.web.ui.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/help", dependencies=LOCAL_OR_SEATED)
@router.get("/help/{folder}/{name}", dependencies=LOCAL_OR_SEATED)
def open_help(request: Request) -> Response:
    shown = _shown(request, "/help")
    return render(request.app.state.rules, "help.html", frame="shell.html", **shown)


@router.get("/c/{campaign_id}/help")
@router.get("/c/{campaign_id}/help/{folder}/{name}")
def table_help(request: Request, sitting: Seated) -> Response:
    shown = _shown(request, f"/c/{sitting.campaign.id}/help")
    return framed("help.html", sitting.campaign, sitting.now, frame="campaign.html", **shown)


def _shown(request: Request, base: str) -> dict[str, Any]:
    asked = request.path_params
    name = f"{asked['folder']}/{asked['name']}" if "name" in asked else manual.INDEX
    if name not in manual.names():
        raise HTTPException(404, "The manual has no such page.")
    return {
        "page": manual.page(name, base),
        "here": manual.address(name, base),
        "index": base,
        "contents": manual.contents(base),
    }
