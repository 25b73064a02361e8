"""What a character's owner has settled beforehand, so that play need not stop to ask."""

from dataclasses import dataclass, replace
from typing import Literal

from everyroll.campaign.commands import OnOwnCharacter, Play
from everyroll.campaign.events import CampaignEvent
from everyroll.campaign.fights.groups import Settle
from everyroll.campaign.provider import GameCampaign
from everyroll.campaign.state import Member, State
from everyroll.engine.names import choose


@dataclass(frozen=True, slots=True)
class SetStandingOrder(OnOwnCharacter):
    """With no `value`, they are asked each time. Companions, and a foe's copies, follow it."""

    character: str
    order: str
    value: str = ""
    type: Literal["set-standing-order"] = "set-standing-order"

    def carry_out(self, play: Play) -> None:
        state = play.state
        owner = state.member(state.member(self.character).owner)
        known = GameCampaign.of(play.rules, owner.character.game).standing_orders
        order = choose(self.order, known, "standing order")
        values = [each for each in known[order].options if each]
        _give(play, owner, order, self.value and choose(self.value, values, f"value for {order}:"))
        if state.fight and state.fight.held_up:
            play.by_rules(state.fight.game, Settle())


@dataclass(frozen=True, slots=True)
class StandingOrderSet(CampaignEvent):
    character: str
    order: str
    value: str
    what: str
    type: Literal["standing-order-set"] = "standing-order-set"

    def evolve(self, state: State) -> None:
        was = state.members[self.character]
        owner = replace(was, orders=was.orders | {self.order: self.value})
        state.members[owner.id] = owner
        for member in (owner, *owner.companions):
            for combatant in state.combatants_of(member):
                combatant.orders = owner.orders

    def __str__(self) -> str:
        return self.what


def give_usual_orders(play: Play, member: Member) -> None:
    """To a foe, those of its kind that no one has set either way. The log passes over them."""
    owner = play.state.members[member.owner]
    usual = GameCampaign.of(play.rules, owner.character.game).usual_orders(owner.character)
    for order, value in usual.items() if owner.side == "foes" else ():
        if order not in owner.orders:
            play.emit(StandingOrderSet(owner.id, order, value, ""))


def _give(play: Play, owner: Member, order: str, value: str) -> None:
    known = GameCampaign.of(play.rules, owner.character.game).standing_orders[order]
    what = f"{owner.character.name}’s standing order. {known.label}: {known.options[value]}"
    play.emit(StandingOrderSet(owner.id, order, value, what))
