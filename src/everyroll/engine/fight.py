"""The small state of a fight, which events change in place. Combatants are known by name."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Generic, Literal, Protocol, Self, TypeAlias, TypeVar

from everyroll.engine.caches import altered
from everyroll.engine.grid.battle_map import BattleMap
from everyroll.engine.names import choose

Side: TypeAlias = Literal["party", "foes"]
# An ally is on the party's side, and a neutral on the other.
Role: TypeAlias = Literal["party", "ally", "neutral", "foe"]
Out: TypeAlias = Literal["", "fled", "surrendered", "absent", "dead", "gone", "watching"]
# Those who have a square and can be harmed, whether or not they fight.
STILL_HERE = ("", "surrendered", "watching")


class Pending(Protocol):
    """A choice that is open. Its `type` starts with its game's id."""

    @property
    def type(self) -> str: ...

    @property
    def blocks(self) -> bool:
        """Whether play waits for it. One that does not lapses when play moves on."""


@dataclass(frozen=True, slots=True)
class Hazard:
    """With an `attack`, it must hit. With none, it simply deals its `damage`, which is dice.

    Unless the GM names them, it falls on so many `victims` of the party, at random.
    """

    attack: int | None = None
    against: str = ""
    damage: str = ""
    victims: int = 1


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
    # For one that play has brought in, such as by summoning: the combatant who acts for it.
    controller: str = ""
    # For one that acts only when it is given an action, as a mount does. It keeps no side standing.
    passive: bool = False
    # For copies that act as one: the name of the first of them.
    group: str = ""
    # Their standing orders, by the names that their game gives those. It is never changed in place.
    orders: dict[str, str] = field(default_factory=dict)
    # A hazard has a turn and no body, as a carried item has, so it is its own `bearer`.
    hazard: Hazard | None = None
    # An ally is no hero, and so earns nothing. In a fight, a neutral is one who is watching.
    role: Literal["", "ally", "neutral"] = ""

    @property
    def as_wounded(self) -> Character:
        """The character with the damage taken so far. Every game's characters have `damage`."""
        return altered(self.character, damage=self.damage)

    @property
    def able(self) -> bool:
        return not (self.down or self.out)


_fields = attrgetter(*(each.name for each in fields(Combatant)))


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
    map: BattleMap | None = None
    # On a map, those whom the party's routes and aims leave out of account. The campaign says who.
    unseen: frozenset[str] = field(default=frozenset(), compare=False)
    # Whether the turn is to end as soon as no choice is left open.
    ending: bool = False

    def combatant(self, name: str) -> Combatant[Character, Ledger]:
        return (
            self.combatants.get(name) or self.combatants[choose(name, self.combatants, "combatant")]
        )

    def controller_of(self, name: str) -> str:
        """Whoever in the end acts for them, which for most is themselves."""
        while (each := self.combatants.get(name)) and each.controller:
            name = each.controller
        return name

    def order_of(self, name: str, order: str) -> str:
        """One standing order. Whatever is summoned or carried follows its controller's."""
        own = self.combatants[name]
        if own.controller:
            own = self.combatants.get(self.controller_of(name), own)
        return own.orders.get(order, "")

    def standing(self, side: Side | None = None) -> list[Combatant[Character, Ledger]]:
        ordered = map(self.combatants.__getitem__, self.order or self.combatants)
        return [c for c in ordered if not (c.down or c.out) and (not side or side == c.side)]

    @property
    def sides_standing(self) -> set[Side]:
        return {c.side for c in self.combatants.values() if c.able and not (c.bearer or c.passive)}

    @property
    def held_up(self) -> bool:
        """Whether play waits for a choice."""
        return any(choice.blocks for choice in self.choices.values())

    @property
    def over(self) -> bool:
        if not self.round:
            return False
        # The party comes first and the foes last, so this is soon answered in a crowd.
        for each in (everyone := self.combatants.values()):
            if each.side == "party" and not (each.down or each.out or each.bearer or each.passive):
                break
        else:
            return True
        for each in reversed(everyone):
            if each.side == "foes" and not (each.down or each.out or each.bearer or each.passive):
                return False
        return True

    @property
    def winner(self) -> Side | None:
        return next(iter(self.sides_standing), None) if self.over else None

    def copy(self, *only: str) -> Self:
        """If `only` some are named, it shares its other combatants with this one."""
        made = type(self)(*_fights_fields(self))
        made.combatants, made.choices = dict(self.combatants), dict(self.choices)
        for name in only or self.combatants:
            made.combatants[name] = Combatant(*_fields(self.combatants[name]))
        return made


_fights_fields = attrgetter(*(each.name for each in fields(Fight)))
