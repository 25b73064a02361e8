"""What happens in a fight of any game. An event holds outcomes, never the way to them."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from everyroll.dice.record import Record
from everyroll.engine.fight import Fight, Out, Side
from everyroll.engine.modifiers import Part
from everyroll.engine.names import listed
from everyroll.engine.wording import span

AnyFight: TypeAlias = Fight[Any, Any, Any]


class FightEvent:
    __slots__ = ()

    type: str

    @abstractmethod
    def evolve(self, fight: AnyFight) -> None:
        """Apply this to the fight, with no dice and no look-up of a rule."""


@dataclass(frozen=True, slots=True)
class Ordered(FightEvent):
    order: tuple[str, ...]
    type: Literal["ordered"] = "ordered"

    def evolve(self, fight: AnyFight) -> None:
        fight.order = self.order

    def __str__(self) -> str:
        return f"The order is {', '.join(self.order)}"


@dataclass(frozen=True, slots=True)
class TurnEnded(FightEvent):
    name: str
    type: Literal["turn-ended"] = "turn-ended"

    def evolve(self, fight: AnyFight) -> None:
        fight.combatants[self.name].had_turn = True

    def __str__(self) -> str:
        return f"{self.name}’s turn ends"


@dataclass(frozen=True, slots=True)
class TurnEnding(FightEvent):
    """The turn is to end once its choices are made, or is to go on after all."""

    ending: bool = True
    type: Literal["turn-ending"] = "turn-ending"

    def evolve(self, fight: AnyFight) -> None:
        fight.ending = self.ending

    def __str__(self) -> str:
        return ""


@dataclass(frozen=True, slots=True)
class Grouped(FightEvent):
    """With no `group`, they act alone again."""

    names: tuple[str, ...]
    group: str
    type: Literal["grouped"] = "grouped"

    def evolve(self, fight: AnyFight) -> None:
        for name in self.names:
            fight.combatants[name].group = self.group

    def __str__(self) -> str:
        verb = "act" if self.names[1:] else "acts"
        return f"{listed(self.names)} {verb} {'as a group' if self.group else 'alone'}"


@dataclass(frozen=True, slots=True)
class RoundBegan(FightEvent):
    round: int
    type: Literal["round-began"] = "round-began"

    def evolve(self, fight: AnyFight) -> None:
        fight.round = self.round
        for combatant in fight.combatants.values():
            combatant.had_turn = False

    def __str__(self) -> str:
        return f"Round {self.round}"


@dataclass(frozen=True, slots=True)
class TurnBegan(FightEvent):
    """An `extra` turn is taken out of the order. `suspended` are the turns that wait behind it."""

    name: str
    extra: str = ""
    suspended: tuple[str, ...] = ()
    type: Literal["turn-began"] = "turn-began"

    def evolve(self, fight: AnyFight) -> None:
        fight.turn += 1
        fight.acting, fight.suspended, fight.ending = self.name, self.suspended, False
        for passed in () if self.extra else fight.order[: fight.order.index(self.name)]:
            fight.combatants[passed].had_turn = True

    def __str__(self) -> str:
        return f"{self.name} {self.extra}" if self.extra else f"{self.name}’s turn begins"


@dataclass(frozen=True, slots=True)
class Wounded(FightEvent):
    """A change of health. `damage` is the new total, and `change` is negative for healing.

    So that it can be played again after a correction, it keeps what was `asked`, which may be
    more than the change, the most of it that could be `lethal`, and whether it came `by_attack`.
    """

    name: str
    change: int
    damage: int
    left: int
    down: bool
    condition: str
    asked: int = 0
    lethal: int = 0
    by_attack: bool = False
    type: Literal["wounded"] = "wounded"

    @property
    def meant(self) -> int:
        return self.asked or self.change

    def evolve(self, fight: AnyFight) -> None:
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

    def evolve(self, fight: AnyFight) -> None:
        fight.choices.clear()

    def __str__(self) -> str:
        return {"party": "The party wins", "foes": "The foes win", None: "No one stands"}[self.side]


@dataclass(frozen=True, slots=True)
class Left(FightEvent):
    """Or, with no `how`, came back."""

    name: str
    how: Out
    type: Literal["left"] = "left"

    def evolve(self, fight: AnyFight) -> None:
        own = fight.combatants[self.name]
        own.out = self.how
        if own.side == "foes" and self.how in ("", "watching"):
            own.role = "neutral" if self.how else ""

    def __str__(self) -> str:
        verbs = {"fled": "flees", "surrendered": "surrenders", "dead": "dies", "": "is back"}
        return f"{self.name} {verbs.get(self.how, f'is {self.how}')}"


@dataclass(frozen=True, slots=True)
class ChangedSide(FightEvent):
    name: str
    side: Side
    type: Literal["changed-side"] = "changed-side"

    def evolve(self, fight: AnyFight) -> None:
        combatant = fight.combatants[self.name]
        combatant.side, combatant.group = self.side, ""
        if combatant.role == "neutral":
            combatant.role = ""

    def __str__(self) -> str:
        return f"{self.name} now fights for the {self.side}"


@dataclass(frozen=True, slots=True)
class Rolled(FightEvent):
    """Any roll whose effect, if it has one, is told by the events after it.

    With no `name`, it is `about` those whom it falls on. A foe's `private` roll is the GM's alone.
    """

    name: str
    what: str
    roll: Record | None
    result: str = ""
    success: bool | None = None
    # A game gives either a score and its advantage, or a bonus.
    score: Part | None = None
    advantage: tuple[Part, ...] = ()
    bonus: tuple[Part, ...] = ()
    about: tuple[str, ...] = ()
    private: bool = False
    type: Literal["rolled"] = "rolled"

    def evolve(self, fight: AnyFight) -> None:
        """It is only for the log."""

    def __str__(self) -> str:
        return f"{self.name} {self.what}".strip()


@dataclass(frozen=True, slots=True)
class Noted(FightEvent):
    """A `reminder` asks for someone's judgement. A `ruling` is the GM overruling the rules.

    `about` are the combatants that it names. With none, it is about whoever is acting. An `evident`
    reminder tells only what anyone there could see.
    """

    text: str
    kind: Literal["note", "reminder", "ruling"] = "note"
    about: tuple[str, ...] = ()
    evident: bool = False
    type: Literal["noted"] = "noted"

    def evolve(self, fight: AnyFight) -> None:
        """It is only for the log."""

    def __str__(self) -> str:
        return self.text


class Opening(FightEvent):
    """A game's event that opens a choice. Each game has its own, to store its own choices."""

    __slots__ = ()

    key: str
    choice: Any

    def evolve(self, fight: AnyFight) -> None:
        fight.choices[self.key] = self.choice

    def __str__(self) -> str:
        return ""


@dataclass(frozen=True, slots=True)
class ChoiceClosed(FightEvent):
    key: str
    type: Literal["choice-closed"] = "choice-closed"

    def evolve(self, fight: AnyFight) -> None:
        fight.choices.pop(self.key, None)

    def __str__(self) -> str:
        return ""


@dataclass(frozen=True, slots=True)
class TimePassed(FightEvent):
    """`care` is how well the wounded were tended meanwhile, in a game that counts that."""

    seconds: int
    care: int = 0
    type: Literal["time-passed"] = "time-passed"

    def evolve(self, fight: AnyFight) -> None:
        fight.clock += self.seconds

    def __str__(self) -> str:
        return f"Time passes: {span(self.seconds)}"
