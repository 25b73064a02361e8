"""The small state of a fight, which events change in place. Combatants are known by name."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Any, Generic, Literal, Protocol, Self, TypeAlias, TypeVar

from everyroll.core.names import choose

Side: TypeAlias = Literal["party", "foes"]
Out: TypeAlias = Literal["", "fled", "surrendered", "absent", "dead", "gone"]


class Pending(Protocol):
    @property
    def blocks(self) -> bool:
        """Whether play waits for it. One that does not lapses when play moves on."""


Character = TypeVar("Character")
Choice = TypeVar("Choice", bound=Pending)
Ledger = TypeVar("Ledger")


@dataclass(slots=True)
class Combatant(Generic[Character, Ledger]):
    name: str
    side: Side
    character: Character
    damage: int = 0
    down: bool = False
    out: Out = ""
    initiative: int | None = None
    had_turn: bool = False
    # What its game remembers of this combatant's turn.
    ledger: Ledger | None = None
    # For an item with a turn of its own: who carries it. It keeps no side standing.
    bearer: str = ""

    @property
    def as_wounded(self) -> Character:
        """The character with the damage taken so far. Both games' characters have `damage`."""
        return replace(self.character, damage=self.damage)  # type: ignore[type-var]

    @property
    def able(self) -> bool:
        return not (self.down or self.out)


_fields = attrgetter(*(each.name for each in fields(Combatant)))


def _any_stand(combatants: Iterable[Combatant[Any, Any]], side: Side) -> bool:
    for each in combatants:
        if each.side == side and not (each.down or each.out or each.bearer):
            return True
    return False


@dataclass(slots=True)
class Fight(Generic[Character, Choice, Ledger]):
    """Between fights, the campaign's characters stand in one that has no `round` and no order."""

    game: str
    combatants: dict[str, Combatant[Character, Ledger]]
    order: tuple[str, ...] = ()
    round: int = 0
    # Counts the turns of all rounds, so that it tells one turn from every other.
    turn: int = 0
    acting: str = ""
    # Those whose turns were interrupted, the latest last.
    suspended: tuple[str, ...] = ()
    choices: dict[str, Choice] = field(default_factory=dict)
    # Seconds of the story, outside fights.
    clock: int = 0

    def combatant(self, name: str) -> Combatant[Character, Ledger]:
        return (
            self.combatants.get(name) or self.combatants[choose(name, self.combatants, "combatant")]
        )

    def standing(self, side: Side | None = None) -> list[Combatant[Character, Ledger]]:
        ordered = map(self.combatants.__getitem__, self.order or self.combatants)
        return [c for c in ordered if not (c.down or c.out) and (not side or side == c.side)]

    @property
    def sides_standing(self) -> set[Side]:
        return {c.side for c in self.combatants.values() if c.able and not c.bearer}

    @property
    def over(self) -> bool:
        everyone = self.combatants.values()
        # The party comes first and the foes last, so this is soon answered in a crowd.
        return bool(self.round) and not (
            _any_stand(everyone, "party") and _any_stand(reversed(everyone), "foes")
        )

    @property
    def winner(self) -> Side | None:
        return next(iter(self.sides_standing), None) if self.over else None

    def copy(self) -> Self:
        combatants = {name: Combatant(*_fields(each)) for name, each in self.combatants.items()}
        return replace(self, combatants=combatants, choices=dict(self.choices))
