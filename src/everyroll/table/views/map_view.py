"""The map that is up, as one seat sees it."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from everyroll.analysis.map_odds import Areas, Asked, Moves
from everyroll.analysis.previews import GameOdds
from everyroll.campaign.commands import stage
from everyroll.campaign.map.making import every_map
from everyroll.campaign.map.tokens import game_of_token
from everyroll.campaign.state import Combatant, Fight
from everyroll.engine.fight import STILL_HERE, Out, Side
from everyroll.engine.grid.actions import Gait
from everyroll.engine.grid.battle_map import BattleMap, Picture, ZoneLook
from everyroll.engine.grid.floor import Door, Floor, as_rows
from everyroll.engine.grid.fog import covered
from everyroll.engine.grid.segments import Ends, ends_of
from everyroll.engine.grid.squares import Diagonals, Square, Token, name_of
from everyroll.engine.names import choose
from everyroll.engine.secrecy import UNSEEN
from everyroll.engine.turns import AnyScene
from everyroll.errors import NotYours
from everyroll.table.access.seat_view import Moment
from everyroll.table.views import board, faces


@dataclass(frozen=True, slots=True)
class TokenView:
    """`number` is a copy's. `left` and `full` are its health, where the viewer may know that."""

    name: str
    initials: str
    number: int | None
    character: str | None
    at: str
    x: int
    y: int
    size: int
    height: int
    side: Side
    acting: bool
    yours: bool
    hidden: bool
    down: bool
    out: Out
    condition: str
    effects: tuple[str, ...]
    left: int | None
    full: int | None
    # Whether its game's rules govern its moves.
    enforced: bool
    # Its colour in degrees, and the hash of its picture under `/portraits`.
    hue: int = 0
    portrait: str | None = None
    role: Literal["", "ally", "neutral"] = ""


@dataclass(frozen=True, slots=True)
class DoorView:
    ends: Ends
    open: bool


@dataclass(frozen=True, slots=True)
class LabelView:
    at: str
    x: int
    y: int
    text: str


@dataclass(frozen=True, slots=True)
class ZoneView:
    name: str
    owner: str
    power: int
    properties: tuple[str, ...]
    squares: tuple[Square, ...]
    look: ZoneLook = ""


@dataclass(frozen=True, slots=True)
class AskView:
    key: str
    owner: str
    name: str
    question: str


@dataclass(frozen=True, slots=True)
class FloorView:
    """A row of `terrain` has `.` open, `~` difficult and `#` solid. One of `fog` has `#` covered.

    To a player, what is covered is solid. With no fog at all, `fog` has no rows.
    """

    terrain: tuple[str, ...]
    fog: tuple[str, ...]
    walls: tuple[Ends, ...]


@dataclass(frozen=True, slots=True)
class MapView:
    """`floor` is left out for whoever already has that `floor_version`."""

    id: str
    name: str
    width: int
    height: int
    diagonals: Diagonals
    picture: Picture | None
    floor_version: str
    floor: FloorView | None
    doors: tuple[DoorView, ...]
    labels: tuple[LabelView, ...]
    zones: tuple[ZoneView, ...]
    tokens: tuple[TokenView, ...]
    # The choices that this seat can answer with a square.
    asks: tuple[AskView, ...]
    # Those whom the GM could place on it.
    unplaced: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class MapEntry:
    id: str
    name: str
    width: int
    height: int
    up: bool


@dataclass(frozen=True, slots=True)
class Maps:
    """`map` is the one that is up. `maps` lists them all, for the GM."""

    map: MapView | None
    maps: tuple[MapEntry, ...]


def maps(now: Moment, known: str = "") -> Maps:
    listed = every_map(now.state) if now.seat.is_gm else []
    entries = (
        MapEntry(m.id, m.name, m.floor.width, m.floor.height, m is now.state.map_up) for m in listed
    )
    return Maps(map_view(now, known), tuple(entries))


def map_view(now: Moment, known: str = "") -> MapView | None:
    if not (battle_map := now.state.map_up):
        return None
    floor, version = battle_map.floor, floor_version(battle_map)
    games = [now.state.fight.game] if now.state.fight else list(now.rules.games)
    fights = [stage(now.state, game, now.rules) for game in games]
    scenes = [now.rules.games[fight.game].scene(fight) for fight in fights]
    asks = (ask for scene in scenes for ask in scene.game.on_map.asks(scene))
    zones = {z: s.game.on_map.look_of(z) for s in scenes for z in s.game.on_map.zones(s)}
    present = [(f, c, f.map.tokens.get(c.name)) for f in fights if f.map for c in _present(f)]
    return MapView(
        battle_map.id,
        battle_map.name,
        floor.width,
        floor.height,
        floor.diagonals,
        battle_map.picture,
        version,
        None if known == version else _floor(floor, battle_map.fog),
        _doors(floor.doors),
        tuple(LabelView(name_of(at), *at, text) for at, text in battle_map.labels),
        tuple(ZoneView(z.name, z.owner, z.power, z.properties, z.squares, zones[z]) for z in zones),
        tuple(_token(now, fight, c, token) for fight, c, token in present if token),
        tuple(AskView(*ask) for ask in asks if now.plays(ask.owner)),
        tuple(c.name for _, c, token in present if now.seat.is_gm and not token),
    )


def floor_version(battle_map: BattleMap) -> str:
    """It changes with the terrain, the walls and the fog, as that seat sees them."""
    floor = battle_map.floor
    return _digest(floor.width, floor.height, floor.terrain, floor.walls, battle_map.fog)


@lru_cache(maxsize=16)
def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@lru_cache(maxsize=8)
def _floor(floor: Floor, fog: str) -> FloorView:
    rows = as_rows(covered(floor, fog), floor.width, ".#") if fog else ()
    return FloorView(tuple(floor.rows), tuple(rows), tuple(map(ends_of, floor.segments)))


@lru_cache(maxsize=8)
def _doors(doors: tuple[Door, ...]) -> tuple[DoorView, ...]:
    return tuple(DoorView(ends_of(door.segment), door.open) for door in doors)


def _present(fight: Fight) -> list[Combatant]:
    everyone = map(fight.combatants.__getitem__, fight.order or fight.combatants)
    return [c for c in everyone if c.out in (*STILL_HERE, "dead") and not c.bearer]


def _token(now: Moment, fight: Fight, combatant: Combatant, token: Token) -> TokenView:
    seen, name = board.combatant(now, combatant), combatant.name
    face = faces.of_combatant(now, combatant)
    return TokenView(
        name,
        face.initials,
        face.number,
        seen.character,
        name_of(token.at),
        *token,
        seen.side,
        name == fight.acting,
        now.seat.role != "screen" and now.plays(name),
        seen.hidden,
        seen.down,
        seen.out,
        seen.condition,
        seen.effects,
        seen.health.left if seen.health else None,
        seen.health.full.total if seen.health else None,
        now.rules.games[fight.game].on_map.enforced,
        face.hue,
        face.portrait,
        seen.role,
    )


def moves(now: Moment, name: str, gait: Gait, asked: Asked) -> Moves:
    odds, scene = _asking(now, name)
    return odds.moves(scene, name, gait, asked._replace(veiled=_secret(now)))


def areas(now: Moment, name: str, asked: Asked) -> Areas:
    odds, scene = _asking(now, name)
    return odds.areas(scene, name, asked._replace(veiled=_secret(now)))


def _asking(now: Moment, typed: str) -> tuple[GameOdds, AnyScene]:
    """A player asks about their own, and about someone whose square they are to choose."""
    seen = [name for name in (now.state.fight or now.state.calm()).combatants if name != UNSEEN]
    name = choose(typed, seen, "combatant")
    game = game_of_token(now.state, name)
    scene = now.rules.games[game].scene(stage(now.state, game, now.rules))
    owners = [ask.owner for ask in scene.game.on_map.asks(scene) if ask.name == name]
    if not any(map(now.plays, owners or [name])):
        raise NotYours("That is not your character.")
    return GameOdds.of(now.rules, game), scene


def _secret(now: Moment) -> frozenset[str]:
    if now.hides_odds:
        return frozenset((now.state.fight or now.state.calm()).combatants)
    return now.veiled if now.state.secret_defenses else frozenset()
