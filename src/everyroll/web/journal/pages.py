"""The journal's pages: reading, editing, and the panel beside the table."""

from typing import Any

from fastapi import APIRouter, Response

from everyroll.errors import NotYours
from everyroll.table.access.seat_view import Moment
from everyroll.table.access.seats import TELEVISION
from everyroll.table.evenings.ending import recap_of
from everyroll.table.journal.pages import LISTED, LONGEST_TITLE, PARTY, SHOWN
from everyroll.web.http.seating import Seated, Sitting
from everyroll.web.journal import calls
from everyroll.web.journal.api import Number, Section, Words, Writer
from everyroll.web.journal.live_text import LiveText
from everyroll.web.journal.ready import not_yet_added
from everyroll.web.ui.frame import framed
from everyroll.web.ui.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/c/{campaign_id}/journal")
def journal(
    sitting: Seated,
    page: Number = 0,
    version: Number = 0,
    section: Section | None = None,
    start: Number = 0,
    q: Words = "",
) -> Response:
    campaign, seat, now = sitting.campaign, sitting.seat, sitting.now
    values = _reading(sitting, now, page, version)
    found = values["page"]
    usual = found.shelf.rstrip("0123456789") if found else "own" if seat.is_gm else SHOWN
    part = section or usual
    pages = campaign.pages
    entries = pages.search(seat, q) if q.strip() else pages.listed(seat, part, start)
    return framed(
        "journal.html",
        campaign,
        now,
        **values,
        asked=page,
        adventures=not_yet_added(campaign, now) if seat.is_gm else (),
        recap=found and recap_of(campaign, now, found),
        part=part,
        words=q.strip(),
        entries=entries[:LISTED],
        earlier=max(start - LISTED, 0) if start else None,
        later=start + LISTED if entries[LISTED:] else None,
        start=start,
        keeps=found and pages.keeps(seat, found),
        versions=pages.versions(found) if found and not found.is_shown else (),
    )


@router.get("/c/{campaign_id}/journal/beside")
def beside(sitting: Seated, page: Number = 0) -> Response:
    now, home = sitting.now, f"/c/{sitting.campaign.id}"
    values = _reading(sitting, now, page, 0)
    return render(now.rules, "beside.html", home=home, gm=now.seat.is_gm, **values)


@router.get("/c/{campaign_id}/journal/edit")
def edit(sitting: Writer, page: Number = 0, party: bool = False) -> Response:
    campaign, now = sitting.campaign, sitting.now
    found = campaign.pages.get(sitting.seat, page) if page else None
    if found and found.is_shown:
        raise NotYours("What has been shown stays as it was.")
    return framed(
        "journal-editor.html",
        campaign,
        now,
        page=found,
        party=found.shelf == PARTY if found else party,
        longest_title=LONGEST_TITLE,
        examples=calls.examples(now),
    )


def _reading(sitting: Sitting, now: Moment, page_id: int, version: int) -> dict[str, Any]:
    campaign, gm = sitting.campaign, sitting.seat.is_gm
    page = campaign.pages.find(sitting.seat, page_id)
    older = page and version != page.version and campaign.pages.as_of(page, version)
    is_current = bool(page and not older and not page.deleted)
    clocks = calls.clocks(campaign, now, odds=True) if gm else []
    return {
        "page": older or page,
        "is_older": bool(older),
        "is_current": is_current,
        "html": page and LiveText(campaign, now, older or page, is_current).html(),
        "previous": page and campaign.pages.neighbour(page, later=False),
        "following": page and campaign.pages.neighbour(page, later=True),
        "seats": campaign.seats,
        "clocks": [(clock, clock.roll and calls.called(now, clock.roll)) for clock in clocks],
        "on_screen": campaign.showing.before(TELEVISION) if gm else None,
        "examples": calls.examples(now),
    }
