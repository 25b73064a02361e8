"""The parts of the table page that are the same on every screen of one kind."""

from dataclasses import replace
from typing import Any

from everyroll.core.events import AnyFight
from everyroll.table import transcript, view
from everyroll.table.campaign import Campaign
from everyroll.table.moment import Moment
from everyroll.table.seats import Seat
from everyroll.table.secrets import UNSEEN
from everyroll.web.rendering import macros

RECENT_STEPS = 16
_ANYONE = Seat(0, "screen", "")


def present(fight: AnyFight) -> list[str]:
    names = fight.order or fight.combatants
    return [name for name in names if fight.combatants[name].out != "gone" and name != UNSEEN]


def regions(
    campaign: Campaign, now: Moment, fight: AnyFight | None = None, current: str = ""
) -> dict[str, str]:
    """By the id of each. Between fights, they are of that `fight`, with `current` marked."""
    fight = fight or now.state.running_fight()
    shown = now if now.seat.is_gm else replace(now, seat=_ANYONE)
    parts: Any = macros("shared.html")
    home, acting = f"/c/{campaign.id}", "" if fight.over else fight.acting or current
    places = [
        parts.place(view.combatant(shown, fight.combatants[name]), fight.game, name == acting, home)
        for name in present(fight)
    ]
    log = transcript.page(campaign, shown, None, RECENT_STEPS)
    return {
        "round": parts.round(fight, now.rules.games[fight.game].title),
        "order": parts.order(places),
        "acting": parts.acting(fight, acting, log),
        "latest": parts.latest(log, fight),
        "recent": parts.recent(log),
    }
