"""What happens in a fight of either game. An event holds outcomes, never the way to them."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from everyroll.core.fight import Fight, Side


class FightEvent:
    __slots__ = ()

    @abstractmethod
    def evolve(self, fight: Fight[Any, Any]) -> None:
        """Apply this to the fight, with no dice and no look-up of a rule."""


@dataclass(frozen=True, slots=True)
class Ordered(FightEvent):
    order: tuple[str, ...]
    type: Literal["ordered"] = "ordered"

    def evolve(self, fight: Fight[Any, Any]) -> None:
        fight.order = self.order

    def __str__(self) -> str:
        return f"The order is {', '.join(self.order)}"


@dataclass(frozen=True, slots=True)
class TurnEnded(FightEvent):
    name: str
    type: Literal["turn-ended"] = "turn-ended"

    def evolve(self, fight: Fight[Any, Any]) -> None:
        fight.combatants[self.name].had_turn = True

    def __str__(self) -> str:
        return f"{self.name}’s turn ends"


@dataclass(frozen=True, slots=True)
class RoundBegan(FightEvent):
    round: int
    type: Literal["round-began"] = "round-began"

    def evolve(self, fight: Fight[Any, Any]) -> None:
        fight.round = self.round
        for combatant in fight.combatants.values():
            combatant.had_turn = False

    def __str__(self) -> str:
        return f"Round {self.round}"


@dataclass(frozen=True, slots=True)
class TurnBegan(FightEvent):
    name: str
    forfeit: bool = False
    type: Literal["turn-began"] = "turn-began"

    def evolve(self, fight: Fight[Any, Any]) -> None:
        fight.turn += 1
        fight.acting = self.name
        fight.action = "forfeit" if self.forfeit else "ready"
        fight.combatants[self.name].owes_action = False
        for passed in fight.order[: fight.order.index(self.name)]:
            fight.combatants[passed].had_turn = True

    def __str__(self) -> str:
        return f"{self.name}’s turn begins"


@dataclass(frozen=True, slots=True)
class Wounded(FightEvent):
    """A change of health. `damage` is the new total, and `change` is negative for healing."""

    name: str
    change: int
    damage: int
    left: int
    down: bool
    condition: str
    type: Literal["wounded"] = "wounded"

    def evolve(self, fight: Fight[Any, Any]) -> None:
        combatant = fight.combatants[self.name]
        combatant.damage, combatant.down = self.damage, self.down

    def __str__(self) -> str:
        verb = f"takes {self.change} damage" if self.change >= 0 else f"heals {-self.change}"
        condition = "" if self.condition == "healthy" else f", {self.condition}"
        return f"{self.name} {f'{verb}:' if self.change else 'has'} {self.left} left{condition}"


@dataclass(frozen=True, slots=True)
class FightWon(FightEvent):
    side: Side | None
    type: Literal["fight-won"] = "fight-won"

    def evolve(self, fight: Fight[Any, Any]) -> None:
        fight.choices.clear()

    def __str__(self) -> str:
        return {"party": "The party wins", "foes": "The foes win", None: "No one stands"}[self.side]


Event: TypeAlias = Ordered | TurnEnded | RoundBegan | TurnBegan | Wounded | FightWon
