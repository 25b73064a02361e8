"""What is simulated: who fights, under which rules, tactics and assumptions."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal, TypeAlias, get_args

from everyroll.analysis.simulation import on_map
from everyroll.content.encounters import (
    FARTHEST,
    HIGHEST_MORALE,
    MOST_A_SIDE,
    Assumptions,
    Encounter,
    Group,
)
from everyroll.content.rules import Rules
from everyroll.dice.limits import within
from everyroll.engine.characters import Character
from everyroll.engine.events import AnyFight
from everyroll.engine.fight import Combatant, Fight, Side
from everyroll.engine.names import choose, fold
from everyroll.errors import InvalidInput, NotAllowed

TacticsName: TypeAlias = Literal["default", "plain"]
TACTICS: tuple[TacticsName, ...] = get_args(TacticsName)
USUAL_FIGHTS, MOST_FIGHTS = 2_000, 10_000_000
MOST_ROUNDS = 100
LARGEST_SEED = 2**63 - 1


@dataclass(frozen=True, slots=True)
class Setup:
    """`fight` is never changed. If it has not begun, each playing of it rolls its own order."""

    rules: Rules = field(repr=False)
    fight: AnyFight
    tactics: TacticsName = "default"
    assumptions: Assumptions = field(default_factory=Assumptions)
    # For a copy, the name of what it is a copy of.
    kinds: dict[str, str] = field(default_factory=dict)
    # Whether or not the fight is played on it.
    has_map: bool = False

    def kind_of(self, name: str) -> str:
        return self.kinds.get(name, name)


def check_run(fights: int, seed: int | None) -> None:
    within("The number of fights", fights, 1, MOST_FIGHTS)
    within("A seed", seed or 0, 0, LARGEST_SEED)


def tactics_named(name: str) -> TacticsName:
    return TACTICS[TACTICS.index(choose(name, TACTICS, "tactics"))]


def setup_of(encounter: Encounter, rules: Rules, tactics: str = "default") -> Setup:
    rules, assumed = rules.with_packs(encounter.packs), encounter.assumptions
    within("The distance", assumed.distance or 0, 0, FARTHEST)
    within("The number that an area catches", assumed.area_catches, 1, MOST_A_SIDE)
    within("The morale", assumed.morale, 0, HIGHEST_MORALE)
    fight: AnyFight = Fight(encounter.game, {})
    sides: dict[Side, list[Character]] = {
        "party": with_companions(encounter.party),
        "foes": with_companions(encounter.foes),
    }
    copies = Counter(fold(each.name) for side in sides.values() for each in side)
    taken, kinds = {name for name, number in copies.items() if number == 1}, {}
    for side, characters in sides.items():
        for character in characters:
            name = character.name
            if copies[fold(name)] > 1:
                name = next(n for i in count(1) if fold(n := f"{character.name} {i}") not in taken)
                taken.add(fold(name))
                kinds[name] = character.name
            down = rules.sheet(character).health.down
            named = replace(character, name=name)
            fight.combatants[name] = Combatant(name, side, named, character.damage, down)
        if not fight.standing(side):
            raise InvalidInput(f"No one among the {side} is standing. A fight needs both sides.")
    game, name = rules.games[encounter.game], tactics_named(tactics)
    if encounter.map and on_map.is_played_on(game, name):
        fight = on_map.in_the_open(on_map.placed_fight(fight, game, encounter))
    return Setup(rules, fight, name, assumed, kinds, bool(encounter.map))


def setup_from_here(fight: AnyFight, rules: Rules, tactics: str = "default") -> Setup:
    """Of a fight that is going on. With no map, everyone is taken to be within range."""
    if fight.over:
        raise NotAllowed("The fight is over: one side has no one standing.")
    game, fight = rules.games[fight.game], fight.copy()
    fight.ending = False
    # Whom a hazard strikes is for the GM to say, so no tactics play one.
    for each in fight.combatants.values():
        each.out = "gone" if each.hazard else each.out
    name, has_map = tactics_named(tactics), bool(fight.map)
    if has_map and on_map.is_played_on(game, name):
        fight = on_map.in_the_open(fight)
    elif has_map:
        game.on_map.put_away(game.scene(fight))
        fight.map = None
    return Setup(rules, fight, name, has_map=has_map)


def with_companions(side: tuple[Group, ...]) -> list[Character]:
    """In the file's order, each followed by its companions."""
    found: list[Character] = []
    for group in side:
        owner = group.character
        found += [owner, *owner.companions_in_play()] * group.count
    return found
