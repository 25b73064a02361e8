"""What happens in an Open Legend fight."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from everyroll.core import fight as core
from everyroll.core.events import FightEvent
from everyroll.core.modifiers import Part
from everyroll.core.names import listed
from everyroll.dice.record import Record
from everyroll.games.open_legend.attributes import Defense
from everyroll.games.open_legend.character import Character
from everyroll.games.open_legend.defend import Hit

Fight: TypeAlias = core.Fight[Character, Hit]


@dataclass(frozen=True, slots=True)
class InitiativeRolled(FightEvent):
    name: str
    roll: Record
    type: Literal["open-legend.initiative-rolled"] = "open-legend.initiative-rolled"

    def evolve(self, fight: Fight) -> None:
        fight.combatants[self.name].initiative = self.roll.total

    def __str__(self) -> str:
        return f"{self.name} rolls initiative {self.roll.total}"


@dataclass(frozen=True, slots=True)
class Attacked(FightEvent):
    attacker: str
    using: str
    targets: tuple[str, ...]
    score: Part
    advantage: tuple[Part, ...]
    roll: Record
    type: Literal["open-legend.attacked"] = "open-legend.attacked"

    def evolve(self, fight: Fight) -> None:
        fight.action = "spent"
        fight.combatants[self.attacker].last_attack = (self.using, self.targets[0])

    def __str__(self) -> str:
        return f"{self.attacker} attacks {listed(self.targets)} with {self.using}"


@dataclass(frozen=True, slots=True)
class DefendOffered(FightEvent):
    hit: Hit
    type: Literal["open-legend.defend-offered"] = "open-legend.defend-offered"

    def evolve(self, fight: Fight) -> None:
        fight.choices[self.hit.target] = self.hit

    def __str__(self) -> str:
        hit = self.hit
        return f"{hit.total} hits {hit.target}’s {hit.vs.title()} of {hit.defense}"


@dataclass(frozen=True, slots=True)
class DefendRolled(FightEvent):
    defender: str
    target: str
    score: Part
    advantage: tuple[Part, ...]
    roll: Record
    type: Literal["open-legend.defend-rolled"] = "open-legend.defend-rolled"

    def evolve(self, fight: Fight) -> None:
        fight.combatants[self.defender].owes_action = True

    def __str__(self) -> str:
        whom = "" if self.defender == self.target else f" {self.target}"
        return f"{self.defender} defends{whom} with {self.score.source}"


@dataclass(frozen=True, slots=True)
class AttackSettled(FightEvent):
    """The attack's last word on one target. `vs` is "defend" if that roll replaced the defense."""

    target: str
    total: int
    vs: Defense | Literal["defend"]
    defense: int
    hit: bool
    damage: int
    exceptional: bool
    type: Literal["open-legend.attack-settled"] = "open-legend.attack-settled"

    def evolve(self, fight: Fight) -> None:
        fight.choices.pop(self.target, None)

    def __str__(self) -> str:
        verb = "hits" if self.hit else "misses"
        return f"{self.total} {verb} {self.target}’s {self.vs.title()} of {self.defense}"


Event: TypeAlias = InitiativeRolled | Attacked | DefendOffered | DefendRolled | AttackSettled
