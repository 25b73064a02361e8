"""The parts of the table page that are the same on every screen of one kind."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from markupsafe import Markup

from everyroll.engine import groups
from everyroll.engine.events import AnyFight
from everyroll.engine.secrecy import UNSEEN
from everyroll.table.access.seat_view import Moment
from everyroll.table.access.seats import Seat
from everyroll.table.by_identity import ByIdentity
from everyroll.table.campaign import Campaign
from everyroll.table.views import board, faces
from everyroll.web.map.region import map_region
from everyroll.web.play import news
from everyroll.web.play.volleys import volley
from everyroll.web.provider import GamePages, Interlude
from everyroll.web.ui.awaited import waited_for
from everyroll.web.ui.frame import version_of
from everyroll.web.ui.rendering import macros, runs

# From so many places in the order, each is drawn small.
CROWD, CROWD_BESIDE_A_MAP = 9, 6
_DRAWN = ByIdentity[str](5_000)
_LATEST = WeakKeyDictionary[Campaign, dict[object, tuple[str, dict[str, str]]]]()
_ANYONE = Seat(0, "screen", "")


def present(fight: AnyFight) -> list[str]:
    names = fight.order or fight.combatants
    return [name for name in names if fight.combatants[name].out != "gone" and name != UNSEEN]


def gap(name: str) -> Markup:
    """Where a region goes in a page that is pushed. People's text is escaped, so cannot be one."""
    return Markup(f"<!--region {name}-->")


def gaps(campaign: Campaign, now: Moment) -> dict[str, str]:
    return {name: gap(name) for name in regions(campaign, now)}


def regions(
    campaign: Campaign,
    now: Moment,
    fight: AnyFight | None = None,
    current: str = "",
    *,
    edits: bool = False,
) -> dict[str, str]:
    """By the id of each. Between fights, they are of that `fight`, with `current` marked."""
    if not now.state.fight:
        return _regions(campaign, now, fight or now.state.running_fight(), current, True)
    # In a fight, the stream and every screen's own page all want the same.
    latest, version = _LATEST.setdefault(campaign, {}), version_of(campaign, now)
    if (known := latest.get(kind := (now.seat.is_gm, edits))) is None or known[0] != version:
        known = latest[kind] = version, _regions(campaign, now, now.state.fight, "", edits)
    return known[1]


def _regions(
    campaign: Campaign, now: Moment, fight: AnyFight, current: str, edits: bool
) -> dict[str, str]:
    shown = now if now.seat.is_gm else replace(now, seat=_ANYONE)
    parts: Any = macros(now.rules, "shared.html")
    home, acting = f"/c/{campaign.id}", "" if fight.over else fight.acting or current
    names, places, interludes = present(fight), [], _interludes(shown, fight)
    group: Any = macros(now.rules, "group-card.html")
    for leader in groups.leaders(fight, names):
        own = groups.by_number(groups.members(fight, leader, names))
        views = [board.combatant(shown, fight.combatants[name]) for name in own]
        look = faces.of_combatant(shown, views[0])
        if views[1:]:
            up = acting * (acting in own)
            places.append(drawn_once(group.card, views, views, fight.game, up, home, look))
        else:
            is_up = leader == acting
            places.append(drawn_once(parts.place, views, views[0], fight.game, is_up, home, look))
        places += [parts.interlude(each) for each in interludes if each.after in own]
    crowded = len(places) - len(interludes) >= (CROWD_BESIDE_A_MAP if fight.map else CROWD)
    log = news.recent(campaign, shown, edits=edits)
    entries = [
        drawn_once(
            parts.entry,
            [event for action in run for event in action.events],
            run,
            facts=tuple((each.seq, each.note, each.secret, each.corrected) for each in run),
        )
        for run in runs(log.actions)
    ]
    return {
        "round": parts.round(fight, now.rules.games[fight.game].title),
        "order": parts.order(places, crowded),
        "acting": parts.acting(fight, acting, log),
        "latest": parts.latest(log, fight, volley, waited_for(shown, fight)),
        "recent": parts.recent(entries),
        "map-data": map_region(shown),
    }


def _interludes(now: Moment, fight: AnyFight) -> Sequence[Interlude]:
    """What a foe has in hand is the GM's to know."""
    if not (now.seat.is_gm and fight.round) or fight.over:
        return ()
    return GamePages.of(now.rules, fight.game).interludes(now.rules.games[fight.game].scene(fight))


def drawn_once(
    macro: Any, objects: Sequence[object], subject: object, *plain: Hashable, facts: Hashable = None
) -> str:
    """`objects` are the frozen things that the subject is made of."""
    return _DRAWN.get(objects, (macro.name, plain, facts), partial(macro, subject, *plain))
