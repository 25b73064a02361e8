"""World Tree at the table: its commands, and the events that each comes to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from everyroll.core import turns
from everyroll.core.events import FightEvent, Ordered, RoundBegan, TurnBegan
from everyroll.core.scene import Scene
from everyroll.dice.rolling import Source
from everyroll.errors import NotAllowed
from everyroll.games.world_tree.attack import AttackPlan, plan_attack
from everyroll.games.world_tree.character import Character
from everyroll.games.world_tree.events import Fight
from everyroll.games.world_tree.settings import Settings
from everyroll.games.world_tree.sheet import Sheet, derive


@dataclass(frozen=True, slots=True)
class Attack:
    attacker: str
    using: str
    target: str
    botch_dice: int | None = None
    type: Literal["world-tree.attack"] = "world-tree.attack"


@dataclass(frozen=True, slots=True)
class Shuffle:
    """A fresh random turn order."""

    type: Literal["world-tree.shuffle"] = "world-tree.shuffle"


Command: TypeAlias = Attack | Shuffle


@dataclass(frozen=True, slots=True)
class WorldTree:
    settings: Settings
    title: str = "World Tree"

    def sheet(self, character: Character) -> Sheet:
        return derive(character, self.settings)

    def admit(
        self, fight: Fight, entrances: Sequence[turns.Entrance], dice: Source
    ) -> list[FightEvent]:
        scene = Scene(fight, self.sheet, dice)
        scene.emit(Ordered((*fight.order, *(each.name for each in entrances))))
        if not fight.round:
            scene.emit(RoundBegan(1))
            scene.emit(TurnBegan(turns.due(fight) or ""))
        return scene.done()

    def plan(self, fight: Fight, command: object, overruling: bool = False) -> AttackPlan | None:
        if not isinstance(command, Attack):
            return None
        scene = Scene(fight, self.sheet)
        scene.require_open()
        if scene[command.attacker].name != fight.acting or fight.action == "spent":
            raise NotAllowed("not their turn")
        return plan_attack(
            scene.sheet(command.attacker),
            scene.sheet(command.target),
            command.using,
            command.botch_dice,
        )

    def decide(
        self, fight: Fight, command: object, dice: Source, overruling: bool = False
    ) -> list[FightEvent]:
        scene = Scene(fight, self.sheet, dice)
        return scene.done()

    def finish(self, fight: Fight, dice: Source) -> list[FightEvent]:
        return []
