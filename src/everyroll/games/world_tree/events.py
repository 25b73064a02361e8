"""What happens in a World Tree fight."""

from dataclasses import dataclass
from typing import Literal, Never, TypeAlias

from everyroll.core import fight as core
from everyroll.core.events import FightEvent
from everyroll.core.modifiers import Part
from everyroll.dice.record import Record
from everyroll.games.world_tree.character import Character


@dataclass(frozen=True, slots=True)
class Ledger:
    last: tuple[str, str]
    game: Literal["world-tree"] = "world-tree"


Fight: TypeAlias = core.Fight[Character, Never, Ledger]


@dataclass(frozen=True, slots=True, kw_only=True)
class Attacked(FightEvent):
    attacker: str
    using: str
    target: str
    attack: Record
    attack_bonus: tuple[Part, ...]
    defense: Record
    defense_bonus: tuple[Part, ...]
    hit: bool
    triumph: int
    critical: bool
    damage: tuple[Part, ...]
    type: Literal["world-tree.attacked"] = "world-tree.attacked"

    def evolve(self, fight: Fight) -> None:
        fight.action = "spent"
        fight.combatants[self.attacker].ledger = Ledger((self.using, self.target))

    def __str__(self) -> str:
        return f"{self.attacker} attacks {self.target} with {self.using}"


Event: TypeAlias = Attacked
