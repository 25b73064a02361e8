"""The GM's pages of Open Legend: the party's builds, and new foes."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Literal, cast

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from everyroll.errors import InvalidInput
from everyroll.games.open_legend.campaign import foes
from everyroll.games.open_legend.campaign.foes import MakeFoe
from everyroll.games.open_legend.campaign.members import is_hero
from everyroll.games.open_legend.rules.character.sheet import Sheet
from everyroll.games.open_legend.rules.character.wealth import example_wealth
from everyroll.games.open_legend.rules.character.written import Character
from everyroll.games.open_legend.rules.content.attributes import ATTRIBUTES, highest_score, xp_at
from everyroll.games.open_legend.rules.creation import advice, npcs
from everyroll.games.open_legend.rules.creation.npcs import Strength
from everyroll.games.open_legend.rules.game import OpenLegend
from everyroll.table.access.seat_view import Moment
from everyroll.table.by_identity import ByIdentity
from everyroll.table.views import board
from everyroll.web.http.seating import Seated
from everyroll.web.ui.frame import framed

router = APIRouter(include_in_schema=False)
_ADVICE = ByIdentity[list[str]](3_000)


class FoePicks(BaseModel):
    name: str = ""
    kind: Literal["npc", "boss", "minion"] = "npc"
    level: int | None = Field(default=None, ge=1, le=npcs.HIGHEST_LEVEL)
    primary: list[str] = []
    secondary: list[str] = []
    hit_points: Strength = "middle"
    guard: Strength = "middle"
    toughness: Strength = "middle"
    resolve: Strength = "middle"
    weapon: str = ""


@router.get("/c/{campaign_id}/party")
def party(sitting: Seated) -> Response:
    now = sitting.campaign.now
    level = now.state.starting_level
    blank = Character(name="", xp=xp_at(level), wealth=example_wealth(level))
    heroes = [
        (board.character(now, m), cast(Sheet, board.sheet(now, m)))
        for m in now.state.members.values()
        if is_hero(now.state, m)
    ]
    stage = (bool(now.state.fights), level)
    return framed(
        "open-legend/party.html",
        sitting.campaign,
        now,
        start=now.rules.sheet(blank),
        highest_score=highest_score(level),
        heroes=[
            (member, sheet, _ADVICE.get([sheet], stage, partial(_advice, now, sheet)))
            for member, sheet in heroes
        ],
    )


def _advice(now: Moment, sheet: Sheet) -> list[str]:
    """A hero who has both fought and gained XP is no longer held to a new one's limits."""
    character, state = sheet.character, now.state
    found = list(advice.misspelt_gear(character, sheet.build.catalog))
    if not state.fights or character.xp <= xp_at(state.starting_level):
        own = now.rules.of(OpenLegend).sheet(replace(character, form=""))
        found += advice.beyond_a_start(own.build, own.wealth.total)
    return found


@router.get("/c/{campaign_id}/foe")
def new_foe(sitting: Seated, picks: Annotated[FoePicks, Query()]) -> Response:
    now = sitting.campaign.now
    command = MakeFoe(
        # The command's own default would tell the players its level.
        name=picks.name.strip() or {"npc": "Foe"}.get(picks.kind, picks.kind.title()),
        kind=picks.kind,
        level=picks.level or min(now.state.starting_level, npcs.HIGHEST_LEVEL),
        primary=tuple(picks.primary),
        secondary=tuple(picks.secondary),
        strengths=picks.model_dump(include={"hit_points", "guard", "toughness", "resolve"}),
        wielding=(picks.weapon,),
    )
    try:
        foe, fault = now.rules.sheet(foes.foe(command, now.rules)), ""
    except InvalidInput as error:
        foe, fault = None, str(error)
    return framed(
        "open-legend/foe.html",
        sitting.campaign,
        now,
        picks=picks,
        making=command,
        row=npcs.row(command.kind, command.level),
        foe=foe,
        fault=fault,
        attributes=ATTRIBUTES,
        weapons=sorted(now.rules.of(OpenLegend).catalog.weapons),
    )
