"""Looking up the rules. Without a campaign, and so without its packs, it needs no seat."""

from collections import Counter
from collections.abc import Collection
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from everyroll.content.articles import articles_of, sources_of
from everyroll.content.rules import Rules
from everyroll.content.search import search
from everyroll.web.http.seating import LOCAL_OR_SEATED, Seated
from everyroll.web.ui.frame import framed
from everyroll.web.ui.rendering import render

MOST_FOUND = 30

router = APIRouter(include_in_schema=False)


class Asked(BaseModel):
    q: str = ""
    source: str = ""
    kind: str = ""


@router.get("/rules", dependencies=LOCAL_OR_SEATED)
def open_rules(request: Request, asked: Annotated[Asked, Query()]) -> Response:
    rules = request.app.state.rules
    return render(rules, "rules.html", frame="shell.html", **_answer(asked, rules, rules.games))


@router.get("/c/{campaign_id}/rules")
def table_rules(sitting: Seated, asked: Annotated[Asked, Query()]) -> Response:
    campaign, now = sitting.campaign, sitting.now
    party = {each.character.game for each in now.state.members.values() if each.side == "party"}
    played = {now.state.fight.game} if now.state.fight else party
    answer = _answer(asked, now.rules, now.games, played)
    return framed("rules.html", campaign, now, frame="campaign.html", **answer)


def _answer(
    asked: Asked, rules: Rules, games: Collection[str], played: Collection[str] = ()
) -> dict[str, Any]:
    everything = articles_of(games, rules)
    shelves: dict[str, Counter[str]] = {}
    for article in everything:
        shelves.setdefault(article.source, Counter())[article.kind] += 1
    if asked.q.strip():
        found = search(everything, asked.q, sources_of(played, rules))[:MOST_FOUND]
    else:
        found = [a for a in everything if a.source == asked.source and asked.kind in ("", a.kind)]
    return {"asked": asked, "found": found, "shelves": shelves}
