"""A game's rules, bound to its packs and settings. All but `plan` and `options` change a fight."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from everyroll.dice.rolling import Source
from everyroll.engine import scene as scenes
from everyroll.engine.actions import Action, Option
from everyroll.engine.characters import Sheet
from everyroll.engine.events import AnyFight, FightEvent, TurnEnding, Wounded
from everyroll.engine.grid.map_rules import MapRules
from everyroll.engine.turns import ChangeHealth, Entrance, Leave, Reorder

MOST_DAMAGE = 100_000

Scene = TypeVar("Scene", bound=scenes.Scene[Any, Any, Any, Any])


class Game(ABC, Generic[Scene]):
    """A frozen dataclass, with a field for its `settings`."""

    __slots__ = ()

    id: ClassVar[str]
    title: ClassVar[str]
    on_map: ClassVar[MapRules] = MapRules()
    settings: Any

    @abstractmethod
    def sheet(self, character: Any) -> Sheet: ...

    @abstractmethod
    def scene(
        self, fight: AnyFight, dice: Source = scenes.NO_DICE, overruling: bool = False
    ) -> Scene: ...

    @abstractmethod
    def options(self, fight: AnyFight, actor: str) -> Sequence[Option]:
        """What they can do now, in the order in which it is offered."""

    @abstractmethod
    def enter(self, scene: Scene, entrances: Sequence[Entrance]) -> None:
        """Gives these combatants their places. If the fight has not begun, begins it."""

    @abstractmethod
    def end_turn(self, scene: Scene) -> None: ...

    @abstractmethod
    def reorder(self, scene: Scene, action: Reorder) -> None: ...

    @abstractmethod
    def leave(self, scene: Scene, action: Leave) -> None: ...

    @abstractmethod
    def change_health(self, scene: Scene, action: ChangeHealth) -> None: ...

    def end_fight(self, scene: Scene) -> None:
        """Ends whatever ends with the fight."""
        scene.require_settled()

    def after_action(self, scene: Scene) -> None:
        """What any action may have set off."""

    def holds_turn(self, scene: Scene) -> bool:
        """Whether a turn that is to end by itself waits for a choice."""
        return scene.fight.held_up

    def would_waste(self, scene: Scene) -> bool:
        """Whether ending the turn now would lose something that its taker should first see."""
        return False

    def admit(
        self, fight: AnyFight, entrances: Sequence[Entrance], dice: Source
    ) -> list[FightEvent]:
        self.enter(scene := self.scene(fight, dice), entrances)
        if fight.map:
            self.on_map.after_action(scene)
        return scene.done()

    def plan(self, fight: AnyFight, action: Action[Any], overruling: bool = False) -> object:
        return action.plan(self.scene(fight, overruling=overruling))

    def decide(
        self, fight: AnyFight, action: Action[Any], dice: Source, overruling: bool = False
    ) -> list[FightEvent]:
        action.decide(scene := self.scene(fight, dice, overruling))
        self._follow_up(scene)
        if fight.ending:
            self._end_if_settled(scene, action.answers)
        return scene.done() if overruling else scene.events

    def _follow_up(self, scene: Scene) -> None:
        self.after_action(scene)
        if scene.fight.map:
            self.on_map.after_action(scene)

    def _end_if_settled(self, scene: Scene, answered: bool) -> None:
        """Whoever does something else meanwhile has taken their turn up again."""
        waits = scene.fight.held_up
        wanted = answered or waits or TurnEnding() in scene.events
        if wanted and not scene.fight.over and self.holds_turn(scene):
            return
        scene.emit(TurnEnding(False))
        if wanted and not (scene.fight.over or self.would_waste(scene)):
            self.end_turn(scene)
            self._follow_up(scene)

    def finish(self, fight: AnyFight, dice: Source) -> list[FightEvent]:
        self.end_fight(scene := self.scene(fight, dice))
        return scene.done()


def wound(sheet: Sheet, change: int) -> Wounded:
    after = sheet.health_at(min(max(sheet.health.damage + change, 0), MOST_DAMAGE))
    taken = max(change, -sheet.health.damage)
    asked = change * (change != taken)
    return Wounded(sheet.name, taken, after.damage, after.left, after.down, after.condition, asked)
