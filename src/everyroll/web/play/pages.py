"""The table: starting a fight, the fight, play between fights, and the GM's reference."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import QueryParams

from everyroll.campaign.commands import as_staged, stage
from everyroll.campaign.fights.entering import EndFight
from everyroll.campaign.fights.groups import copies
from everyroll.campaign.fights.suggested import can_suggest
from everyroll.campaign.provider import GameCampaign
from everyroll.content.articles import topics
from everyroll.engine import groups
from everyroll.engine.settings import described
from everyroll.engine.turns import EndTurn
from everyroll.errors import NotAllowed
from everyroll.table.access.seat_view import Moment, Offer
from everyroll.table.campaign import Campaign
from everyroll.table.instructions import Undo
from everyroll.table.store.undo import reversed_by
from everyroll.table.views import board, cast, faces
from everyroll.web.http.queries import read_query
from everyroll.web.http.seating import Gm, Played, Seated, Sitting
from everyroll.web.http.waiting import Drawing
from everyroll.web.journal.ready import for_a_newcomer
from everyroll.web.play import rolls, shared, show
from everyroll.web.play.forms import FORMS, with_shared
from everyroll.web.play.picks import one_of
from everyroll.web.provider import GamePages
from everyroll.web.ui.awaited import asked_of
from everyroll.web.ui.frame import drawn, framed
from everyroll.web.ui.offers import line
from everyroll.web.ui.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/c/{campaign_id}")
async def table(request: Request, sitting: Seated) -> Response:
    drawing: Drawing = request.app.state.drawing
    return await drawing.draw(sitting.campaign, lambda: _table(sitting, request.query_params))


def pushed_page(campaign: Campaign, now: Moment) -> str:
    """A seat's table in a fight, with nothing picked, and with gaps for the regions it shares."""
    if now.seat.role == "screen":
        template, values = "show.html", show.values(campaign, now)
    else:
        template, values = "table.html", _values(now, now.state.running_fight().game, QueryParams())
    return drawn(template, campaign, now, pushed=True, shared=shared.gaps(campaign, now), **values)


def _table(sitting: Sitting, query: QueryParams) -> Response:
    now, campaign = sitting.now, sitting.campaign
    if now.seat.role == "screen":
        regions = {"shared": shared.regions(campaign, now) if now.state.fight else {}}
        return framed("show.html", campaign, now, **regions, **show.values(campaign, now))
    if now.state.fight:
        return _playing(sitting, now, now.state.fight.game, query)
    if now.seat.is_gm:
        return framed("setup.html", campaign, now, adventures=for_a_newcomer(campaign, now))
    party = sorted(
        (m for m in now.state.everyone() if m.side == "party"), key=lambda m: not now.owns(m.id)
    )
    if not party:
        return framed("waiting.html", sitting.campaign, now)
    # A player may have a hero in each game.
    asked = next((name for name, _ in asked_of(now)), "")
    named = now.state.cast().get(query.get("actor", asked), party[0])
    return _playing(sitting, now, named.character.game, query)


@router.get("/c/{campaign_id}/play/{game}")
def between_fights(request: Request, sitting: Seated, game: Played) -> Response:
    now = sitting.now
    if now.state.fight or now.seat.role == "screen" or not now.state.calm(game).combatants:
        return RedirectResponse(f"/c/{sitting.campaign.id}", 303)
    return _playing(sitting, now, game, request.query_params)


@router.get("/c/{campaign_id}/combatant")
def combatant(sitting: Seated, game: Played, name: str) -> Response:
    """The body of the dialog that a place in the order opens."""
    now = sitting.now
    fight = stage(now.state, game, now.rules)
    names = shared.present(fight)
    if name not in names:
        raise HTTPException(404, "They are no longer at the table.")
    places, fellows = groups.leaders(fight, names), groups.members(fight, name, names)
    return render(
        now.rules,
        "combatant.html",
        c=board.combatant(now, fight.combatants[name]),
        scene=now.rules.games[game].scene(fight),
        look=faces.of_combatant(now, fight.combatants[name]),
        game=game,
        gm=now.seat.is_gm,
        own=now.plays(name),
        home=f"/c/{sitting.campaign.id}",
        now=now,
        place=next(n for n, each in enumerate(places, 1) if each in fellows),
        places=len(places),
        fellows=[board.combatant(now, fight.combatants[each]) for each in fellows],
        copies=copies(now.state, name) if now.seat.is_gm and now.state.fight else (),
    )


@router.get("/c/{campaign_id}/arrivals")
def arrivals(sitting: Gm) -> Response:
    """The body of a dialog."""
    now = sitting.now
    game = now.state.running_fight().game
    here = filter(now.state.in_scene, now.state.everyone())
    waiting = (m for m in here if not now.state.fighting_as(m))
    members = [board.character(now, m) for m in waiting if m.character.game == game]
    return render(
        now.rules,
        "arrivals.html",
        home=f"/c/{sitting.campaign.id}",
        game=game,
        members=members,
        elsewhere=[each for each in cast.found(now, among="elsewhere") if each.game == game],
    )


@router.get("/c/{campaign_id}/settings")
def settings(sitting: Gm) -> Response:
    now = sitting.campaign.now
    shown = {name: described(now.rules.games[name].settings) for name in now.games}
    return framed("settings.html", sitting.campaign, now, settings=shown)


@router.get("/c/{campaign_id}/screen/{game}")
def screen(sitting: Seated, game: Played) -> Response:
    now = sitting.now
    tables = [topic for topic in topics(game, now.rules) if topic.facts]
    first = GamePages.of(now.rules, game).screen_order
    tables.sort(key=lambda topic: [*first, topic.name].index(topic.name))
    return framed("screen.html", sitting.campaign, now, game=game, tables=tables)


def _playing(sitting: Sitting, now: Moment, game: str, query: QueryParams) -> Response:
    values = _values(now, game, query)
    regions = shared.regions(sitting.campaign, now, values["scene"].fight, values["picks"].actor)
    return framed("table.html", sitting.campaign, now, shared=regions, **values)


def _values(now: Moment, game: str, query: QueryParams) -> dict[str, Any]:
    fight = as_staged(now.state, game, now.rules)
    scene, pages = now.rules.games[game].scene(fight), GamePages.of(now.rules, game)
    picks, gm = read_query(pages.picks, query), now.seat.is_gm
    present = shared.present(fight)
    own = present if gm else [name for name in present if name in now.played]
    if picks.turn not in (None, fight.turn):
        picks, query = pages.picks(secret=picks.secret), QueryParams({"secret": str(picks.secret)})
    if called := rolls.as_called(now, pages.calls(scene), picks):
        picks, query = called, QueryParams() if called.asked != picks.asked else query
    actor = one_of(picks.actor, sorted(own, key=lambda name: name != fight.acting))
    options = now.rules.games[game].options(fight, actor) if actor else ()
    if gm and actor and GameCampaign.of(now.rules, game).fighting:
        options = with_shared(list(options), fight, actor, picks.do * pages.has_contests)
    actions = {option.name: option.label for option in options if gm or not option.for_gm}
    in_turn = not fight.round or (bool(actor) and scene.has_turn(actor))
    usual = next((option.name for option in options if option.usual and (in_turn or gm)), "")
    do = picks.do if picks.do in actions else usual
    form = FORMS.get(do) or pages.form(do) if do else None
    for_gm = any(option.for_gm for option in options if option.name == do)
    # What is picked for the turn that is going on goes with it. Anything else outlasts it.
    picks = picks.but(actor=actor, do=do, turn=fight.turn if in_turn and not for_gm else None)
    filled = picks
    if form and form.picks:
        filled = read_query(form.picks, query).but(actor=actor, do=do, turn=picks.turn)
    blocked = fight.over or fight.held_up
    return {
        "game": game,
        "scene": scene,
        "present": [fight.combatants[name] for name in present],
        "own": own,
        "picks": picks,
        "actions": actions,
        "blocked": blocked,
        "form": form,
        "for_gm": for_gm,
        "composer": form.compose(now, scene, filled) if form and not blocked else None,
        "prompts": pages.prompts(now, scene, picks),
        "failed": rolls.failed(now, fight) if gm else (),
        "end_turn": line(now, EndTurn()).offer if fight.round else None,
        "end_fight": line(now, EndFight()).offer if gm else None,
        "suggests": gm and can_suggest(now.state.fight),
        "rechoose": _rechoose(now),
    }


def _rechoose(now: Moment) -> Offer | None:
    command = Undo(choice=True)
    try:
        reversed_by(now.log, now.position, now.seat, command)
    except NotAllowed:
        return None
    return now.offer(command)
