"""What a game's rules make of a map. These enforce nothing, and a game with more overrides them."""

from typing import Any, ClassVar, NamedTuple

from everyroll.dice.limits import within
from everyroll.engine.fight import Combatant
from everyroll.engine.grid import placing
from everyroll.engine.grid.actions import MoveToken, PlaceToken, UseDoor
from everyroll.engine.grid.battle_map import BattleMap, Zone, ZoneLook
from everyroll.engine.grid.events import DoorSet, TokenMoved, map_of, moved
from everyroll.engine.grid.floor import Door, Floor
from everyroll.engine.grid.grid import Grid
from everyroll.engine.grid.segments import Ends, ends_of, segment_of
from everyroll.engine.grid.squares import (
    HIGHEST,
    LARGEST_TOKEN,
    MOST_A_SIDE,
    Square,
    Token,
    name_of,
)
from everyroll.engine.turns import AnyScene
from everyroll.errors import InvalidInput, NotAllowed


class Ask(NamedTuple):
    """An open choice that its `owner` answers with a square for the token of this `name`."""

    key: str
    owner: str
    name: str
    question: str


class MapRules:
    enforced: ClassVar[bool] = False

    def size(self, sheet: Any) -> int | None:
        """Their squares a side. With none, that is for the GM to say."""
        return None

    def is_with_players(self, scene: Any, name: str) -> bool:
        return bool(scene[name].side == "party")

    def zones(self, scene: Any) -> tuple[Zone, ...]:
        return map_of(scene.fight).zones

    def look_of(self, zone: Zone) -> ZoneLook:
        return ""

    def asks(self, scene: Any) -> list[Ask]:
        return []

    def put_away(self, scene: Any) -> None:
        """Ends whatever has no meaning without the map."""

    def plan_move(self, scene: Any, action: MoveToken) -> object:
        return None

    def move(self, scene: Any, action: MoveToken) -> None:
        name, token = token_of(scene, action.name)
        there = destination(scene, name, token, action.to, action.height)
        feet = map_of(scene.fight).grid.distance(token._replace(size=1), there._replace(size=1))
        scene.emit(moved(name, there, "moves", feet))

    def place(self, scene: Any, action: PlaceToken) -> None:
        name, battle_map = scene[action.name].name, map_of(scene.fight)
        if not action.at:
            if scene.fighting or scene[name].side == "party":
                raise NotAllowed("Only a foe leaves the map, and only between fights.")
            scene.emit(TokenMoved(token_of(scene, name)[0], "", verb="leaves"))
            return
        was, own = battle_map.tokens.get(name, Token(0, 0)), self.size(scene.sheet(name))
        if own and action.size not in (None, own):
            raise NotAllowed(f"{name}’s size is the one on their sheet.")
        size = own or (was.size if action.size is None else action.size)
        was = was._replace(size=within("A token’s size", size, 1, LARGEST_TOKEN))
        token = on_the_map(battle_map.floor, was, action.at, action.height)
        self.require_room(scene, name, token)
        scene.emit(moved(name, token, "is moved"))

    def require_room(self, scene: Any, name: str, token: Token) -> None:
        """Forbids it, if they cannot stand there."""

    def use_door(self, scene: Any, action: UseDoor) -> None:
        name = scene[action.name].name
        door = door_at(grid_for(scene, name).floor, action.door, action.open)
        self.require_door(scene, name, door)
        scene.emit(DoorSet(ends_of(door.segment), action.open, name))

    def require_door(self, scene: Any, name: str, door: Door) -> None:
        """Forbids it or charges for it, before they open or close it."""

    def after_action(self, scene: Any) -> None:
        self.settle(scene)

    def settle(self, scene: Any) -> None:
        """Places newcomers, and keeps tokens at their size. Outside a fight, it places no foe."""
        for name, each in scene.fight.combatants.items():
            token = map_of(scene.fight).tokens.get(name)
            wanted = scene.fighting or each.side == "party"
            if not token and (each.out or each.bearer or not wanted):
                continue
            size = self.size(scene.sheet(name)) or (token.size if token else 1)
            if token and token.size == size:
                continue
            near = token.at if token else _gathering_place(scene, each)
            if found := near and room_for(scene, name, near, size):
                scene.emit(moved(name, found._replace(height=token.height if token else 0)))


def is_in_the_dark(scene: AnyScene, name: str) -> bool:
    """Whether they go by what the players can see. An overruling GM goes by everything."""
    return not scene.overruling and scene.game.on_map.is_with_players(scene, name)


def grid_for(scene: AnyScene, name: str) -> Grid:
    battle_map = map_of(scene.fight)
    return (
        battle_map.grid_in_view
        if battle_map.fog and is_in_the_dark(scene, name)
        else battle_map.grid
    )


def token_of(scene: AnyScene, typed: str) -> tuple[str, Token]:
    name = scene[typed].name
    if not (token := map_of(scene.fight).tokens.get(name)):
        raise NotAllowed(f"{name} is not on the map. The GM can place them.")
    return name, token


def on_the_map(floor: Floor, token: Token, square: str, height: int | None = None) -> Token:
    there = token.moved(floor.square(square))
    if not floor.holds(there.squares[-1]):
        raise InvalidInput(f"At {name_of(there.at)}, a token of that size is partly off the map.")
    return there if height is None else there._replace(height=within("Height", height, 0, HIGHEST))


def destination(
    scene: AnyScene, name: str, token: Token, square: str, height: int | None = None
) -> Token:
    battle_map = map_of(scene.fight)
    there = on_the_map(battle_map.floor, token, square, height)
    if there == token:
        raise NotAllowed(f"{name} is already at {name_of(token.at)}.")
    if scene.game.on_map.is_with_players(scene, name) and _under_fog(battle_map, there):
        scene.forbid(f"{name_of(there.at)} is under fog. The GM must reveal it first.")
    return there


def door_at(floor: Floor, ends: Ends, opening: bool) -> Door:
    segment = segment_of(ends) if all(abs(each) <= MOST_A_SIDE for each in ends) else None
    if not (door := next((each for each in floor.doors if each.segment == segment), None)):
        raise InvalidInput("There is no door with those ends.")
    if door.open == opening:
        raise NotAllowed(f"That door is already {'open' if opening else 'closed'}.")
    return door


def room_for(scene: AnyScene, name: str, near: Square, size: int) -> Token | None:
    battle_map, here = map_of(scene.fight), scene.fight.combatants
    others = [
        token
        for other, token in battle_map.tokens.items()
        if other != name and not (other in here and here[other].out in ("fled", "gone", "absent"))
    ]
    return room_on(battle_map, near, size, others)


def room_on(battle_map: BattleMap, near: Square, size: int, others: list[Token]) -> Token | None:
    """Out of the fog, if that square is and there is room."""
    grids = (
        (battle_map.grid,)
        if battle_map.is_covered(near)
        else (battle_map.grid_in_view, battle_map.grid)
    )
    return next(filter(None, (placing.room_near(grid, near, size, others) for grid in grids)), None)


def _under_fog(battle_map: BattleMap, token: Token) -> bool:
    return any(map(battle_map.is_covered, token.squares))


def _gathering_place(scene: AnyScene, who: Combatant[Any, Any]) -> Square | None:
    """By whoever brought them, a copy of theirs, or their side. Or else facing the rest."""
    battle_map, here = map_of(scene.fight), scene.fight.combatants
    tokens = {name: t for name, t in battle_map.tokens.items() if name in here}
    kind = who.name.rstrip("0123456789")
    friends = [name for name in tokens if here[name].side == who.side]
    alike = [name for name in friends if name.rstrip("0123456789") == kind]
    seen = [n for n in friends if n not in scene.fight.unseen and not battle_map.covers(n)]
    own = [who.controller] * (who.controller in tokens) + alike + seen
    if own := own + friends * (who.side == "party"):
        return tokens[own[0]].at
    others = [name for name in tokens if name not in friends and name not in scene.fight.unseen]
    if others:
        grid = battle_map.grid if battle_map.covers(others[0]) else battle_map.grid_in_view
        return placing.facing(grid, tokens[others[0]])
    return placing.first_place(battle_map.grid_in_view) or placing.first_place(battle_map.grid)
