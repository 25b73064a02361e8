"""A campaign's member as Open Legend's own commands and pages need it."""

from everyroll.campaign.state import Member, State
from everyroll.errors import NotAllowed
from everyroll.games.open_legend.rules.character.written import Character


def legend_of(member: Member) -> Character:
    if not isinstance(character := member.character, Character):
        theirs = character.game.replace("-", " ").title()
        raise NotAllowed(f"That is for Open Legend, and {character.name} is {theirs}’s.")
    return character


def is_hero(state: State, member: Member) -> bool:
    character = member.character
    return state.in_party(member) and isinstance(character, Character) and character.kind == "hero"
