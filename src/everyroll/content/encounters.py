"""The file of an encounter: who fights whom."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from pathlib import Path, PurePath
from typing import Annotated, Any

from everyroll.content import bestiary, packs
from everyroll.content.characters import character_of, game_of, is_pack, keys_of
from everyroll.content.maps import MapSection, map_keys, map_of
from everyroll.content.rules import Rules
from everyroll.engine.characters import Character, Pack
from everyroll.engine.grid.battle_map import BattleMap
from everyroll.engine.grid.map_rules import on_the_map
from everyroll.engine.grid.squares import Token, name_of, overlap
from everyroll.engine.names import listed, nearest, quoted
from everyroll.engine.problems import Problem
from everyroll.errors import EveryrollError, InvalidInput
from everyroll.formats import document
from everyroll.formats.document import Node
from everyroll.formats.fields import Flag, Later, Name, Section, Text, at, listing, name, whole
from everyroll.formats.plain import as_yaml, given
from everyroll.formats.text import read_bytes

MOST_A_SIDE = 100
MOST_PACKS = 20
MOST_HAZARDS = 10
LATEST_WAVE = 100
# The highest level that the file can name. A game refuses one that it does not reach.
MOST_LEVELS = 20
# In feet, between the sides: a hundred miles.
FARTHEST = 528_000
HIGHEST_MORALE = 99
_SOURCES = ("file", "bestiary", "character")


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """How some copies come into a fight. With a `round` after the first, they are a later wave.

    The GM brings a wave in, unless it is `automatic`, when it arrives as its round begins.
    """

    surprised: bool = False
    hidden: bool = False
    group: bool = False
    round: int = 1
    automatic: bool = False

    def terms(self) -> dict[str, Any]:
        """Those that are not as usual."""
        own = ((each, getattr(self, each.name)) for each in fields(Terms))
        return {each.name: value for each, value in own if value != each.default}


@dataclass(frozen=True, slots=True)
class Group(Terms):
    """On a map, `at` has the square of each copy that has one."""

    character: Character
    count: int = 1
    at: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class PlannedHazard:
    """One that is there as the fight starts, last in the order. It has an `attack` or `damage`."""

    name: str
    attack: int | None = None
    against: str = ""
    damage: str = ""
    victims: int = 1
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Assumptions:
    """`distance` is in feet, between the sides. With none, everyone is within range.

    With `legend_points`, heroes spend theirs. The foes flee once their side's health is down to
    `morale` percent, and at 0 they never do.
    """

    distance: int | None = None
    area_catches: int = 2
    legend_points: bool = False
    morale: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Encounter:
    """Its characters need its `packs`, so play it under `rules.with_packs(packs)`."""

    game: str
    name: str = ""
    party: tuple[Group, ...]
    foes: tuple[Group, ...]
    packs: tuple[Pack, ...] = field(default=(), repr=False)
    assumptions: Assumptions = Assumptions()
    map: BattleMap | None = field(default=None, repr=False)
    hazards: tuple[PlannedHazard, ...] = ()


def everyone(side: tuple[Group, ...]) -> list[Character]:
    """In the file's order, and each once for each copy."""
    return [group.character for group in side for _ in range(group.count)]


class GroupSection(Section):
    aliases = {"path": "file", "creature": "bestiary", "number": "count", "quantity": "count"} | {
        "grouped": "group",
        "arrives": "round",
    }
    also_called = {"name": "bestiary, or character with the name inside it"}
    file: Text = ""
    bestiary: Name = ""
    character: Later | None = None
    count: Annotated[int, whole(1, MOST_A_SIDE)] = 1
    level: Annotated[int | None, whole(1, MOST_LEVELS)] = None
    at: Annotated[list[Later], listing(most=MOST_A_SIDE)] = []
    surprised: Flag = False
    hidden: Flag = False
    group: Flag = False
    round: Annotated[int, whole(1, LATEST_WAVE)] = 1
    automatic: Flag = False


class HazardSection(Section):
    aliases = {"vs": "against", "targets": "victims"}
    name: Name
    attack: Annotated[int | None, whole(-1_000, 1_000)] = None
    against: Name = ""
    damage: Name = ""
    victims: Annotated[int, whole(1, MOST_A_SIDE)] = 1
    hidden: Flag = False


class AssumptionsSection(Section):
    distance: Annotated[int | None, whole(0, FARTHEST)] = None
    area_catches: Annotated[int, whole(1, MOST_A_SIDE)] = Assumptions().area_catches
    legend_points: Flag = False
    morale: Annotated[int, whole(0, HIGHEST_MORALE)] = 0


class EncounterFile(Section):
    aliases = {"heroes": "party", "enemies": "foes"}
    game: Name
    name: Name = ""
    packs: Annotated[list[Later], listing(most=MOST_PACKS)] = []
    party: Annotated[list[Later], listing(most=MOST_A_SIDE)] = []
    foes: Annotated[list[Later], listing(most=MOST_A_SIDE)] = []
    assumptions: AssumptionsSection | None = None
    map: MapSection | None = None
    hazards: Annotated[list[HazardSection], listing(commas=False, most=MOST_HAZARDS)] = []


def is_encounter(root: Node) -> bool:
    sides = {"party", "foes", *EncounterFile.aliases}
    return isinstance(root.value, dict) and bool(sides & root.value.keys())


def load_encounter(path: str | os.PathLike[str], rules: Rules) -> Encounter:
    root = document.parse(read_bytes(path), os.fspath(path))
    return encounter_of(root, rules, Path(path).parent)


def encounter_of(root: Node, rules: Rules, folder: Path | None = None) -> Encounter:
    """Paths start from `folder`. With none, as for an upload, no file is opened."""
    if not is_encounter(root):
        raise root.error("this is not an encounter. One has a game, a party and foes.")
    game = game_of(root, rules)
    file = EncounterFile.model_validate(root)
    for node in file.packs:
        rules = rules.with_packs(packs.added(rules.packs, _pack(node, game, rules, folder)))

    battle_map = map_of(file.map, folder) if file.map else None
    places = _Places(battle_map, rules)

    def side(key: str) -> tuple[Group, ...]:
        if not (nodes := getattr(file, key)):
            raise file.node(key).error(f"there is no one under {key}. A fight needs both sides.")
        found = tuple(_groups(nodes, game, rules, folder, places))
        for node, group in zip(nodes, found, strict=True) if key == "party" else ():
            for term in group.terms().keys() - {"surprised"}:
                raise node.error(f"only foes take the key {term}.")
        if all(group.round > 1 for group in found):
            raise file.node(key).error(
                "every foe comes in a later round. Some must start the fight."
            )
        return found

    return Encounter(
        game=game,
        name=file.name,
        party=side("party"),
        foes=side("foes"),
        packs=tuple(pack for pack in rules.packs if pack.game == game),
        assumptions=Assumptions(**file.assumptions.model_dump() if file.assumptions else {}),
        map=battle_map,
        hazards=tuple(_hazard(keys, rules) for keys in file.hazards),
    )


def problems(encounter: Encounter, rules: Rules) -> tuple[Problem, ...]:
    """Each character's, under its name."""
    rules = rules.with_packs(encounter.packs)
    found = (
        replace(problem, message=f"{group.character.name}: {problem.message}")
        for group in (*encounter.party, *encounter.foes)
        for problem in rules.sheet(group.character).problems
    )
    return tuple(dict.fromkeys(found))


def encounter_keys(encounter: Encounter, rules: Rules) -> dict[str, Any]:
    """With every character and pack written out, so that it needs no other file."""
    written = [
        packs.pack_keys(pack, rules.with_packs(encounter.packs[:place]))
        for place, pack in enumerate(encounter.packs)
    ]
    rules = rules.with_packs(encounter.packs)

    def side(groups: tuple[Group, ...]) -> list[dict[str, Any]]:
        return [
            {"count": g.count}
            | g.terms()
            | ({"at": list(g.at)} if encounter.map and len(g.at) == g.count else {})
            | {"character": keys_of(g.character, rules)}
            for g in groups
        ]

    keys = {
        "game": encounter.game,
        "name": encounter.name,
        "assumptions": given(encounter.assumptions),
        "map": encounter.map and map_keys(encounter.map),
        "party": side(encounter.party),
        "foes": side(encounter.foes),
        "hazards": given(encounter.hazards),
        "packs": written,
    }
    return {key: value for key, value in keys.items() if value}


def write_encounter(encounter: Encounter, rules: Rules) -> str:
    """As YAML. One that would not open again, such as one past a file's size, is refused."""
    text = as_yaml(encounter_keys(encounter, rules))
    if encounter.map and encounter.map.picture:
        text = f"# The map's picture is not in this file. The encounter's zip has it.\n{text}"
    encounter_of(document.parse(text.encode(), "The written encounter"), rules.with_packs(()))
    return text


class _Places:
    """Reads where each entry stands, and remembers who is there already."""

    def __init__(self, battle_map: BattleMap | None, rules: Rules) -> None:
        self._map, self._rules, self._taken = battle_map, rules, list[tuple[str, Token]]()

    def read(self, keys: GroupSection, character: Character) -> tuple[str, ...]:
        if not keys.at:
            return ()
        if not self._map:
            raise keys.node("at").error("at is a square of the map, and this encounter has none.")
        if len(keys.at) != keys.count:
            wanted = f"{keys.count} squares, one for each copy," if keys.count > 1 else "1 square,"
            raise keys.node("at").error(f"at needs {wanted} not {len(keys.at)}.")
        return tuple(self._place(self._map, node, character, keys.round > 1) for node in keys.at)

    def _place(self, battle_map: BattleMap, node: Node, character: Character, later: bool) -> str:
        on_map, sheet = self._rules.games[character.game].on_map, self._rules.sheet(character)
        square = name(node)
        with at(node):
            token = on_the_map(battle_map.floor, Token(0, 0, on_map.size(sheet) or 1), square)
        where = name_of(token.at)
        if on_map.enforced and not battle_map.grid.fits(token):
            raise node.error(f"there is no room for {character.name} to stand at {where}.")
        if on_map.enforced and not sheet.health.down and not later:
            for other in (other for other, there in self._taken if overlap(token, there)):
                raise node.error(f"{character.name} and {other} cannot both stand at {where}.")
            self._taken.append((character.name, token))
        return where


def _groups(
    nodes: list[Node], game: str, rules: Rules, folder: Path | None, places: _Places
) -> Iterator[Group]:
    total = 0
    for node in nodes:
        entry = node if isinstance(node.value, dict) else _as_file(node)
        keys = GroupSection.model_validate(entry)
        if (total := total + keys.count) > MOST_A_SIDE:
            raise node.error(f"this makes {total} on one side; the limit is {MOST_A_SIDE}.")
        character = _character(keys, game, rules, folder)
        _refuse_other_game(node, character.name, character.game, game, rules)
        try:
            character = bestiary.scaled(character, keys.level, rules)
        except EveryrollError as error:
            raise keys.node("level").error(str(error)) from None
        terms = keys.model_dump(include={each.name for each in fields(Terms)})
        yield Group(character, keys.count, places.read(keys, character), **terms)


def _hazard(keys: HazardSection, rules: Rules) -> PlannedHazard:
    if keys.attack is None:
        if not keys.damage:
            raise keys.node().error("a hazard needs an attack, or damage to deal.")
        with at(keys.node("damage")):
            rules.installed.parse(keys.damage, 0)
    return PlannedHazard(**keys.model_dump())


def _as_file(node: Node) -> Node:
    return replace(node, value={"file": replace(node, key="file")})


def _character(keys: GroupSection, game: str, rules: Rules, folder: Path | None) -> Character:
    if len(sources := [source for source in _SOURCES if getattr(keys, source)]) != 1:
        has = f", not {listed(sources)}" if sources else ""
        raise keys.node().error(f"an entry needs one of {listed(_SOURCES, 'or')}{has}.")
    if keys.character:
        return character_of(_in_game(keys.character, game), rules, "Unnamed")
    if keys.bestiary:
        with at(keys.node("bestiary")):
            return bestiary.named(keys.bestiary, rules).character(rules)
    with at(keys.node("file")):
        try:
            root = _opened(keys.file, folder)
        except InvalidInput as error:
            names = [entry.name for entry in bestiary.entries(rules)]
            meant = not PurePath(keys.file).suffix and nearest(keys.file, names, 0.8)
            hint = f" For the creature, write {{bestiary: {meant}}}." if meant else ""
            raise InvalidInput(f"{error}{hint}") from None
        if is_encounter(root):
            raise InvalidInput(f"{root.file} is an encounter, not a character.")
        if is_pack(root):
            raise InvalidInput(f"{root.file} is a content pack. List it under packs.")
        return character_of(root, rules)


def _pack(node: Node, game: str, rules: Rules, folder: Path | None) -> Pack:
    if isinstance(node.value, str):
        with at(node):
            pack = packs.pack_of(_opened(node.value, folder), rules)
    else:
        pack = packs.pack_of(_in_game(node, game), rules)
    _refuse_other_game(node, pack.name, pack.game, game, rules)
    return pack


def _opened(path: str, folder: Path | None) -> Node:
    if folder is None:
        raise InvalidInput(
            f"{quoted(path)} is another file, which cannot be opened from here. "
            "Write what it holds into this one."
        )
    # A path that was typed on Windows serves everywhere.
    found = folder / path.replace("\\", "/")
    return document.parse(read_bytes(found), str(found))


def _in_game(node: Node, game: str) -> Node:
    """What is written inline need not name the game again."""
    if not isinstance(node.value, dict):
        raise node.error(f"{node.key} must hold keys and values, as a file of its own would.")
    return replace(node, value={"game": replace(node, value=game, key="game"), **node.value})


def _refuse_other_game(node: Node, name: str, its: str, game: str, rules: Rules) -> None:
    if its != game:
        theirs, ours = rules.games[its].title, rules.games[game].title
        raise node.error(
            f"{name} is for {theirs}, and this encounter is {ours}. A fight has one game."
        )
