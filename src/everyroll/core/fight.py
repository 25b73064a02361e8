"""The small state of a fight, which events change in place. Combatants are known by name."""

from copy import copy
from dataclasses import dataclass, field, replace
from typing import Generic, Literal, Self, TypeAlias, TypeVar

from everyroll.core.names import choose

Side: TypeAlias = Literal["party", "foes"]
Character = TypeVar("Character")
Choice = TypeVar("Choice")


@dataclass(slots=True)
class Combatant(Generic[Character]):
    name: str
    side: Side
    character: Character
    damage: int = 0
    down: bool = False
    initiative: int | None = None
    had_turn: bool = False
    owes_action: bool = False
    # What the last attack was made with, and at whom.
    last_attack: tuple[str, str] | None = None

    @property
    def as_wounded(self) -> Character:
        """The character with the damage taken so far. Both games' characters have `damage`."""
        return replace(self.character, damage=self.damage)  # type: ignore[type-var]


@dataclass(slots=True)
class Fight(Generic[Character, Choice]):
    game: str
    combatants: dict[str, Combatant[Character]]
    order: tuple[str, ...] = ()
    round: int = 0
    # Counts the turns of all rounds, so that it tells one turn from every other.
    turn: int = 0
    acting: str = ""
    action: Literal["ready", "spent", "forfeit"] = "ready"
    # What must be answered before play goes on, by the name of the combatant who owns it.
    choices: dict[str, Choice] = field(default_factory=dict)

    def combatant(self, name: str) -> Combatant[Character]:
        return (
            self.combatants.get(name) or self.combatants[choose(name, self.combatants, "combatant")]
        )

    def standing(self, side: Side | None = None) -> list[Combatant[Character]]:
        ordered = (self.combatants[name] for name in self.order)
        return [c for c in ordered if not c.down and side in (None, c.side)]

    @property
    def sides_standing(self) -> set[Side]:
        return {c.side for c in self.combatants.values() if not c.down}

    @property
    def over(self) -> bool:
        return len(self.sides_standing) < 2

    @property
    def winner(self) -> Side | None:
        return next(iter(self.sides_standing), None) if self.over else None

    def copy(self) -> Self:
        combatants = {name: copy(combatant) for name, combatant in self.combatants.items()}
        return replace(self, combatants=combatants, choices=dict(self.choices))
