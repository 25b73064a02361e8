"""What a campaign holds at one point of its log."""

from dataclasses import dataclass, field, replace
from typing import Annotated, TypeAlias

from pydantic import Discriminator

from everyroll.catalog import rules
from everyroll.core import fight as core
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.games.open_legend import bonds
from everyroll.games.open_legend.catalog import Pack
from everyroll.games.open_legend.character import Character as OpenLegendCharacter
from everyroll.games.open_legend.defend import Hit
from everyroll.games.open_legend.items import Item

Character: TypeAlias = Annotated[rules.Character, Discriminator("game")]
Fight: TypeAlias = core.Fight[Character, Hit]


@dataclass(frozen=True, slots=True)
class Member:
    """A character in the campaign. The party's wounds last; a foe is copied into each fight.

    A companion is kept inside its owner. Its id is the owner's, a hyphen and its place.
    """

    id: str
    side: core.Side
    character: Character
    real_dice: bool = False

    @property
    def owner(self) -> str:
        """The id under which it is kept: its owner's, or its own."""
        return self.id.partition("-")[0]

    @property
    def place(self) -> int | None:
        """Which of its owner's companions it is."""
        return None if self.id == self.owner else int(self.id.partition("-")[2])

    @property
    def companions(self) -> "list[Member]":
        if self.character.game != "open-legend":
            return []
        return [
            replace(self, id=f"{self.id}-{place}", character=companion)
            for place, companion in enumerate(bonds.companions(self.character))
        ]

    @property
    def open_legend(self) -> OpenLegendCharacter:
        if self.character.game != "open-legend":
            raise NotAllowed(f"That is for Open Legend, and {self.character.name} is World Tree’s.")
        return self.character

    def holding(self, member: "Member", character: Character) -> "Member":
        """With `member`, itself or one of its companions, changed to this character."""
        if member.place is None:
            return replace(self, character=character)
        changed = replace(member, character=character).open_legend
        return replace(
            self, character=bonds.with_companion(self.open_legend, member.place, changed)
        )


@dataclass(slots=True)
class State:
    members: dict[str, Member] = field(default_factory=dict)
    fight: Fight | None = None
    # For each combatant's name, the member that it is, or is a copy of.
    origins: dict[str, str] = field(default_factory=dict)
    fights: int = 0
    packs: tuple[Pack, ...] = ()
    starting_level: int = 1
    # What has been dropped or looted, for anyone to take.
    ground: tuple[Item, ...] = ()

    def copy(self) -> "State":
        fight = self.fight.copy() if self.fight else None
        return replace(self, members=dict(self.members), fight=fight, origins=dict(self.origins))

    def everyone(self) -> list[Member]:
        return [each for member in self.members.values() for each in (member, *member.companions)]

    def find(self, member_id: str) -> Member | None:
        owner = self.members.get(member_id.partition("-")[0])
        if not owner or owner.id == member_id:
            return owner
        return next((member for member in owner.companions if member.id == member_id), None)

    def member(self, member_id: str) -> Member:
        if not (member := self.find(member_id)):
            raise InvalidInput("That character is not in the campaign.")
        return member

    def running_fight(self) -> Fight:
        if not self.fight:
            raise NotAllowed("No fight is going on.")
        return self.fight

    def combatants_of(self, member: Member) -> list[core.Combatant[Character]]:
        names = [name for name, origin in self.origins.items() if origin == member.id]
        return [self.running_fight().combatants[name] for name in names]

    def fighting_as(self, member: Member) -> core.Combatant[Character] | None:
        """The combatant who carries this party member's wounds for now."""
        return next(iter(self.combatants_of(member)), None) if member.side == "party" else None

    def throws_real_dice(self, combatant: str) -> bool:
        return combatant in self.origins and self.member(self.origins[combatant]).real_dice

    def current(self, member_id: str) -> Member:
        """With the wounds that it, and its companions, have taken in the fight so far."""
        member = self.member(member_id)
        if combatant := self.fighting_as(member):
            member = replace(member, character=replace(member.character, damage=combatant.damage))
        for companion in member.companions if self.fight else ():
            member = member.holding(companion, self.current(companion.id).character)
        return member

    def set_damage(self, member: Member, damage: int) -> None:
        wounded = replace(member.character, damage=damage)
        self.members[member.owner] = self.members[member.owner].holding(member, wounded)
