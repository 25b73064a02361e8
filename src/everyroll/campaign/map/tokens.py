"""A token's action as a command, and the placing of whoever has no token yet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from everyroll.campaign.commands import Play, stage
from everyroll.campaign.fights.acting import Acting
from everyroll.campaign.fights.events import Entrant
from everyroll.campaign.state import State
from everyroll.content.rules import Rules
from everyroll.engine.grid.actions import TokenAction
from everyroll.engine.grid.events import TokenMoved, map_of, moved
from everyroll.engine.grid.map_rules import on_the_map
from everyroll.engine.grid.squares import Token, overlap
from everyroll.engine.turns import AnyScene


@dataclass(frozen=True, slots=True)
class ActingOnMap(Acting):
    action: TokenAction

    def carry_out(self, play: Play) -> None:
        play.by_rules(game_of_token(play.state, self.action.name), self.action, play.overruling)

    def plan(self, state: State, rules: Rules, overruling: bool) -> object:
        game = game_of_token(state, self.action.name)
        return rules.games[game].plan(stage(state, game, rules), self.action, overruling)


def game_of_token(state: State, name: str) -> str:
    return state.fight.game if state.fight else state.calm().combatant(name).character.game


def place_entrants(
    play: Play, entrants: Sequence[Entrant], at: Mapping[str, Sequence[str]]
) -> None:
    """Those among them who merely stood there before the fight make way."""
    fight = play.state.running_fight()
    game, squares = play.rules.games[fight.game], {id: iter(each) for id, each in at.items()}
    scene, floor = game.scene(fight, overruling=play.overruling), map_of(fight).floor
    tokens = {
        each.name: on_the_map(
            floor, Token(0, 0, game.on_map.size(scene.sheet(each.name)) or 1), square
        )
        for each in entrants
        if (square := next(squares.get(each.character, iter(())), ""))
    }
    for name in (each.name for each in entrants):
        was = map_of(fight).tokens.get(name)
        if was and (name in tokens or any(overlap(was, token) for token in tokens.values())):
            scene.emit(TokenMoved(name, ""))
    for name, token in tokens.items():
        game.on_map.require_room(scene, name, token)
        scene.emit(moved(name, token))
    play.events += scene.done()


def settle_tokens(play: Play) -> None:
    """Any step may have brought someone in, or changed their size.

    Between fights, one game's heroes do not wander on to a map that only the other's are on.
    """
    members = filter(None, map(play.state.find, play.state.places))
    placed = set() if play.state.fight else {member.character.game for member in members}

    def settle(scene: AnyScene) -> None:
        if not placed or scene.fight.game in placed:
            scene.game.on_map.settle(scene)

    in_each_game(play, settle)


def in_each_game(play: Play, rule: Callable[[AnyScene], None]) -> None:
    state = play.state
    everyone = (member.character.game for member in state.members.values())
    for game in [state.fight.game] if state.fight else dict.fromkeys(everyone):
        scene = play.rules.games[game].scene(fight := stage(state, game, play.rules))
        rule(scene)
        play.events += scene.events
        if scene.events and not state.fight:
            state.keep(fight)
