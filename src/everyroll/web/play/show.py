"""The shared screen, which is read across a room: who is up, the scene, and the latest roll."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from everyroll.campaign.commands import stage
from everyroll.engine import groups
from everyroll.table.access.seat_view import Moment
from everyroll.table.campaign import Campaign
from everyroll.table.views import board, faces
from everyroll.web.play import news, shared
from everyroll.web.play.volleys import volley
from everyroll.web.ui.awaited import waited_for
from everyroll.web.ui.rendering import macros

MOST_ROLLS = 12


def values(campaign: Campaign, now: Moment) -> dict[str, Any]:
    """Those of `show.html`."""
    fight = stage(now.state, now.state.fight.game if now.state.fight else "", now.rules)
    here = (fight.combatants[name] for name in shared.present(fight))
    cast = [board.combatant(now, c) for c in here if c.out != "absent"]
    playing = fight.round and not fight.over
    going = groups.yet_to_go(fight) or [fight.acting]
    standing = [c.name for c in fight.standing() if playing and c.name not in going]
    coming = [name for name in standing if not fight.combatants[name].had_turn]
    by_name = {c.name: c for c in cast}
    following = (by_name.get(name) for name in (*reversed(fight.suspended), *coming, *standing))
    names = list(by_name)
    up = by_name.get(fight.acting) if playing else None
    asked, places = waited_for(now, fight, held_up=False), []
    parts: Any = macros(now.rules, "show-place.html")
    for leader in groups.leaders(fight, names):
        place = [by_name[name] for name in groups.by_number(groups.members(fight, leader, names))]
        first, current = place[0], any(each is up for each in place)
        game, look = fight.combatants[first.name].character.game, faces.of_combatant(now, first)
        facts = game, current, first.name in asked, f"/c/{campaign.id}", look
        places.append(shared.drawn_once(parts.show_place, place, place, *facts))
    action = news.latest_roll(campaign, now)
    rolls = news.by_roll(action) if action else []
    # What comes before the first of several rolls is about them all.
    before = tuple(takewhile(lambda e: not news.rolls_of(e), rolls[0].events)) if rolls[1:] else ()
    prelude = replace(rolls[0], events=before) if before else None
    if before:
        rolls[0] = replace(rolls[0], events=rolls[0].events[len(before) :])
    return {
        "prelude": prelude,
        "fight": fight,
        "cast": places,
        "up": up,
        "asked": asked,
        "following": next(filter(None, following), None) if playing else None,
        "volley": action and volley(action),
        "waited_for": waited_for(now, fight),
        "rolls": rolls[-MOST_ROLLS:],
        "earlier": len(rolls[:-MOST_ROLLS]),
    }
