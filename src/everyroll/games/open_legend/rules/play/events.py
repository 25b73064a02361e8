"""What happens in Open Legend. An event whose words are empty is not shown."""

from dataclasses import dataclass
from typing import Literal

from everyroll.dice.record import Record
from everyroll.engine import fight as core
from everyroll.engine.caches import altered
from everyroll.engine.events import FightEvent, Opening
from everyroll.engine.modifiers import Part
from everyroll.engine.names import listed
from everyroll.games.open_legend.rules.character.conditions import SUMMON
from everyroll.games.open_legend.rules.character.written import Character, Condition
from everyroll.games.open_legend.rules.content.attributes import Defense
from everyroll.games.open_legend.rules.play.state import Choice, Fight, Ledger


@dataclass(frozen=True, slots=True)
class InitiativeRolled(FightEvent):
    names: tuple[str, ...]
    advantage: tuple[Part, ...]
    roll: Record
    type: Literal["open-legend.initiative-rolled"] = "open-legend.initiative-rolled"

    def evolve(self, fight: Fight) -> None:
        for name in self.names:
            fight.combatants[name].initiative = self.roll.total

    def __str__(self) -> str:
        return f"Initiative for {listed(self.names)}"


@dataclass(frozen=True, slots=True)
class Appeared(FightEvent):
    """A summoned creature, or an item with a turn of its own."""

    character: Character
    side: core.Side
    bearer: str = ""
    had_turn: bool = False
    type: Literal["open-legend.appeared"] = "open-legend.appeared"

    def evolve(self, fight: Fight) -> None:
        name = self.character.name
        summoners = (each.source for each in self.character.conditions if each.name == SUMMON)
        fight.combatants[name] = core.Combatant(
            name,
            self.side,
            self.character,
            bearer=self.bearer,
            had_turn=self.had_turn,
            controller=next(summoners, self.bearer),
        )

    def __str__(self) -> str:
        return f"{self.character.name} joins the fight"


@dataclass(frozen=True, slots=True)
class ReinsTaken(FightEvent):
    """Who now acts for a mount, and whether it does nothing by itself."""

    name: str
    controller: str
    passive: bool
    type: Literal["open-legend.reins-taken"] = "open-legend.reins-taken"

    def evolve(self, fight: Fight) -> None:
        mount = fight.combatants[self.name]
        mount.controller, mount.passive = self.controller, self.passive

    def __str__(self) -> str:
        return ""


@dataclass(frozen=True, slots=True)
class LedgerSet(FightEvent):
    name: str
    ledger: Ledger
    type: Literal["open-legend.ledger-set"] = "open-legend.ledger-set"

    def evolve(self, fight: Fight) -> None:
        fight.combatants[self.name].ledger = self.ledger

    def __str__(self) -> str:
        return ""


@dataclass(frozen=True)
class Attacked(FightEvent):
    attacker: str
    using: str
    targets: tuple[str, ...]
    banes: tuple[str, ...]
    score: Part
    advantage: tuple[Part, ...]
    roll: Record
    manner: str = ""
    type: Literal["open-legend.attacked"] = "open-legend.attacked"

    def evolve(self, fight: Fight) -> None:
        """What it spends and does are in the events round it."""

    def __str__(self) -> str:
        banes = f", to inflict {listed(self.banes)}" if self.banes else ""
        manner = f" ({self.manner})" if self.manner else ""
        using = f" with {self.using}" if self.using else ""
        return f"{self.attacker} attacks {listed(self.targets)}{using}{banes}{manner}"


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
        """Its damage and banes are in the events after it."""

    def __str__(self) -> str:
        verb = "hits" if self.hit else "misses"
        return f"{self.total} {verb} {self.target}’s {self.vs.title()} of {self.defense}"


@dataclass(frozen=True, slots=True)
class ChoiceOpened(Opening):
    key: str
    choice: Choice
    type: Literal["open-legend.choice-opened"] = "open-legend.choice-opened"


@dataclass(frozen=True, slots=True)
class ConditionChanged(FightEvent):
    """It begins with no `before`, and ends with no `after`."""

    name: str
    before: Condition | None
    after: Condition | None
    what: str = ""
    type: Literal["open-legend.condition-changed"] = "open-legend.condition-changed"

    def evolve(self, fight: Fight) -> None:
        combatant = fight.combatants[self.name]
        borne: list[Condition | None] = [*combatant.character.conditions, None]
        borne[borne.index(self.before)] = self.after
        combatant.character = altered(combatant.character, conditions=tuple(filter(None, borne)))

    def __str__(self) -> str:
        return self.what


@dataclass(frozen=True, slots=True)
class Rewritten(FightEvent):
    """The character as play has left it: its gear, form, points or lethal damage have changed."""

    name: str
    character: Character
    what: str = ""
    type: Literal["open-legend.rewritten"] = "open-legend.rewritten"

    def evolve(self, fight: Fight) -> None:
        fight.combatants[self.name].character = self.character

    def __str__(self) -> str:
        return self.what
