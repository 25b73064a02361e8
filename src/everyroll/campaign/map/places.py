"""Tokens go by members' ids in the campaign, and by combatants' names in a fight."""

from collections.abc import Iterable

from everyroll.campaign.state import State
from everyroll.engine.grid.battle_map import BattleMap
from everyroll.engine.grid.squares import Token, overlap


def take_places(state: State, entrants: Iterable[tuple[str, str]]) -> None:
    """Each name and member enters where their token stood, unless someone has come to stand there.

    Those who enter together may share squares, as a rider and a mount do.
    """
    fight = state.running_fight()
    standing = list(fight.map.tokens.values()) if fight.map else []
    for name, member_id in entrants:
        if fight.map and (token := state.places.get(member_id)):
            state.places = {key: each for key, each in state.places.items() if key != member_id}
            if not any(overlap(token, other) for other in standing):
                fight.map = fight.map.with_tokens(fight.map.tokens | {name: token})


def leaving_the_fight(state: State) -> tuple[BattleMap | None, dict[str, Token]]:
    """The map, and the places on it. The party and the bystanders stay, and foes are cleared."""
    if not (state.fight and (battle_map := state.fight.map)):
        return state.map, state.places
    watching = {c.name for c in state.fight.combatants.values() if c.out == "watching"}
    staying = {
        member.id: token
        for name, token in battle_map.tokens.items()
        if (member := state.member_named(name)) and (member.side == "party" or name in watching)
    }
    return battle_map.with_tokens({}), state.places | staying
