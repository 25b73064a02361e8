"""The journal in the API: pages, pictures, showing, calls and clocks."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal
from uuid import uuid4

from fastapi import Depends, HTTPException, Path, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from everyroll.campaign.events import summary
from everyroll.errors import InvalidInput
from everyroll.table.journal.clocks import LONGEST_NAME, Clock
from everyroll.table.journal.notes_files import keep_picture, read_note
from everyroll.table.journal.pages import LISTED, PARTY, JournalEntry, JournalPage, own_shelf
from everyroll.table.journal.showing import Audience
from everyroll.web.http.routes import Routes
from everyroll.web.http.seating import Gm, Seated, Sitting
from everyroll.web.http.uploads import UPLOAD, FileName
from everyroll.web.journal import calls
from everyroll.web.play.api import Receipt

routes = Routes("/api/campaigns/{campaign_id}/journal")

Section = Literal["own", "party", "shown", "deleted"]
Number = Annotated[int, Query(ge=0, le=10**9)]
Words = Annotated[str, Query(max_length=200)]
_Id = Annotated[int, Path(ge=0, le=10**9)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Once(_Body):
    id: str = Field(default_factory=lambda: uuid4().hex, pattern=r"^[\w-]{8,64}$")


class NewPage(_Once):
    title: str
    text: str = ""
    party: bool = Field(False, description="Whether everyone reads and writes it.")


class PageEdit(_Once):
    title: str
    text: str
    version: int = Field(ge=1, le=10**9, description="The one that this edit began from.")


class PageChange(_Once):
    do: Literal["delete", "bring-back", "erase", "earlier", "later", "revert"]
    version: int = Field(0, ge=0, le=10**9, description="The one to revert to.")


class PageShowing(_Body):
    version: int
    part: int | None = Field(None, description="Which of its quotations and pictures, from 0.")
    to: Audience = "everyone"


class WordedCall(_Once):
    roll: str = Field(max_length=200, description="As a page would word it.")
    rollers: list[str] | None = Field(None, max_length=60, description="Or else every hero.")
    clock: int = Field(0, description="The id of the clock that it feeds.")


class NewClock(_Body):
    name: str
    successes: int
    failures: int
    roll: str = Field("", max_length=LONGEST_NAME)
    secret: bool = False


class ClockChange(_Body):
    """`succeeded` and `failed` set its marks."""

    succeeded: int | None = Field(None, ge=0, le=100)
    failed: int | None = Field(None, ge=0, le=100)
    secret: bool | None = None
    removed: bool = False


@dataclass(frozen=True, slots=True)
class JournalListing:
    pages: list[JournalEntry]
    more: bool
    clocks: list[calls.ClockView]


class JournalPicture(BaseModel):
    markdown: str


async def _writer(sitting: Seated) -> Sitting:
    if sitting.seat.role == "screen":
        raise HTTPException(403, "This screen only watches.")
    return sitting


async def _body(request: Request, sitting: Gm) -> bytes:
    """It may be large, so it is read only once the seat is known."""
    return await request.body()


Writer = Annotated[Sitting, Depends(_writer)]
Uploaded = Annotated[bytes, Depends(_body)]


@routes.get("")
def get_journal(
    sitting: Seated, section: Section = "own", start: Number = 0, q: Words = ""
) -> JournalListing:
    """Fifty pages of a section, or with `q` those that have these words, and the clocks."""
    pages, seat = sitting.campaign.pages, sitting.seat
    found = pages.search(seat, q) if q.strip() else pages.listed(seat, section, start)
    clocks = calls.clocks(sitting.campaign, sitting.now, odds=True)
    return JournalListing(found[:LISTED], len(found) > LISTED, clocks)


@routes.post("/pages")
def add_page(sitting: Writer, new: NewPage) -> JournalPage:
    """Sent again with the same id, it is added once."""
    shelf = PARTY if new.party else own_shelf(sitting.seat)
    with sitting.campaign.aside():
        return sitting.campaign.pages.add(new.id, sitting.seat, shelf, new.title, new.text)


@routes.get("/pages/{page}")
def get_page(sitting: Seated, page: _Id, version: Number = 0) -> JournalPage:
    found = sitting.campaign.pages.get(sitting.seat, page)
    return _version(sitting, found, version) if version else found


@routes.post("/pages/{page}")
def edit_page(sitting: Writer, page: _Id, edit: PageEdit) -> JournalPage:
    """It is merged with what others have saved since its `version`."""
    with sitting.campaign.aside():
        return sitting.campaign.pages.edit(
            edit.id, sitting.seat, page, edit.version, edit.title, edit.text
        )


@routes.post("/pages/{page}/changes")
def change_page(sitting: Writer, page: _Id, change: PageChange) -> Receipt:
    pages, seat = sitting.campaign.pages, sitting.seat
    with sitting.campaign.aside():
        if change.do == "revert":
            old = _version(sitting, found := pages.get(seat, page), change.version)
            pages.edit(change.id, seat, page, found.version, old.title, old.text)
            return Receipt(summary=f"Version {old.version} is back")
        if change.do in ("earlier", "later"):
            pages.move(seat, page, later=change.do == "later")
            return Receipt(summary=f"The page comes {change.do}")
        if change.do == "erase":
            pages.erase(seat, page)
            return Receipt(summary="The page is erased")
        pages.delete(seat, page, deleted=change.do == "delete")
        return Receipt(summary=f"The page is {'deleted' if change.do == 'delete' else 'back'}")


@routes.post("/pages/{page}/show")
def show_page(sitting: Gm, page: _Id, showing: PageShowing) -> Receipt:
    """Those who are shown it keep a copy. What the shared screen shows, every player keeps."""
    campaign, to = sitting.campaign, showing.to
    with campaign.aside():
        since = max((each.last_page for each in campaign.now.state.evenings), default=0)
        campaign.showing.show(page, showing.version, showing.part, to, since=since)
    if to == "screen":
        return Receipt(summary="Shown on the shared screen")
    return Receipt(summary=f"Shown to {campaign.seats.name_of(to) if isinstance(to, int) else to}")


@routes.post("/put-away")
def put_away(sitting: Writer) -> Receipt:
    """A player clears what is on show from their own pages, and the GM from the shared screen."""
    with sitting.campaign.aside():
        sitting.campaign.showing.put_away(sitting.seat)
    return Receipt(summary="It is put away, and stays in the journal")


@routes.post("/pictures", openapi_extra=UPLOAD)
def add_journal_picture(
    sitting: Gm, data: Uploaded, file: FileName = "The picture"
) -> JournalPicture:
    """Keep the PNG, JPEG or WebP that is the request's body, and give its line for a page."""
    return JournalPicture(
        markdown=f"![](picture:{keep_picture(sitting.campaign.file, data, file)})"
    )


@routes.get(
    "/pictures/{hash}", response_class=Response, responses={200: {"content": {"image/webp": {}}}}
)
def get_journal_picture(request: Request, sitting: Seated, hash: str) -> Response:
    campaign = sitting.campaign
    if not (
        blob := campaign.pages.sees_picture(sitting.seat, hash) and campaign.pictures.get(hash)
    ):
        raise HTTPException(404, "There is no such picture.")
    headers = {"ETag": f'"{hash[:32]}"', "Cache-Control": "private, no-cache"}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(blob.data, media_type=blob.media_type, headers=headers)


@routes.post("/files", openapi_extra=UPLOAD)
def import_note(sitting: Gm, data: Uploaded, file: FileName = "Note") -> JournalPage:
    """Add the Markdown file that is the request's body. Send its pictures first."""
    campaign, seat = sitting.campaign, sitting.seat
    title, text = read_note(campaign.file, data, file)
    with campaign.aside():
        known = campaign.pages.named(seat, title)
        if known and (page := campaign.pages.get(seat, known)).text == text.strip("\n"):
            return page
        return campaign.pages.add(uuid4().hex, seat, own_shelf(seat), title, text)


@routes.post("/calls")
def call_as_worded(sitting: Gm, call: WordedCall) -> Receipt:
    """Call for a roll by its words. A secret clock's name is not told to the players."""
    campaign, now, label = sitting.campaign, sitting.now, ""
    game, phrase = calls.phrase_in(now, call.roll)
    if call.clock:
        clock = campaign.clocks.get(call.clock)
        label = "" if clock.secret else clock.name
        campaign.clocks.expect(clock.id, call.id)
    rollers = calls.heroes(now, game) if call.rollers is None else call.rollers
    events = campaign.perform(call.id, sitting.seat, phrase.call(rollers, label))
    return Receipt(summary=summary(events), events=events)


@routes.post("/clocks")
def add_clock(sitting: Gm, new: NewClock) -> Receipt:
    if roll := new.roll.strip():
        calls.phrase_in(sitting.now, roll)
    with sitting.campaign.aside():
        sitting.campaign.clocks.put(
            Clock(0, new.name, new.successes, new.failures, roll, new.secret)
        )
    return Receipt(summary="The clock is running")


@routes.post("/clocks/{clock}")
def change_clock(sitting: Gm, clock: _Id, change: ClockChange) -> Receipt:
    clocks = sitting.campaign.clocks
    with sitting.campaign.aside():
        found, now = clocks.get(clock), sitting.now
        if change.removed:
            clocks.remove(clock)
            return Receipt(summary="The clock is removed")
        clocks.put(
            replace(
                clocks.marked(found, now.log, now.position.head, change.succeeded, change.failed),
                secret=found.secret if change.secret is None else change.secret,
            )
        )
    return Receipt(summary="The clock is changed")


def _version(sitting: Sitting, page: JournalPage, version: int) -> JournalPage:
    if not (found := sitting.campaign.pages.as_of(page, version)):
        raise InvalidInput(f"The page has no version {version}.")
    return found
