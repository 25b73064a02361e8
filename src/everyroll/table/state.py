"""What a campaign holds at one point of its log."""

from dataclasses import dataclass, field, replace
from typing import Annotated, TypeAlias

from pydantic import Discriminator

from everyroll.catalog import rules
from everyroll.core import fight as core
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.games.open_legend.defend import Hit

Character: TypeAlias = Annotated[rules.Character, Discriminator("game")]
Fight: TypeAlias = core.Fight[Character, Hit]


@dataclass(frozen=True, slots=True)
class Member:
    """A character in the campaign. The party's wounds last; a foe is copied into each fight."""

    id: str
    side: core.Side
    character: Character
    real_dice: bool = False


@dataclass(slots=True)
class State:
    members: dict[str, Member] = field(default_factory=dict)
    fight: Fight | None = None
    # For each combatant's name, the member that it is, or is a copy of.
    origins: dict[str, str] = field(default_factory=dict)
    fights: int = 0

    def copy(self) -> "State":
        fight = self.fight.copy() if self.fight else None
        return State(dict(self.members), fight, dict(self.origins), self.fights)

    def member(self, member_id: str) -> Member:
        if member_id not in self.members:
            raise InvalidInput("That character is not in the campaign.")
        return self.members[member_id]

    def running_fight(self) -> Fight:
        if not self.fight:
            raise NotAllowed("No fight is going on.")
        return self.fight

    def fighting_as(self, member: Member) -> core.Combatant[Character] | None:
        """The combatant who carries this party member's wounds for now."""
        for name, origin in self.origins.items():
            if origin == member.id and member.side == "party" and self.fight:
                return self.fight.combatants[name]
        return None

    def throws_real_dice(self, combatant: str) -> bool:
        return combatant in self.origins and self.members[self.origins[combatant]].real_dice

    def character_now(self, member: Member) -> Character:
        combatant = self.fighting_as(member)
        return replace(member.character, damage=combatant.damage) if combatant else member.character

    def set_damage(self, member: Member, damage: int) -> None:
        self.members[member.id] = replace(
            member, character=replace(member.character, damage=damage)
        )
