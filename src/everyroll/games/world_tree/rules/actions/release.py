"""Magic that is ready made: a bound spell is released, or an enchanted item is used."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from everyroll.dice.limits import within
from everyroll.engine.actions import Action, Option
from everyroll.engine.events import AnyFight
from everyroll.engine.fight import STILL_HERE
from everyroll.engine.names import choose
from everyroll.errors import NotAllowed
from everyroll.games.world_tree.rules.actions.cast import (
    Target,
    aim,
    deliver,
    require_no_willing_foe,
)
from everyroll.games.world_tree.rules.character.items import items_of, uses_left
from everyroll.games.world_tree.rules.character.written import BoundSpell, EnchantedItem, Spell
from everyroll.games.world_tree.rules.content.spells import MOST_TARGETS
from everyroll.games.world_tree.rules.play.events import CastBegun
from everyroll.games.world_tree.rules.play.scene import Scene
from everyroll.games.world_tree.rules.play.state import Critical
from everyroll.games.world_tree.rules.rolls.blows import require_conscious
from everyroll.games.world_tree.rules.settings import Settings


@dataclass(frozen=True, slots=True)
class ReadyPlan:
    """A spell whose Power is already known, so that only its targets roll."""

    spell: Spell
    power: int
    targets: tuple[Target, ...]
    settings: Settings


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadyMagic(Action[Scene]):
    name: str
    targets: tuple[str, ...] = ()
    willing: tuple[str, ...] | None = None

    def sender(self, fight: AnyFight) -> str:
        return self.name

    def others(self) -> Iterable[str]:
        return (*self.targets, *(self.willing or ()))

    def require_of_player(self, fight: AnyFight) -> None:
        require_no_willing_foe(fight, self.willing)

    def _aimed(self, scene: Scene, spell: Spell, power: int) -> ReadyPlan:
        within("The number of targets", len(self.targets), 0, MOST_TARGETS)
        name, targets = scene[self.name].name, scene.names(self.targets, "A spell")
        return ReadyPlan(
            spell, power, aim(scene, name, spell, targets, self.willing), scene.settings
        )

    def _tell(self, scene: Scene, planned: ReadyPlan, way: Literal["releases", "uses"]) -> None:
        name, spell = scene[self.name].name, planned.spell
        targets = tuple(target.name for target in planned.targets)
        scene.emit(
            CastBegun(name, spell.name, spell.arts, spell.complexity, False, targets, way=way)
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class ReleaseSpell(ReadyMagic):
    """Its trigger has come. That takes no turn and no cley, and its holder need not be awake."""

    spell: str
    type: Literal["world-tree.release"] = "world-tree.release"

    @classmethod
    def offered_as(cls, scene: Scene, actor: str) -> Option | None:
        own = scene[actor].character
        if own.bound_spells:
            return Option("release", "Release")
        return Option("release", "Item") if own.enchanted_items else None

    def plan(self, scene: Scene) -> ReadyPlan:
        scene.require_settled()
        bound, holder = _bound(scene, self.name, self.spell), scene[self.name]
        if holder.out not in STILL_HERE or holder.character.dead:
            scene.forbid(f"{holder.name} is out of it: {holder.out or 'dead'}.")
        return self._aimed(scene, scene.book.spelt(bound.spell), bound.power)

    def decide(self, scene: Scene) -> None:
        planned, name = self.plan(scene), scene[self.name].name
        self._tell(scene, planned, "releases")
        _let_go(scene, name, _bound(scene, name, self.spell), "")
        deliver(scene, name, planned.spell, planned.power, planned.targets)


@dataclass(frozen=True, slots=True)
class DismissSpell(Action[Scene]):
    """A bound spell is let go, with no effect. Its cley does not come back."""

    name: str
    spell: str
    type: Literal["world-tree.dismiss"] = "world-tree.dismiss"

    def decide(self, scene: Scene) -> None:
        name, bound = scene[self.name].name, _bound(scene, self.name, self.spell)
        _let_go(scene, name, bound, f"{name} lets {bound.name} fade")

    def sender(self, fight: AnyFight) -> str:
        return self.name


@dataclass(frozen=True, slots=True, kw_only=True)
class UseEnchantedItem(ReadyMagic):
    """It is the turn's attack or spell, and takes one of the day's uses in place of cley."""

    item: str
    type: Literal["world-tree.use-item"] = "world-tree.use-item"

    def plan(self, scene: Scene) -> ReadyPlan:
        sheet, item = scene.sheet(self.name), self._item(scene)
        require_conscious(sheet, f"use {item.name}", scene)
        if uses_left(sheet.character, item) == 0:
            scene.forbid(f"{item.name} has no use left until dawn: it has {item.uses} a day.")
        scene.require_action(scene[self.name].name)
        return self._aimed(scene, item.spell, item.power)

    def decide(self, scene: Scene) -> None:
        planned, name, item = self.plan(scene), scene[self.name].name, self._item(scene)
        scene.lapse(Critical)
        self._tell(scene, planned, "uses")
        scene.spend_action(name)
        if left := uses_left(scene[name].character, item):
            used = dict(scene[name].character.used_today) | {item.name: item.uses - left + 1}
            what = f"{item.name} has {left - 1} of its {item.uses} a day left"
            scene.rewrite(name, what, used_today=tuple(used.items()))
        deliver(scene, name, planned.spell, planned.power, planned.targets)

    def _item(self, scene: Scene) -> EnchantedItem:
        holder = scene[self.name]
        if not (items := items_of(holder.character, scene.book)):
            raise NotAllowed(f"{holder.name} has no enchanted items.")
        return items[choose(self.item, items, f"enchanted item for {holder.name}:")]


def _bound(scene: Scene, name: str, typed: str) -> BoundSpell:
    holder = scene[name]
    if not (held := {each.name: each for each in holder.character.bound_spells}):
        raise NotAllowed(f"{holder.name} holds no bound spell.")
    return held[choose(typed, held, f"bound spell for {holder.name}:")]


def _let_go(scene: Scene, name: str, bound: BoundSpell, what: str) -> None:
    held = scene[name].character.bound_spells
    scene.rewrite(name, what, bound_spells=tuple(each for each in held if each is not bound))
