"""Other programs' files coming in, with a preview first, and ours going out."""

from base64 import b64decode
from dataclasses import dataclass, replace
from typing import Annotated, Any
from uuid import uuid4

from fastapi import Query, Response
from pydantic import BaseModel, ConfigDict, Field

from everyroll.campaign.cast.events import Listed
from everyroll.campaign.cast.listings import CROWD
from everyroll.campaign.events import Event
from everyroll.campaign.roster.events import Joined
from everyroll.campaign.roster.importing import Import
from everyroll.campaign.roster.joining import namesake, usual_side
from everyroll.campaign.state import Member
from everyroll.content.characters import keys_of
from everyroll.content.editing import side_by_side
from everyroll.content.provider import GameFiles
from everyroll.engine.characters import Character
from everyroll.engine.fight import Side
from everyroll.engine.names import choose, find
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.exchange.exporting.formats import FORMATS, Format, as_saved, exported
from everyroll.exchange.exporting.own_files import Notation
from everyroll.exchange.importing.any_file import PASTED, read_files
from everyroll.exchange.importing.reading import Preview, Reading
from everyroll.table.access.seat_view import Moment
from everyroll.web.http.downloads import attached
from everyroll.web.http.routes import Routes
from everyroll.web.http.seating import Gm, Seated
from everyroll.web.play.api import Receipt
from everyroll.web.ui.frame import member_at

_TOLD = 6
_DOWNLOAD: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {kind.media_type: {} for kind in FORMATS.values()}}},
}


class File(BaseModel):
    model_config = ConfigDict(extra="forbid")
    name: str = Field(max_length=255, description="For messages. The content tells the format.")
    data: str = Field(description="Its bytes, in base 64.")


class Files(BaseModel):
    model_config = ConfigDict(extra="forbid")
    files: list[File]
    text: str | None = Field(
        default=None, description="Pasted stat blocks, or anything else that a text file may hold."
    )
    side: Side | None = None
    crowd_waits: bool = Field(
        default=False, description=f"Whether more than {CROWD} new foes stay out of the scene."
    )
    id: str = Field(
        default_factory=lambda: uuid4().hex,
        pattern=r"^[\w-]{8,64}$",
        description="Of your choosing. An import sent again with the same id acts only once.",
    )


@dataclass(frozen=True, kw_only=True)
class Imported(Receipt):
    refused: list[str]


routes = Routes("/api/campaigns/{campaign_id}")


@routes.post("/import-previews")
def preview_import(sitting: Gm, sent: Files) -> Preview:
    """What the files hold, what was not understood, and where they differ. Nothing is changed."""
    now = sitting.campaign.now
    reading = _read(sent, now)
    replaced = [find(p.name, (own.name for own in now.state.packs)) for p in reading.packs]
    twins = [
        namesake(now.state, c, side or usual_side(c, now.rules)) for c, side in reading.characters
    ]
    preview = reading.preview()
    pairs = zip(twins, reading.characters, strict=True)
    changes = [*(() for _ in replaced), *(_changes(now, old, new) for old, (new, _) in pairs)]
    read = zip(preview.read, [*replaced, *twins], changes, strict=True)
    return replace(
        preview, read=[replace(each, replaces=bool(old), changes=rows) for each, old, rows in read]
    )


def _changes(now: Moment, old: Member | None, new: Character) -> tuple[tuple[str, str, str], ...]:
    if not old:
        return ()
    before, after = (keys_of(each, now.rules) for each in (old.character, new))
    return tuple(side_by_side(before, after, GameFiles.of(now.rules, new.game).wording))


@routes.post("/imports")
def import_files(sitting: Gm, sent: Files) -> Imported:
    """Add all that the preview shows, as one step that can be undone."""
    reading = _read(sent, sitting.campaign.now)
    command = Import(reading.packs, tuple(reading.characters), sent.crowd_waits)
    events = sitting.campaign.perform(sent.id, sitting.seat, command)
    return Imported(summary=_summary(events), events=events, refused=reading.refused)


def _read(sent: Files, now: Moment) -> Reading:
    files = []
    for file in sent.files:
        try:
            files.append((file.name, b64decode(file.data, validate=True)))
        except ValueError:
            raise InvalidInput(f"The data of {file.name} is not in base 64.") from None
    if sent.text is not None:
        files.append((PASTED, sent.text.encode(errors="replace")))
    return read_files(files, now.rules, sent.side)


def _summary(events: tuple[Event, ...]) -> str:
    joined = [str(event) for event in events if isinstance(event, Joined)]
    others = [str(event) for event in events if not isinstance(event, Joined) and str(event)]
    joined = joined if len(joined) <= _TOLD else [f"{len(joined)} characters join"]
    waiting = [str(event) for event in events if isinstance(event, Listed)]
    return ".\n".join([*(told for told in others if told not in waiting), *joined, *waiting])


@routes.get("/characters/{character_id}/export", **_DOWNLOAD)
def export_character(sitting: Seated, character_id: str, format: Format = "yaml") -> Response:
    """With its companions and forms. A companion gives its owner."""
    now = sitting.now
    owner = now.state.current(member_at(now, character_id).owner)
    text = exported(format, [(owner.character, owner.side)], (), now.rules)
    if format != "markdown":
        sitting.campaign.proposals.note_taken(now, character_id)
    return _download(owner.character.name, format, text)


@routes.get("/roster", **_DOWNLOAD)
def export_roster(sitting: Gm, side: Side | None = None) -> Response:
    """As CSV, with a character on each row."""
    now = sitting.campaign.now
    members = [m for m in map(now.state.current, now.state.members) if side in (None, m.side)]
    text = exported("csv", [(m.character, m.side) for m in members], (), now.rules)
    return _download(f"{sitting.campaign.name} {side or 'roster'}", "csv", text)


@routes.get("/packs/export", **_DOWNLOAD)
def export_pack(
    sitting: Gm, name: Annotated[str, Query(max_length=200)], format: Notation = "yaml"
) -> Response:
    """The campaign's copy of a content pack."""
    now = sitting.campaign.now
    if not (packs := {pack.name: pack for pack in now.state.packs}):
        raise NotAllowed("The campaign has no packs.")
    pack = packs[choose(name, packs, "pack")]
    return _download(pack.name, format, exported(format, (), [pack], now.rules))


def _download(name: str, format: Format, text: str) -> Response:
    ending, media_type = FORMATS[format]
    return Response(as_saved(format, text), 200, attached(name, ending), media_type)
