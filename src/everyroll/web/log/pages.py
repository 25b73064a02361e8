"""The log's page."""

from fastapi import APIRouter, Response

from everyroll.table.evenings import ending
from everyroll.table.views import transcript
from everyroll.web.http.seating import Seated
from everyroll.web.log.api import LogStart, Words, read
from everyroll.web.ui.frame import framed

router = APIRouter(include_in_schema=False)


@router.get("/c/{campaign_id}/log")
def log(sitting: Seated, start: LogStart = None, q: Words = "") -> Response:
    campaign, now, found = sitting.campaign, sitting.now, read(sitting, start, q)
    evenings = ending.listed(campaign, now)
    parts = [
        (evening and evenings[evening.number - 1], list(actions))
        for evening, actions in transcript.by_evening(now, found.actions)
    ]
    return framed(
        "log.html",
        campaign,
        now,
        log=found,
        parts=parts,
        words=q,
        start=start,
        evenings=evenings,
        under_way=now.seat.is_gm and ending.is_under_way(campaign, now),
        tonight=ending.tonight(),
    )
