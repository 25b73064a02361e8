"""An adventure's zip going out, and coming in with a preview first."""

from dataclasses import dataclass
from typing import Annotated
from uuid import uuid4

from fastapi import Query, Response

from everyroll.engine.names import listed
from everyroll.errors import InvalidInput
from everyroll.exchange.adventures.adventure import Adventure
from everyroll.exchange.adventures.clashes import Clashes, Found
from everyroll.exchange.adventures.gathering import gather
from everyroll.exchange.adventures.merging import KINDS, Kind, Merging
from everyroll.exchange.adventures.reading import read_adventure
from everyroll.exchange.adventures.ready import ready_for
from everyroll.exchange.adventures.writing import write_adventure
from everyroll.formats.archives import unzipped, zipped
from everyroll.web.http.downloads import attached
from everyroll.web.http.routes import Routes
from everyroll.web.http.seating import Gm, Played, Sitting
from everyroll.web.http.uploads import UPLOAD, FileName
from everyroll.web.journal import calls
from everyroll.web.journal.api import Number, Uploaded, Words

routes = Routes("/api/campaigns/{campaign_id}")

_Request = Annotated[str | None, Query(pattern=r"^[\w-]{8,64}$")]
_WHEN_NAMES_CLASH = "For what differs from the campaign's own of that name. Needed if any does."


@dataclass(frozen=True, slots=True)
class AdventurePart:
    """`found` compares it with what the campaign has of that name. It is `called` that here."""

    kind: Kind
    name: str
    found: Found
    called: str


@dataclass(frozen=True, slots=True)
class AdventurePreview:
    """`left_out` are the zip's files that are no part of the adventure."""

    name: str
    description: str
    parts: list[AdventurePart]
    pictures: int
    left_out: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class AdventureImported:
    """`page` is the id of its first page, or 0."""

    summary: str
    parts: list[AdventurePart]
    page: int


@routes.get(
    "/adventure", response_class=Response, responses={200: {"content": {"application/zip": {}}}}
)
def export_adventure(sitting: Gm, page: Number = 0, encounter: Words = "") -> Response:
    """All that the GM has prepared, or only a page or an encounter and what it leads to."""
    adventure = gather(sitting.campaign, page=page, encounter=encounter)
    try:
        data = zipped(write_adventure(adventure, sitting.now.rules), "The adventure")
    except InvalidInput as error:
        raise InvalidInput(f"{error} Export it in parts, each from its first page.") from None
    return Response(data, 200, attached(adventure.name, ".zip"), "application/zip")


@routes.post("/adventure-previews", openapi_extra=UPLOAD)
def preview_adventure(sitting: Gm, data: Uploaded, file: FileName = "The zip") -> AdventurePreview:
    """What the zip that is the request's body holds, and what of it is here. Nothing is changed."""
    read = _read(sitting, data, file)
    (merging := Merging(sitting.campaign, read, None)).preview()
    parts = _parts(merging)
    return AdventurePreview(read.name, read.description, parts, len(read.pictures), read.left_out)


@routes.post("/adventure", openapi_extra=UPLOAD)
def import_adventure(
    sitting: Gm,
    data: Uploaded,
    file: FileName = "The zip",
    clashes: Annotated[Clashes | None, Query(description=_WHEN_NAMES_CLASH)] = None,
    id: _Request = None,
) -> AdventureImported:
    """Add all of the zip that is the request's body, or if any of it is refused, none."""
    return _imported(sitting, _read(sitting, data, file), clashes, id)


@routes.post("/ready-adventures/{game}")
def add_ready_adventure(sitting: Gm, game: Played) -> AdventureImported:
    """Add the game's short adventure, and the demo's heroes if no one plays that game yet."""
    now = sitting.now
    return _imported(sitting, ready_for(now.state, game, now.rules), "keep", None)


def _read(sitting: Sitting, data: bytes, file: str) -> Adventure:
    adventure = read_adventure(unzipped(data, file), file, sitting.now.rules)
    for clock in (each for each in adventure.clocks if each.roll):
        try:
            calls.phrase_in(sitting.now, clock.roll)
        except InvalidInput as error:
            raise InvalidInput(f"The roll of the clock {clock.name}: {error}") from None
    return adventure


def _imported(
    sitting: Sitting, adventure: Adventure, clashes: Clashes | None, request: str | None
) -> AdventureImported:
    merging = Merging(sitting.campaign, adventure, clashes)
    merging.perform(request or uuid4().hex)
    counts = ((sum(f.is_written for f in merging.fates.get(k, ())), k) for k in KINDS)
    added = [f"{count} {kind}{'s' * (count > 1)}" for count, kind in counts if count]
    told = f"is in, with {listed(added)}" if added else "is here already"
    return AdventureImported(f"{adventure.name} {told}", _parts(merging), merging.first_page)


def _parts(merging: Merging) -> list[AdventurePart]:
    return [
        AdventurePart(kind, fate.name, fate.found, fate.called)
        for kind, fates in merging.fates.items()
        for fate in fates
    ]
