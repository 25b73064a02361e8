"""The GM's page of creatures and ready heroes."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from everyroll.campaign.roster.create import AddFromBestiary
from everyroll.content import bestiary
from everyroll.content.bestiary.blocks import block
from everyroll.content.provider import GameFiles
from everyroll.dice.limits import within
from everyroll.engine.roles import ROLES
from everyroll.errors import EveryrollError
from everyroll.web.http.seating import Seated
from everyroll.web.ui.frame import framed

router = APIRouter(include_in_schema=False)


class Picks(BaseModel):
    words: str = Field(default="", max_length=200)
    setting: str = ""
    kind: str = ""
    role: str = ""
    name: str = ""
    level: int | None = Field(default=None, ge=1)
    # The creature that the level was chosen for. Another one opens at its own.
    scaled: str = ""


@router.get("/c/{campaign_id}/bestiary")
def creatures(sitting: Seated, picks: Annotated[Picks, Query()]) -> Response:
    now = sitting.campaign.now
    highest = max(files.highest_level for _, files in GameFiles.each(now.rules))
    if picks.level:
        within("The level", picks.level, 1, highest)
    labels = picks.model_dump(include={"setting", "kind", "role"})
    found = [
        entry
        for entry in bestiary.matching(picks.words.split(), now.rules)
        if entry.game in now.games
        and all(label in ("", getattr(entry, key)) for key, label in labels.items())
    ]
    played = {entry.setting for entry in bestiary.entries(now.rules) if entry.game in now.games}
    opened = next((entry for entry in found if entry.name == picks.name), None)
    level = picks.level if opened and opened.level and picks.scaled in ("", opened.name) else None
    try:
        shown, fault = opened and block(opened, now.rules, level), ""
    except EveryrollError as error:
        shown, fault = None, f"It does not work with this campaign’s packs. {error}"
    return framed(
        "bestiary.html",
        sitting.campaign,
        now,
        picks=picks,
        found=[(e, AddFromBestiary(e.name, level if e is opened else None)) for e in found],
        opened=opened,
        shown=shown,
        fault=fault,
        settings={key: name for key, name in bestiary.settings(now.rules).items() if key in played},
        kinds=bestiary.kinds(now.rules),
        roles={role: role.title() for role in ROLES},
        highest=highest,
    )
