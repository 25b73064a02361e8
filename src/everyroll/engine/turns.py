"""The actions that every game has for running a fight, and the order of its turns."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from everyroll.dice.expression import Pool
from everyroll.dice.limits import within
from everyroll.dice.rolling import Source
from everyroll.engine import groups
from everyroll.engine.actions import Action
from everyroll.engine.events import AnyFight, ChangedSide, Left, TurnEnding
from everyroll.engine.fight import Side
from everyroll.engine.scene import Scene
from everyroll.errors import NotAllowed

AnyScene: TypeAlias = Scene[Any, Any, Any, Any]


@dataclass(frozen=True, slots=True)
class EndTurn(Action[AnyScene]):
    type: Literal["end-turn"] = "end-turn"

    def decide(self, scene: AnyScene) -> None:
        scene.game.end_turn(scene)

    def sender(self, fight: AnyFight) -> str:
        return fight.acting


@dataclass(frozen=True, slots=True)
class Reorder(Action[AnyScene]):
    """Move a combatant to a place in the order, counting from 1."""

    name: str
    place: int
    type: Literal["reorder"] = "reorder"

    def decide(self, scene: AnyScene) -> None:
        scene.game.reorder(scene, self)


@dataclass(frozen=True, slots=True)
class Leave(Action[AnyScene]):
    """With no `how`, they come back. Whoever is `watching` stays, as a bystander."""

    name: str
    how: Literal["fled", "surrendered", "absent", "", "watching"]
    type: Literal["leave"] = "leave"

    def decide(self, scene: AnyScene) -> None:
        scene.game.leave(scene, self)

    def sender(self, fight: AnyFight) -> str:
        return self.name if self.how in ("fled", "surrendered") else ""

    def mark_out(self, scene: AnyScene) -> str:
        """The part that is the same in every game. Returns their name."""
        scene.require_settled()
        name = scene[self.name].name
        if (out := scene[name].out) in ("dead", "gone", self.how):
            where = f"already out: {out}" if out else "already in the fight"
            raise NotAllowed(f"{name} is {where}.")
        scene.emit(Left(name, self.how))
        return name


@dataclass(frozen=True, slots=True)
class ChangeSide(Action[AnyScene]):
    name: str
    side: Side
    type: Literal["change-side"] = "change-side"

    def decide(self, scene: AnyScene) -> None:
        scene.require_settled()
        name = scene[self.name].name
        if scene[name].side == self.side:
            raise NotAllowed(f"{name} is already with the {self.side}.")
        scene.emit(ChangedSide(name, self.side))


@dataclass(frozen=True, slots=True)
class ChangeHealth(Action[AnyScene]):
    """`who` is a character's id, or a combatant's name."""

    who: str
    amount: int
    type: Literal["damage", "heal"]

    def decide(self, scene: AnyScene) -> None:
        scene.game.change_health(scene, self)


@dataclass(frozen=True, slots=True)
class Entrance:
    """How a combatant comes into a fight. Those of one `group` share an initiative roll."""

    name: str
    surprised: bool = False
    group: str = ""
    drawing: str = ""


def moved(fight: AnyFight, command: Reorder) -> tuple[str, ...]:
    """A group has one place, and moves as one."""
    own = groups.members(fight, fight.combatant(command.name).name)
    places = groups.leaders(fight, fight.order)
    order = [other for other in places if other not in own]
    order.insert(within("The place", command.place, 1, len(places)) - 1, own[0])
    return groups.followed(fight, order, fight.order)


def end_once_settled(scene: AnyScene, name: str) -> None:
    """For an action that is to end its doer's turn. Out of turn, it has none to end."""
    if scene.fighting and name == scene.fight.acting:
        scene.emit(TurnEnding())


def due(fight: AnyFight) -> str | None:
    """Those who have had their turn wait for the next round, wherever they now stand."""
    everyone = fight.combatants
    for name in fight.order or everyone:
        each = everyone[name]
        if not (each.had_turn or each.down or each.out):
            return name
    return None


def shuffled_order(fight: AnyFight, dice: Source) -> tuple[str, ...]:
    """A group is drawn as one."""
    return groups.followed(fight, shuffled(groups.leaders(fight, fight.order), dice), fight.order)


def shuffled(names: Iterable[str], dice: Source) -> list[str]:
    left, drawn = list(names), []
    while len(left) > 1:
        drawn.append(left.pop(dice.roll(Pool(1, len(left))).total - 1))
    return drawn + left
