"""Evenings in the API: listing them, ending one, and publishing its recap."""

import datetime
from typing import Annotated
from uuid import uuid4

from fastapi import Path
from pydantic import BaseModel, ConfigDict, Field

from everyroll.table.evenings import ending
from everyroll.web.http.routes import Routes
from everyroll.web.http.seating import Gm, Seated
from everyroll.web.play.api import Receipt

routes = Routes("/api/campaigns/{campaign_id}/evenings")


class EveningEnding(BaseModel):
    model_config = ConfigDict(extra="forbid")
    date: datetime.date | None = Field(None, description="Or else today, until six in the morning.")
    recap: bool = Field(True, description="Whether a recap is drafted.")
    id: str = Field(default_factory=lambda: uuid4().hex, pattern=r"^[\w-]{8,64}$")


class EndedEvening(BaseModel):
    summary: str
    number: int
    recap: int | None = Field(description="The draft's page in the journal.")
    link: str | None = Field(description="Where a browser reads the draft.")


@routes.get("")
def list_evenings(sitting: Seated) -> list[ending.EveningView]:
    """Those that have ended, the earliest first."""
    return ending.listed(sitting.campaign, sitting.now)


@routes.post("")
def end_evening(sitting: Gm, asked: EveningEnding) -> EndedEvening:
    """End the evening, and draft its recap. Sent again with the same id, it ends one."""
    campaign = sitting.campaign
    evening = ending.end(campaign, asked.id, asked.date or ending.tonight(), with_recap=asked.recap)
    return EndedEvening(
        summary=f"Evening {evening.number} ends",
        number=evening.number,
        recap=evening.recap or None,
        link=f"/c/{campaign.id}/journal?page={evening.recap}" if evening.recap else None,
    )


@routes.post("/{evening}/publish")
def publish_recap(sitting: Gm, evening: Annotated[int, Path()]) -> Receipt:
    """Show its recap to everyone, in the place of any that was published before."""
    ending.publish(sitting.campaign, evening)
    return Receipt(summary="The recap is published")
