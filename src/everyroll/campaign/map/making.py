"""Making a map, putting one up or away, and removing one."""

import re
from dataclasses import dataclass, replace
from math import isfinite
from typing import Literal

from everyroll.campaign.commands import Command, Play
from everyroll.campaign.map.events import MapChanged, MapMade, MapRemoved, MapShown, map_up
from everyroll.campaign.map.tokens import in_each_game
from everyroll.campaign.state import State, unused
from everyroll.dice.limits import within
from everyroll.engine.grid.battle_map import BattleMap, Picture
from everyroll.engine.grid.floor import blank
from everyroll.engine.grid.fog import all_covered
from everyroll.engine.grid.squares import Diagonals
from everyroll.engine.names import choose, fold, listed, written
from everyroll.errors import InvalidInput, NotAllowed

MOST_MAPS = 100
MOST_PIXELS = 100_000


@dataclass(frozen=True, slots=True)
class MakeMap(Command):
    """An empty grid, over a picture or not. It is put up, with everyone placed."""

    name: str = ""
    width: int = 20
    height: int = 14
    diagonals: Diagonals = "equal"
    picture: Picture | None = None
    covered: bool = False
    type: Literal["make-map"] = "make-map"

    def carry_out(self, play: Play) -> None:
        floor = blank(self.width, self.height, self.diagonals)
        made = BattleMap(floor, name=self.name, picture=self.picture)
        AddMap(made, self.covered).carry_out(play)


@dataclass(frozen=True, slots=True)
class AddMap(Command):
    """One that has been read from a file."""

    map: BattleMap
    covered: bool = False

    def carry_out(self, play: Play) -> None:
        fog = all_covered(self.map.floor) if self.covered else self.map.fog
        show(play, keep(play, replace(self.map, fog=fog)).id)


@dataclass(frozen=True, slots=True)
class ShowMap(Command):
    """Puts up a map, by its id or its name. With none, it puts away the one that is up."""

    map: str = ""
    type: Literal["show-map"] = "show-map"

    def carry_out(self, play: Play) -> None:
        if not self.map:
            map_up(play.state)
        elif (chosen := named(play.state, self.map)) is play.state.map_up:
            raise NotAllowed(f"{chosen.name} is already up.")
        show(play, self.map and chosen.id)


@dataclass(frozen=True, slots=True)
class ChangeMap(Command):
    """The map that is up. What is left out stays as it is."""

    name: str = ""
    width: int | None = None
    height: int | None = None
    diagonals: Diagonals | None = None
    picture: Picture | None = None
    type: Literal["change-map"] = "change-map"

    def carry_out(self, play: Play) -> None:
        was = map_up(play.state)
        width = was.floor.width if self.width is None else self.width
        height = was.floor.height if self.height is None else self.height
        name = unused(written(self.name) or was.name, {fold(m.name) for m in play.state.maps})
        diagonals, picture = self.diagonals or was.floor.diagonals, self.picture or was.picture
        play.emit(MapChanged(name, width, height, diagonals, checked_picture(picture)))


@dataclass(frozen=True, slots=True)
class RemoveMap(Command):
    map: str
    type: Literal["remove-map"] = "remove-map"

    def carry_out(self, play: Play) -> None:
        chosen = named(play.state, self.map)
        if chosen is play.state.map_up:
            show(play, "")
        play.emit(MapRemoved(chosen.id, chosen.name))


def every_map(state: State) -> list[BattleMap]:
    return [each for each in (state.map_up, *state.maps) if each]


def named(state: State, key: str) -> BattleMap:
    if not (maps := every_map(state)):
        raise NotAllowed("The campaign has no maps.")
    by_name = {each.name: each for each in maps}
    return next((m for m in maps if m.id == key), None) or by_name[choose(key, by_name, "map")]


def keep(play: Play, made: BattleMap) -> BattleMap:
    """Adds it to those that are put away, with an id and a name of its own."""
    if len(others := every_map(play.state)) >= MOST_MAPS:
        raise InvalidInput(f"A campaign holds at most {MOST_MAPS} maps. Remove one first.")
    name = unused(written(made.name) or "Map", {fold(each.name) for each in others})
    number = play.state.maps_made + 1
    made = replace(made, id=f"m{number}", name=name, picture=checked_picture(made.picture))
    play.emit(MapMade(made))
    return made


def show(play: Play, map_id: str) -> None:
    choices = (play.state.fight or play.state).choices
    if waiting := [key for key, each in choices.items() if each.blocks]:
        raise NotAllowed(f"First settle the {listed(waiting)}.")
    if play.state.map_up:
        in_each_game(play, lambda scene: scene.game.on_map.put_away(scene))
    play.emit(MapShown(map_id))


def checked_picture(picture: Picture | None) -> Picture | None:
    if not picture:
        return None
    if not re.fullmatch("[0-9a-f]{64}", picture.hash):
        raise InvalidInput("A picture is named by the hash that it was given when it was added.")
    within("A picture’s width", picture.width, 1, MOST_PIXELS)
    within("A picture’s height", picture.height, 1, MOST_PIXELS)
    numbers = picture.square, picture.left, picture.top
    if picture.square < 1 or not all(isfinite(n) and abs(n) <= MOST_PIXELS for n in numbers):
        raise InvalidInput(
            f"A square is at least 1 pixel, and the grid lies within {MOST_PIXELS:,} pixels."
        )
    return picture
