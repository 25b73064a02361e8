"""A game's action, as a command to the campaign."""

from dataclasses import dataclass, replace
from typing import Any, Self

from everyroll.campaign.commands import FOR_THE_GM, Command, Play, Player, as_staged, this_turn
from everyroll.campaign.state import State, game_of
from everyroll.content.rules import Rules
from everyroll.engine.actions import Action
from everyroll.engine.names import choose, find
from everyroll.engine.secrecy import UNSEEN
from everyroll.errors import NotYours


@dataclass(frozen=True, slots=True)
class Acting(Command):
    action: Action[Any]

    def carry_out(self, play: Play) -> None:
        game = game_of(self.action) or play.state.running_fight().game
        play.by_rules(game, self.action, play.overruling)

    def plan(self, state: State, rules: Rules, overruling: bool) -> object:
        if not (game := game_of(self.action)):
            return None
        return rules.games[game].plan(as_staged(state, game, rules), self.action, overruling)

    def permit(self, player: Player) -> None:
        fight = player.state.fight or player.state.calm()
        if not (sender := self.action.sender(fight)):
            raise NotYours(FOR_THE_GM)
        seen = [name for name in fight.combatants if name != UNSEEN]
        player.require(sender != UNSEEN and player.plays(choose(sender, seen, "combatant")))
        for name in filter(None, self.action.others()):
            choose(name, seen, "combatant")
        self.action.require_of_player(fight)

    def held_to(self, state: State) -> list[object]:
        return this_turn(state, self.action.sender(state.fight)) if state.fight else []

    def actor(self, state: State) -> str:
        fight = state.fight or state.calm()
        return find(self.action.sender(fight), fight.combatants) or ""

    def in_secret(self) -> Self:
        return replace(self, action=self.action.in_secret())
