"""Puts the routes together, and turns each refusal into one message."""

from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from everyroll.dice.asking import NeedsDice
from everyroll.errors import EveryrollError, Forbidden, NotAllowed, StorageError
from everyroll.table.campaign import Campaign
from everyroll.web import api, gm_pages, odds_pages, pages, rules_pages, world_tree_pages
from everyroll.web.builder import pages as builder
from everyroll.web.guard import Guard
from everyroll.web.import_api import router as imports
from everyroll.web.play import pages as play
from everyroll.web.rendering import render


def create_app(*campaigns: Campaign) -> FastAPI:
    # FastAPI's own /docs and /redoc load their scripts from another host.
    app = FastAPI(title="Everyroll", version=version("everyroll"), docs_url=None, redoc_url=None)
    app.state.campaigns = {campaign.id: campaign for campaign in campaigns}
    app.add_middleware(Guard)
    for part in (api, pages, play, builder, world_tree_pages, gm_pages, odds_pages, rules_pages):
        app.include_router(part.router)
    app.include_router(imports)
    app.mount("/static", StaticFiles(packages=[("everyroll.web", "static")]))
    for kind in (EveryrollError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refuse)
    return app


def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, NeedsDice):
        return JSONResponse(api.Asked(error=str(error), question=error.question).model_dump(), 428)
    if isinstance(error, Forbidden) and request.url.path.startswith("/api"):
        return JSONResponse(
            api.Overrulable(error=str(error).encode(errors="replace").decode()).model_dump(), 409
        )
    status, message, headers = 422, str(error), None
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
        message = "There is nothing at this address." if message == "Not Found" else message
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        message = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    elif isinstance(error, NotAllowed):
        status = 409
    elif isinstance(error, StorageError):
        status = 507
    message = message.encode(errors="replace").decode()
    if request.url.path.startswith("/api"):
        return JSONResponse({"error": message}, status, headers)
    return render("refusal.html", status, message=message, seated=status != 401)
