"""What happens to a campaign, and how any event changes its state."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Literal, TypeAlias

from pydantic import Discriminator

from everyroll.catalog.rules import GameId
from everyroll.core import events as core
from everyroll.core.fight import Combatant, Fight, Side
from everyroll.dice.record import Record
from everyroll.games.open_legend import events as open_legend
from everyroll.games.world_tree import events as world_tree
from everyroll.table import sheet_events
from everyroll.table.state import Character, Member, State

_SIDES = {"party": "the party", "foes": "the foes"}


@dataclass(frozen=True, slots=True)
class Joined:
    member: Member
    replaces: bool = False
    type: Literal["joined"] = "joined"

    def evolve(self, state: State) -> None:
        state.members[self.member.id] = self.member

    def __str__(self) -> str:
        name = self.member.character.name
        if self.replaces:
            return f"{name} is replaced from a file"
        return f"{name} joins {_SIDES[self.member.side]}"


@dataclass(frozen=True, slots=True)
class Moved:
    character: str
    name: str
    side: Side
    type: Literal["moved"] = "moved"

    def evolve(self, state: State) -> None:
        state.members[self.character] = replace(state.members[self.character], side=self.side)

    def __str__(self) -> str:
        return f"{self.name} moves to {_SIDES[self.side]}"


@dataclass(frozen=True, slots=True)
class Removed:
    character: str
    name: str
    type: Literal["removed"] = "removed"

    def evolve(self, state: State) -> None:
        del state.members[self.character]

    def __str__(self) -> str:
        return f"{self.name} is removed"


@dataclass(frozen=True, slots=True)
class HealthChanged:
    """Damage or healing outside a fight."""

    character: str
    wound: core.Wounded
    type: Literal["health-changed"] = "health-changed"

    def evolve(self, state: State) -> None:
        state.set_damage(state.member(self.character), self.wound.damage)

    def __str__(self) -> str:
        return str(self.wound)


@dataclass(frozen=True, slots=True)
class DiceChosen:
    character: str
    name: str
    real: bool
    type: Literal["dice-chosen"] = "dice-chosen"

    def evolve(self, state: State) -> None:
        state.members[self.character] = replace(state.members[self.character], real_dice=self.real)

    def __str__(self) -> str:
        return f"{self.name} uses {'real' if self.real else 'rolled'} dice"


@dataclass(frozen=True, slots=True)
class DiceRolled:
    expression: str
    label: str
    roll: Record
    type: Literal["dice-rolled"] = "dice-rolled"

    def evolve(self, state: State) -> None:
        """It is only for the log."""

    def __str__(self) -> str:
        return f"{self.label or self.expression} comes to {self.roll.total}"


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    character: str
    down: bool


@dataclass(frozen=True, slots=True)
class FightStarted:
    game: GameId
    entrants: tuple[Entrant, ...]
    type: Literal["fight-started"] = "fight-started"

    def evolve(self, state: State) -> None:
        combatants: dict[str, Combatant[Character]] = {}
        for entrant in self.entrants:
            member = state.member(entrant.character)
            character = replace(member.character, name=entrant.name)
            combatants[entrant.name] = Combatant(
                entrant.name, member.side, character, character.damage, entrant.down
            )
        state.fight = Fight(self.game, combatants)
        state.origins = {entrant.name: entrant.character for entrant in self.entrants}
        state.fights += 1

    def __str__(self) -> str:
        return "A fight begins"


@dataclass(frozen=True, slots=True)
class FightEnded:
    type: Literal["fight-ended"] = "fight-ended"

    def evolve(self, state: State) -> None:
        state.members = {member_id: state.current(member_id) for member_id in state.members}
        state.fight, state.origins = None, {}

    def __str__(self) -> str:
        return "The fight ends"


CampaignEvent: TypeAlias = (
    Joined | Moved | Removed | HealthChanged | DiceChosen | DiceRolled | FightStarted | FightEnded
) | sheet_events.Event
Event: TypeAlias = Annotated[
    CampaignEvent | core.Event | open_legend.Event | world_tree.Event, Discriminator("type")
]


def evolve(state: State, events: Iterable[Event]) -> None:
    for event in events:
        if isinstance(event, core.FightEvent):
            event.evolve(state.running_fight())  # type: ignore[arg-type]
        else:
            event.evolve(state)
