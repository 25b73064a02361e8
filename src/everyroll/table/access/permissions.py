"""What each seat may do. Each order says itself whether a player may send it."""

from everyroll.campaign.commands import Player
from everyroll.campaign.play import Order, as_command
from everyroll.campaign.state import State
from everyroll.content.characters import keys_of
from everyroll.content.editing import set_by_hand
from everyroll.content.provider import GameFiles
from everyroll.content.rules import Rules
from everyroll.errors import NotYours
from everyroll.table.access.seats import Seat


def plays(state: State, seat: Seat, name: str) -> bool:
    """Whether it is their character, or its companion, or something that it summoned or carries."""
    return seat.is_gm or Player(state, seat.characters).plays(name)


def played(state: State, seat: Seat) -> list[str]:
    names = state.fight.combatants if state.fight else state.cast()
    return list(names if seat.is_gm else filter(Player(state, seat.characters).plays, names))


def owns(state: State, seat: Seat, character: str) -> bool:
    return seat.is_gm or Player(state, seat.characters).owns(character)


def require(state: State, seat: Seat, order: Order) -> None:
    """`state` is as that seat sees it, so that a refusal gives nothing away."""
    if seat.is_gm:
        return
    if seat.role != "player":
        raise NotYours("This screen only watches.")
    as_command(order).permit(Player(state, seat.characters))


def refuse_numbers_by_hand(before: State, after: State, character: str, rules: Rules) -> None:
    """For a player's edit, which may clear one. An edit's paths have many spellings."""
    owner = before.member(character).owner
    was, now = (state.current(owner).character for state in (before, after))
    wording = GameFiles.of(rules, now.game).wording
    old, new = (set_by_hand(keys_of(each, rules), wording) for each in (was, now))
    for key, _ in new - old:
        raise NotYours(f"Only the GM sets {wording.label(key).lower()} by hand.")
