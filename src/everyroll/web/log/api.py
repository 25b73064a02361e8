"""The log in the API: reading it, searching it, exporting it, and its notes."""

from itertools import islice
from typing import Annotated
from uuid import uuid4

from fastapi import HTTPException, Path, Query
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict, Field

from everyroll.errors import InvalidInput
from everyroll.table.access.seats import TELEVISION
from everyroll.table.views import transcript
from everyroll.web.http.downloads import attached
from everyroll.web.http.routes import Routes
from everyroll.web.http.seating import Seated, Sitting
from everyroll.web.play.api import Receipt

LOG_STEPS = 100
LogStart = Annotated[int | None, Query(ge=1, lt=2**63)]
Words = Annotated[str, Query(max_length=200, description="Words to search for.")]

routes = Routes("/api/campaigns/{campaign_id}")


class Writing(BaseModel):
    model_config = ConfigDict(extra="forbid")
    text: str
    secret: bool = Field(False, description="For its writer and the GM alone.")
    id: str = Field(default_factory=lambda: uuid4().hex, pattern=r"^[\w-]{8,64}$")


class Deleting(BaseModel):
    deleted: bool


def read(sitting: Sitting, start: int | None, words: str) -> transcript.LogPage:
    if words.strip():
        return transcript.search(sitting.campaign, sitting.now, words)
    return transcript.page(sitting.campaign, sitting.now, start, LOG_STEPS)


@routes.get("/log")
def get_log(sitting: Seated, start: LogStart = None, q: Words = "") -> transcript.LogPage:
    """What has happened and not been undone, with the notes."""
    return read(sitting, start, q)


@routes.get(
    "/log.md", response_class=StreamingResponse, responses={200: {"content": {"text/markdown": {}}}}
)
def export_log(
    sitting: Seated,
    players: Annotated[bool, Query(description="Only what every player was shown.")] = False,
    evening: Annotated[int | None, Query(description="Only the one of this number.")] = None,
) -> StreamingResponse:
    """The whole log, from its start, as Markdown."""
    campaign = sitting.campaign
    now = campaign.now.seen_by(TELEVISION) if players else sitting.now
    only = next((each for each in now.state.evenings if each.number == evening), None)
    if evening is not None and not only:
        raise InvalidInput(f"No evening {evening} has ended.")
    lines = transcript.markdown(campaign, now, only)
    name = campaign.name + f" evening {evening}" * bool(only) + " for players" * players
    pieces = iter(lambda: "".join(islice(lines, 1_000)).encode(errors="replace"), b"")
    return StreamingResponse(pieces, 200, attached(name, ".md"), "text/markdown")


@routes.post("/notes")
def write_note(sitting: Seated, writing: Writing) -> Receipt:
    """Add a note to the log. Sent again with the same id, it is added once."""
    campaign, seat = sitting.campaign, sitting.seat
    if seat.role == "screen":
        raise HTTPException(403, "This screen only watches.")
    with campaign.aside():
        campaign.notes.add(
            writing.id, seat, campaign.now.position.seq, writing.text, writing.secret
        )
    return Receipt(summary="The note is in the log")


@routes.post("/notes/{note}")
def delete_note(sitting: Seated, note: Annotated[int, Path()], deleting: Deleting) -> Receipt:
    """Delete one of your notes, or bring it back. The GM can do either to any."""
    with sitting.campaign.aside():
        sitting.campaign.notes.delete(note, sitting.seat, deleted=deleting.deleted)
    return Receipt(summary=f"The note is {'deleted' if deleting.deleted else 'back'}")
