"""Open Legend at the table: sends each command to its rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from everyroll.core import turns as core
from everyroll.core.events import FightEvent
from everyroll.core.memo import Sheets
from everyroll.core.scene import NO_DICE
from everyroll.dice.rolling import Source
from everyroll.games.open_legend.catalog import Catalog
from everyroll.games.open_legend.character import Character
from everyroll.games.open_legend.play import (
    attacks,
    checks,
    choosing,
    commands,
    deeds,
    defending,
    downtime,
    gm,
    initiative,
    invoking,
    resisting,
    turns,
)
from everyroll.games.open_legend.play.scene import Scene
from everyroll.games.open_legend.play.state import Fight
from everyroll.games.open_legend.settings import Settings
from everyroll.games.open_legend.sheet import Sheet, derive
from everyroll.games.open_legend.sheets import sheets

_PLANS: dict[type, Callable[[Scene, Any], object]] = {
    commands.Attack: lambda scene, command: attacks.plan(scene, command).plan,
    commands.Invoke: lambda scene, command: invoking.plan(scene, command).made.plan,
    commands.Defend: lambda scene, command: defending.plan(scene, command)[0],
    commands.TakeHit: lambda scene, command: defending.pending(scene, command.target),
    commands.Choose: choosing.plan,
    commands.Roll: lambda scene, command: checks.plan(scene, command).plan,
    commands.CallForRolls: lambda scene, command: checks.plan_call(scene, command)[0],
    commands.Resist: lambda scene, command: resisting.plan(scene, command).plan,
}
_RULES: dict[type, Callable[[Scene, Any], None]] = {
    core.EndTurn: lambda scene, command: turns.end_turn(scene),
    core.Reorder: turns.reorder,
    core.Leave: turns.leave,
    core.ChangeSide: Scene.change_side,
    core.ChangeHealth: gm.change_health,
    commands.Attack: attacks.attack,
    commands.Invoke: invoking.invoke,
    commands.Defend: defending.defend,
    commands.TakeHit: defending.take_hit,
    commands.Choose: choosing.choose,
    commands.Roll: checks.roll,
    commands.CallForRolls: checks.call_for,
    commands.Resist: resisting.resist,
    commands.Act: deeds.act,
    commands.Harm: gm.harm,
    commands.AddEffect: gm.add_effect,
    commands.LiftEffect: gm.lift_effect,
    commands.SetNumber: gm.set_number,
    commands.UseTrait: downtime.use_trait,
    commands.Award: downtime.award,
    commands.PassTime: downtime.pass_time,
    commands.Rest: lambda scene, command: downtime.rest(scene),
    commands.NewEvening: lambda scene, command: downtime.new_evening(scene),
}


@dataclass(frozen=True, slots=True)
class OpenLegend:
    catalog: Catalog
    settings: Settings = field(default_factory=Settings)
    title: str = "Open Legend"
    sheets: Sheets[Character, Sheet] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "sheets", sheets(self.catalog))

    def sheet(self, character: Character) -> Sheet:
        return derive(character, self.catalog)

    def scene(self, fight: Fight, dice: Source = NO_DICE, overruling: bool = False) -> Scene:
        return Scene(fight, self.catalog, self.settings, self.sheets, dice, overruling)

    def admit(
        self, fight: Fight, entrances: Sequence[core.Entrance], dice: Source
    ) -> list[FightEvent]:
        initiative.admit(scene := self.scene(fight, dice), entrances)
        return scene.done()

    def plan(self, fight: Fight, command: object, overruling: bool = False) -> object:
        planner = _PLANS.get(type(command))
        return planner(self.scene(fight, overruling=overruling), command) if planner else None

    def decide(
        self, fight: Fight, command: object, dice: Source, overruling: bool = False
    ) -> list[FightEvent]:
        scene = Scene(fight, self.catalog, self.settings, self.sheets, dice, overruling)
        _RULES[type(command)](scene, command)
        if fight.round and fight.choices:
            defending.wave_on(scene)
        if fight.round and self.settings.boss_finale:
            turns.start_finale(scene)
        return scene.done()

    def finish(self, fight: Fight, dice: Source) -> list[FightEvent]:
        turns.finish(scene := self.scene(fight, dice))
        return scene.done()
