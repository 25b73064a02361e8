"""Seats in the API: joining, claiming characters, and what the GM does about who sits here."""

from typing import Literal

from fastapi import Depends, HTTPException, Request, Response
from pydantic import BaseModel, Field

from everyroll.content.merging import Row
from everyroll.errors import NotYours
from everyroll.table.access.seats import TELEVISION, Role, Seat
from everyroll.web.http import seating
from everyroll.web.http.routes import Routes
from everyroll.web.http.seating import Gm, Seated
from everyroll.web.play.api import Receipt
from everyroll.web.ui.frame import member_at

routes = Routes("/api/campaigns/{campaign_id}")


class Joining(BaseModel):
    token: str = Field(description="From the join link.")
    name: str
    role: Literal["player", "screen"] = "player"


class SeatView(BaseModel):
    """`knocking` is someone on another device, asking to take it up."""

    id: int
    role: Role
    name: str
    characters: list[str]
    removed: bool = False
    knocking: bool = False


class Joined(BaseModel):
    """A name that already has a seat is `waiting`: its token works once the GM lets it in."""

    token: str
    waiting: bool


class Seating(BaseModel):
    you: int
    seats: list[SeatView]
    join_link: str | None = Field(description="Its path. Only the GM is given it.")


class Deciding(BaseModel):
    decision: Literal["remove", "restore", "let-in", "turn-away"]


class Claiming(BaseModel):
    character: str
    seat: int | None = Field(description="Your own, or null to release it. The GM may name any.")


class Link(BaseModel):
    link: str = Field(description="Its path. Opening it takes the seat.")
    token: str


class ProposalView(BaseModel):
    """Answer it with the command `answer-proposal`. Each change is where, what was, and what is.

    Only the GM is given `rows`. Unless it is `merged`, the version that was taken is not known.
    """

    id: int
    by: str
    name: str
    new: bool
    changes: list[tuple[str, str, str]]
    rows: list[Row]
    merged: bool


class NoticeView(BaseModel):
    id: int
    text: str


class Departure(BaseModel):
    link: str = Field(description="Its path: the join link that this browser came by, if any.")


async def _counted(request: Request, campaign_id: str, joining: Joining) -> None:
    """Those who have the link are counted apart, so that strangers cannot keep them out."""
    campaign = seating.campaigns_of(request).by_id.get(campaign_id)
    if campaign and campaign.seats.is_invited(joining.token):
        request.app.state.rates.spend("invited", campaign_id)
    else:
        seating.count_stranger(request)


@routes.post("/join", dependencies=[Depends(_counted)])
def join(request: Request, response: Response, campaign_id: str, joining: Joining) -> Joined:
    """Take a seat, by the token in the join link."""
    campaign = seating.campaigns_of(request).by_id.get(campaign_id)
    if not campaign or not campaign.seats.is_invited(joining.token):
        raise HTTPException(401, "That join link is out of date. Ask the GM for the new one.")
    with campaign.aside():
        _, token = campaign.seats.join(joining.name, joining.role)
    seating.remember(request, response, campaign, token)
    return Joined(token=token, waiting=campaign.seats.is_waiting(token))


@routes.get("/seats")
def list_seats(sitting: Seated) -> Seating:
    """Who sits here, and whom each plays."""
    seats, gm = sitting.campaign.seats, sitting.seat.is_gm
    party = {m.id for m in sitting.now.state.members.values() if m.side == "party"}

    def shown(seat: Seat) -> SeatView:
        return SeatView(
            id=seat.id,
            role=seat.role,
            name=seat.name,
            characters=sorted(seat.characters & party),
            removed=seat.id in seats.removed,
            knocking=gm and seat in seats.knocking,
        )

    listed = [*seats.seated.values(), *(seats.removed.values() if gm else ())]
    link = seating.join_link(sitting.campaign) if gm else None
    return Seating(you=sitting.seat.id, seats=list(map(shown, listed)), join_link=link)


@routes.post("/seats/{seat}")
def decide_seat(sitting: Gm, seat: int, deciding: Deciding) -> Receipt:
    """Remove a seat, bring one back, or answer whoever is knocking for it."""
    seats = sitting.campaign.seats
    with sitting.campaign.aside():
        if deciding.decision == "remove":
            seats.remove(seat)
        elif deciding.decision == "restore":
            seats.restore(seat)
        else:
            seats.answer(seat, let_in=deciding.decision == "let-in")
    told = {"remove": "is removed", "restore": "has a seat again", "let-in": "is let in"}
    return Receipt(summary=f"{seats.name_of(seat)} {told.get(deciding.decision, 'is turned away')}")


@routes.post("/seats/{seat}/link")
def new_link(sitting: Seated, seat: int) -> Link:
    """A link that takes your seat on another device. The GM can make one for any seat."""
    seats = sitting.campaign.seats
    if not sitting.seat.is_gm and seat != sitting.seat.id:
        raise NotYours("That is not your seat.")
    token = seats.issue_token(seats.seat(seat))
    return Link(link=seating.seat_link(sitting.campaign, token), token=token)


@routes.post("/leave")
def leave_seat(request: Request, response: Response, sitting: Seated) -> Departure:
    """Give up your seat on this device. The GM's browser forgets its token, which stays good."""
    campaign, seat = sitting.campaign, sitting.seat
    if seat.is_gm:
        response.delete_cookie(seating.cookie(campaign))
    elif seat != TELEVISION:
        with campaign.aside():
            campaign.seats.leave(seat, sitting.token)
    invitation = request.cookies.get(seating.join_cookie(campaign), "")
    invited = seat.is_gm or campaign.seats.is_invited(invitation)
    return Departure(link=seating.join_link(campaign) if invited else f"/c/{campaign.id}")


@routes.get("/notices")
def list_notices(sitting: Seated) -> list[NoticeView]:
    """The GM's answers to your files, or for the GM players' edits of XP, until dismissed."""
    return [NoticeView(id=n.id, text=n.text) for n in sitting.campaign.notices.of(sitting.seat)]


@routes.post("/notices/{notice}")
def dismiss_notice(sitting: Seated, notice: int) -> Receipt:
    """You have read it."""
    with sitting.campaign.aside():
        sitting.campaign.notices.dismiss(sitting.seat, notice)
    return Receipt(summary="It is dismissed")


@routes.post("/claims")
def claim(sitting: Seated, claiming: Claiming) -> Receipt:
    """Claim one of the party who has no player, or release your own."""
    campaign, seat = sitting.campaign, sitting.seat
    member = sitting.now.state.member(member_at(sitting.now, claiming.character).owner)
    if member.side != "party":
        raise NotYours("Only one of the party can be claimed.")
    if not (seat.is_gm or claiming.seat is None or sitting.now.state.in_party(member)):
        raise NotYours(
            f"{member.character.name} is an ally, whom only the GM can hand to a player."
        )
    own = claiming.seat == seat.id or (claiming.seat is None and member.id in seat.characters)
    if not seat.is_gm and not (own and seat.role == "player"):
        raise NotYours("You can claim a character only for yourself, and release only your own.")
    with campaign.aside():
        campaign.seats.claim(member.id, claiming.seat, taking=seat.is_gm or claiming.seat is None)
    player = campaign.seats.name_of(claiming.seat or 0) or "No one"
    return Receipt(summary=f"{player} plays {member.character.name}")


@routes.post("/invitation")
def change_join_link(sitting: Gm) -> Receipt:
    """The old join link stops working. Those who have seats keep them."""
    with sitting.campaign.aside():
        sitting.campaign.seats.change_invitation()
    return Receipt(summary="There is a new join link, and the old one no longer works")


@routes.get("/proposals")
def list_proposals(sitting: Seated) -> list[ProposalView]:
    """The characters that wait for the GM. A player is given their own."""
    campaign, now, seat = sitting.campaign, sitting.now, sitting.seat
    return [
        ProposalView(
            id=each.id,
            by=campaign.seats.name_of(each.seat),
            name=each.keys["name"],
            new=not (each.character and now.state.find(each.character)),
            changes=each.changes(now),
            rows=each.rows(now) if seat.is_gm else [],
            merged=each.taken is not None,
        )
        for each in campaign.proposals.all.values()
        if seat.is_gm or each.seat == seat.id
    ]
