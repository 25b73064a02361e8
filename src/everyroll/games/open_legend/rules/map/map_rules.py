"""Open Legend's answers to what the map asks of a game."""

from dataclasses import replace
from typing import ClassVar

from everyroll.engine.events import (
    ChoiceClosed,
    Left,
    Noted,
    Opening,
    Rolled,
    RoundBegan,
    TurnBegan,
    TurnEnded,
    Wounded,
)
from everyroll.engine.grid.actions import MoveToken
from everyroll.engine.grid.battle_map import Zone, ZoneLook
from everyroll.engine.grid.events import TokenMoved
from everyroll.engine.grid.floor import Door
from everyroll.engine.grid.grid import grid_of
from everyroll.engine.grid.map_rules import Ask, MapRules, grid_for, token_of
from everyroll.engine.grid.segments import HALF, centre, within
from everyroll.engine.grid.squares import FEET, Token
from everyroll.games.open_legend.rules.character.sheet import Sheet
from everyroll.games.open_legend.rules.character.written import SIZES
from everyroll.games.open_legend.rules.map import fields, moving, positions, riders, zones
from everyroll.games.open_legend.rules.play import economy
from everyroll.games.open_legend.rules.play.events import (
    Attacked,
    AttackSettled,
    ChoiceOpened,
    ConditionChanged,
    LedgerSet,
)
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import PausedMove, Step

# From a square’s centre. On real maps, a door can lie well inside the next square.
_ARMS_LENGTH = 9 * HALF // 4
_LOOKS: dict[str, ZoneLook] = {zones.DARKNESS: "dark", zones.LIGHT: "light"}
# The events that change nothing on the map, and those that at least bring no token or new size.
_STILL = {Attacked, AttackSettled, ChoiceClosed, ChoiceOpened, LedgerSet, Noted, Rolled}
_STILL |= {RoundBegan, TurnBegan, TurnEnded}
_SETTLED = _STILL | {ConditionChanged, TokenMoved, Wounded}


class OpenLegendOnMap(MapRules):
    enforced: ClassVar[bool] = True

    def size(self, sheet: Sheet) -> int:
        return SIZES[sheet.build.character.size] // FEET

    def is_with_players(self, scene: Scene, name: str) -> bool:
        return scene[name].side == "party" or scene[name].character.kind == "hero"

    def zones(self, scene: Scene) -> tuple[Zone, ...]:
        return zones.every(scene)

    def look_of(self, zone: Zone) -> ZoneLook:
        return _LOOKS.get(zone.name, "")

    def asks(self, scene: Scene) -> list[Ask]:
        steps = (each for each in scene.fight.choices.values() if isinstance(each, Step))
        return [Ask(step.key, step.owner, step.name, step.question) for step in steps]

    def plan_move(self, scene: Scene, action: MoveToken) -> object:
        move = moving.plan(scene, replace(action, name=riders.mover(scene, action.name)))
        return move.name, move.stops[-1].feet

    def move(self, scene: Scene, action: MoveToken) -> None:
        mover = riders.mover(scene, action.name)
        move = moving.plan(scene, action if mover == action.name else replace(action, name=mover))
        if (key := Step.key_of(move.name)) in scene.fight.choices:
            scene.close(key)
        moving.walk(scene, move)

    def require_room(self, scene: Scene, name: str, token: Token) -> None:
        moving.require_room(scene, name, token, viewer="")

    def require_door(self, scene: Scene, name: str, door: Door) -> None:
        token = token_of(scene, name)[1]
        if not any(within(centre(each), door.segment, _ARMS_LENGTH) for each in token.squares):
            scene.forbid(f"{name} is not beside that door.")
        grid = grid_for(scene, name)
        shut = grid_of(grid.floor.with_door(door.segment, False)) if door.open else grid
        for other, there in positions.present(scene, name) if door.open else ():
            if grid.fits(there) and not shut.fits(there):
                scene.forbid(f"{other} is in the doorway.")
        if not scene.fight.over:
            scene.keep(name, economy.cost(scene, name, "minor action", "open something").ledger)

    def end_turn(self, scene: Scene, name: str) -> None:
        if fields.any_lie(scene):
            fields.settle(scene)
            fields.end_turn(scene, name)

    def after_action(self, scene: Scene) -> None:
        fight, kinds = scene.fight, set(map(type, scene.events))
        if fight.choices and (TurnEnded in kinds or Attacked in kinds):
            fresh = {event.key for event in scene.events if isinstance(event, Opening)}
            steps = (key for key, each in fight.choices.items() if isinstance(each, Step))
            scene.close(*[key for key in steps if key not in fresh])
        for name, each in fight.combatants.items() if TurnEnded in kinds else ():
            if each.ledger and each.ledger.walked is not None:
                ended = TurnEnded(name) in scene.events
                if ended or name not in (fight.acting, *fight.suspended):
                    scene.mark(name, walked=None, diagonals=0, charging=False)
        if not kinds or not kinds <= _SETTLED:
            self.settle(scene)
        elif not kinds <= _STILL:
            if ConditionChanged in kinds:
                moving.drop_the_flightless(scene)
            self._follow(scene)
        if PausedMove.key in fight.choices:
            moving.carry_on(scene)
            self.settle(scene)

    def settle(self, scene: Scene) -> None:
        super().settle(scene)
        moving.drop_the_flightless(scene)
        self._follow(scene)

    def _follow(self, scene: Scene) -> None:
        """What comes of a move, a wound or a return."""
        riders.follow(scene)
        risen = _risen(scene)
        for name, token in positions.present(scene) if risen else ():
            if name in risen and not scene[name].down and moving.occupant(scene, name, token):
                moving.make_room(scene, name, token)
        if fields.any_lie(scene):
            fields.settle(scene)

    def put_away(self, scene: Scene) -> None:
        scene.lapse(Step, PausedMove)
        fields.clear(scene)


def _risen(scene: Scene) -> set[str]:
    """Those who are healed, or have come back. Someone may be standing where they were."""
    return {
        each.name
        for each in scene.events
        if (type(each) is Wounded and each.change <= 0) or (type(each) is Left and not each.how)
    }
