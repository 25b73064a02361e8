"""Which of the games' ready adventures a page offers to the GM."""

from everyroll.exchange.adventures.ready import Cover, covers
from everyroll.table.access.seat_view import Moment
from everyroll.table.campaign import Campaign


def not_yet_added(campaign: Campaign, now: Moment) -> list[Cover]:
    played = (each for each in covers(now.rules) if each.game in now.games)
    return [each for each in played if not campaign.pages.named(now.seat, each.name)]


def for_a_newcomer(campaign: Campaign, now: Moment) -> list[Cover]:
    """After the first fight or page, only the journal offers them."""
    return [] if now.state.fights or not campaign.pages.is_empty else not_yet_added(campaign, now)
