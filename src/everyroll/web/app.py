"""Puts the routes together, and turns each refusal into one message."""

import mimetypes
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from everyroll.content.rules import Rules
from everyroll.dice.asking import NeedsDice
from everyroll.errors import EveryrollError, Forbidden, NotAllowed, NotYours, StorageError
from everyroll.table.campaign import Campaign
from everyroll.table.losses import Unconfirmed
from everyroll.table.open_campaigns import OpenCampaigns
from everyroll.table.schemas import schemas
from everyroll.web.characters import (
    cast_api,
    cast_pages,
    import_api,
    pack_pages,
    pages,
    portraits_api,
    print_pages,
)
from everyroll.web.encounters import api as encounter_api
from everyroll.web.encounters import bestiary_pages
from everyroll.web.encounters import pages as encounter_pages
from everyroll.web.encounters.jobs import Jobs
from everyroll.web.group import address_api, backups_api, seats_api
from everyroll.web.group import pages as seat_pages
from everyroll.web.help import manual
from everyroll.web.help import pages as help_pages
from everyroll.web.http.guard import Guard
from everyroll.web.http.openapi_names import PlainlyNamed
from everyroll.web.http.plain_words import plainly
from everyroll.web.http.rates import Rates
from everyroll.web.http.reach import Reach
from everyroll.web.http.seating import GM_ONLY
from everyroll.web.http.television import Television
from everyroll.web.http.waiting import Drawing
from everyroll.web.journal import adventures_api
from everyroll.web.journal import api as journal_api
from everyroll.web.journal import pages as journal_pages
from everyroll.web.log import api as log_api
from everyroll.web.log import evenings_api
from everyroll.web.log import pages as log_pages
from everyroll.web.map import api as map_api
from everyroll.web.map import pages as map_pages
from everyroll.web.map import pictures_api, pointing_api
from everyroll.web.play import api, live, suggesting
from everyroll.web.play import pages as play
from everyroll.web.provider import GamePages
from everyroll.web.reference import odds_pages, rules_pages
from everyroll.web.ui.rendering import FEATURES, render

_API = (
    journal_api.routes,
    adventures_api.routes,
    *(api.routes, log_api.routes, seats_api.routes, backups_api.routes, import_api.routes),
    *(map_api.routes, portraits_api.routes, pictures_api.routes, pointing_api.routes),
    address_api.routes,
    suggesting.routes,
    *(evenings_api.routes, cast_api.routes),
)
_PAGES = (
    help_pages.router,
    journal_pages.router,
    suggesting.router,
    *(log_pages.router, cast_pages.router),
    *(live.router, play.router, pages.router, seat_pages.router, address_api.router),
    *(odds_pages.router, rules_pages.router, print_pages.router, map_pages.router),
)
_GM_PAGES = (
    pack_pages.router,
    bestiary_pages.router,
    print_pages.gm_router,
    encounter_pages.router,
)


# Windows' registry can call any of these plain text, which a browser then refuses to use.
_CONTENT_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webp": "image/webp",
}


def create_app(
    rules: Rules,
    *campaigns: Campaign,
    open_campaigns: OpenCampaigns | None = None,
    reach: Reach | None = None,
) -> FastAPI:
    # FastAPI's own /docs and /redoc load their scripts from another host.
    app = PlainlyNamed(
        title="Everyroll", version=version("everyroll"), docs_url=None, redoc_url=None
    )
    app.state.open_campaigns, app.state.reach = (
        open_campaigns or OpenCampaigns(campaigns),
        reach or Reach(),
    )
    app.state.rates, app.state.streams = Rates(), live.Streams()
    app.state.simulations, app.state.drawing = Jobs(), Drawing()
    app.add_middleware(Television, campaigns=app.state.open_campaigns)
    app.add_middleware(Guard, reach=app.state.reach)
    app.state.rules, typed = rules, schemas(rules.installed)
    for router in (*(routes.router(typed) for routes in _API), *_PAGES):
        app.include_router(router)
    for router in (encounter_api.routes.router(typed), *_GM_PAGES):
        app.include_router(router, dependencies=GM_ONLY)
    for ending, content_type in _CONTENT_TYPES.items():
        mimetypes.add_type(content_type, ending)
    static = StaticFiles(
        packages=[(f"everyroll.web.{each}", "static") for each in FEATURES if each != "log"]
    )
    static.all_directories.append(manual.PICTURES)
    for _, game in GamePages.each(rules):
        for router in (*(routes.router(typed) for routes in game.api), *game.routers):
            app.include_router(router)
        for router in game.gm_routers:
            app.include_router(router, dependencies=GM_ONLY)
        static.all_directories.append(game.folder / "static")
    # Only these are compressed: a page's size could then give away a token in it.
    app.mount("/static", GZipMiddleware(static))
    for kind in (EveryrollError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, NeedsDice):
        return JSONResponse(api.Asked(error=str(error), question=error.question).model_dump(), 428)
    if isinstance(error, Forbidden) and request.url.path.startswith("/api"):
        return JSONResponse(
            api.Overrulable(error=str(error).encode(errors="replace").decode()).model_dump(), 409
        )
    if isinstance(error, Unconfirmed):
        asked = api.Confirmable(error=str(error), confirm=error.verb)
        return JSONResponse(asked.model_dump(), 409)
    status, message, headers = 422, str(error), None
    plain: dict[str, str] = {}
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
        message = "There is nothing at this address." if message == "Not Found" else message
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        message = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        plain = {"plain": plainly(first)}
    elif isinstance(error, NotYours):
        status = 403
    elif isinstance(error, NotAllowed):
        status = 409
    elif isinstance(error, StorageError):
        status = 507
    message = message.encode(errors="replace").decode()
    if request.url.path.startswith("/api"):
        return JSONResponse({"error": message} | plain, status, headers)
    message = plain.get("plain", message)
    return render(
        request.app.state.rules, "refusal.html", status, message=message, seated=status != 401
    )
