"""Open Legend's rules, bound to a catalog and settings."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from everyroll.dice.rolling import Source
from everyroll.engine.actions import Option
from everyroll.engine.caches import Sheets
from everyroll.engine.game import Game
from everyroll.engine.grid.map_rules import MapRules
from everyroll.engine.scene import NO_DICE
from everyroll.engine.turns import ChangeHealth, Entrance, Leave, Reorder
from everyroll.games.open_legend.rules.actions import defend, gm
from everyroll.games.open_legend.rules.character.derived_in_play import sheets
from everyroll.games.open_legend.rules.character.sheet import Sheet, derive
from everyroll.games.open_legend.rules.character.written import Character
from everyroll.games.open_legend.rules.content.catalog import Catalog
from everyroll.games.open_legend.rules.deeds.turn import sustain_as_ordered
from everyroll.games.open_legend.rules.map.map_rules import OpenLegendOnMap
from everyroll.games.open_legend.rules.map.positions import Positions
from everyroll.games.open_legend.rules.play import initiative, riding, turns
from everyroll.games.open_legend.rules.play.options import options
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Call, Fight
from everyroll.games.open_legend.rules.settings import Settings


@dataclass(frozen=True, slots=True)
class OpenLegend(Game[Scene]):
    id: ClassVar[str] = "open-legend"
    title: ClassVar[str] = "Open Legend"
    on_map: ClassVar[MapRules] = OpenLegendOnMap()

    catalog: Catalog
    settings: Settings = field(default_factory=Settings)
    # Whether Defend, and what a hit or a miss may bring, are offered. A table always offers them.
    offers: bool = True
    sheets: Sheets[Character, Sheet] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "sheets", sheets(self.catalog))

    def sheet(self, character: Character) -> Sheet:
        return derive(character, self.catalog)

    def without_offers(self) -> Self:
        """For those who would pass over every offer. It shares what is remembered."""
        made = replace(self, offers=False)
        object.__setattr__(made, "sheets", self.sheets)
        return made

    def scene(self, fight: Fight, dice: Source = NO_DICE, overruling: bool = False) -> Scene:
        scene = Scene(self, fight, self.sheets, dice, overruling)
        scene.catalog, scene.settings, scene.offers = self.catalog, self.settings, self.offers
        if fight.map:
            scene.ground = Positions(scene)
        return scene

    def options(self, fight: Fight, actor: str) -> list[Option]:
        return options(self.scene(fight), actor)

    def enter(self, scene: Scene, entrances: Sequence[Entrance]) -> None:
        initiative.admit(scene, entrances)
        riding.settle(scene)

    def end_turn(self, scene: Scene) -> None:
        fight = scene.fight
        acting = fight.combatants.get(fight.acting)
        if fight.round and acting and (acting.orders or acting.controller):
            sustain_as_ordered(scene, fight.acting)
        turns.end_turn(scene)

    def holds_turn(self, scene: Scene) -> bool:
        """A call for rolls outlasts a turn. Anything else would lapse with it."""
        return any(not isinstance(each, Call) for each in scene.fight.choices.values())

    def would_waste(self, scene: Scene) -> bool:
        name = scene.fight.acting
        sustain_as_ordered(scene, name)
        ledger = scene.ledger(name)
        return bool(ledger.free_attacks or ledger.free_moves or turns.unsustained(scene, name))

    def reorder(self, scene: Scene, action: Reorder) -> None:
        turns.reorder(scene, action)

    def leave(self, scene: Scene, action: Leave) -> None:
        turns.leave(scene, action)

    def change_health(self, scene: Scene, action: ChangeHealth) -> None:
        gm.change_health(scene, action)

    def end_fight(self, scene: Scene) -> None:
        turns.finish(scene)

    def after_action(self, scene: Scene) -> None:
        fight = scene.fight
        if fight.round and fight.choices:
            defend.wave_on(scene)
        if fight.round and self.settings.boss_finale:
            turns.start_finale(scene)
        for each in fight.combatants.values():
            if each.character.mount:
                riding.settle(scene)
                break
