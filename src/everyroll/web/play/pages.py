"""The table: starting a fight, the fight, play between fights, and the GM's reference."""

from types import ModuleType
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse

from everyroll.catalog.articles import topics
from everyroll.catalog.rules import GameId
from everyroll.core.settings import described
from everyroll.core.turns import EndTurn
from everyroll.table import commands, view
from everyroll.table.gear import spoils
from everyroll.table.moment import Moment
from everyroll.table.play import stage
from everyroll.web.frame import framed
from everyroll.web.play import open_legend, open_legend_prompts, world_tree
from everyroll.web.play.picks import Picks, one_of
from everyroll.web.seating import Seated, Sitting

RECENT_STEPS = 24
_GAMES: dict[str, tuple[ModuleType, Any]] = {
    "open-legend": (open_legend, open_legend_prompts.prompts),
    "world-tree": (world_tree, world_tree.prompts),
}

router = APIRouter(include_in_schema=False)


@router.get("/c/{campaign_id}")
def table(sitting: Seated, picks: Annotated[Picks, Query()]) -> Response:
    now = sitting.campaign.now
    if not now.state.fight:
        return framed("setup.html", sitting.campaign, now)
    return _playing(sitting, now, now.state.fight.game, picks)


@router.get("/c/{campaign_id}/play/{game}")
def between_fights(sitting: Seated, game: GameId, picks: Annotated[Picks, Query()]) -> Response:
    now = sitting.campaign.now
    if now.state.fight or not now.state.calm(game).combatants:
        return RedirectResponse(f"/c/{sitting.campaign.id}", 303)
    return _playing(sitting, now, game, picks)


@router.get("/c/{campaign_id}/settings")
def settings(sitting: Seated) -> Response:
    now = sitting.campaign.now
    shown = {name: described(game.settings) for name, game in now.rules.games.items()}
    return framed("settings.html", sitting.campaign, now, settings=shown)


@router.get("/c/{campaign_id}/screen/{game}")
def screen(sitting: Seated, game: GameId) -> Response:
    now = sitting.campaign.now
    tables = [topic for topic in topics(game, now.rules.games[game].title) if topic.facts]
    return framed("screen.html", sitting.campaign, now, game=game, tables=tables)


def _playing(sitting: Sitting, now: Moment, game: str, picks: Picks) -> Response:
    campaign, fight = sitting.campaign, stage(now.state, game, now.rules)
    rules = now.rules.open_legend if game == "open-legend" else now.rules.world_tree
    scene, (forms, prompts) = rules.scene(fight), _GAMES[game]  # type: ignore[arg-type]
    present = [name for name in fight.order or fight.combatants if scene[name].out != "gone"]
    picks = picks if picks.turn in (None, fight.turn) else Picks()
    actor = one_of(picks.actor, [fight.acting] * bool(fight.acting) + present)
    actions = forms.actions(scene, actor)
    do = picks.do if picks.do in actions else forms.usual_action(scene, actor)
    picks = picks.but(turn=fight.turn, actor=actor, do=do)
    blocked = fight.over or any(choice.blocks for choice in fight.choices.values())
    return framed(
        "table.html",
        campaign,
        now,
        game=game,
        scene=scene,
        present=[view.combatant(now, fight.combatants[name]) for name in present],
        picks=picks,
        actions=actions,
        blocked=blocked,
        composer=forms.COMPOSERS[do](now, scene, picks) if do and not blocked else None,
        prompts=prompts(now, scene, picks),
        log=view.log_page(campaign, now.position.head, RECENT_STEPS),
        lootable=bool(now.state.fight and spoils(now.state, now.rules.open_legend.catalog)),
        end_turn=now.offer(EndTurn()),
        end_fight=now.offer(commands.EndFight()),
        rechoose=campaign.just_chose(now.position) and now.offer(commands.Undo(choice=True)),
    )
