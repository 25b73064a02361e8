"""An encounter's combatants, on its map."""

from dataclasses import replace
from typing import Any

from everyroll.content.encounters import Encounter
from everyroll.engine.events import AnyFight
from everyroll.engine.game import Game
from everyroll.engine.grid.squares import Token, overlap, square_named


def placed_fight(unplaced: AnyFight, game: Game[Any], encounter: Encounter) -> AnyFight:
    """A copy of its fight, with each where the encounter says, and the rest beside their side.

    So is one whose square is taken or blocked, as a later wave's or a saved one's may be.
    """
    fight = unplaced.copy()
    if not encounter.map:
        return fight
    places = [
        square
        for group in (*encounter.party, *encounter.foes)
        for own in (*group.at, *[""] * group.count)[: group.count]
        for square in (own, *[""] * len(group.character.companions_in_play()))
    ]
    tokens: dict[str, Token] = {}
    for (name, each), square in zip(fight.combatants.items(), places, strict=True):
        if not square:
            continue
        token = Token(*square_named(square), game.on_map.size(game.sheet(each.character)) or 1)
        standing = (there for other, there in tokens.items() if not fight.combatants[other].down)
        taken = not each.down and any(overlap(token, there) for there in standing)
        if not game.on_map.enforced or (encounter.map.grid.fits(token) and not taken):
            tokens[name] = token
    # Only a fight that has begun places its foes.
    fight.map, fight.round, was = encounter.map.with_tokens(tokens), 1, fight.round
    game.on_map.settle(game.scene(fight))
    fight.round = was
    return fight


def is_played_on(game: Game[Any], tactics: str) -> bool:
    """A map that enforces nothing changes nothing, and plain tactics are defined without one."""
    return game.on_map.enforced and tactics != "plain"


def in_the_open(fight: AnyFight) -> AnyFight:
    """Everyone knows the whole of its map, and where everyone is."""
    assert fight.map
    return replace(fight, map=replace(fight.map, fog="", picture=None), unseen=frozenset())
