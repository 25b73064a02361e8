"""Carries out one command on a state: decides its events, and applies them."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, cast

from everyroll.catalog.rules import Rules
from everyroll.core import turns
from everyroll.core.events import FightEvent
from everyroll.core.game import Game
from everyroll.core.names import fold
from everyroll.core.plans import Plan
from everyroll.dice.limits import within
from everyroll.dice.rolling import Source
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.table import (
    commands,
    edits,
    free_roll,
    gear,
    making,
    packs,
    roster,
    sheet_commands,
    sheet_rolls,
)
from everyroll.table.events import Entrant, Event, FightEnded, FightStarted, evolve
from everyroll.table.state import Member, State

MOST_COMBATANTS = 60

Playable = (
    commands.AddCharacter
    | commands.RosterCommand
    | commands.StartFight
    | commands.FightCommand
    | commands.RollDice
    | sheet_commands.Command
    | sheet_commands.LoadPack
)


def plan(state: State, command: object, rules: Rules) -> Plan[Any] | None:
    """The command's first roll, if it has one to preview."""
    if isinstance(command, commands.GameCommand):
        return _game(state, command, rules).plan(state.running_fight(), command)
    if isinstance(command, sheet_commands.SheetRoll):
        return sheet_rolls.plan(state, command, rules)
    return None


def uses_real_dice(state: State, command: Playable, roller: str) -> bool:
    if isinstance(command, sheet_commands.SheetRoll):
        return state.member(command.character).real_dice
    return (
        command.real if isinstance(command, commands.RollDice) else state.throws_real_dice(roller)
    )


def play(state: State, command: Playable, rules: Rules, dice: Source) -> list[Event]:
    """Changes `state`, perhaps halfway before a refusal, so it must be a copy."""
    if isinstance(command, commands.StartFight):
        started = _apply(state, [_start(state, command, rules)])
        fight = state.running_fight()
        return started + _apply(state, rules.games[fight.game].begin(fight, dice))
    if isinstance(command, commands.GameCommand):
        game = _game(state, command, rules)
        return _apply(state, game.decide(state.running_fight(), command, dice))
    if isinstance(command, sheet_commands.MakingCommand):
        return _apply(state, [making.decide(state, command, rules)])
    if isinstance(command, sheet_commands.EditCommand):
        return _apply(state, edits.decide(state, command, rules))
    if isinstance(command, sheet_commands.SheetRoll):
        return _apply(state, [sheet_rolls.decide(state, command, rules, dice)])
    if isinstance(command, sheet_commands.GearCommand):
        return _apply(state, gear.decide(state, command, rules))
    if isinstance(command, sheet_commands.LoadPack | sheet_commands.RemovePack):
        return _apply(state, packs.decide(state, command, rules))
    match command:
        case commands.RollDice():
            return _apply(state, [free_roll.decide(command, dice)])
        case turns.EndTurn():
            return _apply(state, turns.end_turn(state.running_fight()))
        case turns.Reorder():
            return _apply(state, turns.reorder(state.running_fight(), command))
        case commands.EndFight():
            turns.require_settled(state.running_fight())
            return _apply(state, [FightEnded()])
    return _apply(state, roster.decide(state, command, rules))


def _apply(state: State, events: Sequence[Event | FightEvent]) -> list[Event]:
    happened = cast(list[Event], list(events))
    fight = state.fight
    was_over = not fight or fight.over
    evolve(state, happened)
    if fight and not was_over:
        ending = cast(list[Event], turns.ending(fight))
        evolve(state, ending)
        return happened + ending
    return happened


def _game(state: State, command: commands.GameCommand, rules: Rules) -> Game[Any, Any, Any]:
    fight = state.running_fight()
    game = rules.games[fight.game]
    if not command.type.startswith(fight.game):
        raise NotAllowed(f"That is the other game’s action. This fight is {game.title}.")
    return game


def _start(state: State, command: commands.StartFight, rules: Rules) -> FightStarted:
    if state.fight:
        raise NotAllowed("A fight is going on. End it first.")
    chosen: list[tuple[Member, int]] = []
    for member_id, number in command.entrants.items():
        member = state.member(member_id)
        most = 1 if member.side == "party" else MOST_COMBATANTS
        if within(f"The number of {member.character.name}", number, 0, most):
            chosen.append((member, number))
    if len({member.character.game for member, _ in chosen}) > 1:
        raise NotAllowed("A fight has one game, and these characters are from both.")
    if (total := sum(number for _, number in chosen)) > MOST_COMBATANTS:
        raise InvalidInput(f"A fight has at most {MOST_COMBATANTS} combatants, not {total}.")
    down = {member.id: rules.sheet(member.character).health.down for member, _ in chosen}
    for side, someone in (("party", "one of the party"), ("foes", "one foe")):
        if not any(member.side == side and not down[member.id] for member, _ in chosen):
            raise NotAllowed(f"A fight needs at least {someone} standing.")
    entrants = (Entrant(name, member.id, down[member.id]) for name, member in _named(chosen))
    return FightStarted(chosen[0][0].character.game, tuple(entrants))


def _named(chosen: list[tuple[Member, int]]) -> Iterator[tuple[str, Member]]:
    """The party first, and every combatant with a name of its own: Wolf 1, Wolf 2."""
    taken: set[str] = set()
    for member, number in sorted(chosen, key=lambda entry: entry[0].side != "party"):
        base = member.character.name
        for _ in range(number):
            name = base
            if number > 1 or fold(name) in taken:
                numbered = (f"{base} {n}" for n in count(1 if number > 1 else 2))
                name = next(name for name in numbered if fold(name) not in taken)
            taken.add(fold(name))
            yield name, member
