"""The list of characters, and the dialogs for one's place in the cast and for the scene."""

from fastapi import APIRouter, Response

from everyroll.campaign.cast.listings import CROWD, SIDES
from everyroll.table.access.seat_view import Moment
from everyroll.table.views import board, cast
from everyroll.web.characters.cast_api import Words
from everyroll.web.http.seating import Gm, Seated
from everyroll.web.ui.frame import framed, member_at
from everyroll.web.ui.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/c/{campaign_id}/characters")
def characters(
    sitting: Seated, q: Words = "", tag: Words = "", among: cast.Among = "all"
) -> Response:
    now = sitting.now
    if not now.seat.is_gm:
        q, tag, among = "", "", "all"
    found = cast.found(now, q, tag, among)
    roles = [role for role, side in SIDES.items() if now.seat.is_gm or side == "party"]
    groups = {role: [each for each in found if each.role == role] for role in roles}
    archived = cast.found(now, q, tag, "archive") if among != "archive" else []
    return framed(
        "characters.html",
        sitting.campaign,
        now,
        found=found,
        groups=groups,
        cards={role: _cards(now, own) for role, own in groups.items()},
        words=q.strip(),
        tag=tag,
        among=among,
        tags=cast.tags(cast.found(now, among="archive" if among == "archive" else "all")),
        archived=len(archived),
    )


@router.get("/c/{campaign_id}/cast/{character_id}")
def filing(sitting: Gm, character_id: str) -> Response:
    """The body of a dialog."""
    now = sitting.now
    member = now.state.members[member_at(now, character_id).owner]
    tags = cast.tags(cast.found(now))
    return render(now.rules, "filing.html", entry=cast.entry(now, member), tags=tags)


@router.post("/c/{campaign_id}/scene")
def scene(sitting: Gm) -> Response:
    """The body of a dialog. It is a POST so that it can open again after each of its commands."""
    now = sitting.now
    elsewhere = cast.found(now, among="elsewhere")
    return render(
        now.rules,
        "in-scene.html",
        home=f"/c/{sitting.campaign.id}",
        here=[each for each in cast.found(now, among="scene") if each.role != "party"],
        revealed=now.state.revealed,
        names={member.id: name for name, member in now.state.cast().items()},
        elsewhere=elsewhere,
        tags=cast.tags(elsewhere),
        fighting=bool(now.state.fight),
    )


def _cards(now: Moment, entries: list[cast.CastEntry]) -> list[board.CharacterView] | None:
    """None for a crowd, which is listed a line each."""
    if len(entries) > CROWD and entries[0].role != "party" and now.seat.is_gm:
        return None
    owners = (now.state.members[each.id] for each in entries)
    return [board.character(now, m) for owner in owners for m in (owner, *owner.companions)]
