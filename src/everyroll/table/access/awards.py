"""A player may change what the GM usually awards, such as XP. The GM is then told."""

from everyroll.campaign.provider import GameCampaign
from everyroll.campaign.state import State
from everyroll.table.access.notices import Notices
from everyroll.table.access.seat_view import Moment
from everyroll.table.access.seats import GM, Seat


def tell_of_awards(
    notices: Notices, request: str, seat: Seat, before: Moment, after: State, character: str
) -> None:
    owner = before.state.member(character).owner
    was, now = (state.current(owner).character for state in (before.state, after))
    game = GameCampaign.of(before.rules, now.game)
    old = game.awarded(was)
    for what, number in game.awarded(now).items():
        if number != old[what]:
            told = f"{seat.name} set {now.name}’s {what} to {number}."
            notices.tell(GM.id, told, request, f"{owner} {what}", f"It was {old[what]}.")
