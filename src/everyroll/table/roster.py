"""Decides the commands that add, move, remove and heal a campaign's characters."""

import secrets
from dataclasses import replace

from everyroll.catalog.characters import demo_characters
from everyroll.catalog.rules import Rules
from everyroll.core.fight import Side
from everyroll.core.game import MOST_DAMAGE, wound
from everyroll.core.names import fold
from everyroll.dice.limits import within
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.table import commands
from everyroll.table.events import DiceChosen, Event, HealthChanged, Joined, Moved, Removed
from everyroll.table.state import Character, Member, State

MOST_CHARACTERS = 500


def decide(
    state: State, command: commands.RosterCommand | commands.AddCharacter, rules: Rules
) -> list[Event]:
    match command:
        case commands.AddCharacter(character, side):
            return [join(state, character, side or _usual_side(character))]
        case commands.AddDemo():
            new = [(c, side) for side, c in demo_characters(rules) if not namesake(state, c, side)]
            if not new:
                raise NotAllowed("The demo’s characters are all here already.")
            return [join(state, *entry) for entry in new]
        case commands.MoveCharacter(member_id, side):
            member = _at_rest(state, _whole(state, member_id))
            if namesake(state, member.character, side):
                raise NotAllowed(f"That side already has a {member.character.name}.")
            return [Moved(member.id, member.character.name, side)]
        case commands.RemoveCharacter(member_id):
            member = _at_rest(state, _whole(state, member_id))
            return [Removed(member.id, member.character.name)]
        case commands.UseDice(member_id, real):
            owner = state.member(state.member(member_id).owner)
            return [DiceChosen(owner.id, owner.character.name, real)]
        case commands.ChangeHealth(who, amount):
            within("The amount", amount, 1, MOST_DAMAGE)
            return [
                _change_health(state, who, amount if command.type == "damage" else -amount, rules)
            ]
        case commands.HealParty(game):
            hurt = [
                member
                for member in state.everyone()
                if (member.side, member.character.game) == ("party", game)
                and state.current(member.id).character.damage
            ]
            if not hurt:
                raise NotAllowed("No one in the party is hurt.")
            return [_change_health(state, member.id, -MOST_DAMAGE, rules) for member in hurt]


def _usual_side(character: Character) -> Side:
    return "foes" if character.game == "open-legend" and character.kind != "hero" else "party"


def namesake(state: State, character: Character, side: Side) -> Member | None:
    wanted = (side, character.game, fold(character.name))
    for member in state.members.values():
        if (member.side, member.character.game, fold(member.character.name)) == wanted:
            return member
    return None


def join(state: State, character: Character, side: Side) -> Joined:
    if earlier := namesake(state, character, side):
        return Joined(replace(_at_rest(state, earlier), character=character), replaces=True)
    if len(state.members) >= MOST_CHARACTERS:
        raise InvalidInput(f"A campaign holds at most {MOST_CHARACTERS} characters.")
    return Joined(Member(secrets.token_hex(6), side, character))


def _whole(state: State, member_id: str) -> Member:
    member = state.member(member_id)
    if member.place is not None:
        raise NotAllowed(f"{member.character.name} is a companion, and goes with its owner.")
    return member


def _at_rest(state: State, member: Member) -> Member:
    for each in filter(state.combatants_of, (member, *member.companions)):
        raise NotAllowed(f"{each.character.name} is in the fight. End the fight first.")
    return member


def _change_health(state: State, who: str, change: int, rules: Rules) -> Event:
    if state.find(who) or not state.fight:
        member = state.member(who)
        combatant = state.fighting_as(member)
        if member.side == "foes" and who in state.origins.values():
            raise NotAllowed(
                f"The fight has copies of {member.character.name}. Name the one you mean."
            )
    else:
        combatant = state.fight.combatant(who)
    character = combatant.as_wounded if combatant else member.character
    if change < 0 and not character.damage:
        raise NotAllowed(f"{character.name} is not hurt.")
    wounded = wound(rules.sheet(character), change)
    return wounded if combatant else HealthChanged(member.id, wounded)
