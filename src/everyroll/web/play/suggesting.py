"""Suggest: what the tactics would do with a foe's turn. All of it is the GM's."""

from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response

from everyroll.campaign.fights.suggested import PlaySuggestion, Suggested, SuggestedTurn
from everyroll.errors import EveryrollError
from everyroll.table.access.seat_view import Moment
from everyroll.web.http.routes import Routes
from everyroll.web.http.seating import Gm
from everyroll.web.provider import GamePages
from everyroll.web.ui.rendering import render

router, routes = APIRouter(include_in_schema=False), Routes("/api/campaigns/{campaign_id}")

Target = Annotated[str, Query(max_length=200, description="Whom they are to go for.")]


@dataclass(frozen=True, slots=True)
class TurnSuggestion:
    """As it would go with middling dice. It stops early where it `waits` for someone's answer.

    To accept it, send the `command` with its `stamp`.
    """

    turns: list[SuggestedTurn]
    waits: bool
    command: PlaySuggestion
    stamp: str


def _suggested(now: Moment, target: str) -> tuple[TurnSuggestion, Suggested]:
    command = PlaySuggestion(target=target)
    found = command.plan(now.state, now.rules, False)
    return TurnSuggestion(found.turns, found.waits, command, now.stamp_for(command, found)), found


@routes.get("/suggestion")
def get_suggestion(sitting: Gm, target: Target = "") -> TurnSuggestion:
    """For the foe or the group whose turn it is. Nothing is rolled or changed."""
    return _suggested(sitting.now, target)[0]


@router.get("/c/{campaign_id}/suggestion")
def suggestion(sitting: Gm, target: Target = "") -> Response:
    """The body of a dialog."""
    now, home = sitting.now, f"/c/{sitting.campaign.id}"
    try:
        offer, found = _suggested(now, target)
    except EveryrollError as error:
        return render(now.rules, "suggestion.html", fault=str(error))
    fight = now.state.running_fight()
    picks = GamePages.of(now.rules, fight.game).picks_for(found.main) if found.main else {}
    return render(
        now.rules,
        "suggestion.html",
        fault="",
        home=home,
        offer=offer,
        targets=[each.name for each in fight.standing("party") if not each.bearer],
        lead_up=PlaySuggestion(target=target, lead_up=True) if found.leads_up else None,
        form=picks and f"{home}?{urlencode(picks | {'turn': fight.turn}, doseq=True)}",
    )
