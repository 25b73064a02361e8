"""Whether play waits on a player, wherever in the app they are."""

from collections.abc import Iterator

from everyroll.campaign.state import game_of
from everyroll.engine.events import AnyFight
from everyroll.table.access.seat_view import Moment
from everyroll.web.provider import GamePages

THE_GM = "the GM"


def asked_of(now: Moment) -> Iterator[tuple[str, str]]:
    """Each of their characters whom a choice waits on, and what for. The most pressing is first."""
    choices = (now.state.fight or now.state).choices.values()
    for choice in sorted(choices, key=lambda choice: not choice.blocks):
        for name, wanted in GamePages.of(now.rules, game_of(choice)).awaits(choice).items():
            if name and now.plays(name):
                yield name, wanted


def awaited(now: Moment) -> str:
    """What they are wanted for, in a few words. Empty if they are not."""
    if now.seat.role != "player":
        return ""
    for name, wanted in asked_of(now):
        return f"{wanted}: {name}"
    fight = now.state.fight
    if fight and not fight.over and now.plays(fight.acting) and not fight.held_up:
        return f"Your turn: {fight.acting}"
    return ""


def waited_for(now: Moment, fight: AnyFight, *, held_up: bool = True) -> list[str]:
    """Those who have a choice, or one that holds up play. The GM stands for every foe."""
    names = (
        name if name in fight.combatants and fight.combatants[name].side == "party" else THE_GM
        for choice in fight.choices.values()
        if choice.blocks or not held_up
        for name in GamePages.of(now.rules, game_of(choice)).awaits(choice) or [THE_GM]
    )
    return list(dict.fromkeys(names))
