"""Taking in characters and packs that have been read from files."""

from dataclasses import dataclass

from everyroll.campaign.cast.events import Listed
from everyroll.campaign.cast.listings import CROWD, Listing
from everyroll.campaign.commands import Command, Play
from everyroll.campaign.roster.commands import AddCharacter
from everyroll.campaign.roster.joining import join, namesake
from everyroll.campaign.roster.packs import LoadPack
from everyroll.campaign.sheets.edits import rewrite
from everyroll.engine.characters import Character, Pack
from everyroll.engine.fight import Side
from everyroll.errors import NotAllowed


@dataclass(frozen=True, slots=True)
class Import(Command):
    """Many packs and characters in one step. If any is refused, none goes in.

    With `crowd_waits`, more than a `CROWD` of new foes stay out of the scene.
    """

    packs: tuple[Pack, ...] = ()
    characters: tuple[tuple[Character, Side | None], ...] = ()
    crowd_waits: bool = False

    def carry_out(self, play: Play) -> None:
        known = set(play.state.members)
        for pack in self.packs:
            LoadPack(pack).carry_out(play)
        for character, side in self.characters:
            AddCharacter(character, side).carry_out(play)
        new = [m for id, m in play.state.members.items() if id not in known and m.side == "foes"]
        if self.crowd_waits and len(new) > CROWD:
            listings = {member.id: Listing(where="elsewhere") for member in new}
            play.emit(Listed(listings, f"The {len(new)} new foes wait outside the scene"))


@dataclass(frozen=True, slots=True)
class TakeIn(Command):
    """A player's file from home. `updating` is the id of the character that it is a version of."""

    character: Character
    updating: str | None

    def carry_out(self, play: Play) -> None:
        state, character = play.state, self.character
        twin = namesake(state, character, "party")
        if twin and twin.id != self.updating:
            raise NotAllowed(f"The party already has a {character.name}.")
        if not (self.updating and state.find(self.updating)):
            play.emit(join(state, character, "party"))
            return
        member = state.current(self.updating)
        if any(map(state.combatants_of, member.companions)):
            raise NotAllowed(f"{character.name}’s companion is in the fight. End the fight first.")
        rewrite(
            play, f"{character.name} is updated from a file", (member, character), building=True
        )
