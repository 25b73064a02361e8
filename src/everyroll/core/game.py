"""What a game must provide to be played at the table."""

from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from everyroll.core.events import FightEvent, Wounded
from everyroll.core.fight import Fight
from everyroll.core.modifiers import Breakdown
from everyroll.core.plans import Plan
from everyroll.core.problems import Problem
from everyroll.dice.rolling import Source

Character = TypeVar("Character")
Choice = TypeVar("Choice")
Command_contra = TypeVar("Command_contra", contravariant=True)

MOST_DAMAGE = 100_000


@dataclass(frozen=True, slots=True)
class Health:
    full: Breakdown
    left: int
    condition: str
    down: bool

    @property
    def damage(self) -> int:
        return self.full.total - self.left


class Sheet(Protocol):
    """The little that the table needs from either game's sheet."""

    @property
    def name(self) -> str: ...

    @property
    def health(self) -> Health: ...

    @property
    def problems(self) -> tuple[Problem, ...]: ...

    def health_at(self, damage: int) -> Health: ...


class Game(Protocol[Character, Choice, Command_contra]):
    """A game's rules, bound to its catalog and settings."""

    @property
    def title(self) -> str: ...

    def sheet(self, character: Character) -> Sheet: ...

    def begin(self, fight: Fight[Character, Choice], dice: Source) -> list[FightEvent]:
        """The events that set the turn order."""

    def plan(self, fight: Fight[Character, Choice], command: Command_contra) -> Plan[Any] | None:
        """The command's first roll, if it has one. Raises if the rules forbid the command."""

    def decide(
        self, fight: Fight[Character, Choice], command: Command_contra, dice: Source
    ) -> list[FightEvent]: ...


def wound(sheet: Sheet, change: int) -> Wounded:
    after = sheet.health_at(min(max(sheet.health.damage + change, 0), MOST_DAMAGE))
    change = max(change, -sheet.health.damage)
    return Wounded(sheet.name, change, after.damage, after.left, after.down, after.condition)
