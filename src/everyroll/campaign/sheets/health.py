"""Damage and healing by someone's word, in a fight or outside one."""

from dataclasses import dataclass, replace
from typing import Literal

from everyroll.campaign.commands import Command, Play, Player, this_turn
from everyroll.campaign.provider import GameCampaign
from everyroll.campaign.state import State
from everyroll.dice.limits import within
from everyroll.engine.characters import GameId
from everyroll.engine.game import MOST_DAMAGE
from everyroll.engine.turns import ChangeHealth
from everyroll.errors import NotAllowed


@dataclass(frozen=True, slots=True)
class HealParty(Command):
    game: GameId
    type: Literal["heal-party"] = "heal-party"

    def carry_out(self, play: Play) -> None:
        state = play.state
        party = [
            m for m in state.everyone() if state.with_party(m) and m.character.game == self.game
        ]
        if not (hurt := [m for m in party if state.current(m.id).character.damage]):
            raise NotAllowed("No one in the party is hurt.")
        for member in hurt:
            ChangingHealth(ChangeHealth(member.id, MOST_DAMAGE, "heal")).carry_out(play)


@dataclass(frozen=True, slots=True)
class ChangingHealth(Command):
    """Finds whom it is for, who may be named by an id, and may be outside the fight."""

    action: ChangeHealth

    def carry_out(self, play: Play) -> None:
        state, who = play.state, self.action.who
        within("The amount", self.action.amount, 1, MOST_DAMAGE)
        if not state.fight:
            cast = state.cast()
            names = {each.id: name for name, each in cast.items()}
            name = names.get(who) or state.calm().combatant(who).name
            game_id, owner = cast[name].character.game, cast[name].owner
            play.by_rules(game_id, replace(self.action, who=name), also=[owner])
            return
        member = state.find(who)
        copies = state.combatants_of(member) if member else []
        if member and member.side == "foes" and copies:
            name = member.character.name
            raise NotAllowed(f"The fight has copies of {name}. Name the one you mean.")
        if member and not copies:
            game = GameCampaign.of(play.rules, member.character.game)
            game.change_health_aside(play, member, self.action)
        else:
            named = replace(self.action, who=copies[0].name if copies else who)
            play.by_rules(state.fight.game, named)

    def permit(self, player: Player) -> None:
        player.require(player.owns(self.action.who) or player.plays(self.action.who))

    def held_to(self, state: State) -> list[object]:
        return this_turn(state)
