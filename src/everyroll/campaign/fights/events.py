"""A fight begins, people arrive in it, and it ends."""

from dataclasses import dataclass, replace
from typing import Literal

from everyroll.campaign.events import CampaignEvent
from everyroll.campaign.map.places import leaving_the_fight, take_places
from everyroll.campaign.state import State
from everyroll.engine.characters import GameId
from everyroll.engine.fight import Combatant, Fight
from everyroll.engine.names import listed


@dataclass(frozen=True, slots=True)
class Entrant:
    """A foe's entry that play has marked is `renewed` before this copy is made of it, or after."""

    name: str
    character: str
    down: bool
    hidden: bool = False
    renewed: Literal["", "before", "after"] = ""


@dataclass(frozen=True, slots=True)
class Arrived(CampaignEvent):
    entrants: tuple[Entrant, ...]
    type: Literal["arrived"] = "arrived"

    def evolve(self, state: State) -> None:
        for entrant in self.entrants:
            if entrant.renewed == "before":
                state.renew(entrant.character)
            member = state.member(entrant.character)
            character = replace(member.character, name=entrant.name)
            state.running_fight().combatants[entrant.name] = Combatant(
                entrant.name,
                member.side,
                character,
                character.damage,
                entrant.down,
                orders=member.orders,
                role="ally" if state.role_of(member) == "ally" else "",
            )
            state.origins[entrant.name] = entrant.character
            state.hidden |= {entrant.name} if entrant.hidden else set()
            if entrant.renewed == "after":
                state.renew(entrant.character)
        take_places(state, ((each.name, each.character) for each in self.entrants))

    def __str__(self) -> str:
        names = [entrant.name for entrant in self.entrants]
        return f"{listed(names)} {'arrive' if names[1:] else 'arrives'}"


@dataclass(frozen=True, slots=True)
class FightStarted(CampaignEvent):
    game: GameId
    entrants: tuple[Entrant, ...]
    type: Literal["fight-started"] = "fight-started"

    def evolve(self, state: State) -> None:
        state.fight, state.origins, state.choices = Fight(self.game, {}), {}, {}
        state.fight.map, state.map = state.map, None
        state.fights += 1
        Arrived(self.entrants).evolve(state)

    def __str__(self) -> str:
        return "A fight begins"


@dataclass(frozen=True, slots=True)
class FightEnded(CampaignEvent):
    type: Literal["fight-ended"] = "fight-ended"

    def evolve(self, state: State) -> None:
        state.met = state.met.union(state.running_fight().combatants) - state.unseen()
        state.map, state.places = leaving_the_fight(state)
        state.members = {member_id: state.current(member_id) for member_id in state.members}
        state.fight, state.origins, state.hidden = None, {}, frozenset()
        state.waves = ()

    def __str__(self) -> str:
        return "The fight ends"
